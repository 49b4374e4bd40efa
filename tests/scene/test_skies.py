import bpy
import pytest

import planetgen
from planetgen.core.settings.schema import FORMAT
from planetgen.core.settings.sky import SKY_SETTINGS
from planetgen.scene.sky import is_sky
from planetgen.scene.sky_drivers import AIR
from tests.shading.stars import UNTURNED, look_toward
from tests.support import (
    another_value,
    datablocks,
    difference,
    pixels_in,
    render_pixels,
    run_python,
    small_planet,
)


def picture():
    return render_pixels(size=24, samples=1)


@pytest.fixture
def sky(scene):
    """A bright one, with the core and a nebula in view."""
    look_toward((0.95, -0.3, 0.05), 40)
    return planetgen.add_sky(3, UNTURNED | {"sky.brightness": 50, "sky.stars": 100})


def test_the_users_world_stays_in_the_file(scene):
    scene.world = mine = bpy.data.worlds.new("Mine")
    assert bpy.ops.planetgen.add_sky(seed=5) == {"FINISHED"}
    assert planetgen.sky_of(scene.world).settings()["sky.seed"] == 5
    assert scene.world.planetgen.format == FORMAT
    bpy.data.orphans_purge()
    assert mine in bpy.data.worlds.values()
    assert not mine.is_property_set("planetgen") and not scene.animation_data


def test_each_setting_changes_the_picture(sky):
    before = picture()
    for key in [key for key in SKY_SETTINGS if key not in {"sky.lighting", "sky.sun"}]:
        many = key == "sky.nebula_count"
        value = 60 if many else another_value(SKY_SETTINGS[key], sky.settings()[key])
        sky.update({key: value})
        before, last = picture(), before
        assert sky.settings()[key] == pytest.approx(value, rel=1e-5)
        assert difference(before, last) > 1e-6, key


def test_a_keyed_sky_renders_the_same_with_no_add_on(sky, scene, tmp_path):
    sky.keyframe("sky.longitude", 0, frame=1)
    sky.keyframe("sky.longitude", 20, frame=9)
    for frame, lens in (1, 40), (9, 90):
        scene.camera.data.lens = lens
        scene.camera.data.keyframe_insert("lens", frame=frame)
    planetgen.add_finish({"finish.flare": 1})
    expected = {}
    for frame in 9, 1:
        scene.frame_set(frame)
        expected[frame] = picture()
    path, settings = tmp_path / "sky.blend", sky.settings()
    bpy.ops.wm.save_as_mainfile(filepath=str(path))
    run_python("-m", "tests.scene.reopen", path, "without", 1, 9)
    assert difference(expected[1], expected[9]) > 0.01
    for frame, pixels in expected.items():
        assert difference(pixels_in(tmp_path / f"{frame}.exr"), pixels) < 1e-6
    bpy.ops.wm.open_mainfile(filepath=str(path))
    assert planetgen.sky_of(bpy.context.scene.world).settings() == settings


def test_undo_and_redo_show_the_settings(sky):
    first = picture()
    bpy.ops.ed.undo_push()
    sky.world.planetgen.sky.seed = 8
    bpy.ops.ed.undo_push()
    second = picture()
    bpy.ops.ed.undo()
    assert sky.settings()["sky.seed"] == 3
    assert difference(picture(), first) < 1e-6 < difference(second, first)
    bpy.ops.ed.redo()
    assert difference(picture(), second) < 1e-6


def test_a_copy_is_a_sky_of_its_own(sky, scene):
    sky.keyframe("sky.dust", 1, frame=1)
    first = picture()
    scene.world = sky.world.copy()
    copy = planetgen.sky_of(scene.world)
    copy.keyframe("sky.dust", 3, frame=1)
    dustier = picture()
    copy.update({"sky.seed": 9})
    assert min(difference(dustier, first), difference(picture(), dustier)) > 1e-3
    scene.world = sky.world
    assert difference(picture(), first) < 1e-6


def test_a_linked_sky_renders_alone_and_is_edited_once_local(sky, scene, tmp_path):
    first, path = picture(), tmp_path / "library.blend"
    bpy.data.libraries.write(str(path), {sky.world})
    bpy.ops.wm.read_homefile(use_empty=True, use_factory_startup=True)
    with bpy.data.libraries.load(str(path), link=True) as (source, target):
        assert not source.objects and not source.scenes
        target.worlds = source.worlds
    bpy.context.scene.world = world = target.worlds[0]
    look_toward((0.95, -0.3, 0.05), 40)
    assert difference(picture(), first) < 1e-6
    with pytest.raises(planetgen.PlanetError, match="linked"):
        planetgen.sky_of(world).update({"sky.seed": 1})
    planetgen.sky_of(world.make_local()).update({"sky.seed": 1})
    assert difference(picture(), first) > 1e-3


def test_the_scene_follows_a_planets_air_only_while_it_has_both(scene):
    body = small_planet()
    body.stage()
    black = scene.world
    assert not is_sky(black) and AIR not in scene
    sky = planetgen.add_sky()
    body.object.location.x = 5
    lamp = scene.objects["Sun"]
    lamp.data.type, lamp.location = "POINT", (5, 0, 30)
    assert scene.evaluated_get(bpy.context.evaluated_depsgraph_get())[AIR][:6] == (5, 0, 0, 0, 0, 30)
    assert all(curve.driver.is_simple_expression for curve in scene.animation_data.drivers)
    for world in black, sky.world:
        scene.world = world
        bpy.context.view_layer.update()
        assert (AIR in scene) == is_sky(world)
    bpy.data.objects.remove(body.object)
    bpy.context.view_layer.update()
    assert AIR not in scene and not scene.animation_data.drivers


def test_bad_input_gets_one_line_and_changes_nothing(sky, scene):
    mine = bpy.data.worlds.new("Mine")
    before = datablocks(), sky.settings(), scene.world
    calls = {
        "sky.seed must be": lambda: planetgen.add_sky(-1),
        "did you mean 'sky.dust'": lambda: planetgen.add_sky(settings={"dust": 1}),
        "must be a dict": lambda: planetgen.add_sky(settings=[]),
        "sky.stars must be": lambda: sky.update({"sky.seed": 1, "sky.stars": float("nan")}),
        "cannot be keyed": lambda: sky.keyframe("sky.seed", 1, 1),
        "frame must be": lambda: sky.keyframe("sky.dust", 2, "last"),
        "is not a sky": lambda: planetgen.sky_of(mine),
        "finish.bloom must be": lambda: planetgen.add_finish({"finish.bloom": "lots"}),
        "has no finish": planetgen.remove_finish,
    }
    for complaint, call in calls.items():
        with pytest.raises(planetgen.PlanetError, match=complaint) as error:
            call()
        assert "\n" not in str(error.value)
        assert (datablocks(), sky.settings(), scene.world) == before


def test_a_damaged_or_newer_sky_is_left_alone(sky):
    sky.world.node_tree.nodes.clear()
    with pytest.raises(planetgen.PlanetError, match="lost one of its nodes"):
        sky.update({"sky.seed": 1})
    sky.world.planetgen.format = FORMAT + 1
    with pytest.raises(planetgen.PlanetError, match="newer"):
        sky.settings()
