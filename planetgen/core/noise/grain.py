"""Noise for fine octaves: random numbers on the cube's surface, seen through a B-spline.

On a grid it costs a tenth of gradient noise. Nodes are hashed from their place in space, and
those beyond a rim fold onto the next face, so it never repeats and has no seam.
"""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ..arrays import Floats, Ints
from ..sphere.cube import FRAMES
from ..sphere.kernels import B_SPLINE, B_SPLINE_DEVIATION, Kernel
from .hashing import AXIS_KEYS, scrambled, signed

_FACE_KEYS = (FRAMES @ AXIS_KEYS).tolist()
_ACROSS, _UP = 1, 2
# Takes 32 random bits to a value whose deviation, after the spline, is 1.
_GAIN = np.float32(3**0.5 / 2**31 / B_SPLINE_DEVIATION)


class _Axis(NamedTuple):
    """What the nodes' rows, or their columns, add to a key that is linear in their position."""

    keys: np.ndarray
    at_ends: np.ndarray | None
    """Which lie at a rim or beyond it, if any do."""


@dataclass(frozen=True)
class Grain:
    cells: int
    key: int
    kernel: Kernel = B_SPLINE

    def nodes(self, face: int, rows: Ints, columns: Ints) -> Floats:
        cells = self.cells
        return self._values(face, _axis(face, _UP, cells, rows), _axis(face, _ACROSS, cells, columns))

    def block(self, face: int, rows: range, columns: range) -> Floats:
        return self._values(face, _run(face, _UP, self.cells, rows), _run(face, _ACROSS, self.cells, columns))

    def _values(self, face: int, rows: _Axis, columns: _Axis) -> Floats:
        middle = np.uint32((_FACE_KEYS[face][0] * self.cells + self.key) % 2**32)
        values = signed(scrambled(rows.keys + middle + columns.keys))
        values *= _GAIN
        if rows.at_ends is not None and columns.at_ends is not None:
            # Three faces meet at a corner, where no fold suits them all; they agree on zero.
            values[rows.at_ends & columns.at_ends] = 0
        return values


def _axis(face: int, axis: int, cells: int, index: Ints) -> _Axis:
    """Positions are in half cells from the middle of the face."""
    outward, along = _FACE_KEYS[face][0], _FACE_KEYS[face][axis]
    is_inland = index.min() > 1 and index.max() < cells - 1
    on_face = index if is_inland else np.minimum(np.maximum(index, 0), cells)
    keys = on_face.astype(np.uint32) * np.uint32(2 * along % 2**32)
    keys -= np.uint32(along * cells % 2**32)
    if is_inland:
        return _Axis(keys, None)
    keys -= np.abs(index - on_face).astype(np.uint32) * np.uint32(2 * outward % 2**32)
    return _Axis(keys, (index <= 1) | (index >= cells - 1))


@lru_cache(maxsize=2048)
def _run(face: int, axis: int, cells: int, nodes: range) -> _Axis:
    """Tiles in a row or a column share it, and so do all seeds."""
    index = np.arange(nodes.start, nodes.stop)
    return _axis(face, axis, cells, index if axis == _UP else index[:, None])
