import bpy
import numpy as np
import pytest

import planetgen
from planetgen import cli
from planetgen.compat import ENGINES
from planetgen.core.settings.preset_files import load
from planetgen.core.settings.schema import SETTINGS
from planetgen.scene.parts import SETTINGS_GROUP, part, parts_of
from planetgen.scene.styles import unread_by_style
from planetgen.ui import scheduler
from tests.support import (
    ROOT,
    SLOW_EEVEE,
    another_value,
    datablocks,
    difference,
    drivers_of,
    pixels_in,
    render_pixels,
    small_planet,
)

PIXEL, TOON = {"style.mode": "pixel", "style.pixels": 24}, {"style.mode": "toon"}
TINY = {"maps.resolution": 16, "mesh.resolution": 8}
GAME_BOY = ["#0f380f", "#306230", "#8bac0f", "#9bbc0f"]


def bytes_in(path):
    return np.rint(pixels_in(path) * 255).astype(int)


def colors_of(picture):
    return {"#" + bytes(color).hex() for color in np.unique(picture[..., :3].reshape(-1, 3), axis=0).tolist()}


def f12(path, engine="cycles", size=(71, 64)):
    render = bpy.context.scene.render
    render.engine, render.filepath = ENGINES[engine], str(path)
    render.resolution_x, render.resolution_y = size
    bpy.ops.render.render(write_still=True)
    return bytes_in(path)


def is_on_grid(picture, zoom):
    """Colours change only every `zoom` pixels from the middle."""
    for axis in range(2):
        edges = np.flatnonzero(np.diff(picture, axis=axis).any(axis=(1 - axis, 2))) + 1
        if ((edges - picture.shape[axis] // 2) % zoom).any():
            return False
    return True


def test_the_command_lines_pixel_art_has_only_its_palettes_colours_on_one_grid(scene, tmp_path):
    assert cli.run(["render", "pixel", "-o", str(tmp_path / "a.png"), "--size", "220x220"]) == 0
    picture, palette = bytes_in(tmp_path / "a.png"), set(SETTINGS["style.palette"].default)
    assert len(palette) == len(load("pixel").style.palette) == 32
    assert len(colors_of(picture)) > 12 and colors_of(picture) <= palette
    assert is_on_grid(picture, 2)


@pytest.mark.parametrize("engine", ["cycles", pytest.param("eevee", marks=SLOW_EEVEE)])
def test_staging_makes_f12_true_in_a_scene_with_a_sky_and_a_finish(scene, tmp_path, engine):
    body = planetgen.add("sun", 1, TINY | PIXEL | {"style.palette": GAME_BOY, "star.filter": "#a0ff20"})
    assert (scene.view_settings.view_transform, scene.render.dither_intensity) == ("AgX", 1)
    planetgen.add_finish()
    body.stage()
    planetgen.unregister()
    picture = f12(tmp_path / "a.png", engine, (83, 76))
    assert len(colors_of(picture)) > 1 and colors_of(picture) <= set(GAME_BOY)
    assert is_on_grid(picture, 2)


def test_staging_a_realistic_planet_gives_the_render_settings_back(scene):
    body = planetgen.add("sun", 1, TINY | PIXEL)
    scene.view_settings.look, scene.cycles.samples = "AgX - Punchy", 77
    body.stage()
    body.stage()
    with pytest.raises(planetgen.PlanetError, match="pixel art"):
        body.stage("limb")
    scene.render.dither_intensity = 0.5
    body.update({"style.mode": "realistic"})
    body.stage()
    view = scene.view_settings
    assert (view.view_transform, view.look, scene.cycles.samples) == ("AgX", "AgX - Punchy", 77)
    assert scene.render.dither_intensity == 0.5


def test_a_style_is_made_on_demand_and_leaves_the_users_edits(scene):
    body = small_planet(changes=TINY)
    obj, settings = body.object, part(body.object, SETTINGS_GROUP)
    assert [name for name in settings.nodes.keys() if name.startswith("style.")] == ["style.palette"]  # noqa: SIM118
    assert not any("toon" in role or "pixel" in role for role in parts_of(obj))
    obj.active_material = mine = obj.active_material.copy()
    obj.planetgen.style.mode = "toon"
    blocks = datablocks()
    scheduler.finish_all()
    toon = obj.active_material
    assert datablocks() == blocks and toon == part(obj, "toon solid surface")
    assert "detail.scale" in unread_by_style(obj) and "land.colors" not in unread_by_style(obj)
    with pytest.raises(planetgen.PlanetError, match="no close ground"):
        body.land()
    body.update({"style.mode": "realistic"})
    assert (obj.active_material, obj.modifiers[0].node_group) == (mine, part(obj, "shells"))
    body.update(TOON)
    assert obj.active_material == toon and all(driver.is_valid for driver in drivers_of(obj))


def test_a_planet_of_format_2_takes_a_style_and_its_copy_is_its_own(scene):
    bpy.ops.wm.open_mainfile(filepath=str(ROOT / "tests/saved/format-2.blend"))
    obj = bpy.data.objects["Sun.001"]
    planetgen.body_of(obj).update(TOON)
    copy = obj.copy()
    copy.data = obj.data.copy()
    planetgen.body_of(copy).update({"style.rim": 0.2})
    assert copy.modifiers[0].node_group == part(copy, "toon star shells") != obj.modifiers[0].node_group
    assert copy.active_material == part(copy, "toon star surface") != obj.active_material


@pytest.mark.parametrize("mode", ["toon", "pixel"])
@pytest.mark.slow
def test_every_setting_of_a_style_changes_the_picture(scene, capfd, mode):
    changes = {"style.mode": mode, "style.pixels": 32, "style.flat_above": 3, "style.detail": 32}
    changes |= {"rings.enabled": True, "rings.width": 0.2, "rings.inner_radius": 1.1, "style.rim": 0.1}
    body = small_planet(changes=changes | {"clouds.coverage": 0.3, "style.line_color": "#aa0000"})
    body.stage()
    scene.render.use_persistent_data = True
    start, before = body.settings(), render_pixels(size=48, samples=1)
    dead = []
    for key, setting in SETTINGS.items():
        if mode in setting.styles:
            value = "#00aaff" if key.endswith("color") else another_value(setting, start[key])
            body.update(start | {key: value})
            dead += [key] * (difference(render_pixels(size=48, samples=1), before) < 1e-7)
    assert dead == [] and "SVM stack" not in "".join(capfd.readouterr())


def test_a_pixel_sprite_is_a_disc_of_the_chosen_size_inside_a_thin_closed_line(scene, tmp_path):
    changes = {"giant.flattening": 0, "atmosphere.density": 0, "style.line_color": "#d65fa5"}
    body = planetgen.add("neptune", 1, TINY | PIXEL | changes)
    assert body.save_sprites(tmp_path / "a.png", frames=1) == (1, 1, 28)
    sprite = bytes_in(tmp_path / "a.png")
    line = (sprite == (0xD6, 0x5F, 0xA5, 255)).all(axis=-1)
    disc = np.hypot(*(np.indices((28, 28)) - 13.5)) < 12
    beside = np.any([np.roll(disc, step, axis) for step in (-1, 1) for axis in (0, 1)], axis=0)
    assert np.array_equal(line, beside & ~disc) and np.array_equal(sprite[..., 3], beside * 255)


def test_a_sheet_turns_the_body_in_reading_order_and_leaves_the_file_alone(scene, tmp_path):
    body = planetgen.add("sun", 1, TINY)
    before = datablocks()
    assert body.save_sprites(tmp_path / "a.png", frames=3, size=24, samples=1) == (2, 2, 24)
    assert datablocks() - {("IMAGE", "Render Result")} == before and scene.camera is None
    (third, empty), (first, second) = bytes_in(tmp_path / "a.png").reshape(2, 24, 2, 24, 4).swapaxes(1, 2)
    assert not empty.any() and difference(first, second) > 0.1 < difference(second, third)
    assert first[12, 12, 3] == 255 and first[[0, -1], :, 3].max() < 3
    for complaint, (name, options) in {
        "must end in .png": ("b.jpg", {}),
        "did you mean 'frames'": ("b.png", {"frame": 2}),
        "the limit is 8,192": ("b.png", {"frames": 64, "columns": 64}),
        "no night": ("b.png", {"view": "night"}),
    }.items():
        with pytest.raises(planetgen.PlanetError, match=complaint):
            body.save_sprites(tmp_path / name, **options)
    assert [path.name for path in tmp_path.iterdir()] == ["a.png"]


def test_staging_again_survives_a_change_of_view_transform(scene):
    body = planetgen.add("sun", 1, TINY | TOON)
    scene.view_settings.look = "AgX - Punchy"
    body.stage()
    scene.view_settings.view_transform = "Filmic"
    body.update({"style.mode": "realistic"})
    body.stage()
    assert (scene.view_settings.view_transform, scene.view_settings.look) == ("Filmic", "None")


def test_a_drawn_sky_keeps_its_edits_and_gives_way_to_the_sky_that_it_covered(scene):
    body, sky = planetgen.add("sun", 1, TINY | PIXEL), planetgen.add_sky(1).world
    body.stage()
    (drawn := scene.world).node_tree.nodes.new("ShaderNodeValue").name = "Mine"
    for mode, world in ("realistic", sky), ("pixel", drawn), ("pixel", drawn), ("toon", sky):
        body.update({"style.mode": mode})
        body.stage()
        assert scene.world == world
    assert set(bpy.data.worlds) == {sky, drawn} and drawn.use_fake_user and "Mine" in drawn.node_tree.nodes
    assert all(curve.driver.is_valid for curve in drawn.node_tree.animation_data.drivers)
