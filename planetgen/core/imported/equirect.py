"""Reads an equirectangular image anywhere on the sphere.

Longitude -180 is at the left edge and +X in the middle, row 0 is the southernmost, and texels are
centred at half steps.
"""

import math

import numpy as np

from ..arrays import Floats, smoothstep
from ..sphere.kernels import CUBIC, weighed
from ..sphere.samples import Samples

_MARGIN = 2
_FEWEST_ROWS = 16
_WIDEST_TERRACE = 6  # halvings


class Equirect:
    """The image, and ever smaller copies for samples that are far apart."""

    def __init__(self, values: Floats) -> None:
        self.texel = 2 * math.pi / values.shape[1]
        """Radians, at the equator."""
        self._levels = [_with_margins(values)]
        while len(values) >= 2 * _FEWEST_ROWS:
            values = _halved(values)
            self._levels.append(_with_margins(values))

    def __call__(self, samples: Samples) -> Floats:
        return self.at(samples.exact_directions, samples.spacing)

    def at(self, directions: Floats, spacing: float) -> Floats:
        """For (3, ...) directions. At the centre of a texel it is that texel's value."""
        halvings = int(math.log2(max(spacing / self.texel, 1)) + 0.01)
        level = self._levels[min(halvings, len(self._levels) - 1)]
        high, wide = (side - 2 * _MARGIN for side in level.shape)
        x, y, z = directions.reshape(3, -1)
        north = np.arctan2(z, np.sqrt(x * x + y * y)) * (high / math.pi)
        columns, across = CUBIC.taps(np.arctan2(y, x) * (wide / math.tau) + (wide - 1) / 2 + _MARGIN)
        rows, down = CUBIC.taps(north + (high - 1) / 2 + _MARGIN)
        values = weighed(level, rows[0].astype(np.intp) * level.shape[1] + columns[0], down, across)
        # A pole has one height, whatever is painted along its row.
        polar = np.flatnonzero(np.abs(north) > (high - 1) / 2)
        if len(polar):
            poles = level[[_MARGIN, -1 - _MARGIN], _MARGIN:-_MARGIN].mean(axis=1)
            nearness = smoothstep(np.abs(north[polar]), (high - 1) / 2, high / 2)
            values[polar] += (poles[(north[polar] > 0).astype(np.intp)] - values[polar]) * nearness
        return values.reshape(directions.shape[1:])


def without_terraces(values: Floats, step: float, halvings: int = _WIDEST_TERRACE) -> Floats:
    """Rounded values, made smooth. At each scale, relief that the rounding alone could cause is dropped."""
    if not halvings or len(values) < 2 * _FEWEST_ROWS:
        return values
    half = _halved(values)
    relief = values - _resized(half, values.shape)
    strength = np.sqrt(_resized(_halved(_halved(relief * relief)), values.shape))
    relief *= smoothstep(strength, 0.3 * step, 0.6 * step)
    relief += _resized(without_terraces(half, step, halvings - 1), values.shape)
    return relief


def _halved(values: Floats) -> Floats:
    return _resized(values, tuple(side // 2 for side in values.shape))


def _resized(values: Floats, shape: tuple[int, ...]) -> Floats:
    """Linearly, so an even size is halved to the means of its texels."""
    for axis in 0, 1:
        places = (np.arange(shape[axis]) + 0.5) * (values.shape[axis] / shape[axis]) - 0.5
        before = np.floor(places).astype(np.intp)
        first, values = (
            values.take(before + offset, axis, mode="wrap" if axis else "clip") for offset in (0, 1)
        )
        values -= first
        values *= np.expand_dims((places - before).astype(np.float32), 1 - axis)
        values += first
    return values


def _with_margins(values: Floats) -> Floats:
    """Continued over the date line, and over each pole onto the far side."""
    padded = np.pad(values, ((_MARGIN, _MARGIN), (0, 0)), "symmetric")
    for beyond in padded[:_MARGIN], padded[-_MARGIN:]:
        beyond[:] = np.roll(beyond, values.shape[1] // 2, axis=1)
    return np.pad(padded, ((0, 0), (_MARGIN, _MARGIN)), "wrap")
