"""Gullies: relief finer than any grid that water is run on, made of stripes.

Each octave of the gullies is a field of stripes that run downhill. Their flanks turn the slope that the next
octave follows, so small gullies leave large ones at an angle.
"""

import numpy as np

from ..arrays import Floats, cross, norm
from ..noise.stripes import stripes

FIRST_FREQUENCY = 330.0
_OCTAVES = 3
_BATCH = 16_384


def gullies(points: Floats, slopes: Floats, spacing: float, key: int) -> Floats:
    """From about -1 in the gullies to 1 on the ridges, for (3, N) points and their slopes."""
    result = np.zeros(points.shape[1], np.float32)
    for start in range(0, len(result), _BATCH):
        batch = np.s_[..., start : start + _BATCH]
        here, slope = points[batch], slopes[batch]
        slope = slope / (norm(slope) + np.float32(1e-6))
        for octave in range(_OCTAVES):
            frequency = FIRST_FREQUENCY * 2.1**octave
            visibility = min(1 / (frequency * spacing + 1e-9) - 2, 1)
            if visibility <= 0:
                break
            side = cross(here.astype(np.float32), slope)
            side /= norm(side) + np.float32(1e-6)
            cosine, sine = stripes(here * np.float32(frequency), side, key + octave)
            phase = np.arctan2(sine, cosine)
            clarity = np.minimum(2 * np.sqrt(cosine * cosine + sine * sine), 1)
            result[batch] += (
                (1 - np.abs(phase) * np.float32(2 / np.pi)) * clarity * np.float32(0.56**octave * visibility)
            )
            slope = slope - side * (np.tanh(3 * np.sin(phase)) * clarity * np.float32(0.9))
    return result
