"""Writes the terrain mesh in bulk, and notices work done on it by hand."""

from typing import Any

import numpy as np
from bpy.types import Mesh, Object

from ..core.arrays import Floats
from ..core.sphere.topology import Topology
from ..shading.terrain import REST_POSITION

_COUNTS = "planetgen_counts"
_PROBES = 33
_ROUNDING = 2e-6  # of a position's length: what 32-bit floats lose in a transform


def write_topology(obj: Object, topology: Topology) -> None:
    """Flat shading stays, and so do the names of vertex groups, which modifiers refer to."""
    mesh: Any = obj.data
    is_flat, group_names = bool(mesh.polygons) and mesh.normals_domain == "FACE", obj.vertex_groups.keys()
    fill_topology(mesh, topology)
    mesh.attributes.new(REST_POSITION, "FLOAT_VECTOR", "POINT")
    mesh[_COUNTS] = _counts(mesh)
    if is_flat:
        mesh.shade_flat()
    for name in group_names:
        obj.vertex_groups.new(name=name)


def fill_topology(mesh: Any, topology: Topology) -> None:
    polygons, sides = topology.corner_vertices.shape
    mesh.clear_geometry()
    if not polygons:
        return
    mesh.vertices.add(topology.vertex_count)
    mesh.edges.add(len(topology.edges))
    mesh.loops.add(polygons * sides)
    mesh.polygons.add(polygons)
    mesh.polygons.foreach_set("loop_start", np.arange(0, polygons * sides, sides, dtype=np.int32))
    _data(mesh, ".edge_verts").foreach_set("value", topology.edges.ravel())
    _data(mesh, ".corner_vert").foreach_set("value", topology.corner_vertices.ravel())
    _data(mesh, ".corner_edge").foreach_set("value", topology.corner_edges.ravel())


def write_positions(mesh: Mesh, positions: Floats) -> None:
    for name in "position", REST_POSITION:
        _data(mesh, name).foreach_set("vector", positions.ravel())
    mesh.update()


def is_remodelled(mesh: Mesh) -> bool:
    """Whether vertices, edges or faces have been added or removed."""
    written: Any = mesh.get(_COUNTS, ())
    return REST_POSITION not in mesh.attributes or list(written) != _counts(mesh)


def is_sculpted(mesh: Mesh) -> bool:
    if _COUNTS not in mesh:
        return len(mesh.vertices) > 0
    if is_remodelled(mesh) or mesh.shape_keys:
        return True
    return not np.array_equal(vectors(mesh, "position"), vectors(mesh, REST_POSITION))


def applied_scale(mesh: Mesh) -> float | None:
    """The factor by which most vertices, sculpted ones aside, have moved straight out from the origin."""
    if mesh.is_editmode or _COUNTS not in mesh or REST_POSITION not in mesh.attributes or not mesh.vertices:
        return None
    probes = np.linspace(0, len(mesh.vertices) - 1, _PROBES, dtype=int).tolist()
    positions, rest = (
        np.array([layer[index].vector[:] for index in probes])
        for layer in (_data(mesh, "position"), _data(mesh, REST_POSITION))
    )
    factor = float(np.median(_lengths(positions) / _lengths(rest).clip(1e-9)))
    is_scaled = abs(factor - 1) > _ROUNDING and _coincide(positions, rest * factor).mean() > 0.5
    return factor if is_scaled else None


def scale_rest_positions(mesh: Mesh, factor: float) -> None:
    """Vertices that the scale alone has moved end exactly at rest, and so do not count as sculpted."""
    positions, rest = vectors(mesh, "position"), vectors(mesh, REST_POSITION) * np.float32(factor)
    rest = np.where(_coincide(positions, rest)[:, None], positions, rest)
    _data(mesh, REST_POSITION).foreach_set("vector", rest.ravel())
    mesh.update()


def has_own_layers(obj: Object) -> bool:
    """Whether the user has added vertex groups, UV maps, colours, materials by face or other attributes."""
    mesh: Any = obj.data
    ours = {"position", REST_POSITION, "sharp_face"}
    return any(
        layer.name not in ours and not layer.name.startswith(".") for layer in mesh.attributes
    ) or bool(obj.vertex_groups)


def _counts(mesh: Mesh) -> list[int]:
    return [len(mesh.vertices), len(mesh.edges), len(mesh.polygons)]


def _data(mesh: Any, name: str) -> Any:
    return mesh.attributes[name].data


def vectors(mesh: Mesh, name: str) -> Floats:
    flat = np.empty(3 * len(mesh.vertices), np.float32)
    _data(mesh, name).foreach_get("vector", flat)
    return flat.reshape(-1, 3)


def _lengths(vectors: Floats) -> Floats:
    return np.linalg.norm(vectors, axis=1)


def _coincide(first: Floats, second: Floats) -> Any:
    return _lengths(first - second) < _ROUNDING * _lengths(second)
