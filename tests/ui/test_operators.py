import bpy
import numpy as np
import pytest
from bpy_extras.object_utils import world_to_camera_view

import planetgen
from planetgen.core.settings.declaration import Kind
from planetgen.core.settings.schema import SETTINGS
from planetgen.core.settings.sky import SKY_SETTINGS
from planetgen.core.views import VIEWS
from planetgen.scene.sun import sun_of
from planetgen.ui import user_presets
from tests.support import render_pixels, set_up_render, small_planet, unshaded


def test_add_makes_the_planet_active_at_the_cursor(scene):
    scene.cursor.location = (1, 2, 3)
    assert bpy.ops.planetgen.add(preset="classic", seed=7) == {"FINISHED"}
    assert bpy.context.selected_objects == [bpy.context.object]
    assert tuple(bpy.context.object.location) == (1, 2, 3)
    assert planetgen.body_of(bpy.context.object).settings()["seed"] == 7


def test_add_refuses_an_unknown_preset(scene):
    with pytest.raises(RuntimeError, match="did you mean 'classic'"):
        bpy.ops.planetgen.add(preset="clasic")
    assert not bpy.data.objects


@unshaded()
def test_a_saved_preset_joins_the_menus(scene, tmp_path, monkeypatch):
    monkeypatch.setattr(user_presets, "folder", lambda: tmp_path)
    saved = small_planet(seed=5, changes={"ice.extent": 3}).settings()
    bpy.ops.planetgen.save_preset(filepath=str(tmp_path / "My World"))
    assert "My World" in user_presets.all_presets()
    bpy.ops.planetgen.add(preset="My World")
    assert planetgen.body_of(bpy.context.object).settings() == saved
    other = small_planet("moon")
    bpy.ops.planetgen.load_preset(filepath=str(tmp_path / "My World.toml"))
    assert other.settings() == saved


def test_a_built_in_preset_keeps_seed_size_and_resolution(scene):
    body = small_planet(seed=5, changes={"body.size": 7})
    bpy.ops.planetgen.use_preset(preset="moon")
    settings = body.settings()
    assert (settings["seed"], settings["body.size"], settings["mesh.resolution"]) == (5, 7, 16)
    assert settings["atmosphere.density"] == 0


def test_a_planet_can_follow_another_sun(scene):
    obj = small_planet().object
    lamp = bpy.data.objects.new('Other "sun"', bpy.data.lights.new("Other", "SUN"))
    scene.collection.objects.link(lamp)
    bpy.ops.planetgen.follow_sun(lamp=lamp.name)
    assert sun_of(obj) == lamp


@unshaded()
def test_stage_keeps_the_users_world_and_camera(scene):
    scene.world = world = bpy.data.worlds.new("Mine")
    bpy.ops.object.camera_add()
    camera = scene.camera = bpy.context.object
    small_planet()
    bpy.ops.planetgen.stage()
    assert scene.world != world and world.use_fake_user
    assert scene.camera != camera and camera.name in scene.objects


@pytest.mark.skipif(bpy.app.version < (5, 0), reason="4.5 could not keep that stamp on a world")
@unshaded()
def test_stage_reuses_the_black_world_of_an_earlier_format(scene):
    scene.world = world = bpy.data.worlds.new("Space")
    world["planetgen"] = "space"
    small_planet().stage()
    assert list(bpy.data.worlds) == [world]


@pytest.mark.parametrize("resolution", [(1920, 1080), (600, 1400)])
@pytest.mark.parametrize(
    "view",
    [name for name, view in VIEWS.items() if not (view.at_horizon or view.on_ground or view.is_landed)],
)
def test_stage_frames_the_planet_and_its_rings(scene, view, resolution):
    scene.render.resolution_x, scene.render.resolution_y = resolution
    obj = small_planet(changes={"rings.enabled": True}).object
    obj.location, obj.rotation_euler, obj.scale = (9, 4, -2), (0.5, 0.2, 0), (3, 3, 3)
    bpy.ops.planetgen.stage(view=view)
    points = np.array(
        [
            world_to_camera_view(scene, scene.camera, instance.matrix_world @ vertex.co)[:2]
            for instance in bpy.context.evaluated_depsgraph_get().object_instances
            if instance.object.type == "MESH"
            for vertex in list(instance.object.data.vertices)[::29]
        ]
    )
    assert 0.4 < np.abs(points - 0.5).max() < 0.5


def test_views_run_from_full_to_night(scene):
    body, light = small_planet(changes={"ocean.coverage": 0, "land.dryness": 1}), []
    set_up_render()
    for view in "full", "orbit", "crescent", "night":
        body.stage(view)
        light.append(render_pixels(size=32)[..., :3].mean())
    assert light == sorted(light, reverse=True) and light[-1] > 0


def test_the_add_on_unregisters_and_registers_again(scene):
    body = small_planet(seed=4)
    planetgen.unregister()
    assert not hasattr(bpy.types, "PLANETGEN_PT_planet") and not bpy.app.handlers.save_pre
    planetgen.register()
    assert body.settings()["seed"] == 4


def test_add_moon_from_the_search_menu_adds_a_moon(scene):
    small_planet("jupiter")
    with unshaded():
        bpy.ops.planetgen.add_moon()
    assert planetgen.body_of(bpy.data.objects["Moon"]).settings()["atmosphere.density"] == 0


def test_each_new_moon_has_an_orbit_of_its_own_beyond_the_rings(scene, tmp_path):
    with unshaded():
        body = small_planet(changes={"rings.enabled": True, "rings.inner_radius": 2, "rings.width": 1})
        body.save_preset(preset := str(tmp_path / "small.toml"))
        motion = planetgen.motion_of(body)
        first, second = motion.add_moon(preset), motion.add_moon(preset)
        bpy.data.objects.remove(first.object)
        third = motion.add_moon(preset)
    sizes = [planetgen.motion_of(moon).settings()["orbit.size"] for moon in (second, third)]
    assert np.divide(sizes, body.settings()["body.size"]) == pytest.approx([4.4, 5.1], abs=1e-3)
    bpy.ops.object.mode_set(mode="EDIT")
    assert not bpy.ops.planetgen.add_moon.poll()


def test_every_label_fits_the_sidebar_at_its_default_width():
    import blf  # it exists only once bpy is loaded

    blf.size(0, 11)
    beside_a_field = {Kind.NUMBER, Kind.INTEGER, Kind.CHOICE, Kind.COLOR}
    widths = {
        label: blf.dimensions(0, setting.with_unit(label))[0]
        for setting in (SETTINGS | SKY_SETTINGS).values()
        for label in filter(None, (setting.label, setting.headline))
        if setting.kind in beside_a_field
    }
    assert min(widths.values()) > 0 and {label for label, width in widths.items() if width > 81} == set()
