"""Fresh water from close by: rivers that braid across a level bed, lakes with a shore, and brooks."""

from typing import Any, NamedTuple

import numpy as np

from ..arrays import Floats, smoothstep
from .patch import Noise, Patch
from .rivers import Floors

MARKS = "water", "brook", "brook_width"
"""Of rivers and lakes, then the metres from a brook's middle, and its half width."""
DRY_M = 8.0
"""The mark `water` is a depth plus this, so that it is 0 far from any. A depth below 0 is a bank."""
BANK_M = 0.9
"""Up to this far above the water, the ground is bare gravel."""

_DEEPEST_M, _RIVER_M, _BROOK_M = 20.0, 4.0, 1.2
_LAKE_EDGE, _LAKE_SLOPE = 15, 5  # where the maps' lakes begin, and the metres of depth to each unit beyond
_CHANNEL = 0.3  # of the width that the maps give a river
_BROOK_HALF_WIDTH_M, _FAR_M = 7.0, 4000.0


class Waters(NamedTuple):
    """What the broad world says of each sample. Levels are above the datum."""

    rivers: Floors
    basin: Floats
    """A lake begins where this passes `_LAKE_EDGE`."""
    lake_m: Floats

    def down_to_sea(self, ground_m: Floats, sea_m: float) -> "Waters":
        """The levels are coarse. Beside a low coast, a high one would raise a sheer wall."""
        highest = (ground_m - np.float32(sea_m)).clip(0, None) * np.float32(3) + np.float32(sea_m + 20)
        rivers = self.rivers._replace(level_m=np.minimum(self.rivers.level_m, highest))
        return Waters(rivers, self.basin, np.minimum(self.lake_m, highest))


def brook_depth(offset_m: Any, half_width_m: Any) -> Any:
    """For arrays, or for a shader's sockets. A brook that has dwindled to nothing leaves no banks."""
    return (half_width_m * 1.8 - abs(offset_m)) * (_BROOK_M / _BROOK_HALF_WIDTH_M) - 0.8 * _BROOK_M


def depth_of(marks: Floats) -> Floats:
    return np.maximum(marks[0] - np.float32(DRY_M), brook_depth(marks[1], marks[2]))


def add_brooks(patch: Patch, from_bed_m: Floats, share: Floats, noise: Noise) -> Floats:
    """One winds along each valley's floor. Returns how far its bed smooths the ground, from 0 to 1."""
    offset = (from_bed_m + 85 * noise(900, 80) + 26 * noise(230, 81) + 1.3 * noise(22, 82)).clip(
        -_FAR_M, _FAR_M
    )
    width = share * smoothstep(noise(21_000, 83), -1.1, 0.8) * np.float32(_BROOK_HALF_WIDTH_M)
    patch.marks["brook"], patch.marks["brook_width"] = offset, width
    bed = smoothstep(np.abs(offset), 130, 12) * smoothstep(width, 0, 2)
    patch.height_m -= bed * smoothstep(brook_depth(offset, width), -2.5, 0) * np.float32(1.4)
    return bed


def add_valleys(patch: Patch, waters: Waters, amount: float, sea_m: float | None) -> None:
    """The broad ground slopes down to the water, before hills are set on it."""
    _level(patch, waters.rivers.level_m, waters.rivers.plain * np.float32(amount), sea_m)
    _level(patch, waters.lake_m, smoothstep(waters.basin, 6, _LAKE_EDGE) * np.float32(amount), sea_m)


def add_waters(patch: Patch, waters: Waters, noise: Noise, amount: float, sea_m: float | None) -> Floats:
    """Levels the ground to the water's surface. Returns how far that smooths it, from 0 to 1."""
    rivers, shore, kinds = waters.rivers, waters.basin - np.float32(_LAKE_EDGE), []
    if rivers.apart.min() < 2:
        kinds.append(
            (
                _river_depth(rivers, noise, patch.spacing, amount),
                smoothstep(rivers.apart, 2, 1),
                rivers.level_m,
            )
        )
    if shore.max() > -9:
        ragged = sum(noise(5200 / 2.7**octave, 90 + octave) * 0.42**octave for octave in range(7))
        shore = shore + ragged * np.float32(0.7 * amount)
        kinds.append((shore * np.float32(_LAKE_SLOPE), smoothstep(shore, -4, -0.15), waters.lake_m))
    depth = np.full(patch.size, -DRY_M, np.float32)
    for own, share, level_m in kinds:
        depth = np.maximum(depth, own)
        _level(patch, level_m, share * np.float32(amount), sea_m, smoothstep(own, 0, -4) * np.float32(2.2))
    patch.marks["water"] = depth.clip(None, _DEEPEST_M) + np.float32(DRY_M)
    return smoothstep(depth, -4, 0) * np.float32(amount)


def _level(
    patch: Patch, level_m: Floats, share: Floats, sea_m: float | None, banks_m: Floats | float = 0
) -> None:
    if sea_m is not None:  # the coast stays where it is
        share, level_m = share * smoothstep(patch.height_m, sea_m, sea_m + 2), level_m.clip(sea_m + 3, None)
    patch.height_m += (level_m + banks_m - patch.height_m) * share


def _river_depth(rivers: Floors, noise: Noise, spacing: float, amount: float) -> Floats:
    """Channels part and join between bars, within the banks that the maps show."""
    bars = sum(noise(5200 / 2.9**octave, 84 + octave) * 0.36**octave for octave in range(5))
    main = _CHANNEL - np.abs(rivers.offside - 0.62 * np.tanh(0.8 * bars))
    beside = 0.1 - np.abs(rivers.offside - 0.85 * np.tanh(0.7 * (noise(3300, 89) - 0.6 * bars)))
    whole = 1 - rivers.apart
    # Samples too far apart for the channels see the whole river, as the maps do.
    braided = smoothstep(rivers.half_width, 0.7 * spacing, 2.5 * spacing + 1e-12) * np.float32(amount)
    narrowed = whole + (np.maximum(main, beside) - whole).clip(None, 0) * braided
    return narrowed * np.float32(_RIVER_M / _CHANNEL)
