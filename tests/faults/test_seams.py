"""Each view is a narrow strip of a body, with a join of its maps down the middle and low light across it."""

from itertools import combinations, product

import bpy
import numpy as np
import pytest
from mathutils import Matrix, Vector

from planetgen import motion_of
from tests.faults.bodies import each_kind, isolate, shown_settings
from tests.shading.pictures import aim_sun, look_from
from tests.support import render_pixels, set_up_render

X, Y, Z = AXES = np.eye(3)
# The middle of each join, the way that it runs, and the width and length in radii that are looked at.
EDGES = {
    f"edge {first * a + second * b}": ((first * a + second * b) / 2**0.5, np.cross(a, b), 0.2, 1.1)
    for a, b in combinations(AXES, 2)
    for first, second in product((1, -1), repeat=2)
}
MERIDIAN = {"date line": (-X, Z, 0.2, 1.4), "north pole": (Z, X, 0.4, 0.4), "south pole": (-Z, X, 0.4, 0.4)}
SIZE = 48
IS_NEAR = np.abs(np.arange(1, SIZE) - SIZE / 2) <= 4
# Coasts, snow lines and grain would hide a faint seam, and a toon's facets are meant to show.
PLAIN = {
    "ocean.coverage": 0,
    "ice.extent": 0,
    "land.top": 20000,
    "clouds.coverage": 0,
    "detail.color_strength": 0,
    "detail.bump_strength": 0,
    "detail.craters": 0,
    "ground.rocks": 0,
    "star.granulation": 0,
    "star.chromosphere": 0,
    "aurora.brightness": 0,
    "rings.enabled": False,
    "style.flat_above": 90,
    "style.pixels": 512,
    "style.dither": 0,
    "star.spot_groups": 150,
    "star.spot_size": 0.15,
}
LIMIT = 1.5


def prominence(picture):
    """The greatest step between columns near the join, over the greatest elsewhere."""
    assert picture.mean() > 1e-3
    steps = np.diff(picture, axis=1)
    steps = np.abs(steps - np.median(steps, axis=1, keepdims=True)).mean(axis=2)  # less the light's slope
    steps = np.sort(steps, axis=0)[:-2].mean(axis=0)  # and less a stray sample or two
    return float(steps[IS_NEAR].max() / max(steps[~IS_NEAR].max(), 1e-3 * picture.mean()))


def strip(body, up, along, width, length):
    """The camera is in the join's plane, so no relief can move the join from the middle."""
    scene = bpy.context.scene
    body.object.rotation_euler = Matrix(np.stack([np.cross(along, up), along, up])).to_euler()
    scene.camera.data.ortho_scale = length * body.settings()["body.size"]
    scene.render.pixel_aspect_y = length / width
    return render_pixels(size=SIZE, samples=2)[..., :3]


@each_kind(quick=["giant"], but=["landed"])
def test_no_join_shows(body, kind):
    # A giant's texels are twice as wide, and one of them must fit near the join.
    body.update(PLAIN | ({"maps.resolution": 192} if kind in {"giant", "moving"} else {}))
    isolate(body)
    motion_of(body).update({"spin.day": 0})
    look_from(Z, 1)
    bpy.context.scene.render.use_persistent_data = True
    if kind != "star":
        aim_sun((1, 0, 1.5 if kind == "asteroid" else 0.5))  # whose flanks would face away from a low sun
    seen = {name: prominence(strip(body, *join)) for name, join in (EDGES | MERIDIAN).items()}
    if "clouds.coverage" in shown_settings(body):
        body.update({"clouds.coverage": 1, "clouds.density": 20, "clouds.height": 0.2, "clouds.relief": 1})
        seen |= {f"clouds at the {name}": prominence(strip(body, *join)) for name, join in MERIDIAN.items()}
    assert {name: ratio for name, ratio in seen.items() if ratio > LIMIT} == {}


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["landed"])
@pytest.mark.parametrize("site", [(0, 45), (90, 0)], ids=["edge", "pole"])
def test_no_join_shows_underfoot(body, site):
    body.take_off()
    body.update(PLAIN)
    camera = body.land(*site, height=30, wait=False)
    camera.rotation_euler = 0, 0, 0  # straight down, with north at the top
    set_up_render(size=SIZE)
    body.add_detail()
    aim_sun(body.object.matrix_world.to_quaternion().inverted() @ Vector((1, 0, 0.5)))
    assert prominence(render_pixels(size=SIZE, samples=8)[..., :3]) < LIMIT
