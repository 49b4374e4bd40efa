"""Hills that look eroded, as a function of position.

Each octave is a field of gullies that run down the slope of those before it. It fades out on their crests
and along their beds, which stay sharp and unbroken. The method is that of Rune Skovbo Johansen's erosion
filter, here on a sphere.
"""

from typing import NamedTuple

import numpy as np

from ..arrays import Floats, cross, dot, normalised, random_stream, smooth_max, smoothstep
from ..noise.stripes import stripes

_WAVES = 14
_FOLD, _MEAN = 1.9, 0.1
_TURN = 0.36  # of a flank's true slope, as more bends the next gullies into leaves
_FIRST_GULLY = 0.36  # wavelengths are shares of a hill's
_OCTAVES, _LACUNARITY, _GAIN = 9, 2.07, 0.44
_DEPTH = 0.38
_STRIPES_A_CELL = 0.75
_SLOPE = 3.2  # of a typical hillside, in heights a wavelength
_BATCH = 4096


class Relief(NamedTuple):
    height: Floats
    """About -1 on the valleys' floors and 2 on the highest summits."""
    crest: Floats
    """1 on ridges and -1 in gullies."""
    floor: Floats
    """1 on the flat floors."""


def shown(wavelength: float, spacing: float) -> float:
    """Fades from 1 to 0 as a wave becomes too short for samples this far apart."""
    return min(max(wavelength / (spacing + 1e-20) / 2 - 1, 0), 1)


class Ridges:
    def __init__(self, seed: int, wavelength: float) -> None:
        """The hills are about `wavelength` radians apart."""
        random, self._wavelength = random_stream(seed, "ridges of the ground"), wavelength
        numbers = np.geomspace(0.3, 1.25, _WAVES)
        self._waves = normalised(random.standard_normal((3, _WAVES))) * numbers
        self._phases = random.random((_WAVES, 1))
        self._heights = (0.62 * numbers**-0.8 / np.sqrt(np.sum(numbers**-1.6) / 2)).astype(np.float32)
        self._key = int(random.integers(2**31))

    def __call__(self, directions: Floats, spacing: float) -> Relief:
        result = np.empty((3, directions.shape[1]), np.float32)
        for start in range(0, directions.shape[1], _BATCH):
            batch = np.s_[:, start : start + _BATCH]
            result[batch] = self._eroded(directions[batch], spacing)
        return Relief(*result)

    def _hills(self, points: Floats) -> tuple[Floats, Floats]:
        turns = np.einsum("ak,an->kn", self._waves, points) + self._phases
        angles = (turns - np.floor(turns)).astype(np.float32) * np.float32(2 * np.pi)
        rises = (self._waves * self._heights * (2 * np.pi)).astype(np.float32)
        return dot(self._heights, np.sin(angles)), np.einsum("ak,kn->an", rises, np.cos(angles))

    def _eroded(self, directions: Floats, spacing: float) -> Relief:
        points, up = directions / self._wavelength, directions.astype(np.float32)
        swell, slope = self._hills(points)
        # Folding makes the line where the swell is zero a valley, so valleys join up.
        hills = np.abs(swell) * np.float32(_FOLD) - 1
        slope = (slope - up * dot(slope, up)) * np.float32(_FOLD)
        steepness = np.sqrt(dot(slope, slope)) + np.float32(1e-6)
        # Sediment fills the valleys, and no gully runs across it.
        height = smooth_max(hills, np.float32(-0.8), 0.2)
        hillside = smoothstep(hills, -0.98, -0.35)
        free = _eased(steepness * np.float32(1.5 / _SLOPE))
        slope *= np.float32(_SLOPE) / steepness
        last = (hills * np.float32(1.1)).clip(-1, 1)
        carved, crest = np.zeros_like(hills), np.zeros_like(hills)
        for octave in range(_OCTAVES):
            wavelength, depth = _FIRST_GULLY / _LACUNARITY**octave, _DEPTH * _GAIN**octave
            visibility = shown(wavelength * self._wavelength, spacing)
            if not visibility:
                break
            side = cross(up, slope)
            side *= np.float32(_STRIPES_A_CELL) / (np.sqrt(dot(side, side)) + np.float32(1e-6))
            cosine, sine = stripes(points * (_STRIPES_A_CELL**-1 / wavelength), side, self._key + octave)
            gain = 1 / np.maximum(np.sqrt(cosine * cosine + sine * sine), np.float32(0.4))
            sine *= gain
            last += (np.float32(0.55) * cosine * gain - last) * free
            carved += last * np.float32(depth * visibility)
            crest += last * np.float32(0.5 * 0.82**octave * visibility * (octave > 0))
            # The flanks are straight, so the next gullies leave them at an angle and do not curl.
            turn = np.float32(_TURN * 2 * np.pi * depth / wavelength / _STRIPES_A_CELL)
            slope -= side * ((sine * np.float32(8)).clip(-1, 1) * turn)
            free = _eased(free) * _eased(np.abs(sine) * np.float32(1.05))
        carved *= hillside
        return Relief(height + carved - np.float32(_MEAN), crest * hillside, 1 - hillside)


def _eased(share: Floats) -> Floats:
    rest = 1 - np.minimum(share, np.float32(1))
    return 1 - rest * rest
