"""Interpolation between the nodes of a lattice."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ..arrays import Floats, Ints, matmul

_BLOCK, _SMALL_SPAN = 16, 140
_FINEST_REUSED = 8192  # finer grids are of close ground, and their spans are seldom used twice


@dataclass(frozen=True, eq=False)
class Kernel:
    polynomials: Floats
    """Each tap's weight as a polynomial of the position within a cell, highest power first."""

    def taps(self, positions: Floats) -> tuple[Ints, Floats]:
        """The nodes around each position and their weights, both (taps, N)."""
        cell = np.floor(positions)
        fraction = (positions - cell).astype(np.float32)
        count = len(self.polynomials)
        weights = np.zeros((count, len(positions)), np.float32)
        for coefficients in self.polynomials.T.astype(np.float32):
            weights *= fraction
            weights += coefficients[:, None]
        offsets = np.arange(count, dtype=np.int32) + np.int32(1 - count // 2)
        return cell.astype(np.int32) + offsets[:, None], weights


QUINTIC = Kernel(np.linalg.inv(np.vander(np.arange(-2.0, 4.0))).T.round(15))
"""Lagrange's: it passes through the nodes, so faces that share a rim agree on it."""

CUBIC = Kernel(np.array([[-1, 2, -1, 0], [3, -5, 0, 2], [-3, 4, 1, 0], [1, -1, 0, 0]]) / 2)
"""Catmull and Rom's: it passes through the nodes with no kink, in under half the time."""

B_SPLINE = Kernel(np.array([[-1, 3, -3, 1], [3, -6, 0, 4], [-3, 3, 3, 1], [1, 0, 0, 0]]) / 6)
"""Nearly round, so a lattice of random numbers shows no grid through it."""
B_SPLINE_DEVIATION = 0.479
"""What is left of a deviation of 1 when such a lattice is read through it."""


def between_nodes(read: Callable[[Ints, Ints], Floats], rows: Floats, columns: Floats) -> Floats:
    """Bilinear, at places that are not negative. `read` gives the values at whole rows and columns."""
    row, column = rows.astype(np.intp), columns.astype(np.intp)
    down, across = (rows - row).astype(np.float32), (columns - column).astype(np.float32)
    lower, upper = (read(at, column) * (1 - across) + read(at, column + 1) * across for at in (row, row + 1))
    return lower + (upper - lower) * down


def weighed(values: Floats, corners: Ints, down: Floats, across: Floats) -> Floats:
    """The sum of a kernel's taps. `corners` are the flat indices of the first, and weights are (taps, N)."""
    flat, width, total = values.ravel(), values.shape[-1], np.zeros(len(corners), np.float32)
    for row, weight in enumerate(down):
        taps = (flat[row * width + column :].take(corners) * share for column, share in enumerate(across))
        total += sum(taps) * weight
    return total


class Span(NamedTuple):
    """`count` consecutive nodes from `start`, along a face of `resolution` segments."""

    start: int
    count: int  # pyright: ignore[reportIncompatibleMethodOverride]
    resolution: int

    def coordinates(self) -> Floats:
        return np.arange(self.start, self.start + self.count) / self.resolution


class Resampler(NamedTuple):
    """A banded matrix from lattice nodes to a span, cut into small dense blocks.

    Blocks this small stay on one BLAS thread, and multiply several times faster than the
    same sum written as gathers.
    """

    nodes: range
    windows: Ints
    blocks: Floats
    length: int

    def __call__(self, rows: Floats) -> Floats:
        """Resample along the first axis, which runs over `nodes`."""
        windows = rows.take(self.windows, axis=0, mode="clip")
        return matmul(self.blocks, windows).reshape(-1, rows.shape[1])[: self.length]


class Magnifier(NamedTuple):
    """The same as one matrix, for a span that lies among a few nodes. It is quicker to make."""

    nodes: range
    matrix: Floats

    def __call__(self, rows: Floats) -> Floats:
        return matmul(self.matrix, rows)


def _magnifier(span: Span, cells: int, kernel: Kernel) -> Magnifier:
    positions, taps = span.coordinates() * cells, len(kernel.polynomials)
    cell = positions.astype(np.intp)
    fraction, powers = positions - cell, np.ones((taps, span.count))
    for power in range(taps - 1, 0, -1):
        np.multiply(powers[power], fraction, out=powers[power - 1])
    matrix = weights = (powers.T @ kernel.polynomials.T).astype(np.float32)
    first, count = int(cell[0]), int(cell[-1] - cell[0]) + taps
    if count > taps:
        matrix = np.zeros((span.count, count), np.float32)
        matrix.put((np.arange(-first, matrix.size - first, count) + cell)[:, None] + np.arange(taps), weights)
    start = first + 1 - taps // 2
    return Magnifier(range(start, start + count), matrix)


@lru_cache(maxsize=512)
def resampler(span: Span, cells: int, kernel: Kernel) -> Resampler | Magnifier:
    is_little_used = span.count <= _SMALL_SPAN or span.resolution > _FINEST_REUSED
    if span.start >= 0 and is_little_used and span.count * cells < 8 * span.resolution:
        return _magnifier(span, cells, kernel)
    nodes, weights = kernel.taps(span.coordinates() * cells)
    block, row = np.divmod(np.arange(span.count), _BLOCK)
    starts = nodes[0, ::_BLOCK]
    columns = nodes - starts[block]
    blocks = np.zeros((len(starts), _BLOCK, columns.max() + 1), np.float32)
    blocks[block, row, columns] = weights
    windows = (starts - starts[0])[:, None] + np.arange(blocks.shape[2])
    return Resampler(range(nodes.min(), nodes.max() + 1), windows, blocks, span.count)
