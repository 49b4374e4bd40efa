import json
import os
import shutil
import subprocess

import bpy
import numpy as np
import pytest

from planetgen.ui import scheduler
from tests.support import (
    datablocks,
    difference,
    positions_of,
    render_pixels,
    select,
    small_planet,
    unshaded,
)

IMPORTERS = {".glb": "import_scene.gltf", ".usdz": "wm.usd_import", ".obj": "wm.obj_import"}
VALIDATE = """
require("gltf-validator").validateBytes(new Uint8Array(require("fs").readFileSync(process.argv[1])))
    .then(report => console.log(JSON.stringify(report.issues)))
"""
RUGGED = {"atmosphere.density": 0, "body.exaggeration": 5, "body.shading": 2, "mesh.resolution": 24}
LAYERS = {"clouds.coverage": 0.5, "rings.enabled": True}


def imported(path):
    """The meshes of a file, by name."""
    before, (module, name) = set(bpy.data.objects), IMPORTERS[path.suffix].split(".")
    getattr(getattr(bpy.ops, module), name)(filepath=str(path))
    return {obj.name: obj for obj in set(bpy.data.objects) - before if obj.type == "MESH"}


def triangles_in(stl):
    records = np.frombuffer(
        stl.read_bytes(), [("normal", "<3f4"), ("corners", "<(3,3)f4"), ("", "<u2")], offset=84
    )
    return records["corners"].astype(float)


@pytest.mark.parametrize("suffix", [".glb", ".usdz"])
def test_the_ground_comes_back_looking_the_same(scene, tmp_path, suffix):
    body = small_planet(changes=RUGGED | {"clouds.coverage": 0})
    body.object.scale = (1.5, 1.5, 1.5)
    body.stage()
    original = render_pixels(size=48, samples=16)
    body.export(path := tmp_path / f"a planet{suffix}", width=256, samples=2)
    bpy.data.objects.remove(body.object)
    (ground,) = imported(path).values()
    error = difference(render_pixels(size=48, samples=16), original)
    print("ERR", error / original[..., :3].mean())
    assert error < {".glb": 0.1, ".usdz": 0.125}[suffix] * original[..., :3].mean()
    tree = ground.active_material.node_tree
    tree.nodes.remove(next(node for node in tree.nodes if node.type == "NORMAL_MAP"))
    assert difference(render_pixels(size=48, samples=16), original) > 1.2 * error, "the normals matter"


def test_an_obj_finds_its_colours_beside_it(scene, tmp_path):
    body = small_planet(
        changes={
            "atmosphere.density": 0,
            "clouds.coverage": 0,
            "ocean.coverage": 0,
            "body.exaggeration": 0.1,
        }
    )
    body.stage()
    original = render_pixels(size=24, samples=8)
    path, *_ = body.export(tmp_path / "a planet.obj", width=128, samples=1)
    bpy.data.objects.remove(body.object)
    assert "\nnorm a_planet_normal.png" in path.with_name("a_planet.mtl").read_text()
    imported(path)
    assert difference(render_pixels(size=24, samples=8), original) < 0.15 * original[..., :3].mean()


@pytest.mark.parametrize("suffix", [".usdz", ".glb"])
def test_clouds_and_rings_come_back_and_the_users_file_is_as_it_was(suffix, scene, tmp_path):
    body = small_planet(changes=RUGGED | LAYERS | {"body.exaggeration": 0.2, "clouds.height": 0.02})
    body.stage()
    original = render_pixels(size=24, samples=48)

    def state():
        return (
            datablocks(),
            bpy.context.scene,
            bpy.context.view_layer,
            bpy.context.selected_objects,
            scene.camera,
        )

    before = state()
    body.export(path := tmp_path / f"a{suffix}", width=128, samples=2)
    assert state() == before and os.listdir(tmp_path) == [path.name]
    bpy.data.objects.remove(body.object)
    assert sorted(imported(path)) == ["Classic_clouds", "Classic_rings", "Classic_surface"]
    returned, brightness = render_pixels(size=24, samples=48), original[..., :3].mean()
    assert difference(returned, original) < 0.13 * brightness
    assert returned[..., :3].mean() == pytest.approx(brightness, rel=0.09)


@pytest.mark.skipif(
    not (shutil.which("node") and os.getenv("NODE_PATH")), reason="NODE_PATH must hold gltf-validator"
)
def test_khronos_validator_accepts_every_layer_and_level(scene, tmp_path):
    body = small_planet(changes=LAYERS | {"lava.glow": 3})
    body.export(path := tmp_path / "a.glb", width=32, lods=3, samples=1)
    issues = json.loads(subprocess.check_output(["node", "-e", VALIDATE, path], timeout=60))
    assert (issues["numErrors"], issues["numWarnings"]) == (0, 0), issues["messages"]


def test_each_level_of_detail_has_a_quarter_of_the_faces_and_all_share_a_material(scene, tmp_path):
    small_planet(changes={"clouds.coverage": 0}).export(
        path := tmp_path / "a.glb", width=32, lods=3, resolution=8, samples=1
    )
    levels = [obj for _, obj in sorted(imported(path).items())]
    assert [(obj.name, len(obj.data.polygons)) for obj in levels] == [
        ("Classic_LOD0", 768),
        ("Classic_LOD1", 192),
        ("Classic_LOD2", 48),
    ]
    assert len({obj.active_material for obj in levels}) == 1


@pytest.mark.parametrize("topology", ["cube", "ico"])
def test_an_stl_is_watertight_and_keeps_the_sculpting(scene, tmp_path, topology):
    body = small_planet(changes=LAYERS | {"mesh.topology": topology, "body.exaggeration": 0.5})
    positions = positions_of(body.object)
    positions[positions[:, 2] > 1.8, 2] += 1
    body.object.data.vertices.foreach_set("co", positions.ravel())
    corners = triangles_in(*body.export(tmp_path / "a.stl"))
    ids = np.unique(corners.reshape(-1, 3), axis=0, return_inverse=True)[1].reshape(-1, 3)
    edges = list(zip(ids.ravel(), np.roll(ids, 1, axis=1).ravel(), strict=True))
    assert len(set(edges)) == len(edges) and set(edges) == {edge[::-1] for edge in edges}
    assert np.linalg.det(corners).sum() / 6 == pytest.approx(4 / 3 * np.pi * 50**3 * 1.08, rel=0.05)
    assert (corners[..., 2].min(), corners[..., 2].max()) == pytest.approx((-50, 75), abs=1)
    assert np.linalg.norm(corners, axis=-1).min() == pytest.approx(50, abs=1e-3), "the sea is level"


def test_the_operator_takes_its_format_from_a_typed_ending(scene, tmp_path):
    small_planet()
    assert bpy.ops.planetgen.export(filepath=str(tmp_path / "a.STL"), resolution=2, lods=3) == {"FINISHED"}
    assert len(triangles_in(tmp_path / "a.STL")) == 48
    with pytest.raises(RuntimeError, match="Cannot write"):
        bpy.ops.planetgen.export(filepath=str(tmp_path / "nowhere" / "a"))


def test_all_selected_planets_get_a_file_each(scene, tmp_path):
    with unshaded():
        first, second = small_planet().object, small_planet().object
    first.name, second.name = "A b", "../c"
    select(first, second)
    with pytest.raises(RuntimeError, match="Give the file a name"):
        bpy.ops.planetgen.export(suffix=".stl", selected=True)
    bpy.ops.planetgen.export(filepath=str(tmp_path / "all.stl"), resolution=2, selected=True)
    assert sorted(os.listdir(tmp_path)) == ["all_.._c.stl", "all_A_b.stl"]


def test_the_renders_of_an_export_check_no_other_planet(scene, tmp_path, monkeypatch):
    body, checks = small_planet("jupiter"), []
    monkeypatch.setattr(scheduler, "finish_all", lambda: checks.append(bpy.context.scene.name))
    body.export(tmp_path / "giant.glb", width=64, resolution=4)
    assert not checks
    body.save_sprites(tmp_path / "giant.png", frames=3, size=16, samples=1)
    assert len(checks) == 1


def test_a_model_named_as_a_layer_keeps_its_own_surface(scene, tmp_path):
    small_planet(changes={"rings.enabled": True}).export(path := tmp_path / "rings.glb", width=64, samples=1)
    nodes = (node for obj in imported(path).values() for node in obj.active_material.node_tree.nodes)
    images = {node.image for node in nodes if node.type == "TEX_IMAGE" and "color" in node.image.name}
    assert len({tuple(image.size) for image in images}) == 2
