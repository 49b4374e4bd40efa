"""Small planets, tiny renders and new processes, for the tests that need Blender."""

import os
import subprocess
import sys
import zlib
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import bpy
import numpy as np
import pytest

import planetgen
from planetgen import api
from planetgen.compat import ENGINES, node_tree_of, set_file_format
from planetgen.core import png
from planetgen.core.settings import preset_files
from planetgen.core.settings.declaration import Kind
from planetgen.core.settings.schema import DEFAULTS
from planetgen.core.world import living, living_ground, terrain
from planetgen.scene import assembly
from planetgen.scene.parts import SETTINGS_GROUP, SHELLS_GROUP, part, parts_of, tree_in

ROOT = Path(__file__).parents[1]
SMALL = {"maps.resolution": 64, "mesh.resolution": 16, "craters.count": 20}
_BOLD = "body.radius", "body.exaggeration", "body.shading", "atmosphere.thickness", "atmosphere.density"
_MINIATURE = {key: DEFAULTS[key] for key in ("clouds.coverage", *_BOLD)}
_templates = {}
_compiled = TemporaryDirectory()  # without it, each new process may spend a second compiling
SLOW_EEVEE = pytest.mark.skipif(
    bpy.app.version < (5, 0), reason="4.5 compiles for half a minute at each render; one test of it must do"
)


def miniature(preset):
    """For `classic`: a clear sky is quicker, and bold relief and deep air show in a tiny picture."""
    return _MINIATURE if preset == "classic" else {}


def small_planet(preset="classic", seed=1, changes=None):
    """A quick planet, selected and active as after Add > Planet. Returns its Body."""
    body = quickly_added(preset, seed, SMALL | miniature(preset) | (changes or {}))
    select(body.object)
    return body


def quickly_added(source, seed, settings):
    """As `planetgen.add`. Nodes are most of a small planet's cost, so an empty file appends its first."""
    resolved = preset_files.resolve(source, seed, settings)
    template = _templates.get(resolved.terrain.family)
    if bpy.data.objects or bpy.data.node_groups or not template:
        planetgen.register()
        return api.add(source, seed, settings)
    with bpy.data.libraries.load(template) as (saved, target):
        target.objects = saved.objects
    for obj in target.objects:
        bpy.context.scene.collection.objects.link(obj)
    bpy.data.batch_remove(bpy.data.libraries)
    body = planetgen.body_of(bpy.data.objects["Classic"])
    body.update(resolved.as_dict())
    body.object.name = body.object.data.name = Path(source).stem.title()
    return body


def keep_templates(folder):
    """A giant has its own, as each render compiles every material that a planet has ever had."""
    for family, source in ("solid", "noise"), ("giant", "giant"):
        bpy.ops.wm.read_homefile(use_empty=True, use_factory_startup=True)
        planetgen.add("classic", 1, SMALL | miniature("classic") | {"terrain.source": source})
        _templates[family] = str(folder / f"{family}.blend")
        bpy.data.libraries.write(_templates[family], set(bpy.data.objects))


@contextmanager
def coarsely_eroded():
    """Plates and erosion on a quarter of the nodes, for tests of other things than the ground's shape."""
    with pytest.MonkeyPatch.context() as patch:
        for module in living, living_ground, terrain:
            patch.setattr(module, "EROSION_CELLS", 128)
        yield


@contextmanager
def unshaded():
    """New planets get empty materials. For tests that look only at settings, meshes and maps."""

    def empty_material(_planet, recipe):
        material = bpy.data.materials.new(recipe.name)
        node_tree_of(material)
        return material

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(assembly, "new_material", empty_material)
        yield


def select(*objects):
    """Select only these, and make the last active."""
    bpy.context.view_layer.update()
    for obj in bpy.context.view_layer.objects:
        obj.select_set(obj in objects)
    bpy.context.view_layer.objects.active = objects[-1]


def another_value(setting, value):
    """A valid value near this one, but not equal to it. Not for images."""

    def moved(number):
        step = max(abs(number) / 4, 1 if setting.kind is Kind.INTEGER else 0.125)
        step = min(step, (setting.high - setting.low) / 2)
        return type(number)(number + step if number + step <= setting.high else number - step)

    if setting.kind is Kind.SWITCH:
        return not value
    if setting.kind is Kind.CHOICE:
        return next(choice for choice in setting.choices if choice != value)
    if setting.kind is Kind.LIST:
        return (*value, (10.0, -100.0, 0.25, 0.125))
    if setting.kind is Kind.GRADIENT:
        return [(position * 0.9, tuple(map(moved, color))) for position, color in value]
    return tuple(map(moved, value)) if isinstance(value, tuple) else moved(value)


def positions_of(obj):
    """The (N, 3) vertices of the object's own mesh."""
    positions = np.empty(3 * len(obj.data.vertices), np.float32)
    obj.data.vertices.foreach_get("co", positions)
    return positions.reshape(-1, 3)


def pixels_in(path):
    """An image file's (H, W, 4) pixels, with row 0 at the bottom."""
    image = bpy.data.images.load(str(path))
    width, height = image.size
    pixels = np.empty(width * height * 4, np.float32)
    image.pixels.foreach_get(pixels)
    bpy.data.images.remove(image)
    return pixels.reshape(height, width, 4)


def set_up_render(engine="cycles", size=64, samples=4):
    """Undenoised, and written as scene-linear EXR."""
    scene = bpy.context.scene
    scene.render.engine = ENGINES[engine]
    scene.render.resolution_x, scene.render.resolution_y = size if isinstance(size, tuple) else (size, size)
    scene.render.resolution_percentage = 100
    scene.cycles.samples = scene.eevee.taa_render_samples = samples
    scene.cycles.use_denoising = False
    scene.eevee.shadow_resolution_scale = 0.125  # in software, shadow maps cost more than all the rest
    images = scene.render.image_settings
    set_file_format(images, "OPEN_EXR")
    images.color_mode, images.color_depth = "RGBA", "32"


def render_pixels(engine="cycles", size=64, samples=4):
    """Scene-linear (H, W, 4) pixels through the scene's camera, with row 0 at the bottom."""
    set_up_render(engine, size, samples)
    with TemporaryDirectory() as folder:
        bpy.context.scene.render.filepath = path = str(Path(folder, "render.exr"))
        bpy.ops.render.render(write_still=True)
        return pixels_in(path)


def difference(first, second):
    """The mean absolute difference of two renders' colours."""
    return float(np.abs(first - second)[..., :3].mean())


def run_python(*arguments, cwd=None, env=None, check=True):
    """Run a new interpreter. It can import `planetgen` and `tests` unless `env` sets PYTHONPATH."""
    shared = {"PYTHONPATH": ROOT, "PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": _compiled.name}
    result = subprocess.run(
        [sys.executable, *map(str, arguments)],
        cwd=cwd,
        env=os.environ | {key: str(value) for key, value in (shared | (env or {})).items()},
        capture_output=True,
        text=True,
        timeout=120,
        check=False,
    )
    assert not (check and result.returncode), result.stdout + result.stderr
    return result


def datablocks():
    """Every datablock in the open file, as its type and name."""
    return {(block.id_type, block.name_full) for block in bpy.data.user_map()}


def drivers_of(obj):
    trees = filter(None, map(tree_in, parts_of(obj).values()))
    return [curve.driver for tree in trees if tree.animation_data for curve in tree.animation_data.drivers]


def contents_of(obj):
    """The vertices, maps and node values of a planet, in a form that can be compared."""
    bpy.context.view_layer.update()
    contents = {"positions": positions_of(obj).tobytes()}
    for role, block in parts_of(obj).items():
        if isinstance(block, bpy.types.Image):
            pixels = np.empty(len(block.pixels), np.float32)
            block.pixels.foreach_get(pixels)
            contents[role] = (block.packed_file.data, zlib.crc32(pixels))
    for role in SETTINGS_GROUP, SHELLS_GROUP:
        for node in part(obj, role).evaluated_get(bpy.context.evaluated_depsgraph_get()).nodes:
            if node.type in {"VALUE", "RGB"}:
                contents[role, node.name] = np.array(node.outputs[0].default_value).tolist()
    return contents


def assert_shows_its_settings(obj):
    """The planet is the same as one made anew from its settings."""
    shown = contents_of(obj)
    with unshaded():
        fresh = planetgen.add(settings=planetgen.body_of(obj).settings()).object
    expected = contents_of(fresh)
    bpy.data.objects.remove(fresh)
    assert [name for name in expected if shown[name] != expected[name]] == []


def shell_radii(obj):
    """How far the sea, air and rings reach from the planet's centre, in the world and in rising order."""
    radii = []
    for instance in bpy.context.evaluated_depsgraph_get().object_instances:
        if instance.is_instance and instance.parent.original == obj and instance.object.data.vertices:
            offsets = positions_of(instance.object) @ np.array(instance.matrix_world.to_3x3()).T
            radii.append(float(np.linalg.norm(offsets, axis=1).max()))
    return sorted(radii)


def write_image(path, color, size=(8, 4)):
    """A PNG file of one colour. Returns its path as text."""
    path.write_bytes(png.encode(png.quantised(np.full((size[1], size[0], 3), color, np.float32), 8)))
    return str(path)
