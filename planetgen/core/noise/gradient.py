"""Three-dimensional gradient noise (Perlin 2002). Gradients are hashed, so it never repeats."""

import numpy as np

from ..arrays import Floats
from .hashing import CORNER_KEYS, cell_keys, scrambled, signed

_BATCH = 16384
_GAIN = np.float32(1 / 0.19 / 2**31)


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
    bits = scrambled(cell_keys(cells) + CORNER_KEYS)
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
