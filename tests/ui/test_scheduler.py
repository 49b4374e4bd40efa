"""Timers do not fire in the bpy module, so these tests call the timer's function themselves."""

import bpy
import numpy as np
import pytest

import planetgen
from planetgen.core.maps import HEIGHT_MAP
from planetgen.scene import rebuild, staleness, store
from planetgen.scene.parts import part
from planetgen.ui import scheduler
from tests.support import difference, positions_of, render_pixels, small_planet, unshaded

FINE = {"maps.resolution": 400, "mesh.resolution": 100}


@pytest.fixture
def body(scene):
    return small_planet(changes=FINE)


def settle():
    for _ in range(100_000):
        if scheduler.tick() not in (0, 0.01):
            return
    raise AssertionError("the rebuild never ends")


def shown_vertices(obj):
    return len(obj.evaluated_get(bpy.context.evaluated_depsgraph_get()).data.vertices)


def contents(obj):
    return positions_of(obj).tobytes(), part(obj, HEIGHT_MAP).packed_file.data


def is_complete(obj):
    return not staleness.is_stale(obj, store.read(obj))


@unshaded()
def test_a_drag_previews_and_then_refines_to_what_the_api_builds(body):
    obj, mesh = body.object, positions_of(body.object)
    for seed in 5, 6, 7:
        obj.planetgen.seed = seed
        scheduler.tick()
        assert shown_vertices(obj) < len(mesh) and part(obj, HEIGHT_MAP).size[0] < 400
    assert np.array_equal(positions_of(obj), mesh)
    settle()
    assert is_complete(obj) and shown_vertices(obj) == len(mesh)
    assert contents(obj) == contents(small_planet(seed=7, changes=FINE).object)


def test_the_preview_has_the_shape_of_the_new_planet(body):
    body.object.planetgen.seed = 12
    scheduler.tick()
    shown = positions_of(body.object.evaluated_get(bpy.context.evaluated_depsgraph_get()))
    truth = planetgen.generate("classic", 12, body.settings()).height(shown)
    assert np.corrcoef(np.linalg.norm(shown, axis=1), truth)[0, 1] > 0.97


def test_progress_rises_in_slices(scene):
    obj = small_planet().object
    obj.planetgen.maps.resolution = 800
    shares = []
    while scheduler.tick() is not None:
        shares.append(scheduler.progress_of(obj))
    shares = [share for share in shares if share]
    assert len(shares) > 2 and shares == sorted(shares) and shares[-1] <= 1


def test_cancelling_leaves_the_last_good_planet(body):
    obj, before, settings = body.object, contents(body.object), body.settings()
    for coverage in 0.2, 0.3:
        obj.planetgen.ocean.coverage = coverage
        scheduler.tick()
    scheduler.cancel()
    assert contents(obj) == before and body.settings() == settings and is_complete(obj)


def test_cancelling_a_first_cloud_build_clears_the_sky_again(body):
    obj, settings = body.object, body.settings()
    store.write(obj, {"clouds.coverage": 0.5})
    scheduler.tick()
    scheduler.cancel()
    settle()
    assert body.settings() == settings and is_complete(obj)


def test_a_refused_edit_leaves_the_last_good_planet_and_says_why(body):
    obj, before, settings = body.object, contents(body.object), body.settings()
    obj.planetgen.seed = 2
    scheduler.tick()
    obj.planetgen.craters.count = 1_000_000
    settle()
    assert contents(obj) == before and body.settings() == settings
    assert "craters.count" in scheduler.failure_of(obj)


@unshaded()
def test_saving_in_the_middle_saves_the_finished_planet(body, tmp_path):
    body.object.planetgen.seed = 3
    scheduler.tick()
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "middle.blend"))
    bpy.ops.wm.open_mainfile(filepath=str(tmp_path / "middle.blend"))
    saved = bpy.data.objects["Classic"]
    assert is_complete(saved) and contents(saved) == contents(small_planet(seed=3, changes=FINE).object)


def test_rendering_in_the_middle_renders_the_finished_planet(body):
    body.stage()
    body.object.planetgen.seed = 3
    scheduler.tick()
    middle = render_pixels()
    settle()
    assert difference(middle, render_pixels()) == 0


def test_undoing_to_a_step_taken_in_the_middle_heals_itself(body):
    bpy.ops.ed.undo_push()
    body.object.planetgen.seed = 3
    scheduler.tick()
    bpy.ops.ed.undo_push()
    settle()
    wanted = contents(body.object)
    body.update({"seed": 4})
    bpy.ops.ed.undo_push()
    bpy.ops.ed.undo()
    settle()
    assert body.settings()["seed"] == 3 and contents(body.object) == wanted


@pytest.mark.parametrize("answer", ["rebuild", "revert"])
def test_a_sculpted_mesh_waits_for_an_answer(body, answer):
    obj = body.object
    obj.data.vertices[0].co *= 1.2
    sculpted = contents(obj)
    obj.planetgen.seed = 9
    settle()
    assert contents(obj) == sculpted and not is_complete(obj)
    getattr(bpy.ops.planetgen, answer)()
    assert is_complete(obj)
    assert (contents(obj) == sculpted, body.settings()["seed"]) == (
        (False, 9) if answer == "rebuild" else (True, 1)
    )


def test_edit_mode_delays_the_rebuild(body):
    bpy.ops.object.mode_set(mode="EDIT")
    body.object.planetgen.seed = 9
    assert scheduler.tick() > 0 and not is_complete(body.object)
    bpy.ops.object.mode_set(mode="OBJECT")
    settle()
    assert is_complete(body.object)


def test_an_idle_scene_needs_no_timer(body):
    assert scheduler.tick() is None


def test_builds_that_always_fail_are_given_up(scene, monkeypatch):
    def out_of_memory(*_):
        raise MemoryError

    obj = small_planet().object
    monkeypatch.setattr(staleness, "is_stale", lambda *_: True)
    monkeypatch.setattr(rebuild, "preview", out_of_memory)
    assert [scheduler.tick(), scheduler.tick()] == [0, None]
    assert "not enough memory" in scheduler.failure_of(obj)
