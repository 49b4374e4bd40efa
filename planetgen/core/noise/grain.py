"""Noise for fine octaves: random numbers on the cube's surface, seen through a B-spline.

On a grid it costs a tenth of gradient noise. Nodes are hashed from their place in space, and
those beyond a rim fold onto the next face, so it never repeats and has no seam.
"""

from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, Ints
from ..sphere.cube import FRAMES
from ..sphere.kernels import B_SPLINE, Kernel
from .hashing import AXIS_KEYS, scrambled, signed

_FACE_KEYS = FRAMES @ AXIS_KEYS
# Takes 32 random bits to a value whose deviation, after the spline, is 1.
_GAIN = np.float32(3**0.5 / 2**31 / 0.479)


@dataclass(frozen=True)
class Grain:
    cells: int
    key: int
    kernel: Kernel = B_SPLINE

    def nodes(self, face: int, rows: Ints, columns: Ints) -> Floats:
        outward, across, up = (int(key) for key in _FACE_KEYS[face])
        is_inland = all(index.min() > 1 and index.max() < self.cells - 1 for index in (rows, columns))
        outward_step = 0 if is_inland else outward
        row_keys = self._keys(rows, up, outward_step, outward * self.cells + self.key)
        values = signed(scrambled(row_keys + self._keys(columns, across, outward_step, 0)))
        values *= _GAIN
        if not is_inland:
            # Three faces meet at a corner, where no fold suits them all; they agree on zero.
            end_rows, end_columns = ((index <= 1) | (index >= self.cells - 1) for index in (rows, columns))
            if end_rows.any() and end_columns.any():
                values[end_rows & end_columns] = 0
        return values

    def _keys(self, index: Ints, along: int, outward: int, constant: int) -> np.ndarray:
        """This coordinate's part of a key that is linear in the node's position, in half cells."""
        on_face = np.minimum(np.maximum(index, 0), self.cells) if outward else index
        keys = on_face.astype(np.uint32) * np.uint32(2 * along % 2**32)
        if outward:
            keys -= np.abs(index - on_face).astype(np.uint32) * np.uint32(2 * outward % 2**32)
        keys += np.uint32((constant - along * self.cells) % 2**32)
        return keys
