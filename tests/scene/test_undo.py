"""Timers do not fire in the bpy module, so `finish_all` stands for the application's idle time."""

import bpy
import pytest

import planetgen
from planetgen.scene.parts import parts_of
from planetgen.ui import scheduler
from tests.support import assert_shows_its_settings, contents_of, difference, render_pixels, small_planet


def push():
    bpy.ops.ed.undo_push()


def step(operator, times=1):
    for _ in range(times):
        operator()
        bpy.context.view_layer.update()
    scheduler.finish_all()


def test_undo_past_the_creation_then_redo_then_edit(scene):
    push()
    body = small_planet()
    body.stage()
    push()
    first, first_picture = contents_of(body.object), render_pixels()
    push()
    body.update({"seed": 2, "ocean.level": 300})
    push()
    second, second_picture = contents_of(body.object), render_pixels()

    step(bpy.ops.ed.undo)
    assert contents_of(body.object) == first
    assert difference(render_pixels(), first_picture) < 1e-6
    step(bpy.ops.ed.undo, 2)
    assert not bpy.data.objects
    with pytest.raises(planetgen.PlanetError, match="no longer"):
        body.settings()

    step(bpy.ops.ed.redo, 3)
    assert contents_of(body.object) == second
    assert difference(render_pixels(), second_picture) < 1e-6
    body.update({"seed": 3})
    assert_shows_its_settings(body.object)


@pytest.mark.parametrize("undos, redos, seed", [(1, 0, 2), (2, 0, 1), (2, 1, 2), (2, 2, 3)])
def test_rebuilds_that_end_after_their_undo_step(scene, undos, redos, seed):
    body = small_planet()
    push()
    for dragged_to in 2, 3:
        body.object.planetgen.seed = dragged_to
        scheduler.tick()
        push()
        scheduler.finish_all()
        contents_of(body.object)  # decodes the maps, as drawing does
    step(bpy.ops.ed.undo, undos)
    step(bpy.ops.ed.redo, redos)
    assert body.settings()["seed"] == seed
    assert_shows_its_settings(body.object)


def test_undo_and_redo_of_a_duplicate(scene):
    body = small_planet()
    push()
    contents = contents_of(body.object)
    bpy.ops.object.duplicate()
    push()
    copy = planetgen.body_of(bpy.context.object)
    step(bpy.ops.ed.undo)
    step(bpy.ops.ed.redo)
    assert not set(parts_of(copy.object).values()) & set(parts_of(body.object).values())
    copy.update({"seed": 2})
    assert contents_of(body.object) == contents


def test_undo_and_redo_of_an_applied_scale(scene):
    body = small_planet(changes={"body.size": 2})
    body.object.scale = (2, 2, 2)
    push()
    bpy.ops.object.transform_apply()
    assert body.settings()["body.size"] == 4
    push()
    step(bpy.ops.ed.undo)
    assert body.settings()["body.size"] == 2
    step(bpy.ops.ed.redo)
    assert body.settings()["body.size"] == 4
    body.update({"seed": 2})
    assert_shows_its_settings(body.object)
