"""Works out the bands that the scanner would render, where NumPy can run the material's nodes."""

from collections.abc import Callable, Generator, Iterable, Sequence
from typing import Any, TypeAlias

import numpy as np

from ..core.arrays import Floats
from ..core.baking.formula import Formula
from ..core.baking.sheets import Sheet
from .scanner import Band
from .tracing import POSITION, UP, passes_of

Radii: TypeAlias = Callable[[Floats], Floats | float]
"""How far from the centre a surface lies in each of (3, N) directions."""

_BATCH = 2**14  # points, so that the arrays in use stay in the processor's cache
_BAND_SAMPLES = 2**16
_SPREAD = 1.2  # texels: about the width of Cycles' filter
_PLASTIC = 1.324718  # its powers scatter any number of samples evenly


def formula_of(material: Any, channels: Iterable[str]) -> Formula | None:
    passes = passes_of(material)
    formula = Formula({channel: passes[channel] for channel in channels})
    return formula if formula.variables <= {*UP, *POSITION} else None


def reckoned(
    formula: Formula, radii: Radii, sheets: Sequence[Sheet], samples: int
) -> Generator[Band, None, None]:
    for index, sheet in enumerate(sheets):
        for rows in sheet.bands(_BAND_SAMPLES // samples):
            columns = sheet.columns_in(rows)
            x, y = np.arange(columns)[None] + 0.5, np.arange(rows.start, rows.stop)[:, None] + 0.5
            across, up = _offsets(samples)
            places = sheet.directions((x + across) / columns, (y + up) / sheet.height)
            yield Band(index, rows, sheet.width, _mean(formula, radii, places))


def _offsets(samples: int) -> Floats:
    steps = np.multiply.outer([1 / _PLASTIC, 1 / _PLASTIC**2], np.arange(samples))
    offsets = (steps + 0.5) % 1
    return ((offsets - offsets.mean(axis=1, keepdims=True)) * _SPREAD)[..., None, None]


def _mean(formula: Formula, radii: Radii, places: Floats) -> dict[str, Floats]:
    """Over the samples of (3, samples, ...) directions."""
    directions, channels = places.reshape(3, -1), {}
    count = directions.shape[1]
    step = -(count // -max(round(count / _BATCH), 1))
    for start in range(0, count, step):
        up = directions[:, start : start + step]
        given = dict(zip((*UP, *POSITION), (*up, *up * radii(up)), strict=True))
        for name, values in formula(given).items():
            channels.setdefault(name, np.empty(count, np.float32))[start : start + step] = values
    return {name: values.reshape(places.shape[1:]).mean(axis=0) for name, values in channels.items()}
