"""Works out the bands that the scanner would render, where NumPy can run the material's nodes."""

import math
from collections.abc import Callable, Generator, Iterable, Sequence
from itertools import pairwise
from typing import Any, TypeAlias

import numpy as np

from ..core.arrays import Floats, Ints
from ..core.baking.formula import Formula
from ..core.baking.sheets import Sheet
from .bands import Band
from .known_nodes import POSITION, UP
from .tracing import passes_of

Radii: TypeAlias = Callable[[Floats], Floats | float]
"""How far from the centre a surface lies in each of (3, N) directions."""

_BATCH = 2**14  # points, so that the arrays in use stay in the processor's cache
_BAND_SAMPLES = 2**16
_EDGE_STEP, _EDGE_SAMPLES = 0.25, 12
_SPREAD = 1.2  # texels: about the width of Cycles' filter
_PLASTIC = 1.324718  # its powers scatter any number of samples evenly


def formula_of(material: Any, channels: Iterable[str]) -> Formula | None:
    passes = passes_of(material)
    formula = Formula({channel: passes[channel] for channel in channels})
    return formula if formula.variables <= {*UP, *POSITION} else None


def reckoned(
    formula: Formula, radii: Radii, sheets: Sequence[Sheet], samples: int, outlines: Sequence[str]
) -> Generator[Band, None, None]:
    """Texels on an edge in any of the `outlines` channels get more samples, so that thin lines stay whole."""
    for index, sheet in enumerate(sheets):
        for rows in sheet.bands(_BAND_SAMPLES // samples):
            columns = sheet.columns_in(rows)
            x, y = np.arange(columns)[None], np.arange(rows.start, rows.stop)[:, None]
            channels = _mean(formula, radii, _places(sheet, columns, x, y, samples))
            if outlines and samples < _EDGE_SAMPLES:
                y, x = _edges(np.stack([channels[name] for name in outlines]))
                places = _places(sheet, columns, x[None], y[None] + rows.start, _EDGE_SAMPLES)
                for name, values in _mean(formula, radii, places).items():
                    channels[name][y, x] = values[0]
            yield Band(index, rows, sheet.width, channels)


def _edges(masks: Floats) -> tuple[Ints, ...]:
    is_edge = np.zeros(masks.shape[1:], bool)
    for values, marks in (masks, is_edge), (masks.swapaxes(1, 2), is_edge.T):
        is_step = (np.abs(np.diff(values)) > _EDGE_STEP).any(axis=0)
        marks[:, 1:] |= is_step
        marks[:, :-1] |= is_step
    return np.nonzero(is_edge)


def _places(sheet: Sheet, columns: int, x: Ints, y: Ints, samples: int) -> Floats:
    """(3, samples, ...) directions in these texels. A lone sample lies at the centre."""
    offsets = np.multiply.outer([1 / _PLASTIC, 1 / _PLASTIC**2], np.arange(samples) + 1) % 1
    across, up = (0.5 + (offsets - offsets.mean(axis=1, keepdims=True)) * _SPREAD)[..., None, None]
    return sheet.directions((x + across) / columns, (y + up) / sheet.height)


def _mean(formula: Formula, radii: Radii, places: Floats) -> dict[str, Floats]:
    directions, channels = places.reshape(3, -1), {}
    count = directions.shape[1]
    for start, end in pairwise(np.linspace(0, count, math.ceil(count / _BATCH) + 1, dtype=int)):
        up = directions[:, start:end]
        for name, values in formula(dict(zip((*UP, *POSITION), (*up, *up * radii(up)), strict=True))).items():
            channels.setdefault(name, np.empty(count, np.float32))[start:end] = values
    return {name: values.reshape(places.shape[1:]).mean(axis=0) for name, values in channels.items()}
