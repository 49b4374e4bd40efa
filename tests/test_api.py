import ast
import re
from importlib.util import resolve_name

import bpy
import numpy as np
import pytest

import planetgen
from planetgen.core.settings.schema import SETTINGS
from tests.support import (
    ROOT,
    SMALL,
    coarsely_eroded,
    contents_of,
    datablocks,
    positions_of,
    run_python,
    small_planet,
    unshaded,
)

# Each may import those before it.
LAYERS = [
    "core",
    "compat",
    "shading",
    "scene",
    "exchange",
    "stage_api",
    "edit_api",
    "ground_api",
    "api",
    "sky_api",
    "motion_api",
    "system_api",
    "cli",
    "ui",
    "registration",
]


def imports_in(path):
    package = ".".join(path.parent.relative_to(ROOT).parts)
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from ((alias.name, False) for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            yield from ((f"{module}.{alias.name}", node.level > 0) for alias in node.names)


def test_imports_run_one_way():
    for path in set((ROOT / "planetgen").rglob("*.py")) - {ROOT / "planetgen/__init__.py"}:
        layer = path.relative_to(ROOT / "planetgen").parts[0].removesuffix(".py")
        for name, is_relative in imports_in(path):
            top, *rest = name.split(".")
            assert not (layer == "core" and top in {"bpy", "bmesh", "mathutils"}), (path, name)
            if top == "planetgen":
                assert is_relative, f"{path}: an installed extension has another name"
                imported = "api" if rest[0] in planetgen.__all__ else rest[0]
                assert LAYERS.index(imported) <= LAYERS.index(layer), (path, name)


def test_generate_needs_no_blender():
    script = """
import sys
sys.modules["bpy"] = sys.modules["mathutils"] = None
import planetgen
print(planetgen.generate("moon", seed=7, settings={"craters.count": 20}).height_faces(8).shape)
"""
    assert run_python("-c", script).stdout == "(6, 9, 9)\n"


@pytest.mark.parametrize("preset", ["earth", "classic", "mars", "moon", "europa", "asteroid"])
@unshaded()
@coarsely_eroded()
def test_the_mesh_is_the_world_that_generate_gives(scene, preset):
    changes = SMALL | {"body.size": 1, "body.radius": 500, "body.exaggeration": 1}
    body = planetgen.add(preset, seed=7, settings=changes)
    metres = (np.linalg.norm(positions_of(body.object), axis=1) - 1) * 500_000
    heights = planetgen.generate(preset, seed=7, settings=changes).height_faces(SMALL["mesh.resolution"])
    assert (metres.min(), metres.max()) == pytest.approx((heights.min(), heights.max()), abs=1)
    assert list(body.settings()) == list(SETTINGS)


@unshaded()
def test_a_planet_appears_at_the_cursor_in_the_active_collection(scene):
    collection = bpy.data.collections.new("Sky")
    scene.collection.children.link(collection)
    bpy.context.view_layer.active_layer_collection = bpy.context.view_layer.layer_collection.children[0]
    scene.cursor.location = (1, 2, 3)
    obj = planetgen.add("classic", 1, SMALL).object
    assert (obj.users_collection, tuple(obj.location)) == ((collection,), (1, 2, 3))


@unshaded()
def test_a_body_follows_its_object_until_it_is_deleted(scene):
    body = small_planet()
    body.object.name = "Renamed"
    assert planetgen.body_of(bpy.data.objects["Renamed"]) == body != small_planet()
    bpy.data.objects.remove(body.object)
    with pytest.raises(planetgen.PlanetError, match="no longer"):
        body.update({"seed": 2})


def test_other_things_are_not_planets(scene):
    bpy.ops.mesh.primitive_cube_add()
    for thing in bpy.context.object, None, "Cube":
        with pytest.raises(planetgen.PlanetError, match="not a planet"):
            planetgen.body_of(thing)


@unshaded()
def test_a_saved_preset_makes_the_same_planet(scene, tmp_path):
    body = small_planet("moon", 5, {"rings.enabled": True, "ocean.level": -12.5})
    body.save_preset(tmp_path / "mine.toml")
    again = planetgen.add(tmp_path / "mine.toml")
    assert (again.settings(), contents_of(again.object)) == (body.settings(), contents_of(body.object))


def test_bad_input_gets_one_line_and_changes_nothing(scene, tmp_path):
    body = small_planet()
    before = body.settings(), contents_of(body.object), datablocks()
    for complaint, attempt in {
        "did you mean 'classic'": lambda: planetgen.add("clasic"),
        "seed must be a whole number": lambda: planetgen.add(seed=1.5),
        "did you mean 'ocean.coverage'": lambda: body.update({"seed": 2, "ocean.covrage": 1}),
        "from 0": lambda: body.update({"ocean.level": 5, "ocean.coverage": float("nan")}),
        "maps.resolution": lambda: body.update({"maps.resolution": 10**6}),
        "Craters would cover": lambda: body.update({"craters.count": 10**6, "body.radius": 1}),
        "dict": lambda: body.update([("seed", 2)]),
        "seed cannot be keyed": lambda: body.keyframe("seed", 2, 1),
        "first_color cannot be keyed": lambda: body.keyframe("detail.first_color", "", 1),
        "atmosphere.density must be": lambda: body.keyframe("atmosphere.density", -1, 1),
        "not nan": lambda: body.keyframe("ocean.level", 5, float("nan")),
        "not 1e+40": lambda: body.keyframe("ocean.level", 5, 1e40),
        "as many": lambda: body.keyframe("rings.colors", [(0, "#ffffff")] * 32, 1),
        "did you mean 'orbit'": lambda: body.stage("orbital"),
        "Cannot write": lambda: body.save_preset(tmp_path / "nowhere" / "a.toml"),
    }.items():
        with pytest.raises(planetgen.PlanetError, match=re.escape(complaint)) as caught:
            attempt()
        assert "\n" not in str(caught.value)
        assert (body.settings(), contents_of(body.object), datablocks()) == before, complaint


def test_planets_outlast_disabling_the_add_on(scene):
    body = small_planet(seed=5)
    settings = body.settings()
    planetgen.unregister()
    assert not hasattr(bpy.types.Object, "planetgen")
    planetgen.register()
    assert body.settings() == settings


@unshaded()
def test_two_slashes_are_the_folder_of_the_open_file(scene, tmp_path):
    body = small_planet()
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "a.blend"))
    body.save_preset("//mine.toml")
    assert planetgen.add("//mine.toml").settings() == body.settings()
    assert body.export("//a.stl") == [tmp_path / "a.stl"]
    assert tmp_path / "maps/height.exr" in body.bake("//maps", ["height"], width=32)
