"""Places on one cube face at which a world is evaluated: a regular grid, or scattered points.

A process is written once against `Samples`. Both kinds give the same values; a grid is faster.
"""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import cached_property
from itertools import pairwise, product
from typing import Protocol

import numpy as np

from ..arrays import Floats, Ints
from ..steps import Steps
from .cube import FACE_ANGLE, directions_on, locate
from .kernels import Kernel, Span, resampler

_TILE_SIDE = 272  # a few arrays of this size stay in the processor's cache
_SCATTER_BATCH = 8192
_SINGLE_PRECISION_SPACING = 2e-5


class Lattice(Protocol):
    """Values at the nodes of `cells` by `cells` squares on each face, and a little beyond."""

    @property
    def cells(self) -> int: ...

    @property
    def kernel(self) -> Kernel: ...

    def nodes(self, face: int, rows: Ints, columns: Ints) -> Floats: ...

    def block(self, face: int, rows: range, columns: range) -> Floats:
        """The same for a rectangle of nodes, with the columns along the first axis."""
        ...


class Samples(ABC):
    face: int
    spacing: float
    """Radians between samples. Detail finer than this is left out."""
    shape: tuple[int, ...]
    bins: tuple[Span, Span]
    """Rows and columns of the bins that the samples are sorted into."""

    @abstractmethod
    def read(self, lattice: Lattice) -> Floats:
        """The lattice, interpolated at each sample, as a new array."""

    @abstractmethod
    def coordinates(self) -> tuple[Floats, Floats]: ...

    @abstractmethod
    def first_in_bin(self, bins: Ints) -> Ints:
        """The flat index of the first sample in or after each bin."""

    @cached_property
    def directions(self) -> Floats:
        return directions_on(self.face, *self.coordinates())

    @cached_property
    def exact_directions(self) -> Floats:
        """With 64 bits, if the samples are close enough to show the steps of 32."""
        if self.spacing < _SINGLE_PRECISION_SPACING:
            return directions_on(self.face, *self.coordinates(), np.float64)
        return self.directions

    def zeros(self) -> Floats:
        return np.zeros(self.shape, np.float32)


class Grid(Samples):
    def __init__(self, face: int, rows: Span, columns: Span) -> None:
        self.face = face
        self.bins = rows, columns
        self.spacing = FACE_ANGLE / rows.resolution
        self.shape = rows.count, columns.count

    def read(self, lattice: Lattice) -> Floats:
        down, across = (resampler(span, lattice.cells, lattice.kernel) for span in self.bins)
        transposed = lattice.block(self.face, down.nodes, across.nodes)
        return down(np.ascontiguousarray(across(transposed).T))

    def coordinates(self) -> tuple[Floats, Floats]:
        rows, columns = self.bins
        return columns.coordinates()[None, :], rows.coordinates()[:, None]

    def first_in_bin(self, bins: Ints) -> Ints:
        return bins

    @property
    def window(self) -> tuple[int, slice, slice]:
        """Where these samples lie in a (6, n + 1, n + 1) array."""
        rows, columns = (slice(span.start, span.start + span.count) for span in self.bins)
        return self.face, rows, columns


class Scatter(Samples):
    """Points on one face. `order` says where each came from, as they are sorted into bins."""

    def __init__(self, face: int, u: Floats, v: Floats, spacing: float) -> None:
        resolution = math.isqrt(len(u)) + 1
        bins = (np.rint(v * resolution) * (resolution + 1) + np.rint(u * resolution)).astype(np.int64)
        self.order = np.argsort(bins)
        self._sorted_bins, self._u, self._v = bins[self.order], u[self.order], v[self.order]
        self.face = face
        span = Span(0, resolution + 1, resolution)
        self.bins = span, span
        self.spacing = spacing
        self.shape = (len(u),)

    def read(self, lattice: Lattice) -> Floats:
        result = self.zeros()
        for start in range(0, len(result), _SCATTER_BATCH):
            batch = slice(start, start + _SCATTER_BATCH)
            columns, across = lattice.kernel.taps(self._u[batch] * lattice.cells)
            rows, down = lattice.kernel.taps(self._v[batch] * lattice.cells)
            values = lattice.nodes(self.face, rows[:, None], columns[None, :])
            result[batch] = np.einsum("rn,rn->n", np.einsum("rcn,cn->rn", values, across), down)
        return result

    def coordinates(self) -> tuple[Floats, Floats]:
        return self._u, self._v

    def first_in_bin(self, bins: Ints) -> Ints:
        return self._bin_starts[bins]

    @cached_property
    def _bin_starts(self) -> Ints:
        return np.searchsorted(self._sorted_bins, np.arange(self.bins[0].count ** 2 + 1))


def whole_faces(resolution: int) -> list[Grid]:
    """One grid for each face."""
    span = Span(0, resolution + 1, resolution)
    return [Grid(face, span, span) for face in range(6)]


def tiles(resolution: int) -> list[Grid]:
    """Grids that together hold every node of the six faces."""
    pieces = math.ceil((resolution + 1) / _TILE_SIDE)
    cuts = [(resolution + 1) * piece // pieces for piece in range(pieces + 1)]
    spans = [Span(start, end - start, resolution) for start, end in pairwise(cuts)]
    return [Grid(face, rows, columns) for face, rows, columns in product(range(6), spans, spans)]


def sampled(
    function: Callable[[Samples], Floats], directions: Floats, spacing: float, layers: tuple[int, ...] = ()
) -> Floats:
    """A function of samples, evaluated in each of (3, N) directions. `layers` is the shape of one value."""
    faces, u, v = locate(directions)
    values = np.empty((*layers, len(faces)), np.float32)
    for face in range(6):
        indices = np.flatnonzero(faces == face)
        if len(indices):
            scatter = Scatter(face, u[indices], v[indices], spacing)
            values[..., indices[scatter.order]] = function(scatter)
    return values


def sampled_faces(function: Callable[[Samples], Floats], resolution: int) -> Steps[Floats]:
    """A function of samples, evaluated at the (6, n + 1, n + 1) nodes of the cube."""
    faces = np.empty((6, resolution + 1, resolution + 1), np.float32)
    grids = tiles(resolution)
    for done, grid in enumerate(grids, start=1):
        faces[grid.window] = function(grid)
        yield done / len(grids)
    return faces
