import bpy
import numpy as np
import pytest

import planetgen
from planetgen.scene import mesh, staleness, store
from planetgen.scene.applied_scale import absorb_applied_scale
from tests.support import contents_of, difference, positions_of, render_pixels, shell_radii, small_planet


@pytest.fixture
def body(scene):
    return small_planet(changes={"body.size": 2, "rings.enabled": True})


def apply_scale(obj, scale):
    obj.scale = np.broadcast_to(scale, 3)
    bpy.ops.object.transform_apply(location=False, rotation=False, isolate_users=True)


@pytest.mark.parametrize("factor", [3, 0.005, 1.2345678, 1.001, 5000])
def test_the_scale_becomes_the_size_with_no_rebuild(body, factor):
    obj = body.object
    radii = shell_radii(obj)
    apply_scale(obj, factor)
    positions = positions_of(obj)
    absorb_applied_scale(obj)
    assert store.read(obj).body.size == pytest.approx(2 * factor, rel=1e-5)
    assert shell_radii(obj) == pytest.approx([radius * factor for radius in radii], rel=1e-5)
    assert not staleness.is_stale(obj, store.read(obj))
    assert not mesh.is_sculpted(obj.data)
    assert np.array_equal(positions_of(obj), positions)


def test_the_picture_stays_the_same(body):
    body.object.scale = (3, 3, 3)
    body.stage()
    picture = render_pixels(samples=64)
    apply_scale(body.object, 3)
    assert body.settings()["body.size"] == 6
    assert difference(render_pixels(samples=64), picture) < 0.02 * picture[..., :3].mean()


def test_a_new_seed_keeps_the_size_and_asks_nothing(body):
    for factor in 2, 1.5:
        apply_scale(body.object, factor)
    body.update({"seed": 2})
    assert np.linalg.norm(positions_of(body.object), axis=1).mean() == pytest.approx(6, rel=0.1)


def test_sculpting_survives_and_is_still_guarded(body):
    body.object.data.vertices[0].co *= 1.2
    apply_scale(body.object, 2)
    assert body.settings()["body.size"] == 4
    with pytest.raises(planetgen.EditedMeshError):
        body.update({"seed": 2})


@pytest.mark.parametrize("scale", [(1, 1, 2), (2, 2, 1), -2, 1e4, 0])
def test_other_scales_count_as_work_on_the_mesh(body, scale):
    apply_scale(body.object, scale)
    assert body.settings()["body.size"] == 2
    with pytest.raises(planetgen.EditedMeshError):
        body.update({"seed": 2})


def test_scaling_a_linked_duplicate_leaves_the_original(body):
    contents = contents_of(body.object)
    bpy.ops.object.duplicate(linked=True)
    apply_scale(bpy.context.object, 2)
    assert planetgen.body_of(bpy.context.object).settings()["body.size"] == 4
    assert body.settings()["body.size"] == 2
    assert contents_of(body.object) == contents
