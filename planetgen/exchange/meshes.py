"""Plain meshes from arrays."""

from typing import Any

import bpy
import numpy as np

from ..core.arrays import Floats
from ..core.baking.sheets import AtlasCell
from ..core.sphere.topology import Topology, connect, squares, vertices_by_face
from ..core.steps import finish
from ..scene.mesh import fill_topology

_RING_SEGMENTS = 256


def new_mesh(name: str, positions: Floats, topology: Topology) -> Any:
    mesh = bpy.data.meshes.new(name)
    fill_topology(mesh, topology)
    write_vectors(mesh, "position", positions)
    return mesh


def cube_mesh(name: str, positions: Floats, resolution: int) -> Any:
    """The vertices of a cube sphere, with the atlas as their UV map."""
    face, row, column = np.indices((6, resolution + 1, resolution + 1))
    places = AtlasCell.uv(face, column / resolution, row / resolution).reshape(-1, 2)
    mesh = new_mesh(name, positions, finish(connect("cube", resolution)))
    _write_uvs(mesh, places[squares(resolution, 6).corner_vertices])
    return mesh


def sphere_mesh(name: str, radius: float, resolution: int) -> Any:
    directions = np.hstack([nodes[:, fresh] for nodes, fresh in vertices_by_face("cube", resolution)])
    return cube_mesh(name, directions.T * radius, resolution)


def ring_mesh(name: str, inner: float, outer: float) -> Any:
    """A flat ring, with U running from its inner edge to its outer."""
    turns = np.arange(_RING_SEGMENTS) * (2 * np.pi / _RING_SEGMENTS)
    outward = np.stack([np.cos(turns), np.sin(turns), 0 * turns], axis=-1)
    positions = (outward[:, None] * [[inner], [outer]]).reshape(-1, 3)
    corners = 2 * np.arange(_RING_SEGMENTS)[:, None] + (0, 1, 3, 2)
    mesh: Any = bpy.data.meshes.new(name)
    mesh.from_pydata(positions, [], (corners % len(positions)).tolist())
    _write_uvs(mesh, np.stack([corners % 2, corners // 2 / _RING_SEGMENTS], axis=-1))
    return mesh


def write_vectors(mesh: Any, name: str, vectors: Floats) -> None:
    layer = mesh.attributes.get(name) or mesh.attributes.new(name, "FLOAT_VECTOR", "POINT")
    layer.data.foreach_set("vector", vectors.astype(np.float32).ravel())
    mesh.update()


def _write_uvs(mesh: Any, places: np.ndarray) -> None:
    layer = mesh.uv_layers.new(name="UVMap", do_init=False)
    layer.uv.foreach_set("vector", places.astype(np.float32).ravel())
