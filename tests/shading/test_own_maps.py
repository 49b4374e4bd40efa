import bpy
import numpy as np
import pytest

import planetgen
from planetgen.core import png
from planetgen.core.imported.overruled import PAINTED_OVER
from planetgen.core.settings.schema import SETTINGS
from planetgen.scene.parts import nodes_of
from tests.core.strategies import texel_directions
from tests.faults.bodies import shown_settings
from tests.shading.pictures import aim_sun, look_from
from tests.support import ROOT, another_value, difference, render_pixels, select, small_planet, write_image

CLEAR = {"atmosphere.density": 0, "body.size": 1, "body.exaggeration": 0, "detail.color_strength": 0}
SIZE = 32


def write_compass(path):
    """Red in the east, green in the north and blue toward +X."""
    x, y, z = np.moveaxis(texel_directions(32, 64), -1, 0)
    path.write_bytes(png.encode(png.quantised(np.stack([y > 0, z > 0, x > 0], -1).astype(np.float32), 8)))
    return str(path)


def quarters():
    """The colours of the south-west, south-east, north-west and north-east of the disc."""
    return render_pixels(size=SIZE)[8:24:15, 8:24:15, :3].reshape(4, 3)


def assert_compass(colors):
    assert (colors > 0.3 * colors.max()).tolist() == [[0, 0, 1], [1, 0, 1], [0, 1, 1], [1, 1, 1]]


@pytest.mark.parametrize(
    ("preset", "key", "sun"),
    [("classic", "color", 1), ("jupiter", "color", 1), ("classic", "night", -1)],
)
def test_a_map_lies_the_right_way_round_and_comes_off_without_a_trace(scene, tmp_path, preset, key, sun):
    body = small_planet(preset, changes=CLEAR | {"ice.extent": 60, "maps.resolution": 16})
    look_from((1, 0, 0), 2)
    aim_sun((sun, 0, 0))
    before, nodes = quarters(), len(list(nodes_of(body.object)))
    body.update({f"own_maps.{key}": write_compass(tmp_path / "compass.png")})
    assert_compass(quarters())
    assert all(image.packed_file for image in bpy.data.images if image.type == "IMAGE")
    body.update({f"own_maps.{key}": ""})
    assert np.array_equal(quarters(), before) and len(list(nodes_of(body.object))) == nodes


def test_night_lights_are_out_by_day(scene, tmp_path):
    body = small_planet(changes=CLEAR)
    look_from((1, 0, 0), 2)
    aim_sun((1, 0, 0))
    before = quarters()
    body.update({"own_maps.night": write_image(tmp_path / "white.png", 1)})
    np.testing.assert_allclose(quarters(), before, atol=1e-5)


def test_clouds_are_white_or_opaque_and_drift_east(scene, tmp_path):
    black = write_image(tmp_path / "black.png", 0)
    body = small_planet(
        changes=CLEAR
        | {"clouds.coverage": 0.5, "clouds.speed": 1, "own_maps.color": black, "ocean.coverage": 0}
    )
    look_from((1, 0, 0), 2)
    aim_sun((1, 0, 0))
    west = (texel_directions(32, 64)[..., 1:2] < 0).astype(np.float32)
    for name, pixels in (
        ("Grey", west * (1, 1, 1, 0) + (0, 0, 0, 1)),
        ("Alpha", west * (0, 0, 0, 1) + (1, 1, 1, 0)),
    ):
        image = bpy.data.images.new(name, 64, 32, alpha=True)
        image.pixels = pixels.ravel().tolist()
        body.object.planetgen.own_maps.clouds = image
        for frame, cloudy in (0, [1, 0, 1, 0]), (180, [0, 1, 0, 1]), (90, [1, 1, 1, 1]):
            scene.frame_set(frame)
            assert (quarters()[:, 1] > 0.05).tolist() == cloudy, (name, frame)


def test_a_copy_and_a_new_family_keep_their_own_maps(scene, tmp_path):
    compass = write_compass(tmp_path / "compass.png")
    body = small_planet(changes=CLEAR | {"own_maps.color": compass, "maps.resolution": 16})
    look_from((1, 0, 0), 2)
    aim_sun((1, 0, 0))
    select(body.object)
    bpy.ops.object.duplicate()
    planetgen.body_of(bpy.context.object).update({"own_maps.color": ""})
    bpy.context.object.hide_render = True
    assert_compass(quarters())
    body.update({"terrain.source": "giant"})
    assert_compass(quarters())


def test_a_planet_of_the_first_format_takes_maps(scene, tmp_path):
    bpy.ops.wm.open_mainfile(filepath=str(ROOT / "tests/saved/format-1.blend"))
    body, before = planetgen.body_of(bpy.context.object), render_pixels(size=SIZE)
    compass = write_compass(tmp_path / "compass.png")
    body.update(
        dict.fromkeys(("own_maps.color", "own_maps.clouds", "own_maps.night", "terrain.image"), compass)
    )
    assert difference(render_pixels(size=SIZE), before) > 0.01


def test_the_ground_of_a_landing_has_the_maps_colour(scene, tmp_path):
    compass = write_compass(tmp_path / "compass.png")
    changes = {
        "terrain.image": compass,
        "terrain.read_as": "metres",
        "terrain.detail": 0,
        "own_maps.color": compass,
    }
    body = small_planet(changes=CLEAR | changes | {"ground.rocks": 0})
    scene.render.resolution_x = scene.render.resolution_y = SIZE
    body.land(40, -130, height=50).rotation_euler = (0, 0, 0)
    red, green, blue = quarters().mean(axis=0)
    assert green > 5 * max(red, blue)


@pytest.mark.parametrize("preset", ["classic", "earth", "jupiter"])
def test_the_sidebar_hides_only_what_the_maps_replace(scene, tmp_path, preset):
    body = small_planet(preset)
    look_from((1, 0, 0), 2)
    aim_sun((0.3, 1, 0))
    shown = set(shown_settings(body))
    body.update(dict.fromkeys(PAINTED_OVER, write_compass(tmp_path / "compass.png")))
    hidden = shown - set(shown_settings(body))
    assert hidden and ("night.brightness" in shown_settings(body)) == (preset != "jupiter")
    before, values = render_pixels(size=SIZE), body.settings()
    body.update({key: another_value(SETTINGS[key], values[key]) for key in hidden})
    assert difference(render_pixels(size=SIZE), before) < 1e-4
