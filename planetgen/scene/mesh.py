"""Writes the terrain mesh in bulk, and notices work done on it by hand."""

from typing import Any

import numpy as np
from bpy.types import Mesh

from ..core.arrays import Floats
from ..core.sphere.topology import Topology
from ..shading.terrain import REST_POSITION

_COUNTS = "planetgen_counts"


def write_topology(mesh: Mesh, topology: Topology) -> None:
    polygons, sides = topology.corner_vertices.shape
    mesh.clear_geometry()
    mesh.vertices.add(topology.vertex_count)
    mesh.edges.add(len(topology.edges))
    mesh.loops.add(polygons * sides)
    mesh.polygons.add(polygons)
    mesh.polygons.foreach_set("loop_start", np.arange(0, polygons * sides, sides, dtype=np.int32))  # pyright: ignore[reportArgumentType]
    _data(mesh, ".edge_verts").foreach_set("value", topology.edges.ravel())
    _data(mesh, ".corner_vert").foreach_set("value", topology.corner_vertices.ravel())
    _data(mesh, ".corner_edge").foreach_set("value", topology.corner_edges.ravel())
    mesh.attributes.new(REST_POSITION, "FLOAT_VECTOR", "POINT")
    mesh[_COUNTS] = _counts(mesh)


def write_positions(mesh: Mesh, positions: Floats) -> None:
    for name in "position", REST_POSITION:
        _data(mesh, name).foreach_set("vector", positions.ravel())
    mesh.update()


def is_remodelled(mesh: Mesh) -> bool:
    """Whether vertices, edges or faces have been added or removed."""
    return REST_POSITION not in mesh.attributes or list(mesh.get(_COUNTS, ())) != _counts(mesh)


def is_sculpted(mesh: Mesh) -> bool:
    if _COUNTS not in mesh:
        return len(mesh.vertices) > 0
    if is_remodelled(mesh) or mesh.shape_keys:
        return True
    return not np.array_equal(_vectors(mesh, "position"), _vectors(mesh, REST_POSITION))


def has_own_layers(mesh: Mesh) -> bool:
    """Whether the user has added UV maps, colours, materials by face or other attributes."""
    ours = {"position", REST_POSITION, "sharp_face"}
    return any(layer.name not in ours and not layer.name.startswith(".") for layer in mesh.attributes)


def _counts(mesh: Mesh) -> list[int]:
    return [len(mesh.vertices), len(mesh.edges), len(mesh.polygons)]


def _data(mesh: Any, name: str) -> Any:
    return mesh.attributes[name].data


def _vectors(mesh: Mesh, name: str) -> Floats:
    vectors = np.empty(3 * len(mesh.vertices), np.float32)
    _data(mesh, name).foreach_get("vector", vectors)
    return vectors
