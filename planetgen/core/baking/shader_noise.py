"""The same numbers as Blender's Noise and White Noise textures give, in three dimensions."""

from itertools import product
from typing import Any

import numpy as np

from ..arrays import Floats

_PERLIN_GAIN = np.float32(0.982)
_FINAL_TURNS, _MIX_TURNS = (14, 11, 25, 16, 4, 14, 24), (4, 6, 8, 16, 19, 4)
_MOST_RUNS = 0.3  # for each point; with more, spreading their gradients costs more than it saves


def _gradient(code: int) -> list[float]:
    """Perlin's improved noise: the twelve edges of a cube, with four of them twice."""
    gradient = [0.0] * 3
    gradient[code >= 8] += -1 if code & 1 else 1
    gradient[1 if code < 4 else 0 if code in {12, 14} else 2] += -1 if code & 2 else 1
    return gradient


_GRADIENTS = np.array([_gradient(code) for code in range(16)], np.float32).T.copy()


def white(*coordinates: Any) -> Floats:
    """From 0 to 1, for three or four coordinates."""
    keys = [np.asarray(coordinate, np.float32).view(np.uint32) for coordinate in coordinates]
    return _hashed(*keys).astype(np.float32) * np.float32(2**-32)


def fractal(x: Any, y: Any, z: Any, detail: Any, roughness: Any, lacunarity: Any, normalise: Any) -> Floats:
    points = np.array(np.broadcast_arrays(x, y, z), np.float32)
    result, total, weight, amplitude = 0.0, 0.0, 0.0, 1.0
    for octave in range(int(np.ceil(np.max(detail))) + 1):
        total, weight = total + _perlin(points) * amplitude, weight + amplitude
        share = np.maximum(1 - np.abs(detail - octave), 0).astype(np.float32)
        if share.any():
            result = result + share * (total * (0.5 / weight) + 0.5 if normalise else total)
        points, amplitude = points * lacunarity, amplitude * roughness
    return np.asarray(result, np.float32)


def _perlin(points: Floats) -> Floats:
    cells = np.floor(points)
    offsets, cells = points - cells, cells.astype(np.int32)
    # Neighbours in a batch mostly share their cell, which is then hashed once.
    is_new = np.append(True, (cells[:, 1:] != cells[:, :-1]).any(axis=0))
    starts = np.flatnonzero(is_new)
    runs = np.diff(starts, append=len(is_new)) if len(starts) < _MOST_RUNS * len(is_new) else None
    keys = (cells if runs is None else cells[:, starts]).view(np.uint32)
    sides = [(key, key + np.uint32(1)) for key in keys]
    values = []
    for corner, reach in zip(product(*sides), product(*zip(offsets, offsets - 1, strict=True)), strict=True):
        gradient = _GRADIENTS.take(_hashed(*corner) & np.uint32(15), axis=1, mode="clip")
        gradient = gradient if runs is None else gradient.repeat(runs, axis=1)
        values.append(gradient[0] * reach[0] + gradient[1] * reach[1] + gradient[2] * reach[2])
    for fade in (offsets * offsets * offsets * (offsets * (offsets * 6 - 15) + 10))[::-1]:
        values = [low + (high - low) * fade for low, high in zip(values[::2], values[1::2], strict=True)]
    return values[0] * _PERLIN_GAIN


def _hashed(*keys: Any) -> Any:
    """Bob Jenkins' lookup3."""
    start = np.uint32(0xDEADBEEF + 4 * len(keys) + 13)
    a, b, c = (key + start for key in np.broadcast_arrays(*keys)[:3])
    if len(keys) == 4:
        for turn in _MIX_TURNS:
            a, b, c = b, c + b, (a - c) ^ _rotated(c, turn)
        a = a + keys[3]
    for turn in _FINAL_TURNS:
        c ^= b
        c -= _rotated(b, turn)
        a, b, c = b, c, a
    return b


def _rotated(bits: Any, turn: int) -> Any:
    rotated = bits << np.uint32(turn)
    rotated |= bits >> np.uint32(32 - turn)
    return rotated
