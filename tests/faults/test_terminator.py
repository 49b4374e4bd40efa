from itertools import pairwise

import bpy
import numpy as np
import pytest
from mathutils import Vector

from tests.faults.bodies import STYLED, each_kind, isolate
from tests.shading.pictures import aim_sun, look_from
from tests.support import render_pixels

# With no relief, no sparkle and no light of its own.
SMOOTH = {
    "body.size": 1,
    "body.exaggeration": 0,
    "body.shading": 0,
    "detail.bump_strength": 0,
    "detail.craters": 0,
    "ocean.roughness": 1,
    "ocean.gusts": 0,
    "ocean.foam": 0,
    "clouds.relief": 0,
    "night.brightness": 0,
    "aurora.brightness": 0,
    "rings.enabled": False,
}
OVERCAST = {"clouds.coverage": 1, "clouds.density": 20}


def lit_from(toward):
    aim_sun(toward)
    return render_pixels(size=(64, 16), samples=8)[..., :3].mean(axis=2)


def profile():
    """From night to day. Dividing by a fully lit picture takes the markings out."""
    across = np.median(lit_from((1, 0, 0)) / lit_from((0.3, -1, 0.6)), axis=0)
    return across / across.max()


@each_kind(quick=["solid"], but=["star", *STYLED, "landed"])
def test_light_fades_across_the_terminator_without_bands(body, kind):
    isolate(body)
    body.update(SMOOTH)
    look_from((0, -1, 0), 1.2)
    bpy.context.scene.render.use_persistent_data = True
    covers = [{"clouds.coverage": 0}]
    if kind in {"solid", "living", "imported"}:
        sea = {"ocean.coverage": 1, "ice.extent": 0, "ocean.clarity": 1, "atmosphere.density": 0.55}
        # The air's own light would not divide out of uneven ground.
        covers = [{"clouds.coverage": 0, "ocean.coverage": 0, "atmosphere.density": 0}, sea]
        heights = (0.0005, 0.01, 0.06, 0.2) if kind == "solid" else (0.01,)  # all have the same shell
        covers += [OVERCAST | {"clouds.height": height} for height in heights]
    for cover in covers:
        body.update(cover)
        across = profile()
        steps = np.diff(across)
        assert across[0] < 0.01 and steps.min() > -0.004 and steps.max() < 0.08, cover
        assert np.abs(np.diff(steps)).max() < 0.02, cover


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["landed"])
def test_night_falls_on_a_landing_without_a_jump(body):
    isolate(body)
    body.update({"aurora.brightness": 0, "rings.enabled": False})
    bpy.context.scene.render.use_persistent_data = True
    to_planet, light = body.object.matrix_world.to_quaternion().inverted(), []
    behind = (bpy.context.scene.camera.matrix_world.col[2].xyz * Vector((1, 1, 0))).normalized()
    for elevation in np.radians(np.arange(6, -7, -2)):
        aim_sun(to_planet @ (behind * np.cos(elevation) + Vector((0, 0, np.sin(elevation)))))
        light.append(render_pixels(size=16, samples=4)[..., :3].mean())
    assert light[-1] < 0.3 * light[0]
    # Real twilight fades about sixfold in two degrees.
    assert all(0.15 * earlier < later < earlier for earlier, later in pairwise(light))
