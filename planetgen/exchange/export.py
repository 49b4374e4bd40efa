"""Writes a planet as a model, through Blender's exporters."""

import math
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import bpy
import numpy as np
from bpy.types import Object
from mathutils import Matrix

from ..core.baking import texels
from ..core.baking.request import WITH_LAYERS, ExportRequest, maps_of, plain_name
from ..core.baking.sheets import AtlasCell, atlas_cells
from ..core.errors import PlanetError
from ..core.files import staged_file
from ..core.settings.schema import Settings
from ..core.steps import Steps, in_turn, portion
from ..core.world.terrain import make_world
from ..scene.context import update_matrices
from ..scene.landing import empty_over
from . import readings
from .meshes import ring_mesh, sphere_mesh
from .model import ground_mesh, normals_over, plain_material, sculpt_alike
from .scratch import add_object, scratch_scene

PRINTED_DIAMETER_MM = 100

_CLOUD_SEGMENTS = 48
_THICKENED = texels.linear_bytes([1 - np.linspace(1, 0, 256) ** 1.25])[:, 0]
"""The clouds' cover at a typical slant, by that from straight above."""
_LONGEST_NAME = 48  # which leaves room for an ending


def export(obj: Object, settings: Settings, request: ExportRequest) -> Steps[list[Path]]:
    """The model stands at the origin, upright, at the size that the planet has in its scene."""
    path, suffix = request.path, request.path.suffix.lower()
    if suffix == ".usdz" and not bpy.app.build_options.usd:  # pyright: ignore[reportAttributeAccessIssue]
        raise PlanetError("This Blender was built without USD; use .glb, or the build from blender.org")
    update_matrices()
    with staged_file(path) as staged, TemporaryDirectory() as folder, scratch_scene() as scene:
        plain = Path(folder, plain_name(path.stem) + suffix)
        model = _Model(scene, obj, settings, request, plain.with_suffix(""))
        stages = [(model.shape(), 4)]
        if suffix != ".stl":
            stages.append((model.paint(), 10 * request.samples))
        if suffix in WITH_LAYERS:
            layers = {"clouds": (model.clouds(), 6 * request.samples), "rings": (model.rings(), 0.5)}
            stages += [layers[name] for name in maps_of(settings, "cube") if name in layers]
        yield from portion(in_turn(stages), 0, 0.9)
        yield 0.9
        for piece in scene.objects:
            piece.matrix_world = Matrix.Diagonal([*_scale_of(obj, settings, suffix), 1])
        with _shown(scene):
            _write(plain)
        if not plain.is_file():
            raise PlanetError(f"Blender's exporter could not write {path.name!r}")
        companions = sorted(set(plain.parent.iterdir()) - {plain}) if suffix == ".obj" else []
        for file, name in (plain, path.name), *((file, file.name) for file in companions):
            shutil.move(file, staged.with_name(name))
    return [path, *(path.with_name(file.name) for file in companions)]


@dataclass
class _Model:
    """Fills the scene, piece by piece. Textures are written beside `stem`."""

    scene: Any
    obj: Object
    settings: Settings
    request: ExportRequest
    stem: Path

    def __post_init__(self) -> None:
        self._name, self._cells = self.obj.name[:_LONGEST_NAME], atlas_cells(self.request.width)
        self._grounds: list[Any] = []

    def shape(self) -> Steps[None]:
        settings, resolutions = self.settings, self.request.resolutions
        world = yield from portion(make_world(settings), 0, 0.5)
        for level, resolution in enumerate(resolutions):
            # Engines gather levels of detail by these endings.
            name = f"{self._name}_{f'LOD{level}' if len(resolutions) > 1 else 'surface'}"
            steps = portion(ground_mesh(name, world, resolution), 1 - 0.5 / 4**level, 1 - 0.125 / 4**level)
            self._grounds.append((yield from steps))
            add_object(self.scene, name, self._grounds[-1])
        # Before the sculpting, whose slopes the material's normals know nothing of.
        self._normals = normals_over(self._grounds[0], max(resolutions), self._cells)
        sculpt_alike(self._grounds, self.obj, readings.sea_radius(settings))

    def paint(self) -> Steps[None]:
        is_lit, suffix = readings.is_lit(self.obj), self.request.path.suffix.lower()
        # Readers of OBJ would take a map of roughness for a colour.
        names = ["color"] * is_lit + ["roughness"] * (is_lit and suffix != ".obj") + ["emission"]
        more = {"normal": self._normals} if is_lit and self.settings.terrain.family == "solid" else {}
        if more and suffix == ".glb" and "water" in maps_of(self.settings, "cube"):
            more["shine"] = readings.shine
        # No plain material can wait for sunset.
        settings = (
            self.settings if self.request.city_lights else self.settings.changed({"night.brightness": 0})
        )
        scan = readings.surface(
            self.obj, settings, self._cells, self.request.samples, names, more, for_model=True
        )
        maps = yield from portion(scan, 0, 0.97)
        # Only glTF keeps a strength. Elsewhere it is better to clip the brightest than to dim the rest.
        strongest = math.inf if suffix == ".glb" else 1
        maps["emission"], strength = texels.exposed(maps["emission"], strongest)
        plain = {"roughness": 255, "emission": 0}
        maps = {
            role: AtlasCell.joined(cells)
            for role, cells in maps.items()
            if role not in plain or (cells != plain[role]).any()
        }
        if suffix == ".glb" and "roughness" in maps:
            # In green, or the exporter would move it there through several copies in floats.
            maps["roughness"] = maps["roughness"] * np.array([0, 1, 0], np.uint8)
        steps = plain_material(f"{self._name}_surface", self.stem, maps, strength)
        material = yield from portion(steps, 0.97, 1)
        material.use_backface_culling = True
        for mesh in self._grounds:
            mesh.materials.append(material)

    def clouds(self) -> Steps[None]:
        steps = readings.clouds(self.obj, self.settings, self._cells, self.request.samples)
        samples = AtlasCell.joined((yield from portion(steps, 0, 0.97)))
        samples[..., 3] = _THICKENED[samples[..., 3]]
        mesh = sphere_mesh("Clouds", readings.cloud_radius(self.settings), _CLOUD_SEGMENTS)
        material = yield from portion(self._add_layer("clouds", mesh, samples), 0.97, 1)
        material.use_backface_culling = True

    def rings(self) -> Steps[None]:
        samples = yield from readings.rings(self.obj, self.settings, self.request.width, for_model=True)
        mesh = ring_mesh("Rings", *readings.ring_radii(self.settings))
        yield from portion(self._add_layer("rings", mesh, samples), 1, 1)

    def _add_layer(self, layer: str, mesh: Any, samples: Any) -> Steps[Any]:
        mesh.name = name = f"{self._name}_{layer}"
        stem = self.stem.with_name(f"{self.stem.name}_{layer}")
        material = yield from plain_material(name, stem, {"color": samples})
        add_object(self.scene, name, mesh, material)
        return material


def _scale_of(obj: Object, settings: Settings, suffix: str) -> list[float]:
    if suffix == ".stl":
        return [PRINTED_DIAMETER_MM / 2 / settings.body.size] * 3
    # A landing has blown the planets up to their true size.
    unlanded = empty.matrix_world.inverted() if (empty := empty_over(obj)) else Matrix()
    return [abs(factor) for factor in (unlanded @ obj.matrix_world).to_scale()]


def _write(path: Path) -> None:
    operators: Any = bpy.ops
    match path.suffix:
        case ".glb":
            operators.export_scene.gltf(
                filepath=str(path), use_active_scene=True, export_tangents=True, export_animations=False
            )
        case ".usdz":
            operators.wm.usd_export(
                filepath=str(path),
                export_cameras=False,
                convert_world_material=False,
                convert_orientation=True,
            )
        case ".obj":
            operators.wm.obj_export(filepath=str(path), path_mode="STRIP")
            # Under Blender's keyword, readers take it for heights or bend it as a colour.
            library = path.with_suffix(".mtl")
            library.write_bytes(re.sub(rb"(?m)^map_Bump -bm \S+", b"norm", library.read_bytes()))
        case _:
            operators.wm.stl_export(filepath=str(path))


@contextmanager
def _shown(scene: Any) -> Iterator[None]:
    """Exporters read the window's scene. One without a camera would throw viewports out of theirs."""
    window: Any = bpy.context.window
    before = window.scene, window.view_layer
    scene.camera = add_object(scene, "Camera", bpy.data.cameras.new("Camera"))
    try:
        window.scene = scene
        yield
    finally:
        window.scene, window.view_layer = before
