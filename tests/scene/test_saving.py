import bpy
import numpy as np
import pytest

import planetgen
from planetgen.core.settings.schema import FORMAT
from planetgen.scene import mesh, staleness, store
from planetgen.scene.properties import editable_planets
from planetgen.ui import scheduler
from tests.faults.bodies import shown_settings
from tests.support import (
    ROOT,
    assert_shows_its_settings,
    contents_of,
    datablocks,
    difference,
    positions_of,
    render_pixels,
    small_planet,
    unshaded,
)

SAVED = sorted((ROOT / "tests/saved").glob("format-*.blend"))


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


def _ends_quick(paths):
    """Rendering every format would take too much of CI's time, so it has the oldest and the newest."""
    return [paths[0], *(pytest.param(path, marks=pytest.mark.slow) for path in paths[1:-1]), paths[-1]]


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


@pytest.mark.parametrize("path", _ends_quick(SAVED), ids=lambda path: path.name)
def test_a_seed_gives_the_planet_that_it_gave_in_blender_4_5(scene, path):
    bpy.ops.wm.open_mainfile(filepath=str(path))
    saved, picture = bpy.context.object, render_pixels(samples=64)
    saved.hide_render = True
    fresh = planetgen.add(path.with_suffix(".toml")).object
    np.testing.assert_allclose(positions_of(fresh), positions_of(saved), atol=1e-5)
    assert picture[..., :3].mean() > 0.005
    assert difference(render_pixels(samples=64), picture) < 0.02 * picture[..., :3].mean()


@pytest.mark.parametrize(("path", "is_heaped"), [(SAVED[2], False), (SAVED[3], True)], ids=["3", "4"])
def test_the_depth_of_clouds_is_offered_only_where_they_can_be_heaped(scene, path, is_heaped):
    bpy.ops.wm.open_mainfile(filepath=str(path))
    bpy.ops.planetgen.upgrade()
    assert ("ground.cloud_depth" in shown_settings(planetgen.body_of(bpy.context.object))) == is_heaped


@pytest.mark.parametrize("path", _ends_quick(SAVED[:5]), ids=lambda path: path.name)
def test_an_upgrade_brings_the_hood_and_the_high_layer_to_the_planets_own_materials(scene, path):
    bpy.ops.wm.open_mainfile(filepath=str(path))
    body = planetgen.body_of(bpy.context.object)
    material = body.object.active_material
    bpy.ops.planetgen.upgrade()
    body.update({"atmosphere.haze": 3})
    pictures = [render_pixels(samples=1)]
    for change in {"atmosphere.hood": 2}, {"atmosphere.high_layer": 10}:
        body.update(change)
        pictures.append(render_pixels(samples=1))
    assert body.object.active_material == material
    assert min(map(difference, pictures, pictures[1:])) > 1e-5
