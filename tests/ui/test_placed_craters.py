import bpy
import numpy as np
import pytest
from mathutils import Matrix, Vector

import planetgen
from planetgen.cli import run
from planetgen.core.sphere.places import direction_at
from planetgen.ui import scheduler
from planetgen.ui.lists import ground_behind
from tests.support import SMALL, assert_shows_its_settings, positions_of, small_planet, unshaded

OPERATORS = bpy.ops.planetgen


def placed(body):
    return body.settings()["craters.placed"]


def test_a_crater_lands_under_the_cursor_of_a_moved_turned_and_scaled_planet(scene):
    body = small_planet(changes={"ocean.coverage": 0, "mesh.resolution": 32})
    obj, before = body.object, positions_of(body.object)
    obj.location, obj.rotation_euler, obj.scale = (5, -2, 1), (0.4, 1, 2), (3, 2, 3)
    bpy.context.view_layer.update()
    scene.cursor.location = obj.matrix_world @ (Vector(direction_at(35, -120)) * 2.5)
    assert OPERATORS.place_crater(diameter=0.25, age=0.5) == {"FINISHED"}
    assert placed(body)[0] == pytest.approx((35, -120, 0.25, 0.5), abs=1e-3)
    scheduler.finish_all()
    moved = before[(positions_of(obj) != before).any(axis=1)]
    assert len(moved) > 20 and (moved @ direction_at(35, -120) / np.linalg.norm(moved, axis=1)).min() > 0.95


@pytest.mark.parametrize("is_perspective", [True, False])
def test_a_cursor_on_the_air_is_carried_along_the_line_of_sight(scene, is_perspective):
    obj = small_planet(changes={"body.exaggeration": 0, "mesh.resolution": 32}).object
    view = Matrix.Translation((1.2, 0, 9))
    above, behind = Vector((1.2, 0, 1.8)), Vector((1.2, 0, -1.8))
    assert ground_behind(obj, above, view, is_perspective)[:] == pytest.approx((1.2, 0, 1.6), abs=0.01)
    assert ground_behind(obj, behind, view, is_perspective) == behind


def test_the_list_edits_and_removes_the_selected_crater(scene):
    body = small_planet()
    craters = body.object.planetgen.craters
    assert not OPERATORS.remove_crater.poll()
    for location in (0, 0, 2), (2, 0, 0), (0, 2, 0):
        scene.cursor.location = location
        OPERATORS.place_crater()
    assert craters.placed_active == 2
    craters.placed[2].diameter, craters.placed[2].age = 0.5, 0.75
    craters.placed_active = 1
    OPERATORS.remove_crater()
    assert placed(body) == ((90, 0, 0.12, 0.1), (0, 90, 0.5, 0.75))
    scheduler.finish_all()
    assert_shows_its_settings(body.object)


@pytest.mark.parametrize(
    ("rows", "cursor", "words"),
    [
        ([], (0, 0, 0), "at the planet's centre"),
        ([(0, 0, 0.001, 0)] * 200, (0, 0, 2), "at most 200"),
        ([(0, 0, 1, 0)] * 145, (0, 0, 2), "limit is 40"),
    ],
)
def test_a_refused_crater_changes_nothing(scene, rows, cursor, words):
    body = small_planet(changes={"craters.placed": rows, "maps.resolution": 8, "mesh.resolution": 4})
    before = body.settings()
    scene.cursor.location = cursor
    with pytest.raises(RuntimeError, match=words):
        OPERATORS.place_crater(diameter=1)
    assert body.settings() == before


def test_a_duplicate_has_its_own_list(scene):
    body = small_planet(changes={"craters.placed": [{"latitude": 10}]})
    bpy.ops.object.duplicate()
    OPERATORS.remove_crater()
    scheduler.finish_all()
    assert placed(planetgen.body_of(bpy.context.object)) == ()
    assert placed(body) == ((10, 0, 0.12, 0.1),)
    assert_shows_its_settings(body.object)


@pytest.mark.parametrize(
    "text", ["[[10, -90, .3, 0]]", "[{latitude=10, longitude=-90, diameter=0.3, age=0}]"]
)
@unshaded()
def test_the_command_line_places_craters(scene, tmp_path, text):
    options = [f"--set={key}={value}" for key, value in (SMALL | {"craters.placed": text}).items()]
    assert run(["build", "classic", "-o", str(tmp_path / "a.blend"), *options]) == 0
    assert placed(planetgen.body_of(bpy.data.objects["Classic"])) == ((10, -90, 0.3, 0),)


def test_a_storm_is_placed_and_removed_in_the_same_way(scene):
    body = small_planet("neptune")
    storms = body.settings()["giant.storms"]
    scene.cursor.location = 0, 2, 2
    OPERATORS.place_storm(diameter=0.1, tint=0)
    assert body.settings()["giant.storms"] == (*storms, (45, 90, 0.1, 0))
    OPERATORS.remove_storm()
    assert body.settings()["giant.storms"] == storms
