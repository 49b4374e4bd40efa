import json

import bpy
import numpy as np
import pytest

import planetgen
from planetgen.cli import run
from planetgen.core import png
from planetgen.core.settings import preset_files
from planetgen.core.settings.schema import SETTINGS
from planetgen.scene import height_image, rebuild, staleness, store
from planetgen.ui import scheduler
from tests.core.strategies import random_directions, texel_directions
from tests.support import SMALL, another_value, contents_of, datablocks, positions_of, small_planet

IMAGE = "terrain.image"
ROWS = 64
TEXEL = np.pi / ROWS
PLACES = texel_directions(ROWS, 2 * ROWS)
X, Y, Z = np.moveaxis(PLACES, -1, 0)
METRES = 1500 * X + 2500 * Y + 900 * Z + 700 * np.sin(9 * X * Y + 7 * Z)  # no mirror or turn leaves it alike
SHADES = (METRES + 6000) / 12_000
LAND = (Y + 0.3 * Z > 0.5) | (X < -0.97)


def write_png(path, shades, bits=16):
    path.write_bytes(png.encode(png.quantised(np.atleast_3d(shades).astype(np.float32), bits)))
    return str(path)


def write_with_blender(path, values, file_format, is_deep, alpha=1):
    image = bpy.data.images.new("Out", *values.shape[::-1], alpha=True, float_buffer=is_deep, is_data=True)
    image.pixels.foreach_set(np.stack([values] * 3 + [0 * values + alpha], -1).astype(np.float32).ravel())
    image.file_format, image.use_half_precision = file_format, False
    image.save(filepath=str(path), quality=95)
    bpy.data.images.remove(image)
    return str(path)


def heights_of(path, preset="classic", spacing=TEXEL, **terrain):
    changes = {IMAGE: path} | {f"terrain.{name}": value for name, value in terrain.items()}
    return planetgen.generate(preset, 1, changes).height(PLACES.reshape(-1, 3), spacing).reshape(ROWS, -1)


def is_stale(obj):
    return staleness.is_stale(obj, store.read(obj))


@pytest.mark.parametrize(
    ("name", "file_format", "is_deep", "alpha", "tolerance_m"),
    [
        ("höhe 地図.png", "PNG", True, 1, 0.3),
        ("a.png", "PNG", False, 0.5, 47),
        ("a.TIF", "TIFF", True, 0.5, 0.3),
        ("a.tiff", "TIFF", False, 1, 47),
        ("a.jpg", "JPEG", False, 1, 120),
        ("a.exr", "OPEN_EXR", True, 0.5, 0.3),
    ],
)
def test_heights_written_to_an_image_come_back(
    scene, tmp_path, monkeypatch, name, file_format, is_deep, alpha, tolerance_m
):
    monkeypatch.chdir(tmp_path)
    write_with_blender(tmp_path / name, SHADES, file_format, is_deep, alpha)
    before = datablocks()
    assert np.abs(heights_of(name, read_as="metres") - METRES).max() < tolerance_m
    assert datablocks() == before


@pytest.mark.parametrize("height_format", ["exr", "png"])
def test_baked_heights_come_back_when_imported(scene, tmp_path, height_format):
    body = small_planet(changes={"craters.count": 0, "mountains.height": 0, "continents.octaves": 3})
    body.bake(tmp_path, ["height"], width=512, height_format=height_format)
    directions = np.random.default_rng(1).standard_normal((500, 3))
    baked = planetgen.generate(settings=body.settings()).height(directions, 0.012)
    image = {"terrain.image": str(tmp_path / f"height.{height_format}")}
    imported = planetgen.generate("classic", 2, image).height(directions, 0.013)
    assert np.abs(imported - baked).mean() < 0.01 * baked.std()


@pytest.mark.parametrize("preset", ["earth", "moon", "asteroid"])
def test_an_elevation_model_keeps_its_heights_and_gains_only_finer_detail(scene, tmp_path, preset):
    path = write_with_blender(tmp_path / "model.exr", METRES, "OPEN_EXR", True)
    world = planetgen.generate(preset, 1, {IMAGE: path})
    places = PLACES[::2, ::2].reshape(-1, 3)
    assert np.abs(world.height(places, TEXEL) - METRES[::2, ::2].ravel()).max() < 0.01
    added = world.height(places, 1e-3) - METRES[::2, ::2].ravel()
    assert 2 < added.std() < 0.6 * METRES.std() and abs(added.mean()) < 0.3 * METRES.std()
    step = np.array([0, 1e-7, 0])
    assert np.abs(world.height(places[:200] + step, 1e-7) - world.height(places[:200], 1e-7)).max() < 5


def test_a_map_that_is_too_wide_is_scaled_down_but_packed_whole(scene, tmp_path, monkeypatch):
    monkeypatch.setattr(height_image, "WIDEST", 2 * ROWS)
    monkeypatch.setattr(height_image, "_WIDEST_KEPT", ROWS)
    path = write_png(tmp_path / "wide.png", SHADES.repeat(2, 0).repeat(2, 1))
    assert np.abs(heights_of(path, read_as="metres") - METRES).max() < 5
    image = small_planet(
        changes={IMAGE: write_png(tmp_path / "b.png", np.tile(SHADES, (2, 2)))}
    ).object.planetgen.terrain.image
    assert image.size[0] == 4 * ROWS and not image.is_dirty


def test_a_range_file_gives_the_metres_and_outlives_its_file(scene, tmp_path):
    path = write_png(tmp_path / "height.png", SHADES)
    for half_range in 6000, 3000:
        (tmp_path / "height.json").write_text(json.dumps({"lowest_m": -half_range, "highest_m": half_range}))
        body = small_planet(changes={IMAGE: path})
    for file in tmp_path.iterdir():
        file.unlink()
    world = rebuild.world_of(body.object, preset_files.resolve("classic", 2, {IMAGE: path}))
    assert np.abs(world.height(PLACES.reshape(-1, 3), TEXEL) - METRES.ravel() / 2).max() < 0.2


def test_shades_are_flooded_to_the_oceans_share_and_a_flat_sea_gets_a_floor(scene, tmp_path):
    path, places = write_png(tmp_path / "shades.png", SHADES, 8), random_directions(4000)
    for share in 0.2, 0.7:
        world = planetgen.generate("classic", 1, {IMAGE: path, "ocean.coverage": share})
        assert np.mean(world.height(places, TEXEL) < 0) == pytest.approx(share, abs=0.02)
    heights = heights_of(write_png(tmp_path / "land.png", METRES.clip(0, None) / 6000))
    assert np.abs(heights - METRES)[METRES > 1].max() < 0.5
    assert heights[METRES < 0].max() < -20 and np.median(heights[METRES < 0]) < -3000


@pytest.mark.parametrize("preset", ["earth", "classic"])
def test_a_sketch_gives_the_land_and_the_world_its_relief(scene, tmp_path, preset):
    heights = heights_of(write_png(tmp_path / "sketch.png", ~LAND, 8), preset, 0.01, invert=True)
    assert 0.95 < np.mean((heights > 0) == LAND) < 1
    assert (
        heights.max() > 2000 and 100 < np.median(heights[LAND]) < 1500 and np.median(heights[~LAND]) < -2000
    )


@pytest.mark.parametrize("shade", [0, 1])
def test_a_blank_sketch_is_all_sea_or_all_land(scene, tmp_path, shade):
    heights = heights_of(write_png(tmp_path / "blank.png", np.full((1, 2), shade)), read_as="sketch")
    assert np.mean(heights > 0) == pytest.approx(shade, abs=0.02)


def test_each_setting_of_the_image_changes_the_ground(scene, tmp_path):
    path = write_png(tmp_path / "shades.png", SHADES)
    usual = heights_of(path, spacing=0.01)
    for setting in (setting for setting in SETTINGS.values() if setting.needs == IMAGE):
        other = heights_of(path, spacing=0.01, **{setting.name: another_value(setting, setting.default)})
        assert np.abs(other - usual).max() > 1, setting.key
    assert np.abs(heights_of(path, spacing=0.01, detail=0, read_as="metres") - METRES).max() < 0.3


def test_a_planet_rebuilds_without_the_file_wherever_it_is_saved(scene, tmp_path):
    home = tmp_path / "home"
    home.mkdir()
    body = small_planet(changes={IMAGE: write_png(home / "a.png", SHADES), "seed": 1})
    first = contents_of(body.object)
    body.update({"seed": 2})
    bpy.ops.wm.save_as_mainfile(filepath=str(home / "a.blend"))
    (home / "a.png").unlink()
    bpy.ops.wm.open_mainfile(filepath=str((home / "a.blend").rename(tmp_path / "moved.blend")))
    assert not is_stale(bpy.context.object)
    bpy.context.object.planetgen.seed = 1
    scheduler.finish_all()
    assert contents_of(bpy.context.object) == first


def test_a_planet_follows_an_image_that_is_replaced_reloaded_or_painted(scene, tmp_path):
    path = write_png(tmp_path / "work.png", SHADES)
    body = small_planet(changes={IMAGE: path})
    obj, first = body.object, positions_of(body.object)
    write_png(tmp_path / "work.png", 1 - SHADES)
    body.update(body.settings())
    assert np.array_equal(positions_of(obj), first)
    body.update({IMAGE: path})
    assert not np.array_equal(positions_of(obj), first)

    write_png(tmp_path / "work.png", SHADES)
    obj.planetgen.terrain.image.reload()
    assert is_stale(obj)
    scheduler.finish_all()
    assert np.array_equal(positions_of(obj), first)

    obj.planetgen.terrain.image.pixels[: 4 * 2 * ROWS * 8] = [1.0] * (4 * 2 * ROWS * 8)
    scheduler.finish_all()
    assert positions_of(obj)[:, 2].min() < first[:, 2].min() - 0.03 and not is_stale(obj)


def test_the_sidebar_takes_a_copy_of_a_colour_image_and_can_go_back(scene, tmp_path):
    obj = small_planet(changes={IMAGE: write_png(tmp_path / "first.png", SHADES)}).object
    terrain, before = obj.planetgen.terrain, contents_of(obj)
    first, shared = terrain.image, bpy.data.images.load(write_png(tmp_path / "second.png", 1 - SHADES))
    shared.use_fake_user = True
    terrain.image = shared
    assert terrain.image.colorspace_settings.is_data and not shared.colorspace_settings.is_data
    scheduler.tick()
    scheduler.cancel()
    assert (terrain.image, contents_of(obj)) == (first, before)

    terrain.image = bpy.data.images.new("Square", 8, 8)
    scheduler.finish_all()
    assert "8 by 8 pixels" in scheduler.failure_of(obj)
    assert (terrain.image, contents_of(obj)) == (first, before)


def test_a_bad_image_is_named_with_its_fault_and_changes_nothing(scene, tmp_path):
    body = small_planet()
    (tmp_path / "text.png").write_text("not a picture")
    write_png(tmp_path / "square.png", SHADES[:, :ROWS])
    write_with_blender(tmp_path / "cut.jpg", SHADES, "JPEG", False)
    (tmp_path / "cut.jpg").write_bytes((tmp_path / "cut.jpg").read_bytes()[:-300])
    before = body.settings(), datablocks()
    faults = {
        "gone.png": "no file",
        "text.png": "not an image",
        "square.png": "64 by 64",
        "cut.jpg": "cut short",
    }
    for name, fault in faults.items():
        for key, attempt in (
            (IMAGE, lambda changes: planetgen.generate(settings=changes)),
            (IMAGE, body.update),
            ("own_maps.color", body.update),
        ):
            with pytest.raises(planetgen.SettingError, match=f"{key}: .*{fault}"):
                attempt({"seed": 5, key: tmp_path / name})
            assert (body.settings(), datablocks()) == before


def test_the_command_line_finds_an_image_beside_its_preset(scene, tmp_path):
    write_png(tmp_path / "côte.png", LAND, 8)
    lines = [
        'preset = "classic"',
        *(f"{key} = {value}" for key, value in SMALL.items()),
        f'{IMAGE} = "côte.png"',
    ]
    (tmp_path / "a.toml").write_text("\n".join(lines), encoding="utf-8")
    assert (
        run(
            [
                "build",
                str(tmp_path / "a.toml"),
                "-o",
                str(tmp_path / "a.blend"),
                "--transparent",
                "--no-finish",
            ]
        )
        == 0
    )
    x, y, z = positions_of(bpy.data.objects["A"]).T
    assert (
        np.mean(np.sqrt(x * x + y * y + z * z)[y > 1.5] > 2)
        > 0.9
        > 0.1
        > np.mean(np.sqrt(x * x + y * y + z * z)[y < -1] > 2)
    )
