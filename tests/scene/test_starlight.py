"""A star is one object that lights what is around it."""

import math

import bpy
import numpy as np
import pytest

import planetgen
from planetgen.compat import node_tree_of
from planetgen.scene.parts import parts_of
from planetgen.scene.star_lamp import LIGHT
from planetgen.scene.sun import lamps_in, sun_of
from planetgen.shading.settings_group import SUN_LIGHT
from planetgen.ui import scheduler
from tests.scene.test_sun import lamps, new_lamp, sunlight
from tests.shading.pictures import look_from
from tests.stars import small_star
from tests.support import datablocks, render_pixels, select

TINY = {"body.size": 1, "maps.resolution": 16, "mesh.resolution": 12}


def star_at(place, changes=None):
    body = small_star({"star.temperature": 6500} | (changes or {}))
    body.object.location = place
    return body


def giant():
    """The quickest planet to build that has air."""
    return planetgen.add("classic", 1, TINY | {"terrain.source": "giant", "atmosphere.thickness": 0.2})


def irradiance():
    """On a small card at the origin that faces +Z, from the light that it sends back."""
    if "Plane" not in bpy.data.objects:
        bpy.ops.mesh.primitive_plane_add(size=0.2, location=(0, 0, 0))
        material = bpy.data.materials.new("White")
        shader = node_tree_of(material).nodes["Principled BSDF"].inputs
        shader["Base Color"].default_value, shader["Specular IOR Level"].default_value = (1, 1, 1, 1), 0
        bpy.context.object.data.materials.append(material)
        look_from((1, 0, 0.5), 0.05)
    return render_pixels(size=4, samples=16)[..., :3].mean(axis=(0, 1)) * math.pi


def shining():
    """The power of each lamp that a render would find."""
    found = bpy.context.evaluated_depsgraph_get().object_instances
    return sorted(instance.object.data.energy for instance in found if instance.object.type == "LIGHT")


def test_the_light_has_its_strength_at_its_distance_however_the_disc_looks(capfd):
    star = star_at((0, 0, 10))
    assert irradiance() == pytest.approx(4, rel=0.02)
    star.update({"star.brightness": 500, "star.filter": (1, 0, 0), "star.corona": 10})
    assert irradiance() == pytest.approx(4, rel=0.02)
    star.update({"star.light": 2, "star.light_distance": 5, "star.temperature": 3000})
    assert irradiance() == pytest.approx((0.5, 0.23, 0.08), abs=0.015)
    assert not lamps(bpy.context.scene)
    assert "Dependency cycle" not in "".join(capfd.readouterr())


def test_a_scaled_parent_or_a_new_size_keeps_the_light_in_proportion():
    star, rig = star_at((0, 0, 10)), bpy.data.objects.new("Rig", None)
    bpy.context.scene.collection.objects.link(rig)
    star.object.parent, rig.scale = rig, (0.05, 0.05, 0.05)
    assert irradiance() == pytest.approx(4, rel=0.03)
    star.update({"body.size": 0.5})
    assert irradiance() == pytest.approx(1, rel=0.03)


def test_a_planet_and_its_air_are_lit_from_the_stars_side():
    star, planet = star_at((10, 0, 0)), giant()
    assert sun_of(planet.object) == star.object and not lamps(bpy.context.scene)
    assert tuple(sunlight(planet, SUN_LIGHT)) == pytest.approx([4 * 4 * math.pi * 100] * 3, rel=1e-3)
    look_from((0, -1, 0), 2.4)
    planet.object.active_material = bpy.data.materials.new("Plain")
    for side in 1, -1:
        star.object.location.x = 10 * side
        row = render_pixels(size=48)[24, ::side, :3].sum(axis=1)
        assert row[36:42].mean() > 0.2 and row[6:12].mean() < 0.01 * row[36:42].mean()
        assert row[44:46].mean() > 0.02 and row[2:4].mean() < 0.05 * row[44:46].mean()  # only air
    sun, point = new_lamp(bpy.context.scene.collection), new_lamp(bpy.context.scene.collection, "POINT")
    planet.settings()
    assert lamps_in(bpy.context.scene) == [sun, star.object, point] and sun_of(planet.object) == star.object


def test_a_copied_scene_follows_its_own_star():
    star, planet = star_at((10, 0, 0)), giant()
    bpy.ops.scene.new(type="FULL_COPY")
    copies = {obj.planetgen.terrain.source: planetgen.body_of(obj) for obj in bpy.context.scene.objects}
    copies["star"].update({"star.light": 1})
    assert sun_of(copies["giant"].object) == copies["star"].object and sun_of(planet.object) == star.object
    assert sunlight(copies["giant"], SUN_LIGHT).x == pytest.approx(4 * math.pi * 100, rel=1e-3)


def test_a_duplicate_has_its_own_light_and_a_deleted_star_leaves_none():
    star = star_at((0, 0, 10))
    bpy.ops.object.duplicate()
    copy = planetgen.body_of(bpy.context.object)
    copy.object.scale = (0.5, 0.5, 0.5)
    copy.update({"star.light": 8})
    assert shining() == pytest.approx([2 * 4 * math.pi * 100, 4 * 4 * math.pi * 100])
    select(star.object)
    bpy.ops.object.delete()
    assert shining() == pytest.approx([2 * 4 * math.pi * 100])
    select(copy.object)
    bpy.ops.object.delete()
    assert shining() == []
    bpy.data.orphans_purge(do_recursive=True)
    assert not (bpy.data.objects or bpy.data.lights or bpy.data.materials or bpy.data.node_groups)


def test_a_body_shines_only_while_it_is_a_star():
    body, planet = star_at((0, 0, 10)), giant()
    planet.object.location = (5, 0, 0)
    body.update({"terrain.source": "giant"})
    assert shining() == [] and body.object.visible_shadow and lamps_in(bpy.context.scene) == []
    assert sunlight(planet, SUN_LIGHT).length == 0
    body.stage()
    assert sun_of(planet.object) == sun_of(body.object) == bpy.data.objects["Sun.001"]
    select(body.object)
    bpy.ops.planetgen.use_preset(preset="red-dwarf")
    blocks = datablocks()
    scheduler.finish_all()
    assert datablocks() == blocks
    assert len(shining()) == 2 and sun_of(body.object) == body.object


def test_an_appended_star_shines_once():
    star = star_at((0, 0, 10)).object
    assert list(bpy.context.scene.objects) == [star]
    # As it is where the add-on is not installed.
    planetgen.unregister()
    bpy.context.scene.collection.objects.link(bpy.data.objects["Planet Starlight"])
    assert irradiance() == pytest.approx(4, rel=0.02)
    planetgen.register()
    assert all(curve.driver.is_simple_expression for curve in parts_of(star)[LIGHT].animation_data.drivers)


def test_adding_a_star_adds_no_lamp_and_can_be_undone_and_redone(scene):
    bpy.ops.ed.undo_push()
    bpy.ops.planetgen.add(preset="blue-giant")
    scheduler.finish_all()
    bpy.ops.ed.undo_push()
    assert len(scene.objects) == len(shining()) == 1
    bpy.ops.ed.undo()
    assert shining() == []
    bpy.ops.ed.redo()
    assert len(bpy.context.scene.objects) == len(shining()) == 1


def test_a_star_lights_both_faces_of_its_rings():
    body = star_at((0, 0, 0), {"rings.enabled": True, "star.corona": 0, "star.prominences": 0})
    for side in 1, -1:
        look_from((0, 0.3, side), 5)
        row = render_pixels(size=32)[16, :, 0]
        assert 0.03 < np.concatenate([row[3:6], row[-6:-3]]).mean() < row[16]
    body.update({"star.brightness": 0})
    assert render_pixels(size=32)[..., :3].max() == 0
