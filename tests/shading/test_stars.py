"""How a star looks, on rendered pixels."""

import bpy
import numpy as np
import pytest

import planetgen
from planetgen.core.settings.preset_files import resolve
from planetgen.core.settings.schema import SETTINGS
from tests.shading.pictures import look_from, reduced, relative_error
from tests.stars import small_star
from tests.support import (
    ROOT,
    SLOW_EEVEE,
    another_value,
    difference,
    render_pixels,
    set_up_render,
)

NATURAL = {"star.toning": 0, "star.chromosphere": 0, "star.limb_darkening": 1}
PLAIN = NATURAL | {"star.spot_groups": 0, "star.filter": (1, 1, 1), "star.brightness": 1}
BARE = PLAIN | {"star.granulation": 0, "star.faculae": 0}


def unit_star(changes=None, width=2):
    body = small_star(changes)
    look_from((0, -1, 0), width)
    return body


def radii(size, width):
    along = (np.arange(size) + 0.5 - size / 2) * width / size
    return np.hypot(along, along[:, None])


def test_the_suns_limb_darkens_as_measured_in_each_colour():
    """Neckel and Labs at 669, 542 and 444 nm, against the preset with its granules and faculae."""
    unit_star(NATURAL | {"star.spot_groups": 0})
    pixels, cosines = render_pixels(size=200, samples=1)[..., :3], np.sqrt(1 - radii(200, 2).clip(0, 1) ** 2)
    centre = pixels[cosines > 0.985].mean(axis=0)
    for cosine, expected in (0.5, (0.758, 0.704, 0.641)), (0.2, (0.559, 0.474, 0.382)):
        assert pixels[abs(cosines - cosine) < 0.02].mean(axis=0) / centre == pytest.approx(expected, rel=0.05)


def test_the_colour_is_that_of_blenders_own_black_body():
    body, lamp = unit_star(BARE, width=0.1), bpy.data.lights.new("Reference", "POINT")
    for kelvin in 3000, 5772, 9000, 12_000:
        body.update({"star.temperature": kelvin})
        lamp.use_temperature, lamp.temperature = True, kelvin
        expected = np.array(lamp.temperature_color) / max(lamp.temperature_color)
        assert render_pixels(size=4, samples=1)[2, 2, :3] == pytest.approx(expected, abs=0.06)


def test_granules_boil_in_place_and_keep_the_mean_brightness():
    body = unit_star(PLAIN, width=0.2)

    def at(frame):
        bpy.context.scene.frame_set(frame)
        return render_pixels(samples=1)[..., 1].ravel()

    first, second, late = at(1), at(2), at(100)
    assert first.std() > 0.06 * first.mean()
    assert 0.9 < np.corrcoef(first, second)[0, 1] < 0.9999
    assert np.corrcoef(first, late)[0, 1] < 0.4
    body.update({"star.speed": 0})
    assert np.array_equal(at(1), at(100))
    body.update({"star.granulation": 0})
    assert first.mean() == pytest.approx(at(1).mean(), rel=0.03)


def test_spots_lie_in_two_belts_and_have_umbrae_within_wider_penumbrae():
    body = unit_star(BARE | {"star.spot_groups": 40, "star.limb_darkening": 0, "maps.resolution": 384})
    green = render_pixels(size=160, samples=1)[..., 1]
    shade = np.where(radii(160, 2) < 0.97, green / np.median(green[radii(160, 2) < 0.9]), 1)
    umbra, penumbra = shade < 0.25, (shade > 0.4) & (shade < 0.85)
    assert 1.5 < penumbra.sum() / umbra.sum() < 8
    latitudes = np.degrees(np.arcsin((np.nonzero(umbra | penumbra)[0] - 79.5) / 80))
    assert latitudes.min() < -8 and latitudes.max() > 8
    assert np.median(abs(latitudes)) == pytest.approx(body.settings()["star.spot_latitude"], abs=6)


def test_the_chromosphere_has_bright_plages_and_dark_filaments_and_toning_reddens_the_limb():
    body = unit_star(BARE | {"star.spot_groups": 30, "star.spot_darkness": 0, "star.filter": (1, 0.6, 0.2)})
    distance, plain = radii(96, 2), render_pixels(size=96, samples=1)
    body.update({"star.chromosphere": 1})
    gain = render_pixels(size=96, samples=1)[distance < 0.95, 1] / plain[distance < 0.95, 1]
    assert gain.min() < 0.7 and gain.max() > 1.25 and gain.mean() == pytest.approx(1, abs=0.06)
    body.update({"star.chromosphere": 0, "star.toning": 1})
    toned = render_pixels(size=96, samples=1)
    middle, limb = (
        toned[ring, :3].mean(axis=0) / plain[ring, :3].mean(axis=0)
        for ring in (distance < 0.1, abs(distance - 0.93) < 0.03)
    )
    assert middle == pytest.approx(1, abs=0.02) and limb[2] < limb[1] < 0.85 * limb[0]


def test_a_star_of_format_3_is_given_a_chromosphere():
    bpy.ops.wm.open_mainfile(filepath=str(ROOT / "tests/saved/format-3.blend"))
    obj = bpy.data.objects["Sun.001"]
    bpy.context.object.hide_render, obj.hide_render = True, False
    body = planetgen.body_of(obj)
    body.stage("full")
    saved = render_pixels(size=32, samples=1)
    body.update({"star.toning": 1e-6})
    assert difference(render_pixels(size=32, samples=1), saved) < 1e-4
    body.update({"star.chromosphere": 1})
    assert difference(render_pixels(size=32, samples=1), saved) > 1e-3


def test_the_corona_streams_and_fades_and_prominences_show_only_beyond_the_limb():
    body, distance = unit_star(BARE | {"star.prominences": 0}, width=4), radii(96, 4)
    corona = render_pixels(size=96, samples=1)[..., :3]
    near, far = (corona[abs(distance - radius) < 0.03, 1] for radius in (1.15, 1.8))
    assert near.mean() > 4 * far.mean() > 0 and far.max() > 10 * far.min()
    body.update({"star.prominences": 1, "star.prominence_height": 0.4})
    added = render_pixels(size=96, samples=1)[..., :3] - corona
    assert abs(added[distance < 0.99]).max() < 1e-4
    assert added[..., 0].max() > 0.3 and added[..., 0].sum() > 3 * added[..., 2].sum()
    bpy.context.scene.frame_set(100)
    moved = abs(render_pixels(size=96, samples=1)[..., :3] - corona - added)
    assert moved[distance > 1.5].mean() > 0.03 * corona[distance > 1.5].mean() and moved.max() > 0.1


@pytest.mark.parametrize("half", [0, 1])
def test_every_star_setting_changes_the_picture(half):
    body = unit_star({"star.spot_size": 0.15, "star.prominence_height": 0.3}, width=4)
    bpy.ops.mesh.primitive_ico_sphere_add(location=(1.7, 0.5, 1.7), radius=0.3)
    start, before = body.settings(), render_pixels(size=32, samples=1)
    dead = []
    for key, setting in [item for item in SETTINGS.items() if item[1].only_for == "star"][half::2]:
        body.update(start | {key: another_value(setting, start[key])})
        # The falloff shows only on planets; test_moving_light.py measures it.
        if difference(render_pixels(size=32, samples=1), before) < 1e-7 and key != "star.falloff":
            dead.append(key)
    body.update(start)
    assert difference(render_pixels(size=32, samples=1), before) < 1e-7
    assert dead == []


@pytest.mark.parametrize("preset", ["sun", "red-dwarf", "blue-giant"])
def test_each_view_shows_the_surface_or_is_refused(preset):
    body = small_star(resolve(preset, None, {"maps.resolution": 32}).as_dict())
    set_up_render()
    for view in "orbit", "full", "limb":
        body.stage(view)
        pixels = render_pixels(size=24, samples=1)[..., :3]
        assert (pixels.max(axis=2) > 0.3).mean() > 0.15 and (pixels.min(axis=2) >= 1).mean() < 0.01
    for view in "crescent", "night", "sunset":
        with pytest.raises(planetgen.PlanetError, match="is a star"):
            body.stage(view)
    assert not any(obj.type == "LIGHT" for obj in bpy.context.scene.objects)


@SLOW_EEVEE
def test_the_engines_agree_on_a_star():
    changes = {"maps.resolution": 64, "star.corona": 3, "star.spot_size": 0.15, "star.prominence_height": 0.4}
    small_star(changes | {"star.granule_size": 0.2}).stage()
    set_up_render()
    bpy.context.scene.eevee.use_shadows = False
    cycles, eevee = (reduced(render_pixels(engine, 64, 4), 4) for engine in ("cycles", "eevee"))
    assert relative_error(eevee, cycles) < 0.05
    beyond = radii(16, 2) > 0.95
    assert eevee[beyond, 0].mean() == pytest.approx(cycles[beyond, 0].mean(), rel=0.1)
