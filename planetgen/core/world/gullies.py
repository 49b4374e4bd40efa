"""Gullies: relief finer than any grid that water is run on, made of stripes.

Each octave of the gullies is a field of stripes that run downhill. Their flanks turn the slope that the next
octave follows, so small gullies leave large ones at an angle.
"""

from itertools import product

import numpy as np

from ..arrays import Floats, dot
from ..noise.hashing import AXIS_KEYS, scrambled, signed

FIRST_FREQUENCY = 330.0
_OCTAVES = 3
_BATCH = 8192
_CORNERS = np.array(list(product((0, 1), repeat=3)))
_CORNER_KEYS = (_CORNERS @ AXIS_KEYS).astype(np.uint32)[:, None]


def gullies(points: Floats, slopes: Floats, spacing: float, key: int) -> Floats:
    """From about -1 in the gullies to 1 on the ridges, for (3, N) points and their slopes."""
    result = np.zeros(points.shape[1], np.float32)
    for start in range(0, len(result), _BATCH):
        batch = np.s_[..., start : start + _BATCH]
        here, slope = points[batch], slopes[batch]
        slope = slope / (np.sqrt(dot(slope, slope)) + np.float32(1e-6))
        for octave in range(_OCTAVES):
            frequency = FIRST_FREQUENCY * 2.1**octave
            visibility = min(1 / (frequency * spacing + 1e-9) - 2, 1)
            if visibility <= 0:
                break
            side = np.cross(here, slope, axis=0)
            side /= np.sqrt(dot(side, side)) + np.float32(1e-6)
            phase, clarity = _stripes(here * np.float32(frequency), side, key + octave)
            result[batch] += (
                (1 - np.abs(phase) * np.float32(2 / np.pi)) * clarity * np.float32(0.56**octave * visibility)
            )
            slope = slope - side * (np.tanh(3 * np.sin(phase)) * clarity * np.float32(0.9))
    return result


def _stripes(points: Floats, side: Floats, key: int) -> tuple[Floats, Floats]:
    """The phase of waves along `side`, blended from each corner of a cell, and how well they agree."""
    cells = np.floor(points)
    within = points - cells
    keys = (cells.astype(np.int32).view(np.uint32) * AXIS_KEYS.astype(np.uint32)[:, None]).sum(
        axis=0, dtype=np.uint32
    )
    phases = signed(scrambled(keys + _CORNER_KEYS + np.uint32(key))) * np.float32(2**-32)
    phases += dot(within, side) - np.einsum("ka,an->kn", _CORNERS.astype(np.float32), side)
    phases *= np.float32(2 * np.pi)
    fade = within * within * (3 - 2 * within)
    x, y, z = np.stack([1 - fade, fade], axis=1)
    weights = (x[:, None, None] * y[:, None] * z).reshape(8, -1)
    cosine, sine = dot(weights, np.cos(phases)), dot(weights, np.sin(phases))
    return np.arctan2(sine, cosine), np.minimum(2 * np.sqrt(cosine * cosine + sine * sine), 1)
