"""A smooth quantity stored on a cube map, which can be read anywhere."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from ..arrays import Floats, Ints, dot
from .cube import directions_on, locate
from .kernels import QUINTIC, Kernel, Span
from .quadtree import vertex_keys
from .samples import Grid, sampled

APRON = 4
"""Nodes kept beyond each rim, so that interpolation never has to change face."""


@dataclass(frozen=True, eq=False)
class Field:
    values: Floats
    """(6, side, side), aprons included."""
    kernel: Kernel = QUINTIC

    @property
    def cells(self) -> int:
        return self.values.shape[-1] - 1 - 2 * APRON

    @property
    def faces(self) -> Floats:
        return self.values[:, APRON:-APRON, APRON:-APRON]

    def nodes(self, face: int, rows: Ints, columns: Ints) -> Floats:
        side = self.values.shape[-1]
        return self.values[face].take((rows + APRON) * side + (columns + APRON), mode="clip")

    def block(self, face: int, rows: range, columns: range) -> Floats:
        if min(rows[0], columns[0]) < -APRON or max(rows[-1], columns[-1]) > self.cells + APRON:
            return self.nodes(face, np.array(rows), np.array(columns)[:, None])
        down, across = (slice(nodes.start + APRON, nodes.stop + APRON) for nodes in (rows, columns))
        return np.ascontiguousarray(self.values[face, down, across].T)

    def at(self, directions: Floats) -> Floats:
        """The value in each of (3, N) directions."""
        return sampled(lambda samples: samples.read(self), directions, spacing=0)

    def resampled(self, cells: int) -> Floats:
        """The values, aprons included, of the same quantity on a finer cube map."""
        if cells == self.cells:
            return self.values
        span = padded_span(cells)
        return np.stack([Grid(face, span, span).read(self) for face in range(6)])


def padded_span(cells: int) -> Span:
    """Every node along a field's face, aprons included."""
    return Span(-APRON, cells + 1 + 2 * APRON, cells)


@lru_cache(maxsize=8)
def node_directions(cells: int) -> Floats:
    """(3, 6, side, side) unit vectors of a field's nodes."""
    span = padded_span(cells)
    return np.stack([Grid(face, span, span).directions for face in range(6)], axis=1)


@dataclass(frozen=True)
class Bilinear:
    """Reads (6, n + 1, n + 1) values in fixed directions, as often as needed."""

    sources: Ints
    weights: Floats

    @classmethod
    def toward(cls, directions: Floats, cells: int) -> "Bilinear":
        face, u, v = locate(directions.reshape(3, -1))
        column, row = (np.minimum(t * cells, cells - 1).astype(np.int64) for t in (u, v))
        across, down = (u * cells - column).astype(np.float32), (v * cells - row).astype(np.float32)
        side = cells + 1
        sources = (face * side + row) * side + column + np.array([[0], [1], [side], [side + 1]])
        weights = np.stack([1 - down, down])[:, None] * np.stack([1 - across, across])
        shape = (4, *directions.shape[1:])
        return cls(sources.reshape(shape), weights.reshape(shape))

    def __call__(self, faces: Floats) -> Floats:
        return dot(faces.ravel().take(self.sources), self.weights)


def with_aprons(faces: Floats) -> Floats:
    """(6, n + 1, n + 1) values, each face continued over its rims onto its neighbours."""
    side = faces.shape[-1] + 2 * APRON
    padded = np.empty((6, side, side), faces.dtype)
    padded[:, APRON:-APRON, APRON:-APRON] = faces
    targets, read = _apron_sources(faces.shape[-1] - 1)
    padded.reshape(6, -1)[:, targets] = read(faces)
    return padded


def each_with_apron(faces: np.ndarray) -> Iterator[Floats]:
    """The same a face at a time, in one array that is filled anew. Large maps are spared a whole copy."""
    padded = np.empty((faces.shape[-1] + 2 * APRON,) * 2, np.float32)
    targets, read = _apron_sources(faces.shape[-1] - 1)
    for face, apron in zip(faces, read(faces), strict=True):
        padded[APRON:-APRON, APRON:-APRON] = face
        padded.put(targets, apron)
        yield padded


def welded(faces: Floats) -> Floats:
    """(6, n + 1, n + 1) values with one value for each node that faces share."""
    (copies, originals), result = _rim_nodes(faces.shape[-1] - 1), faces.copy()
    result.put(copies, result.take(originals))
    return result


@lru_cache(maxsize=12)
def _rim_nodes(cells: int) -> tuple[Ints, Ints]:
    """Flat indices of the nodes on the rims, and of the last node at the place of each."""
    is_end = np.arange(cells + 1) % cells == 0
    faces, (rows, columns) = np.arange(6)[:, None], np.nonzero(is_end[:, None] | is_end)
    indices = ((faces * (cells + 1) + rows) * (cells + 1) + columns).ravel()[::-1]
    keys = vertex_keys(faces, rows, columns, cells)[::-1]
    _, firsts, places = np.unique(keys, return_index=True, return_inverse=True)
    return indices, indices[firsts[places]]


def seamless_field(faces: Floats) -> Field:
    """A field whose faces agree exactly on their rims, which blurs and gradients do not promise."""
    return Field(with_aprons(welded(faces).astype(np.float32, copy=False)))


@lru_cache(maxsize=12)
def _apron_sources(cells: int) -> tuple[Ints, Bilinear]:
    """Flat indices of one face's apron nodes, and the reader of all six faces'."""
    along = padded_span(cells).coordinates()
    beyond = (along < 0) | (along > 1)
    rows, columns = np.nonzero(beyond[:, None] | beyond)
    # Half a face beyond the rim is a right angle from the centre, where the projection ends.
    along = along.clip(-0.45, 1.45)
    directions = [directions_on(face, along[columns], along[rows]) for face in range(6)]
    return rows * len(along) + columns, Bilinear.toward(np.stack(directions, axis=1), cells)


def blurred(faces: Floats, passes: int = 1) -> Floats:
    """(6, n + 1, n + 1) values, spread by a Gaussian whose deviation is the root of `passes` nodes."""
    for _ in range(passes):
        faces = with_aprons(faces)[:, APRON - 2 : 2 - APRON, APRON - 2 : 2 - APRON]
        for _ in range(2):
            faces = faces[:, :-4] + faces[:, 4:] + 4 * (faces[:, 1:-3] + faces[:, 3:-1]) + 6 * faces[:, 2:-2]
            faces = faces.swapaxes(1, 2) / np.float32(16)
    return faces


def rescaled(faces: Floats, cells: int) -> Floats:
    """The same quantity on faces of another size. A smaller size must be a power of two smaller."""
    while faces.shape[-1] - 1 > cells:
        faces = blurred(faces)[:, ::2, ::2]
    return Field(Field(with_aprons(faces)).resampled(cells)).faces


def softened(faces: Floats, cells: int, passes: int) -> Floats:
    """A wide blur, done cheaply on a cube map of `cells`."""
    return rescaled(blurred(rescaled(faces, cells), passes), faces.shape[-1] - 1)


def face_directions(cells: int) -> Floats:
    """(3, 6, n + 1, n + 1) unit vectors, without aprons."""
    return node_directions(cells)[..., APRON:-APRON, APRON:-APRON]


def gradient(faces: Floats) -> Floats:
    """(3, 6, n + 1, n + 1): the change a radian along the sphere."""
    cells = faces.shape[-1] - 1
    inner, after, before = np.s_[APRON:-APRON], np.s_[APRON + 1 : 1 - APRON], np.s_[APRON - 1 : -1 - APRON]
    (du, u), (dv, v) = (
        [values[..., a, b] - values[..., c, d] for values in (with_aprons(faces), node_directions(cells))]
        for a, b, c, d in ((inner, after, inner, before), (after, inner, before, inner))
    )
    uu, uv, vv = (dot(u, u), dot(u, v), dot(v, v))
    return (u * (du * vv - dv * uv) + v * (dv * uu - du * uv)) / (uu * vv - uv * uv)
