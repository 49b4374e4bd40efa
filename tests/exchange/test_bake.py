import json
import os
import re

import bpy
import numpy as np
import pytest

import planetgen
from planetgen import cli
from planetgen.compat import node_tree_of
from planetgen.core import png
from planetgen.core.baking.biomes import BIOMES
from planetgen.core.settings.validation import srgb_to_linear
from planetgen.exchange import readings, scanner
from planetgen.shading.nodes.functions import emission, object_position, panorama
from planetgen.shading.nodes.graph import building, feed
from tests.support import (
    ROOT,
    SMALL,
    contents_of,
    datablocks,
    pixels_in,
    render_pixels,
    small_planet,
)

LINEAR = np.array([srgb_to_linear(level / 255) for level in range(256)])
AIRLESS = {"atmosphere.density": 0, "clouds.coverage": 0}


def data_in(path):
    """A file's own numbers, with no colour transform."""
    image = bpy.data.images.load(str(path))
    image.colorspace_settings.name = "Non-Color"
    pixels = np.array(image.pixels[:]).reshape(*image.size[:][::-1], 4)
    bpy.data.images.remove(image)
    return pixels


def colors_in(path):
    return LINEAR[np.rint(data_in(path)[..., :3] * 255).astype(int)]


def ranged_in(path):
    lowest, highest = json.loads(path.with_suffix(".json").read_text()).values()
    return lowest + data_in(path)[..., 0] * (highest - lowest)


def directions_of(width):
    longitude, latitude = np.meshgrid(
        *(
            ((np.arange(count) + 0.5) / count - 0.5) * span
            for count, span in ((width, 2 * np.pi), (width // 2, np.pi))
        )
    )
    ring = np.cos(latitude)
    return np.stack([ring * np.cos(longitude), ring * np.sin(longitude), np.sin(latitude)], axis=-1)


def test_heights_are_the_worlds_and_normals_follow_them_in_both_conventions(scene, tmp_path, monkeypatch):
    monkeypatch.setattr(png, "_BAND_BYTES", 5000)
    body = small_planet(changes={"ocean.coverage": 0, "body.exaggeration": 2})
    body.bake(tmp_path / "a", ["height", "normal"], width=256)
    written = body.bake(tmp_path / "b", "Height, normal", width=256, height_format="png", normals="DirectX")
    assert [path.name for path in written] == ["height.json", "height.png", "normal.png"]

    heights, directions = pixels_in(tmp_path / "a/height.exr")[..., 0], directions_of(256)
    world = planetgen.generate(settings=body.settings())
    expected = world.height(directions.reshape(-1, 3), 2 * np.pi / 256).reshape(heights.shape)
    assert (heights - expected).std() < 0.025 * expected.std()
    assert list(json.loads(written[0].read_text())) == ["lowest_m", "highest_m"]
    assert np.abs(ranged_in(written[1]) - heights).max() < np.ptp(heights) / 60_000

    north, east = (slope[40:-40].ravel() for slope in np.gradient(heights))
    for folder, green in ("a", -north), ("b", north):
        normals = data_in(tmp_path / folder / "normal.png")[40:-40].reshape(-1, 4)
        assert np.corrcoef(normals[:, 0], -east)[0, 1] > 0.97 < np.corrcoef(normals[:, 1], green)[0, 1]


def test_baked_colour_is_what_the_edited_material_renders(scene, tmp_path, monkeypatch):
    monkeypatch.setattr(scanner, "_BAND_SAMPLES", 128 * 20 * 4)  # so that the poles get narrow bands
    changes = {"ocean.roughness": 1, "body.exaggeration": 0, "detail.bump_strength": 0, "mesh.resolution": 32}
    body = small_planet(changes=AIRLESS | changes)
    tree = body.object.active_material.node_tree
    for matte in [node for node in tree.nodes if node.type == "GROUP" and "Matte" in node.node_tree.name]:
        invert = tree.nodes.new("ShaderNodeInvert")
        tree.links.new(matte.inputs["Color"].links[0].from_socket, invert.inputs["Color"])
        tree.links.new(invert.outputs[0], matte.inputs["Color"])
    # Under even white light, a matte ball shows its own colour.
    bpy.data.objects["Sun"].data.energy = 0
    scene.world = bpy.data.worlds.new("White")
    node_tree_of(scene.world).nodes["Background"].inputs[0].default_value = (1, 1, 1, 1)
    scene.camera = bpy.data.objects.new("Camera", bpy.data.cameras.new("Camera"))
    scene.camera.data.type, scene.camera.data.ortho_scale = "ORTHO", 2.6
    scene.camera.location, scene.camera.rotation_euler = (9, 0, 0), (np.pi / 2, 0, np.pi / 2)
    rendered = render_pixels(size=26, samples=24)[..., :3]

    # Air and clouds must leave no mark on the map.
    body.update({"atmosphere.density": 2, "clouds.coverage": 0.8})
    (path,) = body.bake(tmp_path, ["color"], width=128, samples=4)
    bpy.data.objects.remove(body.object)
    bpy.ops.mesh.primitive_uv_sphere_add(radius=2)
    bpy.context.object.active_material = material = bpy.data.materials.new("Baked")
    with building(node_tree_of(material)):
        shown = emission(panorama(bpy.data.images.load(str(path)), object_position() * (1, -1, 1)))
        feed(material.node_tree.nodes["Material Output"].inputs[0], shown)
    seen, baked = render_pixels(size=26, samples=24)[..., :3], colors_in(path)
    assert seen.mean() > 0.6, "the edit shows"
    assert np.abs(seen - rendered).mean() < 0.025
    assert np.corrcoef(seen.ravel(), rendered.ravel())[0, 1] > 0.93

    steps = np.abs(np.roll(baked, 1, axis=1) - baked).mean(axis=(0, 2))
    assert steps[0] < 1.5 * steps[1:].mean()
    assert max(baked[pole].std(axis=0).max() for pole in (0, -1)) < 0.3 * baked.std()


def test_a_living_worlds_maps_agree_and_the_users_file_is_as_it_was(scene, tmp_path, monkeypatch):
    formulas, run = [], readings.reckoned
    monkeypatch.setattr(readings, "reckoned", lambda *given: formulas.append(given[0]) or run(*given))
    body = small_planet("earth", 8, {"climate.warmth": 4, "rings.enabled": True})
    body.object.rotation_euler, body.object.location, scene.frame_current = (1, 2, 3), (5, 0, 0), 7

    def state():
        users = bpy.context.scene, bpy.context.object, bpy.context.selected_objects, scene.render.engine
        return datablocks(), contents_of(body.object), users, scene.render.filepath, scene.frame_current

    before = state()
    written = body.bake(tmp_path, width=128, samples=1)
    assert state() == before
    assert written == sorted(tmp_path.iterdir()) and len(written) == 20
    assert len(formulas) == 2, "neither the ground nor the clouds need Cycles"

    heights, up = pixels_in(tmp_path / "height.exr")[..., 0], directions_of(128)[..., 2]
    water, rivers, roughness = (
        data_in(tmp_path / f"{name}.png")[..., 0] for name in ("water", "rivers", "roughness")
    )
    is_sea, is_land, is_warm = heights < -1000, heights > 300, np.abs(up) < 0.6
    assert water[is_sea].mean() > 0.98 and water[is_land].mean() < 0.1
    assert 0 < rivers[is_land].mean() < 0.3 and rivers[is_sea].mean() < 0.001
    assert roughness[is_land].mean() > 0.95 and roughness[is_sea & is_warm].mean() == pytest.approx(
        0.42, abs=0.06
    )
    lights = data_in(tmp_path / "emission.png")[..., 0]
    assert lights[is_sea].mean() < 0.1 * min(
        half[land].mean() for half, land in zip(np.hsplit(lights, 2), np.hsplit(is_land, 2), strict=True)
    )
    degrees, wetness = (ranged_in(tmp_path / f"{name}.png") for name in ("temperature", "moisture"))
    assert 24 < degrees[np.abs(up) < 0.2].mean() < 36 and degrees[np.abs(up) > 0.97].mean() < -5
    assert degrees.max() < 38 and degrees[heights > 2500].max() < 24, "no valley is hotter than the coast"
    assert np.mean((water > 0.1) & (water < 0.9)) > 0.02, "coasts and rivers have more than one sample"

    biomes = np.rint(data_in(tmp_path / "biomes.png")[..., :3] * 255)
    desert, forest = (
        (biomes == list(bytes.fromhex(BIOMES[name][1:]))).all(axis=-1)
        for name in ("Hot desert", "Tropical rainforest")
    )
    colors = colors_in(tmp_path / "color.png")
    assert wetness[desert].max() < wetness[forest].min() and colors[desert].mean() > 3 * colors[forest].mean()
    plates = data_in(tmp_path / "plates.png")
    assert len(np.unique(plates.reshape(-1, 4), axis=0)) == body.settings()["plates.count"]
    clouds = data_in(tmp_path / "clouds.png")
    assert 0.1 < clouds[..., 3].mean() < 0.5 and clouds[..., :3].min() > 0.85
    for chart in "relief_chart", "biome_chart":
        key = pixels_in(tmp_path / f"{chart}.png")[:48, :, :3]
        assert 0.005 < (key.max(axis=-1) < 0.4).mean() < 0.1, "there is writing under the map"
    for asked in False, True:
        model = body.export(tmp_path / "a.obj", width=64, samples=1, city_lights=asked)
        assert (tmp_path / "a_emission.png" in model) == asked


def test_a_material_of_the_users_own_bakes_by_its_inputs(scene, tmp_path):
    body = small_planet(changes={"ocean.coverage": 0})
    body.object.active_material = material = bpy.data.materials.new("Mine")
    inputs = node_tree_of(material).nodes["Principled BSDF"].inputs
    given = {"Base Color": (0.6, 0.2, 0.1, 1), "Metallic": 1, "Roughness": 0.3, "Emission Strength": 5}
    for name, value in given.items():
        inputs[name].default_value = value
    rays = material.node_tree.nodes.new("ShaderNodeLightPath").outputs["Is Shadow Ray"]
    material.node_tree.links.new(rays, inputs["Emission Strength"]).is_muted = True
    body.bake(tmp_path, ["color", "roughness", "emission"], width=32, layout="cube", samples=1)
    assert len(os.listdir(tmp_path)) == 3 * 6 + 1
    assert np.allclose(colors_in(tmp_path / "color_ny.png"), (0.6, 0.2, 0.1), atol=0.005)
    assert np.allclose(data_in(tmp_path / "roughness_pz.png")[..., 0], 0.3, atol=0.005)
    assert json.loads((tmp_path / "emission.json").read_text()) == {"strength": 5}


@pytest.mark.parametrize("saved", ["format-1", "format-2"])
def test_a_planet_of_an_earlier_format_bakes_and_stays_as_it_is(scene, tmp_path, saved):
    bpy.ops.wm.open_mainfile(filepath=str(ROOT / f"tests/saved/{saved}.blend"))
    body = planetgen.body_of(bpy.data.objects["Classic"])
    before = datablocks(), body.object.planetgen.format
    body.bake(tmp_path, ["color", "water", "clouds", "rings"], width=64, samples=1)
    assert (datablocks(), body.object.planetgen.format) == before
    colors, is_sea = (
        colors_in(tmp_path / "color.png")[8:-8],
        data_in(tmp_path / "water.png")[8:-8, :, 0] > 0.5,
    )
    (red, _, blue), (land_red, _, land_blue) = colors[is_sea].mean(axis=0), colors[~is_sea].mean(axis=0)
    assert blue > red and land_red > land_blue
    assert all(0.05 < data_in(tmp_path / f"{name}.png")[..., 3].mean() < 0.95 for name in ("clouds", "rings"))


@pytest.mark.parametrize("layer", ["clouds", "rings"])
def test_pixel_art_bakes_the_layers_that_it_draws_in_its_palette(scene, tmp_path, layer):
    body = small_planet(changes={"style.mode": "pixel", "clouds.coverage": 0.6, "rings.enabled": True})
    texels = data_in(*body.bake(tmp_path, [layer], width=64, samples=1)[-1:]).reshape(-1, 4)
    drawn = texels[texels[:, 3] == 1]
    assert len(drawn) > 0.1 * len(texels) and len(np.unique(drawn, axis=0)) < 0.05 * len(drawn)


@pytest.mark.parametrize("preset", ["saturn", "sun"])
def test_giants_and_stars_bake_their_faces_with_no_dark_limb(scene, tmp_path, preset):
    body = small_planet(preset)
    names = {path.stem for path in body.bake(tmp_path, width=64, samples=1)}
    assert names == {"color", "rings" if preset == "saturn" else "emission"}
    around = colors_in(tmp_path / "color.png")[8:-8].mean(axis=(0, 2)).reshape(8, -1).mean(axis=1)
    assert around.min() > max(0.2, 0.8 * around.max())


def test_a_baked_sky_lights_an_environment_texture_alike(scene, tmp_path):
    body, sky = small_planet(), planetgen.add_sky(2, {"sky.stars": 0})
    baked = pixels_in(*body.bake(tmp_path, ["sky"], width=64, samples=8))[..., :3]
    bpy.data.objects.remove(body.object)
    scene.camera = bpy.data.objects.new("Camera", bpy.data.cameras.new("Camera"))
    scene.camera.data.type, scene.camera.data.panorama_type = "PANO", "EQUIRECTANGULAR"
    scene.camera.rotation_euler = (np.pi / 2, 0, -np.pi / 2)  # the pose in which Cycles makes such textures
    rendered = render_pixels(size=(64, 32), samples=8)[..., :3]
    assert scene.world == sky.world
    assert np.corrcoef(baked.ravel(), rendered.ravel())[0, 1] > 0.9
    assert baked.mean() == pytest.approx(rendered.mean(), rel=0.1)


def test_cancelling_or_failing_leaves_earlier_files_whole_and_nothing_behind(scene, tmp_path, monkeypatch):
    body = small_planet()
    (tmp_path / "height.exr").write_text("earlier")
    before, steps, shares = datablocks(), body.bake_steps(tmp_path, ["height", "color"], width=32), [0]
    while datablocks() == before:
        shares.append(next(steps))
    steps.close()
    assert shares == sorted(shares) and 0 < shares[-1] < 1

    def full_disk(*_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(png, "write", full_disk)
    with pytest.raises(planetgen.PlanetError, match="No space left"):
        body.bake(tmp_path, ["height", "normal"], width=32)
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("height.exr", "earlier")]
    assert datablocks() == before


@pytest.mark.parametrize(
    "arguments, complaint",
    [
        ("bake earth -o out --maps height,colour", "did you mean 'color'"),
        ("bake earth -o out --maps ,", "at least one"),
        ("bake moon -o out --maps rivers", "no rivers map; it has color, height"),
        ("bake earth -o out --maps relief_chart --layout cube", "as a cube"),
        ("bake earth -o out --width 16388", "from 32 to 16,384"),
        ("bake earth -o out --width 1001", "multiple of 4"),
        ("bake earth -o out --samples 0", "samples must be"),
        ("bake earth -o taken", "Cannot write to 'taken'"),
        ("export earth -o a.fbx", "must end in .glb or"),
        ("export earth -o a.stl --lods 2", "no levels of detail"),
        ("export earth -o a.glb --lods 4 --resolution 4", "at least 8"),
        ("export earth -o nowhere/a.glb", "Cannot write to 'nowhere'"),
    ],
)
def test_bad_input_gets_one_line_before_any_work(tmp_path, monkeypatch, capsys, arguments, complaint):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delattr(planetgen, "add")
    (tmp_path / "taken").touch()
    assert cli.run(arguments.split()) == 2
    assert re.fullmatch(f"planetgen: .*{re.escape(complaint)}.*\n", capsys.readouterr().err)
    assert os.listdir() == ["taken"]


@pytest.mark.parametrize(
    ("command", "output", "expected"),
    [
        ("bake", "a #/ő", ["a #/ő/color.png", "a #/ő/height.exr"]),
        ("export", "a #ő.OBJ", ["a #ő.OBJ", "a__ő.mtl", "a__ő_color.png", "a__ő_normal.png"]),
    ],
)
def test_the_commands_print_their_files(tmp_path, monkeypatch, capfd, command, output, expected):
    monkeypatch.chdir(tmp_path)
    options = [f"--set={key}={value}" for key, value in SMALL.items()] + ["--maps=height,color"] * (
        command == "bake"
    )
    assert cli.run([command, "classic", "-o", output, "--width", "32", *options]) == 0
    assert capfd.readouterr().out.splitlines()[-len(expected) :] == expected
    assert all(map(os.path.isfile, expected))


@pytest.mark.parametrize(
    ("command", "change"), [("export", "spin.tilt=banana"), ("export", "sky.seed=1"), ("bake", "sky.seed=1")]
)
def test_the_commands_refuse_a_setting_that_they_would_ignore(tmp_path, capfd, command, change):
    assert cli.run([command, "classic", "-o", str(tmp_path / "a.glb"), "--set", change]) == 2
    assert "does nothing" in capfd.readouterr().err and not list(tmp_path.iterdir())


def test_a_giants_baked_heat_is_that_of_its_night(scene, tmp_path):
    body, baked = small_planet("hot-jupiter"), []
    for share in 0, 1:
        body.update({"giant.day_glow": share})
        body.bake(tmp_path / str(share), maps=["emission"], width=32)
        baked.append(pixels_in(tmp_path / str(share) / "emission.png")[..., 0].mean())
    assert baked[0] == baked[1] > 0.02


def test_a_missing_image_leaves_no_folder(tmp_path, capfd):
    assert cli.run(["bake", "classic", "-o", str(tmp_path / "a/b"), "--set", "terrain.image=none.png"]) == 2
    assert "no file" in capfd.readouterr().err and not list(tmp_path.iterdir())


def test_rings_bake_the_same_under_a_stars_gentle_falloff(scene, tmp_path):
    body = small_planet(changes={"rings.enabled": True})
    body.object.location.x = 60
    body.bake(tmp_path / "sun", ["rings"], width=64)
    bpy.data.objects.remove(scene.objects["Sun"])
    planetgen.add("sun", 1, SMALL | {"star.falloff": 0.35})
    body.bake(tmp_path / "star", ["rings"], width=64)
    by_sun, by_star = (data_in(tmp_path / name / "rings.png") for name in ("sun", "star"))
    assert by_sun[..., :3].mean() > 0.05 and np.abs(by_star - by_sun).max() < 0.01


def test_clouds_are_baked_at_the_clocks_time(scene, tmp_path):
    body, baked = small_planet(changes={"clouds.coverage": 0.5, "clouds.speed": 1}), []
    for frame, scale in (50, 1), (5, 1), (5, 10):
        planetgen.set_time({"time.scale": scale})
        scene.frame_set(frame)
        baked.append(data_in(*body.bake(tmp_path, ["clouds"], width=64)))
    assert np.abs(baked[2] - baked[0]).mean() < 0.01 * np.abs(baked[1] - baked[0]).mean()
