"""Clouds, the sea and the aurora, on rendered pixels."""

import math

import bpy
import numpy as np
import pytest

from planetgen.core.cloud_maps import STORM_MAP
from planetgen.scene import cloud_images, live
from planetgen.scene.parts import SETTINGS_GROUP, part, parts_of
from planetgen.shading.nodes.functions import object_position, vector
from planetgen.shading.settings_group import Planet
from planetgen.shading.weather import cloud
from planetgen.ui import scheduler
from tests.shading.pictures import aim_sun, look_from, reduced, relative_error, show, shown_values
from tests.shading.test_air import DRY, SMOOTH, mean_color, stand
from tests.support import (
    SLOW_EEVEE,
    assert_shows_its_settings,
    coarsely_eroded,
    difference,
    render_pixels,
    small_planet,
)

CLOUDY = DRY | {"clouds.coverage": 0.6, "atmosphere.density": 0, "maps.resolution": 128}
SEA = SMOOTH | {"ocean.coverage": 1, "atmosphere.density": 0}


def thickness_probe(body, octaves=3):
    """A function of the frame that shows the clouds' thickness all over one hemisphere."""
    parts = parts_of(body.object)
    planet = Planet(parts[SETTINGS_GROUP], parts, dict(parts))
    body.object.modifiers.clear()
    show(
        parts["surface_material"],
        lambda: vector(cloud(planet, object_position().normalized(), octaves).thickness, 0, 0),
    )
    look_from((0.3, -1, 0.2), 2)

    def at(frame):
        bpy.context.scene.frame_set(frame)
        values = shown_values(96)[..., 0]
        return values[values > -1]

    return at


@coarsely_eroded()
def test_cover_is_live_and_is_the_share_that_its_name_says(scene):
    body = small_planet("earth", 3, CLOUDY | {"ocean.coverage": 0.71, "maps.resolution": 256})
    at = thickness_probe(body)
    for coverage in 0, 0.3, 0.67, 1:
        body.update({"clouds.coverage": coverage})
        assert np.mean(at(1) > 0.02) == pytest.approx(coverage, abs=0.1 if 0 < coverage < 1 else 0.001)


def test_up_close_a_grey_sheet_resolves_into_heaps_that_hide_about_as_much(scene):
    body = small_planet(changes=CLOUDY)
    far, near = (1 - np.exp(-thickness_probe(body, octaves)(1)) for octaves in (3, 9))
    assert np.mean((near > 0.1) & (near < 0.6)) < 0.5 * np.mean((far > 0.1) & (far < 0.6))
    assert near.mean() == pytest.approx(far.mean(), abs=0.1)


def test_clouds_change_smoothly_and_are_as_crisp_after_ten_thousand_frames(scene):
    at = thickness_probe(small_planet(changes=CLOUDY))
    first, late = at(1), at(10_001)
    steps = [np.abs(at(frame + 1) - at(frame)).mean() for frame in (1, 5999, 10_001)]
    assert 0 < max(steps) < 0.2 * np.abs(late - first).mean() and max(steps) < 1.6 * min(steps)
    assert np.abs(np.diff(late)).mean() == pytest.approx(np.abs(np.diff(first)).mean(), rel=0.3)


def test_clouds_loop_without_a_jump(scene):
    at = thickness_probe(small_planet(changes=CLOUDY | {"clouds.loop": 120}))
    assert np.abs(at(121) - at(1)).mean() < 1e-3 < 0.05 * np.abs(at(61) - at(1)).mean()
    steps = [np.abs(at(frame + 1) - at(frame)).mean() for frame in (30, 60, 119, 120)]
    assert max(steps) < 1.6 * min(steps)


@SLOW_EEVEE
def test_clouds_shade_the_ground_in_both_engines(scene):
    body = small_planet(changes=CLOUDY | {"clouds.coverage": 1, "clouds.height": 0.05})
    stand(0.02, 0)
    aim_sun((1, 0, 1))
    shaded, by_eevee = (mean_color(render_pixels(engine, 32, 1)) for engine in ("cycles", "eevee"))
    assert by_eevee == pytest.approx(shaded, rel=0.1)
    body.update({"clouds.shadows": 0})
    assert (shaded < 0.6 * mean_color(render_pixels(size=16))).all()


def test_clouds_are_grey_from_below(scene):
    body = small_planet(changes=CLOUDY | {"clouds.coverage": 1})
    aim_sun((1, 0, 1))
    above, below = (
        stand(*place) and mean_color(render_pixels(size=8)) for place in ((0.02, 0), (0.001, 180))
    )
    assert 0.03 * above[1] < below[1] < 0.6 * above[1]
    body.update({"clouds.density": 0.2})
    assert mean_color(render_pixels(size=8))[1] > below[1]


@coarsely_eroded()
def test_a_setting_sun_turns_the_clouds_orange(scene):
    small_planet("earth", changes=DRY | {"clouds.coverage": 1})
    stand(0.0003, 140)
    aim_sun((0, 1, 0.005))
    red, green, blue = mean_color(render_pixels(size=8))
    assert red > 2 * green > 3 * blue


@coarsely_eroded()
def test_the_shortcuts_for_open_sea_and_thin_cloud_leave_the_picture_alone(scene):
    body = small_planet("earth", 3, {"maps.resolution": 128})
    body.stage()
    quick = reduced(render_pixels(size=64, samples=32), 4)
    for role in "surface_material", "cloud_material":
        tree = part(body.object, role).node_tree
        outputs = {node.target: node for node in tree.nodes if node.type == "OUTPUT_MATERIAL"}
        tree.nodes.remove(outputs["CYCLES"])
        outputs["EEVEE"].target = "ALL"
    assert 0 < relative_error(quick, reduced(render_pixels(size=64, samples=32), 4)) < 0.05


@pytest.mark.parametrize("how", ["update", "keyframe", "driver", "slider"])
def test_a_clear_planet_gets_its_cloud_maps_when_it_first_needs_them(scene, how):
    body = small_planet()
    assert "rows" not in part(body.object, STORM_MAP)
    if how == "update":
        body.update({"clouds.coverage": 0.5})
    elif how == "keyframe":
        body.keyframe("clouds.coverage", 0.5, frame=9)
        body.keyframe("clouds.coverage", 0, frame=1)
        body.update({"seed": 2})
        scene.frame_set(9)
    elif how == "driver":
        part(body.object, SETTINGS_GROUP).driver_add(
            '["clouds.coverage"]'
        ).driver.expression = "(frame - 1) / 16"
        assert cloud_images.are_awaited(body.object)
        scheduler.finish_all()
        scene.frame_set(13)
    else:
        live.write(body.object, live.SETTINGS["clouds.coverage"], 0.5)
        assert cloud_images.are_awaited(body.object)
        scheduler.finish_all()
    assert not cloud_images.are_awaited(body.object)
    assert_shows_its_settings(body.object)


def test_water_absorbs_red_first_and_darkens_with_depth(scene):
    flat = {"continents.height": 100, "mountains.height": 0, "ocean.floor_depth": 50, "ocean.clarity": 2000}
    body = small_planet(changes=SEA | flat | {"ocean.roughness": 0.02})
    look_from((0, -1, 0), 0.2)
    aim_sun((1, -1, 0))
    shallow, middle, deep = (
        body.update({"ocean.level": level}) or mean_color(render_pixels(size=8))
        for level in (0, 2000, 20_000)
    )
    assert (shallow > middle).all() and (middle > deep).all()
    assert middle[0] / shallow[0] < 0.7 * middle[2] / shallow[2]


def test_another_liquid_glows_at_night(scene):
    small_planet(changes=SEA | {"ocean.glow": (0.5, 0.2, 0)})
    look_from((0, -1, 0), 0.5)
    aim_sun((0, 1, 0))
    assert mean_color(render_pixels(size=8)) == pytest.approx((0.5, 0.2, 0), abs=0.01)


def test_up_close_the_waves_move_and_mirror_the_sky(scene):
    black = dict.fromkeys(("ocean.deep_color", "ocean.shallow_color"), (0, 0, 0))
    body = small_planet(changes=SEA | black | {"atmosphere.density": 1, "ocean.roughness": 0.1})
    stand(0.0003, 70)
    aim_sun((0, -1, 1))

    def sea(frame=1):
        scene.frame_set(frame)
        return render_pixels(size=32, samples=16)[6:20]

    still = sea()
    assert difference(sea(2), still) < 0.5 * difference(sea(40), still)
    body.update({"ocean.waves": 0})
    assert sea().std(axis=1).mean() < 0.5 * still.std(axis=1).mean()
    red, _, blue = mean_color(sea())
    assert blue > 1.3 * red > 0.001


def test_the_aurora_is_a_moving_green_oval_and_off_by_default(scene):
    body = small_planet(changes=DRY | {"aurora.tilt": 0})
    look_from((0, 0, 1), 1.2)
    aim_sun((0, 0, -1))
    assert render_pixels(size=48)[..., :3].max() < 1e-5
    body.update({"aurora.brightness": 1})
    pixels = render_pixels(size=48, samples=8)
    red, green, _ = mean_color(pixels)
    radii = np.hypot(*np.mgrid[-0.6:0.6:48j, -0.6:0.6:48j])
    assert green > 2 * red
    assert np.average(radii, weights=pixels[..., 1]) == pytest.approx(math.sin(math.radians(22)), abs=0.05)
    scene.frame_set(100)
    assert relative_error(render_pixels(size=48, samples=8), pixels) > 0.2
