"""Most of these move empties, which cost nothing to make and move as planets do."""

import math
import re

import bpy
import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import planetgen
from planetgen.core.orbits import period_of
from planetgen.scene.clock import clock_in
from planetgen.scene.motion import is_moving
from tests.support import datablocks, select, small_planet

reusing_the_scene = settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
angles = st.floats(-180, 180)


def empty(name, place=(0, 0, 0)):
    obj = bpy.data.objects.new(name, None)
    obj.location = place
    bpy.context.scene.collection.objects.link(obj)
    return obj


def matrix_at(obj, frame):
    bpy.context.scene.frame_set(math.floor(frame), subframe=frame % 1)
    return np.array(obj.matrix_world)


def path_of(obj, frames):
    return np.array([matrix_at(obj, frame)[:3, 3] for frame in frames])


def orbiting(changes=None):
    centre, moon = empty("Centre", (1, 2, 3)), empty("Moon")
    planetgen.motion_of(moon).orbit(centre, {"orbit.size": 10} | (changes or {}))
    return centre, moon


@reusing_the_scene
@given(st.floats(0, 0.95), angles, angles, angles)
def test_an_orbit_is_an_ellipse_that_sweeps_equal_areas(scene, eccentricity, inclination, heading, periapsis):
    shape = {
        "eccentricity": eccentricity,
        "inclination": inclination,
        "heading": heading,
        "periapsis": periapsis,
    }
    bpy.data.batch_remove(scene.objects)
    centre, moon = orbiting({f"orbit.{name}": value for name, value in shape.items()})
    frames = np.array([0, 120, 60, 0.25, 1, 7.5, 33, 170, 239.5])
    places = path_of(moon, frames) - centre.location
    other_focus = places[0] + places[1]
    assert np.linalg.norm(other_focus) == pytest.approx(20 * eccentricity, abs=1e-3)
    assert np.linalg.norm(places, axis=1) + np.linalg.norm(places - other_focus, axis=1) == pytest.approx(
        20, abs=1e-3
    )
    pole = np.cross(places[0], places[2])
    pole /= np.linalg.norm(pole)
    assert pole[2] == pytest.approx(math.cos(math.radians(inclination)), abs=1e-3)
    # The area swept since the nearest point, from the ellipse stretched to a circle.
    nearest = places[0] / np.linalg.norm(places[0])
    x, y = (
        places @ nearest / 10 + eccentricity,
        places @ np.cross(pole, nearest) / 10 / math.sqrt(1 - eccentricity**2),
    )
    swept = (np.arctan2(y, x) - eccentricity * y) / math.tau
    assert (swept - frames / 240 + 0.5) % 1 == pytest.approx(0.5, abs=1e-4)


def test_the_period_follows_the_third_law_unless_it_is_given(scene):
    centre, moon = orbiting()
    for size, mass, period, frames in (40, 1, 0, 240 * 8), (10, 4, 0, 120), (10, 4, 50, 50):
        planetgen.motion_of(moon).update({"orbit.size": size, "orbit.period": period})
        planetgen.motion_of(centre).update({"gravity.mass": mass})
        quarters = path_of(moon, [frames / 4, frames]) - centre.location
        assert quarters == pytest.approx(np.array([[0, size, 0], [size, 0, 0]]), abs=1e-3)


def test_a_first_orbit_starts_where_the_body_is_and_a_moon_keeps_its_face(scene):
    scene.frame_set(37)
    planetgen.set_time({"time.scale": 2, "time.loop": 500})
    star, planet, moon = empty("Star"), empty("Planet", (-20, 5, 4)), empty("Moon", (-20, 8, 4))
    planetgen.motion_of(planet).orbit(star)
    planetgen.motion_of(moon).orbit(planet, {"orbit.locked": True})
    assert path_of(moon, [37])[0] == pytest.approx([-20, 8, 4], abs=1e-3)
    for frame in 50, 90.5, 200:
        matrix = matrix_at(moon, frame)
        assert matrix[:3, 3] - 3 * matrix[:3, 1] == pytest.approx(
            np.array(planet.matrix_world.translation), abs=1e-3
        )
    assert np.linalg.norm(matrix[:3, 3] - moon.location) > 10


@pytest.mark.parametrize("mode", ["XYZ", "QUATERNION"])
def test_spin_turns_about_the_tilted_pole_on_top_of_the_users_transform(scene, mode):
    obj = empty("Own", (1, 2, 3))
    obj.rotation_euler, obj.scale, obj.rotation_mode = (0.3, 0.4, 0.5), (2, 2, 2), mode
    obj.keyframe_insert("location", frame=1)
    own, motion = matrix_at(obj, 1), planetgen.motion_of(obj)
    motion.update({"spin.day": 100, "spin.tilt": 30, "spin.heading": 90})
    motion.keyframe("spin.tilt", 30, 1)
    start, quarter = (np.linalg.inv(own) @ matrix_at(obj, frame) for frame in (0, 25))
    assert start[:3, 2] == pytest.approx([0.5, 0, math.sqrt(0.75)], abs=1e-5)
    assert quarter[:, [0, 2, 3]] == pytest.approx(start[:, 1:], abs=1e-5) and is_moving(obj)
    motion.remove_spin()
    assert matrix_at(obj, 25) == pytest.approx(own) and not is_moving(obj)
    assert not obj.keys() and not obj.animation_data.drivers
    assert len(obj.animation_data.action.layers[0].strips[0].channelbags[0].fcurves) == 3


def test_a_parent_scales_and_turns_an_orbit(scene):
    centre, moon = orbiting()
    centre.parent = moon.parent = stand = empty("Stand")
    stand.scale, stand.rotation_euler.x = (3, 3, 3), math.pi / 2
    assert (path_of(moon, [60]) - path_of(centre, [60]))[0] == pytest.approx([0, 0, 30], abs=1e-3)


def test_the_clock_hurries_spin_and_orbit_and_a_loop_closes_them(scene):
    _, moon = orbiting({"orbit.eccentricity": 0.4, "spin.day": -37})
    later = matrix_at(moon, 65)
    planetgen.set_time({"time.scale": 3, "time.offset": 5})
    assert matrix_at(moon, 20) == pytest.approx(later, abs=1e-4)
    planetgen.set_time({"time.offset": 0}, frame=1)
    planetgen.set_time({"time.offset": 5}, frame=20)
    assert matrix_at(moon, 1) != pytest.approx(later, abs=0.1) and matrix_at(moon, 20) == pytest.approx(
        later, abs=1e-4
    )
    planetgen.set_time({"time.loop": 50})
    assert matrix_at(moon, 80) == pytest.approx(matrix_at(moon, 30), abs=1e-4)
    assert matrix_at(moon, 55) != pytest.approx(matrix_at(moon, 30), abs=0.1)


def test_twins_are_baked_around_their_common_centre_and_can_be_freed(scene):
    first, second = empty("First", (-5, 0, 0)), empty("Second", (5, 0, 0))
    second.keyframe_insert("location", frame=1)
    scene.frame_end = 100
    twin = second.copy()  # it shares the action
    for obj in first, second:
        planetgen.motion_of(obj).update({"gravity.mass": 1})
    select(empty("Bystander"), first, second)
    for _ in range(2):
        scene.frame_set(100)
        bpy.ops.planetgen.bake_gravity()
    assert scene.frame_current == 100 and is_moving(first)
    frames = np.array([1, 43.5, 70.25, 100.5])
    angle = math.tau * (frames - 1) / period_of(10, 2)
    circle = 5 * np.stack([np.cos(angle), np.sin(angle), 0 * angle], axis=1)
    assert path_of(second, frames) == pytest.approx(circle, abs=1e-4)
    assert path_of(first, frames) == pytest.approx(-circle, abs=1e-4)
    bpy.ops.planetgen.remove_motion(part="gravity")
    assert path_of(second, [50])[0] == pytest.approx([5, 0, 0]) and not is_moving(second)
    for obj in second, twin:
        assert len(obj.animation_data.action.layers[0].strips[0].channelbags[0].fcurves) == 3


def test_gravity_continues_the_orbit_of_a_light_moon(scene):
    shape = {"orbit.eccentricity": 0.6, "orbit.inclination": 40, "orbit.heading": 70, "orbit.periapsis": 20}
    centre, moon = orbiting(shape | {"orbit.phase": 100, "gravity.mass": 1e-9})
    planetgen.set_time({"time.scale": -1.5})
    scene.frame_end, frames = 120, [1, 30, 90.5, 120]
    ellipse = path_of(moon, frames)
    assert planetgen.bake_gravity([moon]) == [moon, centre]
    planetgen.motion_of(moon).remove_orbit()
    assert path_of(moon, frames) == pytest.approx(ellipse, abs=5e-3)


@pytest.mark.parametrize("linked", [False, True])
def test_a_duplicate_has_its_own_orbit(scene, linked):
    centre, moon = orbiting({"spin.day": 50})
    before = matrix_at(moon, 30)
    select(moon)
    bpy.ops.object.duplicate(linked=linked)
    copy = bpy.context.object
    planetgen.motion_of(copy).update({"orbit.phase": 180, "spin.day": 0})
    assert matrix_at(moon, 30) == pytest.approx(before)
    assert path_of(copy, [30])[0] + before[:3, 3] == pytest.approx(2 * np.array(centre.location), abs=1e-4)
    assert matrix_at(copy, 30)[:3, :3] == pytest.approx(np.eye(3), abs=1e-6)


def test_a_copied_scene_has_its_own_centre_and_clock(scene):
    _, moon = orbiting()
    bpy.ops.scene.new(type="FULL_COPY")
    copy = bpy.context.scene.objects["Moon.001"]
    planetgen.motion_of(planetgen.motion_of(copy).centre).update({"gravity.mass": 4})
    planetgen.set_time({"time.scale": 2})
    hurried = path_of(copy, [10])
    bpy.context.window.scene = scene
    assert path_of(moon, [40]) == pytest.approx(hurried, abs=1e-4)


def test_deleting_the_centre_leaves_the_body_at_its_own_place_and_undo_brings_it_back(scene):
    centre, moon = orbiting({"orbit.locked": True})
    before = matrix_at(moon, 30)
    select(centre)
    bpy.ops.ed.undo_push()
    bpy.ops.object.delete()
    bpy.ops.ed.undo_push()
    assert matrix_at(moon, 30) == pytest.approx(np.eye(4)) and not is_moving(moon)
    assert all(curve.driver.is_valid for curve in moon.animation_data.drivers)
    bpy.ops.ed.undo()
    assert matrix_at(bpy.data.objects["Moon"], 30) == pytest.approx(before)


def test_an_appended_body_moves_by_the_clock_of_its_new_scene(scene, tmp_path):
    _, moon = orbiting({"spin.day": 50, "spin.tilt": 20})
    before = matrix_at(moon, 30)
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "moon.blend"))
    bpy.ops.wm.read_homefile(use_empty=True, use_factory_startup=True)
    planetgen.set_time({"time.scale": 3})
    bpy.ops.wm.append(directory=f"{tmp_path}/moon.blend/Object/", filename="Moon")
    assert matrix_at(bpy.data.objects["Moon"], 10) == pytest.approx(before)
    assert sorted(bpy.context.scene.objects.keys()) == ["Centre", "Moon", "Planet Clock"]


def test_deleting_the_clock_leaves_things_moving_with_the_frame(scene):
    _, moon = orbiting({"spin.day": 50})
    plain = matrix_at(moon, 30)
    planetgen.set_time({"time.scale": 3}, frame=1)
    select(clock_in(scene))
    bpy.ops.object.delete()
    assert matrix_at(moon, 30) == pytest.approx(plain) and not clock_in(scene)
    bpy.data.objects.remove(bpy.data.objects["Planet Clock"])
    planetgen.set_time({"time.scale": 3})
    assert matrix_at(moon, 10) == pytest.approx(plain)


def test_a_new_planet_is_still_and_a_staged_camera_keeps_up_with_an_orbit(scene):
    body = small_planet()
    assert not (
        is_moving(body.object) or body.object.animation_data or body.object.constraints or clock_in(scene)
    )
    planetgen.motion_of(body).orbit(empty("Centre", (30, 0, 0)))
    camera = body.stage("full")
    apart = path_of(camera, [1, 300]) - path_of(body.object, [1, 300])
    assert apart[0] == pytest.approx(apart[1], abs=1e-4) and 4 < np.linalg.norm(apart[0]) < 25

    # A click must not make the viewport compile every material again.
    updated = set()
    bpy.app.handlers.depsgraph_update_post.append(
        lambda _, graph: updated.update(each.id.id_type for each in graph.updates)
    )
    select(camera)
    bpy.context.view_layer.update()
    assert updated == {"SCENE"}


def test_bad_motion_gets_one_line_and_changes_nothing(scene):
    centre, moon = orbiting()
    child, still = empty("Child"), planetgen.motion_of(centre)
    child.parent = centre

    def state():
        return (
            datablocks(),
            [(dict(obj.items()), len(obj.constraints)) for obj in scene.objects],
            planetgen.set_time(),
        )

    bpy.context.view_layer.update()
    before = state()
    for complaint, attempt in {
        "cannot orbit itself": lambda: still.orbit(centre),
        "'Moon', which follows it": lambda: still.orbit(moon),
        "'Child', which follows it": lambda: still.orbit(child),
        "not a planet or an object": lambda: still.orbit("Moon"),
        "has no orbit": lambda: still.update({"spin.day": 5, "orbit.size": 3}),
        "from 0 to 0.95": lambda: planetgen.motion_of(child).orbit(moon, {"orbit.eccentricity": 1}),
        "did you mean 'spin.day'": lambda: still.keyframe("spin.days", 5, 1),
        "frame must be": lambda: planetgen.set_time({"time.scale": 2}, frame=math.nan),
        "from 2 to 64 bodies, not 1": lambda: planetgen.bake_gravity([centre, centre]),
        "a list of bodies": lambda: planetgen.bake_gravity(centre),
        "same place": lambda: planetgen.bake_gravity([centre, child]),
        "bodies must be": lambda: planetgen.add_system(bodies=1),
    }.items():
        with pytest.raises(planetgen.PlanetError, match=re.escape(complaint)):
            attempt()
        assert state() == before, complaint
