import bpy
import numpy as np
import pytest
from mathutils import Euler, Vector

from planetgen.scene.parts import SETTINGS_GROUP, part
from planetgen.scene.sun import sun_of
from planetgen.shading.settings_group import SUN_DIRECTION, SUN_LIGHT
from tests.support import difference, drivers_of, render_pixels, select, small_planet, unshaded


def new_lamp(collection, kind="SUN", energy=3):
    lamp = bpy.data.objects.new("Mine", bpy.data.lights.new("Mine", kind))
    lamp.data.energy = energy
    collection.objects.link(lamp)
    return lamp


def lamps(scene):
    return {obj for obj in scene.objects if obj.type == "LIGHT"}


def sunlight(body, name):
    group = part(body.object, SETTINGS_GROUP).evaluated_get(bpy.context.evaluated_depsgraph_get())
    return Vector([socket.default_value for socket in group.nodes[name].inputs])


@unshaded()
def test_the_first_planet_adds_a_sun_and_the_second_shares_it(scene):
    new_lamp(scene.collection, "POINT")
    first, second = small_planet(), small_planet()
    assert sun_of(first.object) == sun_of(second.object)
    assert sorted(lamp.data.type for lamp in lamps(scene)) == ["POINT", "SUN"]


@unshaded()
def test_the_scenes_strongest_sun_is_used(scene):
    suns = [new_lamp(scene.collection, energy=energy) for energy in (1, 5, 2)]
    assert sun_of(small_planet().object) == suns[1]
    assert lamps(scene) == set(suns)


@pytest.mark.parametrize("hidden", ["object", "collection", "excluded"])
@unshaded()
def test_a_sun_that_does_not_render_is_passed_over(scene, hidden):
    outer, inner = bpy.data.collections.new("Outer"), bpy.data.collections.new("Inner")
    scene.collection.children.link(outer)
    outer.children.link(inner)
    lamp = new_lamp(inner)
    lamp.hide_render = hidden == "object"
    outer.hide_render = hidden == "collection"
    bpy.context.view_layer.layer_collection.children[0].exclude = hidden == "excluded"
    assert sun_of(small_planet().object) not in {lamp, None}


def test_the_air_follows_a_parented_sun(scene):
    body = small_planet()
    lamp = sun_of(body.object)
    lamp.parent = bpy.data.objects.new("Rig", None)
    scene.collection.objects.link(lamp.parent)
    lamp.parent.rotation_euler = (0.3, 1, 2)
    lamp.data.color, lamp.data.energy, lamp.data.exposure = (1, 0.5, 0.25), 2, 1
    assert sunlight(body, SUN_DIRECTION).angle(lamp.matrix_world.col[2].xyz) < 1e-3
    assert tuple(sunlight(body, SUN_LIGHT)) == pytest.approx((4, 2, 1))


def test_a_deleted_sun_is_replaced_by_the_next_one_added(scene):
    body = small_planet()
    body.stage()
    select(sun_of(body.object))
    bpy.ops.object.delete()
    body.update({"seed": 2})
    assert not lamps(scene)
    assert np.isfinite(render_pixels()).all()
    bpy.ops.object.light_add(type="SUN", rotation=(1, 0, 0))
    assert sun_of(body.object) == bpy.context.object
    assert sunlight(body, SUN_DIRECTION).angle(bpy.context.object.matrix_world.col[2].xyz) < 1e-3
    assert all(driver.is_valid for driver in drivers_of(body.object))


@pytest.mark.parametrize("loss", ["deleted", "unlinked", "drivers cleared"])
def test_staging_lights_a_planet_that_has_lost_its_sun(scene, loss):
    body = small_planet()
    if loss == "deleted":
        bpy.data.objects.remove(sun_of(body.object))
    elif loss == "unlinked":
        scene.collection.objects.unlink(sun_of(body.object))
    else:
        part(body.object, SETTINGS_GROUP).animation_data_clear()
    body.stage()
    assert lamps(scene) == {sun_of(body.object)}


def test_moving_planet_sun_and_camera_together_changes_nothing(scene):
    body = small_planet(changes={"rings.enabled": True})
    body.object.rotation_euler = (0.4, 0.2, 1)
    body.stage()
    picture = render_pixels(samples=128)
    rig = bpy.data.objects.new("Rig", None)
    for obj in scene.objects:
        obj.parent = rig
    scene.collection.objects.link(rig)
    rig.location, rig.rotation_euler, rig.scale = (10, -4, 3), Euler((1, 2, 0.5)), (2, 2, 2)
    assert difference(render_pixels(samples=128), picture) < 0.02 * picture[..., :3].mean()


@unshaded()
def test_a_point_lamp_stands_in_until_there_is_a_sun_again(scene):
    point, body = new_lamp(scene.collection, "POINT"), small_planet()
    bpy.data.objects.remove(sun_of(body.object))
    body.settings()
    assert sun_of(body.object) == point
    sun = new_lamp(scene.collection)
    body.settings()
    assert sun_of(body.object) == sun
    bpy.ops.planetgen.follow_sun(lamp=point.name)
    body.settings()
    assert sun_of(body.object) == point
