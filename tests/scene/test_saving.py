import json
import shutil
from pathlib import Path

import bpy
import numpy as np
import pytest

import planetgen
from planetgen.core.settings.declaration import Kind
from planetgen.core.settings.schema import FORMAT, SETTINGS
from planetgen.scene import mesh, staleness, store
from planetgen.scene.properties import editable_planets
from planetgen.scene.sun import sun_of
from planetgen.ui import scheduler
from tests.support import (
    ROOT,
    another_value,
    assert_shows_its_settings,
    coarsely_eroded,
    contents_of,
    datablocks,
    difference,
    pixels_in,
    positions_of,
    render_pixels,
    run_python,
    small_planet,
    unshaded,
    write_image,
)

REOPEN = Path(__file__).with_name("reopen.py")
SAVED = sorted((ROOT / "tests/saved").glob("format-*.blend"))


@coarsely_eroded()
def test_every_setting_survives_in_the_file_alone(scene, tmp_path):
    home, moved = tmp_path / "home", tmp_path / "moved.blend"
    home.mkdir()
    body = small_planet()
    before = body.settings()
    body.update(
        {
            key: write_image(home / f"{key} é.png", (0.6, 0.4, 0.9))
            if setting.kind is Kind.IMAGE
            else another_value(setting, before[key])
            for key, setting in SETTINGS.items()
        }
    )
    settings = body.settings()
    assert all(settings[key] != before[key] for key in SETTINGS)
    body.stage()
    picture = render_pixels()
    bpy.ops.wm.save_as_mainfile(filepath=str(home / "planet.blend"))
    (home / "planet.blend").rename(moved)
    shutil.rmtree(home)

    run_python(REOPEN, moved, "with", 1)
    reopened = json.loads((tmp_path / "settings.json").read_text())
    for key, value in json.loads(json.dumps(settings)).items():
        if SETTINGS[key].kind is Kind.IMAGE:  # Blender saves paths relative to the file
            assert Path(reopened[key]).name == Path(value).name
        else:
            assert reopened[key] == value
    assert difference(pixels_in(tmp_path / "1.exr"), picture) < 1e-6


@pytest.mark.both_versions
def test_a_file_animates_with_no_add_on_and_scripts_off(scene, tmp_path):
    body = small_planet(changes={"rings.enabled": True})
    body.stage()
    lamp = sun_of(body.object)
    for frame, level, width, color in (1, 0, 0.2, "#ff0000"), (50, 2000, 1, "#0000ff"):
        body.keyframe("ocean.level", level, frame)
        body.keyframe("rings.width", width, frame)
        stops = [(position, color) for position, _ in body.settings()["rings.colors"]]
        body.keyframe("rings.colors", stops, frame)
        lamp.rotation_euler.z += 0.3
        lamp.keyframe_insert("rotation_euler", frame=frame)
    pictures = {}
    for frame in 1, 50:
        scene.frame_set(frame)
        pictures[frame] = render_pixels()
    assert difference(pictures[1], pictures[50]) > 1e-3
    scene.frame_set(25)
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "film.blend"))

    run_python(REOPEN, tmp_path / "film.blend", "without", *pictures)
    for frame, picture in pictures.items():
        assert difference(pixels_in(tmp_path / f"{frame}.exr"), picture) < 1e-6


def test_a_planet_of_a_newer_format_is_left_untouched(scene, tmp_path):
    obj = small_planet().object
    obj.planetgen.format = FORMAT + 1
    obj.planetgen.seed = 2  # to this version the planet now looks stale
    contents = contents_of(obj)
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "newer.blend"))
    bpy.ops.wm.open_mainfile(filepath=str(tmp_path / "newer.blend"))
    scheduler.finish_all()
    body, blocks = planetgen.body_of(bpy.context.object), datablocks()
    for attempt in body.stage, lambda: body.update({"seed": 3}), lambda: body.keyframe("ocean.level", 1, 1):
        with pytest.raises(planetgen.PlanetError, match="newer planetgen"):
            attempt()
    assert (contents_of(body.object), datablocks()) == (contents, blocks)
    assert body.object.planetgen.format == FORMAT + 1


@pytest.mark.parametrize("path", SAVED, ids=lambda path: path.name)
@pytest.mark.both_versions
def test_a_file_saved_by_blender_4_5_opens_whole_and_can_be_edited(scene, path):
    bpy.ops.wm.open_mainfile(filepath=str(path))
    body = planetgen.body_of(bpy.context.object)
    for obj in editable_planets():
        assert not staleness.is_stale(obj, store.read(obj)) and not mesh.is_sculpted(obj.data)
    assert len(editable_planets()) == len(bpy.data.meshes)
    with unshaded():
        assert body.settings() == planetgen.add(path.with_suffix(".toml")).settings()
    bpy.context.scene.frame_set(50)
    assert body.settings()["ocean.level"] == 500
    body.update({"seed": 2})
    assert body.object.planetgen.format == int(path.stem.removeprefix("format-"))
    bpy.ops.planetgen.upgrade()
    body.update({"seed": 3})
    assert_shows_its_settings(body.object)


@pytest.mark.parametrize("path", SAVED, ids=lambda path: path.name)
def test_a_seed_gives_the_planet_that_it_gave_in_blender_4_5(scene, path):
    bpy.ops.wm.open_mainfile(filepath=str(path))
    saved, picture = bpy.context.object, render_pixels(samples=64)
    saved.hide_render = True
    fresh = planetgen.add(path.with_suffix(".toml")).object
    np.testing.assert_allclose(positions_of(fresh), positions_of(saved), atol=1e-5)
    assert picture[..., :3].mean() > 0.005
    assert difference(render_pixels(samples=64), picture) < 0.02 * picture[..., :3].mean()
