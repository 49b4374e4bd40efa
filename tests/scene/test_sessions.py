"""Short runs of what `tests.benchmarks.endurance` does at length."""

import bpy
import pytest

import planetgen
from planetgen.core.settings.schema import FORMAT, SETTINGS
from planetgen.core.settings.validation import former_value
from planetgen.scene import staleness
from planetgen.scene.parts import parts_of
from planetgen.ui import scheduler
from tests.audit import audit
from tests.kinds import TINY, save_kind
from tests.support import datablocks, difference, render_pixels, run_python, small_planet, unshaded
from tests.wander import Wanderer


@pytest.fixture(scope="module")
@unshaded()
def files(tmp_path_factory):
    folder = tmp_path_factory.mktemp("kinds")
    for kind in "moving", "star":
        save_kind(kind, folder / f"{kind}.blend")
    return sorted(folder.iterdir())


@pytest.mark.parametrize("seed", range(4))
@unshaded()
def test_a_random_session_leaves_whole_planets_and_no_stray_data(files, tmp_path, seed):
    Wanderer(seed, files, tmp_path).wander(12)


@unshaded()
def test_rebuilds_do_not_grow_the_file(scene, tmp_path):
    body, sizes = planetgen.add("classic", 1, TINY), set()
    for seed in 2, 1, 3, 4, 5, 1:
        body.update({"seed": seed})
        if seed == 1:
            bpy.data.libraries.write(str(tmp_path / "a.blend"), {body.object})
            sizes.add((tmp_path / "a.blend").stat().st_size)
    assert len(sizes) == 1


@unshaded()
def test_escape_does_not_upgrade_a_styled_planet(scene):
    earlier = {key: former_value(setting) for key, setting in SETTINGS.items() if setting.since == FORMAT}
    obj = planetgen.add("jupiter", 1, TINY | {"style.mode": "toon"} | earlier).object
    obj.planetgen.format = FORMAT - 1
    blocks, obj.planetgen.seed = datablocks(), 2
    scheduler.tick()
    scheduler.cancel()
    assert (obj.planetgen.seed, obj.planetgen.format, datablocks()) == (1, FORMAT - 1, blocks)


@unshaded()
def test_a_change_of_family_and_style_makes_no_look_between_them(scene):
    body = planetgen.add("jupiter", 1, TINY | {"style.mode": "toon"})
    body.update({"terrain.source": "star", "style.mode": "pixel"})
    looks = [role for role in parts_of(body.object) if role.endswith("shells")]
    assert len(looks) == 3  # the realistic one, and these two
    audit()


def test_pixel_art_in_a_copied_scene_is_framed_and_coloured_by_the_copy(scene):
    body = small_planet("jupiter", changes=TINY | {"style.mode": "pixel", "style.pixels": 16})
    body.stage()
    picture = render_pixels(size=40, samples=1)
    bpy.ops.scene.new(type="FULL_COPY")
    body.update({"style.pixels": 32, "style.palette": ["#ff0000", "#ffff00"]})
    assert difference(render_pixels(size=40, samples=1), picture) < 1e-6


def test_an_edit_in_the_sidebar_does_not_hide_another_stale_planet(scene):
    with unshaded():
        objects = [planetgen.add("sun", 1, TINY).object for _ in range(2)]
    scheduler.finish_all()
    for obj in objects:
        obj.planetgen.seed = 2
    while scheduler.tick() is not None:
        pass
    assert [staleness.last_built(obj)["seed"] for obj in objects] == [2, 2]


def test_playback_runs_no_handler(scene):
    handlers = bpy.app.handlers
    for event, watching in (handlers.animation_playback_pre, 0), (handlers.animation_playback_post, 1):
        for handler in event:
            handler(scene, None)
        assert len(handlers.frame_change_post) == watching


def test_enabling_loads_no_machinery_until_the_file_has_a_planet(tmp_path):
    script = """
import sys, bpy, planetgen
planetgen.register()
bpy.ops.mesh.primitive_cube_add()
bpy.context.scene.frame_set(2)
bpy.ops.wm.save_as_mainfile(filepath=sys.argv[1])
heavy = ("planetgen.ui.machinery", "planetgen.core.arrays", "planetgen.scene.store")
assert not sys.modules.keys() & heavy, "the interface must take its modules from ui/deferred.py"
"""
    run_python("-c", script, tmp_path / "cube.blend")
