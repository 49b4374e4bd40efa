"""A smooth quantity stored on a cube map, which can be read anywhere."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from ..arrays import Floats, Ints
from .cube import directions_on, locate
from .kernels import QUINTIC, Kernel, Span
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

    def at(self, directions: Floats) -> Floats:
        """The value in each of (3, N) directions."""
        return sampled(lambda samples: samples.read(self), directions, spacing=0)

    def resampled(self, cells: int) -> Floats:
        """The values, aprons included, of the same quantity on a finer cube map."""
        if cells == self.cells:
            return self.values
        span = _padded_span(cells)
        return np.stack([Grid(face, span, span).read(self) for face in range(6)])


def _padded_span(cells: int) -> Span:
    return Span(-APRON, cells + 1 + 2 * APRON, cells)


@lru_cache(maxsize=8)
def node_directions(cells: int) -> Floats:
    """(3, 6, side, side) unit vectors of a field's nodes."""
    span = _padded_span(cells)
    return np.stack([Grid(face, span, span).directions for face in range(6)], axis=1)


def with_aprons(faces: Floats) -> Floats:
    """(6, n + 1, n + 1) values, each face continued over its rims onto its neighbours."""
    padded = np.pad(faces, ((0, 0), (APRON, APRON), (APRON, APRON)))
    targets, sources, weights = _apron_sources(faces.shape[-1] - 1)
    padded.put(targets, (faces.take(sources) * weights).sum(axis=0))
    return padded


@lru_cache(maxsize=4)
def _apron_sources(cells: int) -> tuple[Ints, Ints, Floats]:
    """Flat indices of the apron nodes, and of the four nodes around each with their weights."""
    along = _padded_span(cells).coordinates()
    beyond = (along < 0) | (along > 1)
    rows, columns = np.nonzero(beyond[:, None] | beyond)
    # Half a face beyond the rim is a right angle from the centre, where the projection ends.
    along = along.clip(-0.45, 1.45)
    directions = [directions_on(face, along[columns], along[rows]) for face in range(6)]
    face, u, v = locate(np.concatenate(directions, axis=1))
    column, row = (np.minimum(t * cells, cells - 1).astype(np.int64) for t in (u, v))
    across, down = u * cells - column, v * cells - row
    side = cells + 1
    sources = (face * side + row) * side + column + np.array([[0], [1], [side], [side + 1]])
    weights = np.stack([1 - down, down])[:, None] * np.stack([1 - across, across])
    targets = (np.arange(6)[:, None] * len(along) + rows) * len(along) + columns
    return targets.ravel(), sources, weights.reshape(4, -1).astype(np.float32)
