"""Watertight spheres of any resolution: a polyhedron's faces, each divided alike and welded."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations

import numpy as np

from ..arrays import Floats, Ints, normalised
from ..steps import Steps
from .cube import FRAMES
from .kernels import Span
from .samples import Grid


@dataclass(frozen=True)
class Topology:
    """A mesh's connections, in the int32 arrays that Blender takes without converting."""

    vertex_count: int
    edges: Ints
    corner_vertices: Ints
    """(polygons, sides), anticlockwise seen from outside."""
    corner_edges: Ints


@dataclass(frozen=True)
class _Template:
    """One divided face, with its nodes and edges along each of its sides."""

    topology: Topology
    side_nodes: Sequence[Ints]
    side_edges: Sequence[Ints]


def vertex_count(kind: str, resolution: int) -> int:
    return (6 if kind == "cube" else 10) * resolution**2 + 2


def connect(kind: str, resolution: int) -> Steps[Topology]:
    """Join the vertices that `vertices_by_face` lists."""
    template = _square(resolution) if kind == "cube" else _triangle(resolution)
    local, faces = template.topology, _base_faces(kind)
    polygons, sides = local.corner_vertices.shape
    edges = np.empty((len(faces) * polygons * sides // 2, 2), np.int32)
    corner_vertices = np.empty((len(faces), polygons, sides), np.int32)
    corner_edges = np.empty_like(corner_vertices)
    node_ids = _shared_numbers(faces, local.vertex_count, template.side_nodes, join_corners=True)
    edge_ids = _shared_numbers(faces, len(local.edges), template.side_edges, join_corners=False)
    written = 0
    for face, ((nodes, _), (links, fresh)) in enumerate(zip(node_ids, edge_ids, strict=True)):
        new_edges = nodes.take(local.edges.compress(fresh, axis=0))
        edges[written : written + len(new_edges)] = new_edges
        written += len(new_edges)
        corner_vertices[face] = nodes.take(local.corner_vertices)
        corner_edges[face] = links.take(local.corner_edges)
        yield (face + 1) / len(faces)
    return Topology(
        vertex_count(kind, resolution),
        edges,
        corner_vertices.reshape(-1, sides),
        corner_edges.reshape(-1, sides),
    )


def squares(resolution: int, count: int) -> Topology:
    """Separate grids, each with its vertices row by row."""
    one, numbers = _square(resolution).topology, np.arange(count, dtype=np.int32)[:, None]

    def repeated(indices: Ints, step: int) -> Ints:
        return (indices.astype(np.int32).ravel() + numbers * np.int32(step)).reshape(-1, indices.shape[1])

    vertices = one.vertex_count
    return Topology(
        count * vertices,
        repeated(one.edges, vertices),
        repeated(one.corner_vertices, vertices),
        repeated(one.corner_edges, len(one.edges)),
    )


def vertices_by_face(kind: str, resolution: int) -> Iterator[tuple[Floats, np.ndarray]]:
    """For each base face, the (3, N) directions of its nodes, and which are new vertices."""
    nodes, sides = _square_nodes(resolution) if kind == "cube" else _triangle_nodes(resolution)
    faces = _base_faces(kind)
    numbered = _shared_numbers(faces, int(nodes.max()) + 1, sides, join_corners=True)
    span = Span(0, resolution + 1, resolution)
    for face, (_, fresh) in enumerate(numbered):
        if kind == "cube":
            yield Grid(face, span, span).directions.reshape(3, -1), fresh
        else:
            row, column = np.nonzero(nodes >= 0)
            shares = np.stack([resolution - row - column, column, row]) / resolution
            # Sines space the nodes evenly along each arc, where a flat face would crowd its corners.
            weights = np.sin(shares * np.arctan(2)).astype(np.float32)
            yield normalised(np.einsum("ca,cn->an", _ICO_CORNERS[list(faces[face])], weights)), fresh


@lru_cache(maxsize=3)
def cube_vertex_ids(resolution: int) -> Ints:
    """The vertex at each of the (6, n + 1, n + 1) nodes."""
    nodes, sides = _square_nodes(resolution)
    numbered = _shared_numbers(_base_faces("cube"), nodes.size, sides, join_corners=True)
    return np.stack([ids.reshape(nodes.shape) for ids, _ in numbered])


def _shared_numbers(
    faces: Sequence[Sequence[int]], count: int, sides: Sequence[Ints], *, join_corners: bool
) -> Iterator[tuple[Ints, np.ndarray]]:
    """Number each face's nodes or edges, reusing the numbers along sides already seen."""
    seen: dict[tuple[int, int], Ints] = {}
    total = 0
    for corners in faces:
        ids = np.full(count, -1, np.int32)
        walk = list(zip(corners, [*corners[1:], corners[0]], sides, strict=True))
        for start, end, side in walk:
            if (end, start) in seen:
                ids[side] = seen[end, start][::-1]
            if join_corners and (start, start) in seen:
                ids[side[:1]] = seen[start, start]
        fresh = ids < 0
        added = int(np.count_nonzero(fresh))
        ids[fresh] = np.arange(total, total + added, dtype=np.int32)
        total += added
        for start, end, side in walk:
            seen[start, end], seen[start, start] = ids[side], ids[side[:1]]
        yield ids, fresh


def _numbered(present: np.ndarray, start: int = 0) -> Ints:
    """Consecutive numbers where `present`, and -1 elsewhere."""
    numbers = present.cumsum(dtype=np.int32).reshape(present.shape) + np.int32(start - 1)
    return np.where(present, numbers, np.int32(-1))


def _square_nodes(n: int) -> tuple[Ints, list[Ints]]:
    nodes = np.arange((n + 1) ** 2, dtype=np.int32).reshape(n + 1, n + 1)
    return nodes, [nodes[0], nodes[:, -1], nodes[-1, ::-1], nodes[::-1, 0]]


def _square(n: int) -> _Template:
    nodes, sides = _square_nodes(n)
    across = np.arange(n * (n + 1), dtype=np.int32).reshape(n + 1, n)
    up = across.reshape(n, n + 1) + np.int32(across.size)
    edges = np.concatenate([_rows(nodes[:, :-1], nodes[:, 1:]), _rows(nodes[:-1], nodes[1:])])
    corner_vertices = _rows(nodes[:-1, :-1], nodes[:-1, 1:], nodes[1:, 1:], nodes[1:, :-1])
    corner_edges = _rows(across[:-1], up[:, 1:], across[1:], up[:, :-1])
    side_edges = [across[0], up[:, -1], across[-1, ::-1], up[::-1, 0]]
    return _Template(Topology(nodes.size, edges, corner_vertices, corner_edges), sides, side_edges)


def _triangle_nodes(n: int) -> tuple[Ints, list[Ints]]:
    steps = np.arange(n + 1)
    nodes = _numbered(steps[:, None] + steps <= n)
    return nodes, [nodes[0], np.fliplr(nodes).diagonal(), nodes[::-1, 0]]


def _triangle(n: int) -> _Template:
    nodes, sides = _triangle_nodes(n)
    a, b, c, d = nodes[:-1, :-1], nodes[:-1, 1:], nodes[1:, :-1], nodes[1:, 1:]
    # Every edge belongs to exactly one upright triangle; the inverted ones borrow theirs.
    upright, inverted = b >= 0, d >= 0
    base = _numbered(b >= 0) * np.int32(3)
    row, column = np.nonzero(inverted)
    triangles = _rows(a[upright], b[upright], c[upright])
    edges = _rows(triangles, np.roll(triangles, -1, axis=1))
    corner_vertices = np.concatenate([triangles, _rows(b[inverted], d[inverted], c[inverted])])
    borrowed = _rows(base[row, column + 1] + 2, base[row + 1, column], base[row, column] + 1)
    corner_edges = np.concatenate([np.arange(len(edges), dtype=np.int32).reshape(-1, 3), borrowed])
    side_edges = [base[0], np.fliplr(base).diagonal() + 1, base[::-1, 0] + 2]
    topology = Topology(int(nodes.max()) + 1, edges, corner_vertices, corner_edges)
    return _Template(topology, sides, side_edges)


def _rows(*columns: Ints) -> Ints:
    return np.stack(columns, axis=-1).reshape(-1, len(columns))


_GOLDEN = (1 + 5**0.5) / 2
_ICO_CORNERS = np.array(
    [np.roll((0, a, b * _GOLDEN), turn) for turn in range(3) for a in (1, -1) for b in (1, -1)], np.float32
)


def _base_faces(kind: str) -> list[Sequence[int]]:
    """Each face's corner numbers, anticlockwise seen from outside."""
    if kind == "cube":
        square = np.array([[1, -1, -1], [1, 1, -1], [1, 1, 1], [1, -1, 1]])
        return ((square @ FRAMES > 0) @ np.array([1, 2, 4])).tolist()
    adjacent = _ICO_CORNERS @ _ICO_CORNERS.T > 0
    return [
        (a, b, c) if np.linalg.det(_ICO_CORNERS[[a, b, c]]) > 0 else (a, c, b)
        for a, b, c in combinations(range(12), 3)
        if adjacent[a, b] and adjacent[b, c] and adjacent[a, c]
    ]
