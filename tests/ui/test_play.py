import bpy
import numpy as np
import pytest

import planetgen
from planetgen.core.settings.preset_files import BUILT_IN, load, resolve
from planetgen.core.sketch.picture import SIZE, sketch
from planetgen.core.steps import finish
from planetgen.ui import explore, scheduler, thumbnails, user_presets
from tests.support import (
    SMALL,
    assert_shows_its_settings,
    contents_of,
    pixels_in,
    small_planet,
)

ops = bpy.ops.planetgen


def changed(before, after):
    return {key for key in before if before[key] != after[key]}


def draw_all():
    while thumbnails.tick() is not None:
        pass


def test_locks_hold_through_randomise_explore_reset_and_saving(scene, tmp_path):
    body = small_planet()
    body.randomise(section="ocean", seed=2)
    body.lock("ocean", "Mountains.Height")
    ops.lock(key="land.colors")
    body.keyframe("ice.extent", 30, frame=1)
    body.keyframe("land.dry_colors", body.settings()["land.dry_colors"], frame=1)
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "locked.blend"))
    bpy.ops.wm.open_mainfile(filepath=str(tmp_path / "locked.blend"))
    body = planetgen.body_of(bpy.context.object)
    held = body.locks() | {"ice.extent", "land.dry_colors"}
    assert held > {"ocean.coverage", "ocean.deep_color", "mountains.height", "land.colors"}
    ops.explore(seed=1)
    for step in ops.randomise, lambda: ops.adopt(index=4), body.reset:
        before = body.settings()
        step()
        assert changed(before, body.settings()) and not changed(before, body.settings()) & held
    with pytest.raises(planetgen.PlanetError, match="locked"):
        body.randomise(section="ocean")
    body.unlock("ocean")
    assert {key.split(".")[0] for key in body.randomise(section="ocean")} == {"ocean"}


def test_rolls_do_not_drift_and_reset_keeps_edits(scene):
    body = small_planet()
    original = body.settings()
    first = body.randomise("shape", seed=7)
    for seed in range(3):
        ops.randomise(what="shape", seed=seed)
    assert body.randomise("shape", seed=7) == first
    ops.randomise(section="ice")
    body.object.planetgen.mountains.height = 100
    ops.randomise(what="shape")
    assert 80 < body.settings()["mountains.height"] <= 120
    ops.reset(section="ocean")
    assert {key.split(".")[0] for key in changed(original, body.settings())} & {"ocean", "ice"} == {"ice"}
    ops.reset()
    assert body.settings() == original | {"mountains.height": 100}
    assert not ops.reset.poll()


def test_a_click_adopts_the_variation_that_was_drawn_and_undo_takes_it_back(scene):
    body = small_planet()
    original = body.settings()
    bpy.ops.ed.undo_push()
    ops.explore(what="shape", seed=3)
    draw_all()
    assert body.settings() == original
    grid = explore.grid_of(body.object)
    assert len({settings.seed for settings in grid}) == 9
    ops.adopt(index=5)
    assert body.settings() == grid[5].as_dict()
    shown = np.array(thumbnails.previews()[explore.thumbnail_name(5)].image_pixels_float)
    assert shown == pytest.approx(finish(sketch(grid[5])).ravel(), abs=0.005)
    bpy.ops.ed.undo_push()
    bpy.ops.ed.undo()
    assert body.settings() == original and not body.object.planetgen.rolls


def test_switching_presets_leaves_nothing_behind_and_can_be_undone(scene):
    body = planetgen.add("red-dwarf", 1, {"maps.resolution": 32})
    bpy.context.view_layer.objects.active = body.object
    ops.use_preset(preset="venus")
    assert (body.settings()["mesh.resolution"], body.settings()["maps.resolution"]) == (256, 32)
    body.update({"mesh.resolution": 8})
    body.randomise(section="clouds")
    body.lock("clouds")
    bpy.ops.ed.undo_push()
    before = body.settings(), body.locks(), body.object.name, contents_of(body.object)
    ops.use_preset(preset="io")
    bpy.ops.ed.undo_push()
    kept = {"seed": 1, "mesh.resolution": 8, "maps.resolution": 32}
    assert body.settings() == load("io").as_dict() | kept
    assert (body.object.name, body.locks(), body.reset()) == ("Io", set(), {})
    assert_shows_its_settings(body.object)
    bpy.ops.ed.undo()
    scheduler.finish_all()
    assert (body.settings(), body.locks(), body.object.name, contents_of(body.object)) == before


def test_a_planet_goes_through_text(scene):
    body = small_planet()
    body.randomise(section="rings", seed=4)
    text, settings = body.as_text(), body.settings()
    body.reset()
    with pytest.raises(RuntimeError, match="not a planet"):
        ops.paste(text="seed = ")
    ops.paste(text=text)
    assert body.settings() == settings
    ops.add_pasted(text='preset = "sun"\nseed = 5\nmaps.resolution = 16')
    assert bpy.context.object != body.object
    assert (
        planetgen.body_of(bpy.context.object).settings()
        == resolve("sun", 5, {"maps.resolution": 16}).as_dict()
    )


def test_presets_without_a_picture_are_sketched_and_bad_ones_do_no_harm(scene, tmp_path, monkeypatch):
    monkeypatch.setattr(user_presets, "folder", lambda: tmp_path)
    monkeypatch.setattr(thumbnails, "PICTURES", tmp_path)
    (tmp_path / "mine.toml").write_text('preset = "sun"')
    (tmp_path / "bad.toml").write_text("[[")
    planetgen.unregister()
    planetgen.register()
    assert not thumbnails.previews()
    for name in "mine", "bad", "blue-giant":
        thumbnails.preset_icon(name)
    draw_all()
    assert [tuple(preview.image_size) for preview in thumbnails.previews().values()] == [(SIZE, SIZE)] * 2


RENDERED = ["earth", "lava", "classic", "mars", "moon", "venus", "jupiter", "neptune"]


@pytest.mark.parametrize("preset", RENDERED)
def test_a_sketch_looks_like_the_render(preset):
    def blocks(pixels):
        return pixels.reshape(8, SIZE // 8, 8, SIZE // 8, 3).mean(axis=(1, 3))[2:-2, 2:-2]

    render = pixels_in(thumbnails.PICTURES / f"{preset}.webp")
    drawn = finish(sketch(load(preset)))
    assert np.abs(blocks(drawn[..., :3]) - blocks(render[..., :3] * render[..., 3:])).mean() < 0.06


@pytest.mark.parametrize("preset", sorted(set(BUILT_IN) - set(RENDERED)))
def test_every_preset_can_be_sketched(preset):
    pixels = finish(sketch(resolve(preset, 2, SMALL)))
    assert 0 <= pixels.min() <= pixels.max() <= 1 and pixels[..., :3].max() > 0.2 and pixels[0, 0, 3] < 0.02
