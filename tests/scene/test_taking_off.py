"""What a landing borrows from the user's scene, and gives back."""

import bpy
import pytest
from bpy_extras.anim_utils import action_get_channelbag_for_slot

import planetgen
from planetgen.core.settings.preset_files import from_text
from planetgen.scene import landing, motion
from planetgen.scene.sun import sun_of
from tests.support import SMALL, set_up_render, small_planet, unshaded


@pytest.fixture(scope="module")
def landed_file(tmp_path_factory):
    """Landed from a staged camera, under the user's own world."""
    bpy.ops.wm.read_homefile(use_empty=True, use_factory_startup=True)
    with unshaded():
        body = small_planet()
        set_up_render(size=32)
        body.stage()
        bpy.context.scene.world = bpy.data.worlds.new("Mine")
        body.land(10, 20)
    path = str(tmp_path_factory.mktemp("landed") / "planet.blend")
    bpy.ops.wm.save_as_mainfile(filepath=path)
    return path


@pytest.fixture
def body(landed_file):
    bpy.ops.wm.open_mainfile(filepath=landed_file)
    return planetgen.body_of(bpy.context.object)


def keys_of(block):
    animation = block.animation_data
    curves = action_get_channelbag_for_slot(animation.action, animation.action_slot).fcurves
    return {curve.data_path: [key.co.y for key in curve.keyframe_points] for curve in curves}


def test_taking_off_gives_back_a_world_that_was_renamed(body):
    scene = bpy.context.scene
    world = bpy.data.worlds["Mine"]
    world.name = "Renamed"
    body.take_off()
    assert scene.world == world and not world.use_fake_user and "planetgen_world" not in scene


def test_an_appended_landing_leaves_the_world_that_taking_off_gives_back(body):
    scene = bpy.context.scene
    landing.adopt([landing.carrier_of(body.object)], scene)
    body.take_off()
    assert scene.world.name == "Mine"


def test_taking_off_leaves_other_scenes_and_a_deleted_camera_alone(body):
    scene = bpy.context.scene
    other = bpy.data.scenes.new("Other")
    other.collection.objects.link(body.object)
    other.view_settings.exposure = 3
    scene.collection.objects.unlink(scene.objects["Planet Camera"])
    body.take_off()
    assert (other.camera, other.view_settings.exposure) == (None, 3)
    assert (scene.camera.name, scene.view_settings.exposure) == ("Landing Camera", 0)


def test_a_descent_keeps_the_users_exposure_and_lens_keys(body):
    scene = bpy.context.scene
    scene.view_settings.exposure = 2.5
    scene.camera.data.keyframe_insert("lens", frame=1)
    for _ in range(2):
        scene.frame_set(1)
        camera = body.descend((1, 12), wait=False)
        assert keys_of(scene) == {"view_settings.exposure": [1.5, 2.5]}
    assert keys_of(camera.data).keys() == {"lens", "clip_start"}
    body.land(10, 20, wait=False)
    assert (keys_of(scene), keys_of(camera), keys_of(camera.data)) == ({}, {}, {"lens": [28]})
    assert scene.view_settings.exposure == 2.5


def test_exposure_keys_that_the_user_has_added_to_stay(body):
    scene = bpy.context.scene
    body.descend((1, 12), wait=False)
    scene.keyframe_insert("view_settings.exposure", frame=30)
    body.take_off()
    assert len(keys_of(scene)["view_settings.exposure"]) == 3


def test_presets_hold_the_clouds_speed_as_seen_from_orbit(body):
    slowed, text = body.settings()["clouds.speed"], body.as_text()
    assert from_text(text).clouds.speed == 0.03 > 50 * slowed
    body.paste(text.replace("\nspeed = 0.03\n", "\nspeed = 0.2\n"))
    assert body.settings()["clouds.speed"] == slowed
    body.take_off()
    assert body.settings()["clouds.speed"] == 0.2


def test_a_moon_on_a_baked_path_would_swallow_the_camera(body):
    body.take_off()
    moon = small_planet("moon")
    moon.object.location.x = 5
    planetgen.bake_gravity([body, moon])
    motion.remove(body.object, (motion.BAKED,))
    with pytest.raises(planetgen.PlanetError, match="'Moon' has a baked path"):
        body.land()


def test_a_copy_gets_its_clouds_speed_back_and_its_own_size_in_a_model(body, tmp_path):
    bpy.ops.object.duplicate()
    copy = planetgen.body_of(bpy.context.object)
    assert copy.settings()["clouds.speed"] == 0.03 > body.settings()["clouds.speed"]
    with pytest.raises(planetgen.PlanetError, match="take off first"):
        planetgen.motion_of(copy).orbit(body)
    copy.object.scale *= 3
    path, *_ = copy.export(tmp_path / "a.obj", width=32, samples=1)
    bpy.ops.wm.obj_import(filepath=str(path))
    assert bpy.context.object.dimensions.x == pytest.approx(6 * copy.settings()["body.size"], rel=0.15)


@unshaded()
def test_a_refused_landing_adds_no_sun(scene):
    body = small_planet("moon")
    bpy.data.objects.remove(sun_of(body.object))
    with pytest.raises(planetgen.PlanetError, match="sea"):
        body.land(0, 0, underwater=True)
    assert list(scene.objects) == [body.object]


@pytest.mark.parametrize("is_landing", [True, False], ids=["landing", "system"])
def test_staging_gives_back_the_render_settings_that_pixel_art_borrowed(scene, is_landing):
    set_up_render(size=32, samples=7)
    with unshaded():
        body = small_planet("pixel")
        body.stage()
        assert scene.cycles.samples == 1
        if is_landing:
            body.update({"style.mode": "realistic"})
            body.land()
        else:
            planetgen.add_system(1, 2, settings=SMALL).stage()
    assert scene.cycles.samples == 7
