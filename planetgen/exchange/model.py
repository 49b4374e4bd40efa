"""A planet as plain meshes and Principled materials, which any exporter understands."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import bpy
import numpy as np
from bpy.types import Material, Object
from mathutils.kdtree import KDTree

from ..compat import node_tree_of
from ..core import png
from ..core.arrays import cross, dot, normalised
from ..core.baking import texels
from ..core.baking.relief import afloat
from ..core.baking.sheets import AtlasCell
from ..core.sphere.cube import FRAMES
from ..core.sphere.field import Bilinear
from ..core.sphere.topology import cube_vertex_ids
from ..core.steps import Steps, finish, portion
from ..core.surface import vertex_positions
from ..core.world.globe import Globe
from ..scene.mesh import is_sculpted, vectors
from ..shading.nodes.graph import adding_to, node
from ..shading.nodes.sockets import Float, Shader, Vector
from .bands import NORMAL, Band, Recipe
from .meshes import cube_mesh, write_vectors
from .readings import rest_positions

_MATTE = {"Base Color": (0, 0, 0), "Roughness": 1, "Specular IOR Level": 0, "IOR": 1}
_WATERY = {"Specular IOR Level": 0.499, "IOR": 1.333}  # at the default of 0.5, glTF would leave the IOR out


def ground_mesh(name: str, world: Globe, resolution: int) -> Steps[Any]:
    """The land, and the sea's surface where that is higher, as one closed mesh."""
    settings = world.settings.changed({"mesh.topology": "cube", "mesh.resolution": resolution})
    heights = afloat(settings, (yield from world.height_steps(resolution)))
    return cube_mesh(name, finish(vertex_positions(settings, heights)), resolution)


def sculpt_alike(meshes: list[Any], obj: Object, sea_radius: float) -> None:
    """Give these the work done by hand on the planet's mesh, each vertex from the nearest of its own."""
    source: Any = obj.data
    if not is_sculpted(source):
        return
    rest, moved = rest_positions(source), vectors(source, "position")
    radii = np.linalg.norm(rest, axis=1, keepdims=True).clip(1e-9)
    tree = KDTree(len(rest))
    for index, direction in enumerate((rest / radii).tolist()):
        tree.insert(direction, index)
    tree.balance()
    for mesh in meshes:
        directions = normalised(vectors(mesh, "position").T).T
        nearest = np.array([tree.find(direction)[1] for direction in directions.tolist()])
        positions = directions * radii[nearest] + (moved - rest)[nearest]
        positions *= np.maximum(sea_radius / np.linalg.norm(positions, axis=1, keepdims=True).clip(1e-9), 1)
        write_vectors(mesh, "position", positions)


def normals_over(mesh: Any, resolution: int, cells: list[AtlasCell]) -> Recipe:
    """The material's normals in this mesh's tangent space, so that no slope is shaded twice."""
    own = np.empty((len(mesh.vertices), 3), np.float32)
    mesh.vertex_normals.foreach_get("vector", own.ravel())
    faces = own.T.take(cube_vertex_ids(resolution), axis=1)

    def recipe(band: Band) -> np.ndarray:
        up = cells[band.sheet].centres(band.rows)
        normal = normalised(np.stack(list(map(Bilinear.toward(up, resolution), faces))))
        right = FRAMES[band.sheet][1].astype(np.float32)[:, None, None]
        tangent = normalised(right - up * (dot(right, normal) / dot(up, normal)))
        shaded = normalised(band.vectors(NORMAL) + up * np.float32(1e-6))
        axes = tangent, cross(normal, tangent), normal
        return texels.normal_bytes(dot(shaded, axis) for axis in axes)

    return recipe


def plain_material(
    name: str, stem: Path, maps: Mapping[str, np.ndarray], strength: float = 1
) -> Steps[Material]:
    """Each map is written to a file beside `stem`. A "color" with alpha makes a layer to see through.

    A "roughness" in colour is laid out as glTF has it.
    """
    images: dict[str, Any] = {}
    for done, (role, samples) in enumerate(maps.items()):
        path = stem.with_name(f"{stem.name}_{role}.png")
        yield from portion(png.write(path, samples), done / len(maps), (done + 1) / len(maps))
        images[role] = bpy.data.images.load(str(path))
        images[role].colorspace_settings.name = "sRGB" if role in {"color", "emission"} else "Non-Color"
    material: Any = bpy.data.materials.new(name)
    tree = node_tree_of(material)
    tree.nodes.clear()
    with adding_to(tree):
        read = {
            role: node("ShaderNodeTexImage", image=image, extension="EXTEND").outputs
            for role, image in images.items()
        }
        inputs: dict[str, object] = dict(_MATTE)
        if "color" in read:
            inputs["Base Color"] = Vector(read["color"][0])
            if maps["color"].shape[-1] == 4:
                inputs["Alpha"], material.surface_render_method = Float(read["color"][1]), "BLENDED"
        if "roughness" in read:
            inputs |= _WATERY | {"Roughness": Float(read["roughness"][0])}
            if maps["roughness"].shape[-1] == 3:
                _, rough, metallic = node(
                    "ShaderNodeSeparateColor", {0: Vector(read["roughness"][0])}
                ).outputs
                inputs |= {"Roughness": Float(rough), "Metallic": Float(metallic)}
        if "roughness" in read and "shine" in read:
            inputs["Specular IOR Level"] = Float(read["shine"][1]) * 0.5
        if "normal" in read:
            inputs["Normal"] = Vector(
                node("ShaderNodeNormalMap", {"Color": Vector(read["normal"][0])}).outputs[0]
            )
        if "emission" in read:
            inputs |= {"Emission Color": Vector(read["emission"][0]), "Emission Strength": strength}
        node(
            "ShaderNodeOutputMaterial",
            {"Surface": Shader(node("ShaderNodeBsdfPrincipled", inputs).outputs[0])},
        )
    return material
