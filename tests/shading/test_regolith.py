import math

import bpy
import numpy as np
import pytest

from tests.shading.pictures import look_from
from tests.support import SLOW_EEVEE, render_pixels, small_planet

SMOOTH = {
    "body.size": 1,
    "mesh.resolution": 48,
    "continents.height": 0,
    "craters.count": 0,
    "craters.basins": 0,
    "craters.saturation": 0,
    "craters.rubble": 0,
    "maria.coverage": 0,
    "land.mottling": 0,
    "land.tinting": 0,
    "detail.color_strength": 0,
    "detail.bump_strength": 0,
    "detail.craters": 0,
}
ACROSS = (np.arange(64) - 31.5) / 32


def light_from(degrees):
    """The camera looks down on the north pole. Returns the way its rows run along X."""
    bpy.data.objects["Sun"].rotation_euler = (0, math.radians(degrees), 0)
    return round(look_from((0, 0, 1), 2)[0][0])


@pytest.mark.parametrize("engine", ["cycles", pytest.param("eevee", marks=[SLOW_EEVEE, pytest.mark.slow])])
def test_the_moon_is_a_flat_disc_when_full_and_follows_mcewen_when_not(scene, engine):
    dustiness = small_planet("moon", changes=SMOOTH).settings()["land.dustiness"]
    light_from(0)
    full = render_pixels(engine, samples=4 if engine == "cycles" else 1)[31:33, :, 1].mean(axis=0)
    assert full[3:-3] / full[32] == pytest.approx(1, abs=0.07)

    phase = 60
    way = light_from(phase)
    row = (
        render_pixels(engine, samples=4 if engine == "cycles" else 1)[31:33, ::way, 1].mean(axis=0) / full[32]
    )
    seen = np.sqrt(1 - ACROSS**2)
    lit = (ACROSS * math.sin(math.radians(phase)) + seen * math.cos(math.radians(phase))).clip(0)
    lunar = dustiness * (1 - 0.019 * phase + 0.000242 * phase**2 - 1.46e-6 * phase**3)
    expected = 2 * lunar * lit / (lit + seen) + (1 - lunar) * lit
    assert row[22:-3] == pytest.approx(expected[22:-3], abs=0.04)


def test_relief_stands_out_along_the_terminator_and_vanishes_at_full_moon(scene):
    cratered = {"craters.count": 6000, "craters.smallest": 0.015, "craters.ray_brightness": 0}
    small_planet("moon", changes=SMOOTH | cratered | {"maps.resolution": 128, "land.cliff_angle": 90})

    def contrast(phase):
        light_from(phase)
        middle = render_pixels(size=128)[44:84, 56:72, 1]
        return np.median(middle.std(axis=0) / middle.mean(axis=0))

    assert contrast(78) > 3 * contrast(0)


def test_craters_too_small_for_the_maps_show_at_each_step_of_a_zoom(scene):
    body = small_planet("moon", changes=SMOOTH | {"maps.resolution": 256})
    bpy.data.objects["Sun"].rotation_euler = (0, math.radians(70), 0)

    def fine_contrast(altitude):
        look_from((0, 0, 1), 1)
        camera = scene.camera
        camera.location.z, camera.data.type, camera.data.clip_start = 1 + altitude, "PERSP", altitude / 10
        pixels = render_pixels(samples=1)[..., 1]
        return np.diff(pixels, axis=0).std() / pixels.mean()

    assert fine_contrast(0.1) < 0.02
    body.update({"detail.craters": 0.6})
    assert min(map(fine_contrast, (0.1, 0.01, 0.001, 0.0001))) > 0.05
