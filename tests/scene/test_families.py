"""A body changes between solid, giant and star, and one of an earlier format gains what it lacks."""

import bpy
import pytest

import planetgen
from planetgen.core.settings.preset_files import BUILT_IN, load
from planetgen.core.settings.schema import FORMAT
from planetgen.scene import upgrades
from planetgen.scene.parts import part, parts_of
from planetgen.ui import scheduler
from tests.support import (
    ROOT,
    assert_shows_its_settings,
    contents_of,
    datablocks,
    difference,
    drivers_of,
    render_pixels,
    shell_radii,
    small_planet,
)


def saved_planet():
    bpy.ops.wm.open_mainfile(filepath=str(ROOT / "tests/saved/format-1.blend"))
    return planetgen.body_of(bpy.context.object)


def test_a_change_of_family_and_back_keeps_the_edited_material(scene):
    body = small_planet()
    body.stage()
    surface, before = body.object.active_material, render_pixels(size=32)
    surface.node_tree.nodes.new("ShaderNodeValue").name = "Mine"
    body.update({"terrain.source": "giant"})
    assert body.object.active_material == part(body.object, "giant_material")
    assert difference(render_pixels(size=32), before) > 0.01
    assert len(shell_radii(body.object)) == 1  # the air, and no sea
    body.update({"terrain.source": "noise"})
    assert body.object.active_material == surface and "Mine" in surface.node_tree.nodes
    assert difference(render_pixels(size=32), before) < 1e-6


def test_the_sidebar_makes_a_familys_datablocks_before_its_undo_step(scene):
    obj = planetgen.add("classic", 1, {"terrain.source": "giant", "maps.resolution": 32}).object
    assert "surface_material" not in parts_of(obj)
    obj.planetgen.terrain.source = "noise"
    blocks = datablocks()
    scheduler.finish_all()
    assert datablocks() == blocks
    assert obj.active_material == part(obj, "surface_material")
    assert_shows_its_settings(obj)


def test_an_old_planet_is_upgraded_only_on_demand_and_loses_nothing(scene):
    body = saved_planet()
    rings, settings, before = part(body.object, "ring_material"), body.settings(), render_pixels(samples=32)
    body.update(settings)
    with pytest.raises(planetgen.SettingError):
        body.keyframe("giant.colors", [(0, "#000000")], 1)
    assert body.object.planetgen.format == 1

    body.update({"giant.limb": 0.25})
    assert body.object.planetgen.format == FORMAT
    assert body.settings() == settings | {"giant.limb": 0.25}
    assert rings.users and rings != part(body.object, "ring_material")
    assert difference(render_pixels(samples=32), before) < 0.02 * before[..., :3].mean()
    assert all(driver.is_valid for driver in drivers_of(body.object))
    sea = shell_radii(body.object)[0]
    bpy.context.scene.frame_set(50)
    assert body.settings()["ocean.level"] == 500 and shell_radii(body.object)[0] > sea


@pytest.mark.parametrize("name", ["Jupiter", "Sun.001"])
def test_a_giant_and_a_star_of_format_2_keep_their_shells_when_upgraded(scene, name):
    bpy.ops.wm.open_mainfile(filepath=str(ROOT / "tests/saved/format-2.blend"))
    obj = bpy.data.objects[name]
    body = planetgen.body_of(obj)
    settings, shown = body.settings(), instanced_by(obj)
    upgrades.upgrade(obj)
    assert (obj.planetgen.format, body.settings(), instanced_by(obj)) == (FORMAT, settings, shown)


def instanced_by(obj):
    instances = bpy.context.evaluated_depsgraph_get().object_instances
    parts = (found.object for found in instances if found.is_instance and found.parent.original == obj)
    return sorted(
        str([slot.name for slot in found.material_slots]) if found.type == "MESH" else found.type
        for found in parts
    )


def test_an_old_planet_and_its_linked_duplicate_become_a_giant(scene):
    body = saved_planet()
    twin = body.object.copy()
    bpy.context.scene.collection.objects.link(twin)
    body.object.planetgen.terrain.source = "giant"
    scheduler.finish_all()
    assert parts_of(twin) == parts_of(body.object)
    assert twin.active_material == part(twin, "giant_material")
    assert planetgen.body_of(twin).settings() == body.settings()


def test_rings_saved_in_format_1_keep_their_look_and_new_ones_get_todays(scene):
    keys = "rings.structure", "rings.backscatter", "rings.dust"
    saved = planetgen.generate(ROOT / "tests/saved/format-1.toml").settings
    assert [saved[key] for key in keys] == [saved_planet().settings()[key] for key in keys] == [0, 0, 0]
    for preset in BUILT_IN:
        assert all(load(preset)[key] > 0 for key in keys), preset


def test_a_preset_that_needs_nothing_later_leaves_an_old_planets_shells_alone(scene):
    body = saved_planet()
    part(body.object, "shells").nodes.new("ShaderNodeValue").name = "Mine"
    bpy.ops.planetgen.use_preset(preset="europa")
    assert body.object.planetgen.format == 1 and "Mine" in part(body.object, "shells").nodes
    bpy.ops.planetgen.use_preset(preset="saturn")
    bpy.data.orphans_purge(do_recursive=True)
    assert "Mine" in bpy.data.node_groups["Planet Shells (format 1)"].nodes


def test_an_old_planet_gets_the_later_settings_that_a_preset_shows(scene):
    body = saved_planet()
    bpy.ops.planetgen.use_preset(preset="titan")
    assert body.settings()["atmosphere.hood"] == load("titan").atmosphere.hood > 0


def test_cancelling_a_first_change_of_family_puts_an_old_planet_back_at_once(scene):
    body = saved_planet()
    body.update({"rings.gaps": 7})
    obj, settings = body.object, body.settings()
    obj.planetgen.terrain.source = "giant"
    obj.planetgen.rings.structure = 0.8
    scheduler.tick()
    scheduler.cancel()
    assert body.settings() == settings and scheduler.tick() is None


def test_a_users_surface_material_comes_back_with_its_family(scene):
    body = small_planet()
    body.object.active_material = mine = body.object.active_material.copy()
    body.update({"terrain.source": "giant"})
    assert body.object.active_material == part(body.object, "giant_material")
    body.update({"terrain.source": "noise"})
    assert body.object.active_material == mine


def test_a_sculpted_giant_can_change_its_clouds(scene):
    body = small_planet("jupiter", changes={"maps.resolution": 16})
    body.object.data.vertices[0].co *= 1.2
    body.update({"giant.bands": 5, "craters.count": 3})
    with pytest.raises(planetgen.PlanetError, match="by hand"):
        body.update({"giant.flattening": 0.2})


@pytest.mark.parametrize("taker", [0, 1], ids=["old takes new", "new takes old"])
def test_linking_data_across_formats_and_families_gives_the_makers_planet(scene, taker):
    bodies = saved_planet(), small_planet("saturn", changes={"maps.resolution": 16})
    maker = bodies[1 - taker]
    settings, parts = maker.settings(), parts_of(maker.object)
    bodies[taker].object.data = maker.object.data
    for body in bodies:
        assert body.settings() == settings and parts_of(body.object) == parts


def test_a_value_set_before_its_family_is_shown_and_a_star_has_no_haze(scene):
    body = planetgen.add("sun", 1, {"maps.resolution": 16, "mesh.resolution": 4, "giant.limb": 0.125})
    with pytest.raises(planetgen.PlanetError, match="no air"):
        body.add_haze(bpy.data.materials.new("Hull"))
    body.update({"terrain.source": "giant"})
    assert contents_of(body.object)["settings", "giant.limb"] == 0.125
