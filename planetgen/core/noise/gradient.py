"""Three-dimensional gradient noise (Perlin 2002). Gradients are hashed, so it never repeats."""

from itertools import product

import numpy as np

from ..arrays import Floats
from .hashing import AXIS_KEYS, scrambled, signed

_BATCH = 16384
_GAIN = np.float32(1 / 0.19 / 2**31)
_AXIS_KEYS = AXIS_KEYS.astype(np.uint32)[:, None]
_CORNER_KEYS = (np.array(list(product((0, 1), repeat=3))) @ AXIS_KEYS).astype(np.uint32).reshape(2, 2, 2, 1)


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
    x_keys, y_keys, z_keys = cells.astype(np.int32).view(np.uint32) * _AXIS_KEYS
    bits = scrambled(x_keys + y_keys + z_keys + _CORNER_KEYS)
    x, y, z = np.stack([within, within - np.float32(1)], axis=1)
    values = signed(bits)
    values *= x[:, None, None]
    for from_corner in y[:, None], z:
        bits <<= np.uint32(9)  # each component of the gradient takes the next bits
        component = signed(bits)
        component *= from_corner
        values += component
    for fade in within * within * within * (within * (within * 6 - 15) + 10):
        low, high = values
        high -= low
        high *= fade
        high += low
        values = high
    return values * _GAIN
