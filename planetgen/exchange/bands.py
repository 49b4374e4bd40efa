"""Rows of render passes, from Cycles or from NumPy, and the maps that are made of them."""

from collections.abc import Callable, Generator, Mapping, Sequence
from contextlib import closing
from typing import NamedTuple, TypeAlias

import numpy as np

from ..compat import COLOR_PASSES
from ..core.arrays import Floats
from ..core.baking.sheets import Sheet, blank
from ..core.steps import Steps

DIFFUSE, GLOSSY, EMISSION = COLOR_PASSES
NORMAL, COMBINED = "Normal", "Combined"


class Band(NamedTuple):
    sheet: int
    rows: slice
    width: int
    channels: dict[str, Floats]
    """As rendered. Near a pole they have fewer columns than the sheet."""

    def values(self, name: str, channel: str) -> Floats:
        values = self.channels[f"{name}.{channel}"]
        columns = values.shape[1]
        if columns == self.width:
            return values
        left, share = np.divmod((np.arange(self.width) + 0.5) * (columns / self.width) - 0.5, 1)
        before, after = (values.take(left.astype(np.intp) + step, axis=1, mode="wrap") for step in (0, 1))
        return before + (after - before) * share.astype(np.float32)

    def vectors(self, name: str) -> Floats:
        """A pass as (3, rows, columns)."""
        return np.stack([self.values(name, axis) for axis in _axes_of(name)])


Recipe: TypeAlias = Callable[[Band], np.ndarray]
"""Makes the (rows, columns, channels) texels of one map from a band."""


def channels_of(name: str) -> list[str]:
    return [f"{name}.{axis}" for axis in _axes_of(name)]


def _axes_of(name: str) -> str:
    return "XYZ" if name == NORMAL else "RGB"


def mapped(
    bands: Generator[Band, None, None], sheets: Sequence[Sheet], recipes: Mapping[str, Recipe]
) -> Steps[dict[str, np.ndarray]]:
    """Each recipe's map, as (sheets, rows, columns, channels)."""
    maps: dict[str, np.ndarray] = {}
    yield 0
    with closing(bands):
        for band in bands:
            for name, recipe in recipes.items():
                texels = recipe(band)
                if name not in maps:
                    maps[name] = blank(sheets, texels.shape[-1], texels.dtype)
                maps[name][band.sheet, band.rows] = texels
            yield (band.sheet + band.rows.stop / sheets[0].height) / len(sheets)
    return maps
