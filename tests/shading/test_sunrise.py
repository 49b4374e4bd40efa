from pathlib import Path

import bpy
import numpy as np
import pytest

import planetgen
from tests.shading.pictures import aim_sun
from tests.shading.stars import look_toward
from tests.support import render_pixels, small_planet

DARK = {"sky.stars": 0, "sky.galaxy": 0, "sky.nebulae": 0}


def sunlight(size=32, samples=16):
    """The picture's mean, which a sun in view outshines all else in."""
    return render_pixels(size=size, samples=samples)[..., :3].mean(axis=(0, 1))


@pytest.mark.parametrize("preset", ["classic", "jupiter"])
def test_the_sunrise_view_has_the_sun_just_over_the_horizon(scene, preset):
    sky, body = planetgen.add_sky(1, DARK), small_planet(preset)
    camera = body.stage("sunrise")
    bpy.context.view_layer.update()
    risen = sunlight(64)
    sky.update({"sky.sun": 0})
    air_alone = sunlight(64)
    sky.update({"sky.sun": 1})
    aim_sun(bpy.data.objects["Sun"].matrix_world.col[2].xyz - camera.matrix_world.col[1].xyz * 0.06)
    assert (risen - air_alone)[0] > 0.01
    assert sunlight(64)[0] < air_alone[0]


@pytest.mark.parametrize(("preset", "seed"), [("asteroid", 1), ("asteroid", 2), ("hyperion", 2), ("toon", 1)])
def test_the_sun_rises_over_lumps_and_drawn_rims(scene, preset, seed):
    sky = planetgen.add_sky(1, DARK)
    small_planet(preset, seed).stage("sunrise")
    risen = sunlight(64)
    sky.update({"sky.sun": 0})
    assert (risen - sunlight(64))[0] > 0.01


def test_the_sun_shines_at_any_height_over_a_flattened_pole(scene):
    planetgen.add_sky(1, DARK)
    size = small_planet("jupiter", changes={"atmosphere.density": 0}).settings()["body.size"]
    aim_sun((0, 0, 1))
    look_toward((0, 0, 1), 400)
    scene.camera.data.clip_start = 1e-3
    means = []
    for height in 3, 1.008, 0.97, 0.94:
        scene.camera.location = 0, 0, size * height
        means.append(sunlight(32, 64)[0])
    assert means == pytest.approx([means[0]] * 4, rel=0.15) and means[0] > 0.1


def test_the_sun_has_its_lamps_light_at_any_size_and_from_any_height(scene):
    planetgen.add_sky(1, DARK)
    body = small_planet(changes={"atmosphere.density": 0})
    bpy.data.lights["Sun"].color = 1, 0.5, 0.25
    aim_sun((0, 0, 1))
    look_toward((0, 0, 1), 400)
    scene.camera.data.clip_start = 1e-3
    thickness, size = (body.settings()[key] for key in ("atmosphere.thickness", "body.size"))
    means = []
    for height, pixels in (50, 32), (50, 6), (1.7, 32), (0.9, 32):
        scene.camera.location = 0, 0, size * (1 + thickness * height)
        means.append(sunlight(pixels, 4096 // pixels))
    assert means[0] / means[0][0] == pytest.approx((1, 0.5, 0.25), rel=1e-3)
    np.testing.assert_allclose(means, [means[0]] * 4, rtol=0.15)
    scene.camera.data.type, scene.camera.location.z = "ORTHO", 50
    assert sunlight(4, 1).max() == 0


def test_a_sky_of_an_earlier_format_says_that_it_has_no_sun(scene):
    bpy.ops.wm.open_mainfile(filepath=str(Path(__file__).parents[1] / "saved" / "format-4.blend"))
    sky = planetgen.sky_of(bpy.context.scene.world)
    sky.update(sky.settings() | {"sky.stars": 2})
    assert sky.settings()["sky.sun"] == 0
    for attempt in lambda: sky.update({"sky.sun": 1}), lambda: sky.keyframe("sky.sun", 1, 1):
        with pytest.raises(planetgen.PlanetError, match="add a new sky"):
            attempt()
