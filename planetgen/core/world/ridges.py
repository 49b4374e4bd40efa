"""Hills that look eroded, as a function of position.

Each octave is a field of gullies that run down the slope of those before it. It fades out on their crests
and along their beds, which stay sharp and unbroken. The method is that of Rune Skovbo Johansen's erosion
filter, here on a sphere.
"""

from typing import NamedTuple

import numpy as np

from ..arrays import Floats, cross, dot, matmul, norm, normalised, random_stream, smooth_max, smoothstep
from ..noise.stripes import stripes
from .sharpness import wave_visibility

_WAVES = 22
_FOLD, _TALL, _NARROWING, _MEAN = 1.4, 3.0, 1.1, -0.12
_TURN = 0.36  # of a flank's true slope, as more bends the next gullies into leaves
_FIRST_GULLY = 0.36  # wavelengths are shares of a hill's
_OCTAVES, _LACUNARITY, _GAIN = 9, 2.07, 0.43
_DEPTH = 0.38
_STRIPES_A_CELL = 0.75
_SLOPE = 3.2  # of a typical hillside, in heights a wavelength
_VALE_SLOPE = 1.9  # of the noise that is folded into valleys, where it crosses zero
_ROUNDING = 0.15  # or every crest would be a knife's edge
_BATCH = 36_000  # a whole patch: NumPy broadcasts over shorter rows much more slowly


class Relief(NamedTuple):
    height: Floats
    """About -1 on the valleys' floors and 2 on the highest summits."""
    crest: Floats
    """1 on ridges and -1 in gullies."""
    floor: Floats
    """1 on the flat floors."""
    from_bed: Floats
    """Radians from the middle of the nearest floor, and negative on one side of it."""


class Ridges:
    def __init__(self, seed: int, wavelength: float) -> None:
        """The hills are about `wavelength` radians apart."""
        random, self._wavelength = random_stream(seed, "ridges of the ground"), wavelength
        numbers = np.geomspace(0.3, 1.35, _WAVES)
        self._waves = normalised(random.standard_normal((3, _WAVES))) * numbers
        self._phases = random.random((_WAVES, 1))
        heights = numbers**-0.7 * (np.arange(_WAVES) % 2 == np.arange(2)[:, None])
        norms = np.linalg.norm(heights, axis=1, keepdims=True)
        self._heights = (0.62 * heights / norms * 2**0.5).astype(np.float32)
        self._key = int(random.integers(2**31))

    def __call__(self, directions: Floats, spacing: float) -> Relief:
        result = np.empty((len(Relief._fields), directions.shape[1]), np.float32)
        for start in range(0, directions.shape[1], _BATCH):
            batch = np.s_[:, start : start + _BATCH]
            result[batch] = self._eroded(directions[batch], spacing)
        return Relief(*result)

    def _swells(self, points: Floats) -> tuple[Floats, Floats]:
        """Two smooth noises, (2, N), and their (2, 3, N) gradients."""
        angles = np.empty((_WAVES, points.shape[1]), np.float32)
        for angle, turns, phase in zip(angles, matmul(self._waves.T, points), self._phases, strict=True):
            turns += phase  # a wave at a time, which stays in the processor's cache
            np.subtract(turns, np.floor(turns), out=angle)
        angles *= np.float32(2 * np.pi)
        rises = (self._waves * self._heights[:, None] * (2 * np.pi)).astype(np.float32)
        values = np.einsum("sk,kn->sn", self._heights, np.sin(angles))
        return values, np.einsum("sak,kn->san", rises, np.cos(angles))

    def _eroded(self, directions: Floats, spacing: float) -> Relief:
        points, up = directions / self._wavelength, directions.astype(np.float32)
        (vale, spine), (vale_slope, spine_slope) = self._swells(points)
        # One noise is folded into valleys where it is zero, and the other into ridges, so both join up.
        climb, aside = np.tanh(np.abs(vale) * np.float32(_FOLD)), np.sqrt(spine * spine + np.float32(1e-4))
        rise = climb * np.sqrt(climb)
        tall = _TALL / (1 + aside * np.float32(_NARROWING))
        hills = rise * tall - 1
        slope = vale_slope * (np.sign(vale) * tall * (1.5 * _FOLD) * np.sqrt(climb) * (1 - climb * climb))
        slope -= spine_slope * (spine / aside * rise * tall * tall * np.float32(_NARROWING / _TALL))
        slope -= up * dot(slope, up)
        steepness = norm(slope) + np.float32(1e-6)
        # Sediment fills the valleys, and no gully runs across it or over a ridge.
        height = smooth_max(hills, -0.8, 0.2)
        hillside = smoothstep(hills, -0.98, -0.35)
        free = _eased(steepness * np.float32(1.1 / _SLOPE)) * _eased(np.abs(spine) * np.float32(7))
        slope *= np.float32(_SLOPE) / steepness
        last = (hills * np.float32(0.8)).clip(-0.8, 0.3) * np.float32(0.5)
        carved, crest = np.zeros_like(hills), np.zeros_like(hills)
        for octave in range(_OCTAVES):
            wavelength, depth = _FIRST_GULLY / _LACUNARITY**octave, _DEPTH * _GAIN**octave
            visibility = wave_visibility(wavelength * self._wavelength, spacing)
            if not visibility:
                break
            side = cross(up, slope)
            side *= np.float32(_STRIPES_A_CELL) / (norm(side) + np.float32(1e-6))
            cosine, sine = stripes(points * (_STRIPES_A_CELL**-1 / wavelength), side, self._key + octave)
            gain = 1 / np.maximum(np.sqrt(cosine * cosine + sine * sine), np.float32(0.4))
            sine *= gain
            last += (np.float32(0.55) * cosine * gain - last) * free
            carved += last * np.float32(depth * visibility)
            crest += last * np.float32(0.5 * 0.82**octave * visibility * (octave > 0))
            # The flanks are straight, so the next gullies leave them at an angle and do not curl.
            turn = np.float32(_TURN * 2 * np.pi * depth / wavelength / _STRIPES_A_CELL)
            slope -= side * ((sine * np.float32(8)).clip(-1, 1) * turn)
            flank = sine * sine / (np.abs(sine) + np.float32(_ROUNDING))
            free = _eased(free) * _eased(flank * np.float32(1.25))
        carved *= hillside
        from_bed = vale * np.float32(self._wavelength / _VALE_SLOPE)
        return Relief(height + carved - np.float32(_MEAN), crest * hillside, 1 - hillside, from_bed)


def _eased(share: Floats) -> Floats:
    rest = 1 - np.minimum(share, np.float32(1))
    return 1 - rest * rest
