"""Three-dimensional gradient noise (Perlin 2002), with one table look-up a point."""

from functools import cache
from itertools import product

import numpy as np

from ..arrays import Floats, Ints, normalised, random_stream

PERIOD = 32
"""Cells before the noise repeats. Only broad octaves use it, and each is turned its own way."""

_BATCH = 8192
_DEVIATION = 0.19


def cell_index(cells: Floats) -> Ints:
    """The row of a PERIOD-cubed table for each of (3, N) whole-number coordinates."""
    x, y, z = cells.astype(np.int32) & np.int32(PERIOD - 1)
    return (x * PERIOD + y) * PERIOD + z


@cache
def _corner_gradients() -> Floats:
    """For each cell, the gradients at its eight corners: (cells, 3 axes * 8 corners)."""
    gradients = normalised(random_stream(0, "gradients").standard_normal((3, PERIOD, PERIOD, PERIOD)))
    gradients = (gradients / _DEVIATION).astype(np.float32)
    corners = [np.roll(gradients, shift, axis=(1, 2, 3)) for shift in product((0, -1), repeat=3)]
    return np.stack(corners, axis=1).reshape(24, -1).T.copy()


def gradient_noise(points: Floats) -> Floats:
    """Noise with a deviation of about 1, at float32 points with components along the first axis."""
    flat = points.reshape(3, -1)
    result = np.empty(flat.shape[1], np.float32)
    for start in range(0, len(result), _BATCH):
        result[start : start + _BATCH] = _batch(flat[:, start : start + _BATCH])
    return result.reshape(points.shape[1:])


def _batch(points: Floats) -> Floats:
    cells = np.floor(points)
    within = points - cells
    corners = _corner_gradients().take(cell_index(cells), axis=0).T.copy().reshape(3, 2, 2, 2, -1)
    x, y, z = np.stack([within, within - np.float32(1)], axis=1)
    values = corners[0] * x[:, None, None]
    values += corners[1] * y[:, None]
    values += corners[2] * z
    fades = within * within * within * (within * (within * 6 - 15) + 10)
    for fade in fades:
        values = values[0] + (values[1] - values[0]) * fade
    return values
