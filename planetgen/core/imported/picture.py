"""The one channel of a user's image that the ground is made from, and what it seems to be."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..arrays import LUMINANCE, Floats

_SIGNED_16_BIT = 32767
_FURTHEST_M = 1e7  # elevation models mark their voids with numbers past any height
_VOIDS_M = (-32768, -32767, -9999)


@dataclass(frozen=True, eq=False)
class Picture:
    values: Floats
    """(rows, columns) from the south-west: metres if `range_m` is (0, 1), and otherwise from 0 to 1."""
    range_m: tuple[float, float] | None
    """The heights of 0 and 1, if the image tells them."""
    step: float
    """Between neighbouring levels of an 8-bit image, and 0 for any other."""
    kind: str
    """What `terrain.read_as = "auto"` takes it for."""


class HeldImage(str, ABC):
    """The path of an image whose pixels are at hand. The core reads no files."""

    digest: str

    def __eq__(self, other: object) -> bool:
        """One path can hold another image tomorrow, and no cache must take that for the same."""
        return str.__eq__(self, other) is True and self.digest == getattr(other, "digest", self.digest)

    def __ne__(self, other: object) -> bool:
        return not self == other

    __hash__ = str.__hash__

    @abstractmethod
    def picture(self) -> Picture: ...


def identity(value: Any) -> Any:
    """What a setting's value is known by. An image is its content, wherever its file has gone."""
    return value.digest if isinstance(value, HeldImage) else value


def picture_of(rgba: Floats, range_m: tuple[float, float] | None = None, is_tiff: bool = False) -> Picture:
    """From (rows, columns, 4) numbers as the file holds them, with row 0 at the bottom."""
    values = _grey(rgba)
    if is_tiff and -1.001 < values.min() < 0 and _is_in_steps(values, _SIGNED_16_BIT):
        # Elevation models are often whole metres in signed 16 bits, which Blender scales to fit 1.
        values = np.rint(values * np.float32(_SIGNED_16_BIT))
    known = (np.abs(values) < _FURTHEST_M) & ~np.isin(values, _VOIDS_M)
    if not known.all():
        values[~known] = values[known].min() if known.any() else 0
    # Filters overshoot a little, so shades may stray outside their range.
    if np.abs(values).max() > 2:
        return Picture(values, (0, 1), 0, "metres")
    kind = "metres" if range_m else "sketch" if _has_two_tones(values) or _fills_of(values) else "shades"
    return Picture(values, range_m, 1 / 255 if _is_in_steps(values, 255) else 0, kind)


def thinned(pixels: Floats) -> Floats:
    """A few hundred rows and columns, which are enough to judge by."""
    stride = max(len(pixels) // 256, 1)
    return pixels[::stride, ::stride]


def shore_of(values: Floats) -> float:
    """The shade that parts a sketch's land from its sea."""
    fills = None if _has_two_tones(values) else _fills_of(values)
    return float(np.mean(fills or (thinned(values).min(), thinned(values).max()))) or 0.5


def _grey(rgba: Floats) -> Floats:
    few = thinned(rgba)
    red, green, blue, alpha = np.moveaxis(few, -1, 0)
    painted = few[alpha > 0.5, :3]
    if 0 < len(painted) < alpha.size and alpha.min() < 0.01 and painted.std(axis=0).max() < 0.02:
        return rgba[..., 3].copy()  # one ink on a clear layer
    is_grey = all(np.array_equal(red, other, equal_nan=True) for other in (green, blue))
    if is_grey or not (green.any() or blue.any()):
        return rgba[..., 0].copy()
    return np.einsum("rcn,n->rc", rgba[..., :3], np.array(LUMINANCE, np.float32))


def _is_in_steps(values: Floats, steps: int) -> bool:
    levels = thinned(values) * np.float32(steps)
    return bool(np.abs(levels - np.rint(levels)).max() < 0.01)


def _has_two_tones(values: Floats) -> bool:
    few = thinned(values)
    dark, between, light = np.histogram(few, few.min() + np.ptp(few) * np.array([-1, 0.25, 0.75, 2]))[0]
    return min(dark, light) > 2 * between


def _fills_of(values: Floats) -> tuple[float, float] | None:
    """The two tones of a drawing that also has outlines, lettering or the grain of its paper."""
    few = thinned(values).ravel()
    middle, sides = few.mean(), []
    for _ in range(4):
        sides = [few[few < middle], few[few >= middle]]
        if min(map(len, sides)) < 0.02 * len(few):
            return None
        middle = np.mean([*map(np.median, sides)])
    dark, light = (float(np.median(side)) for side in sides)
    is_even = (np.quantile(np.abs(side - np.median(side)), 0.85) < 0.15 * (light - dark) for side in sides)
    return (dark, light) if all(is_even) else None
