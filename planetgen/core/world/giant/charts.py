"""Two flat charts that keep angles, so that an eddy is round on both: Mercator's, and the poles'.

A place is a complex number. Each chart is twice as wide as high, and is sampled as a map by
latitude and longitude is.
"""

import cmath
import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from functools import cached_property, lru_cache
from typing import NamedTuple, TypeAlias

import numpy as np

from ...arrays import Floats, Ints
from ...sphere import latlon
from ...sphere.kernels import B_SPLINE, B_SPLINE_DEVIATION, Span
from .bands import LATITUDES, at

Wind: TypeAlias = Callable[[Floats], Floats]
"""From latitudes to the radians that the air has gone along its parallel."""

_BLOCK_TEXELS = 40_000


class Chart(ABC):
    height: float
    stretch = 1
    """How many times longer than wide a patch of weather can be drawn."""
    fineness = 1.0
    """How much finer its filaments must be to match those of Mercator's chart, where the two meet."""

    def axes(self, rows: Span) -> tuple[Floats, Floats]:
        """A row of x and a column of y."""
        return _across(self.height, rows.resolution), latlon.latitudes(rows) * np.float32(self.height / np.pi)

    def rows_for(self, map_rows: int) -> int:
        """As fine as a map of the whole globe with so many rows."""
        return math.ceil(map_rows * self.height / np.pi)

    @abstractmethod
    def latitudes(self, rows: Span) -> Floats: ...

    @abstractmethod
    def upwind(self, x: Floats, y: Floats, wind: Wind) -> tuple[Floats, Floats]:
        """Where the air at these places came from."""

    @abstractmethod
    def frame(self, latitude: float, longitude: float) -> tuple[complex, complex] | None:
        """A place, and a radian eastward from it, unless it is far off the chart."""


@lru_cache(maxsize=16)
def _across(height: float, rows: int) -> Floats:
    return np.linspace(-height, height, 2 * rows + 1, dtype=np.float32)[None]


class Mercator(Chart):
    height, stretch = math.pi, 4
    _latitudes, _scales = np.arctan(np.sinh(LATITUDES)), np.cosh(LATITUDES)  # y has the range of latitude

    def latitudes(self, rows: Span) -> Floats:
        return np.arctan(np.sinh(self.axes(rows)[1]))

    def upwind(self, x: Floats, y: Floats, wind: Wind) -> tuple[Floats, Floats]:
        return x - at(wind(self._latitudes) * self._scales, y), y

    def frame(self, latitude: float, longitude: float) -> tuple[complex, complex] | None:
        if abs(latitude) > 1.2:
            return None
        return complex(longitude, math.asinh(math.tan(latitude))), 1 / math.cos(latitude)


class Poles(Chart):
    """Stereographic, with the south on the left."""

    height, fineness = 1.2, 1.6

    def _polar(self, x: Floats, y: Floats) -> tuple[Floats, Floats]:
        """x from the nearer pole, and the latitude."""
        across = x - np.copysign(np.float32(self.height / 2), x)
        return across, np.copysign(np.float32(np.pi / 2) - 2 * np.arctan(np.sqrt(across**2 + y**2) / 2), x)

    def latitudes(self, rows: Span) -> Floats:
        return self._polar(*self.axes(rows))[1]

    def upwind(self, x: Floats, y: Floats, wind: Wind) -> tuple[Floats, Floats]:
        across, latitudes = self._polar(x, y)
        radians = wind(latitudes) / np.cos(latitudes).clip(0.1, 1)
        cosine, sine = np.cos(radians), np.sin(radians)
        return x + across * (cosine - 1) + y * sine, y * cosine - across * sine

    def frame(self, latitude: float, longitude: float) -> tuple[complex, complex] | None:
        if abs(latitude) < 0.85:
            return None
        x, y = self.places(np.float32(latitude), np.float32(longitude))
        return complex(x, y), 1j * cmath.exp(1j * longitude) * 2 / (1 + math.sin(abs(latitude)))

    def places(
        self, latitudes: Floats | np.float32, longitudes: Floats | np.float32
    ) -> tuple[Floats, Floats]:
        radii = 2 * np.tan(np.float32(np.pi / 4) - np.abs(latitudes) / 2)
        centres = np.copysign(np.float32(self.height / 2), latitudes)
        return centres + radii * np.cos(longitudes), radii * np.sin(longitudes)


class Window(NamedTuple):
    """The nodes of a chart around a place."""

    lines: slice
    columns: slice | Ints
    """Indices only where it crosses the chart's side, as a slice is much faster."""
    east: Floats
    north: Floats
    """Radians from the place. Those two broadcast to the window's shape."""
    place: complex
    eastward: complex
    """A radian, on the chart."""


def window_around(
    chart: Chart, rows: int, latitude: float, longitude: float, reach: float, rise: float = math.inf
) -> Window | None:
    """Within `reach` radians. On a chart with north at the top, `rise` limits it to the north and south."""
    frame = chart.frame(latitude, longitude)
    if frame is None:
        return None
    (place, eastward), step = frame, chart.height / rows
    is_upright, nodes_a_radian = eastward.imag == 0, abs(eastward) / step
    wide = min(math.ceil(reach * nodes_a_radian), rows - 1)
    high = int(min(wide, rise * nodes_a_radian + 1)) if is_upright else wide
    column, line = round(place.real / step + rows), round(place.imag / step + rows / 2)
    lines = slice(max(line - high, 0), max(min(line + high, rows) + 1, 0))
    columns = np.arange(column - wide, column + wide + 1)
    x = (columns - rows) * step - place.real
    y = (np.arange(lines.start, lines.stop)[:, None] - rows / 2) * step - place.imag
    turn = 1 / eastward
    east, north = x * turn.real, y * turn.real
    if not is_upright:
        east, north = east - y * turn.imag, north + x * turn.imag
    is_inside = wide <= column < 2 * rows - wide
    across = slice(column - wide, column + wide + 1) if is_inside else columns % (2 * rows)
    return Window(lines, across, east.astype(np.float32), north.astype(np.float32), place, eastward)


def blocks(rows: int) -> Iterator[tuple[slice, Span]]:
    """A chart's rows, in pieces that stay in the processor's cache."""
    step = max(_BLOCK_TEXELS // (2 * rows), 16)
    for start in range(0, rows + 1, step):
        yield slice(start, start + step), Span(start, min(step, rows + 1 - start), rows)


class Noise:
    """Has a deviation of about 1, and fades out as it becomes too fine for the rows that read it."""

    def __init__(self, chart: Chart, random: np.random.Generator, frequency: float, stretch: int = 1) -> None:
        cells = max(round(frequency * chart.height / stretch), 1) * stretch
        self._shape, self._key = (cells + 1, 2 * cells // stretch + 1), random.integers(2**62)

    def __call__(self, rows: Span, strength: float = 1) -> Floats:
        visibility = min(max(2 * rows.resolution / self._shape[0] - 2, 0), 1)
        if not visibility:
            return np.zeros((rows.count, 2 * rows.resolution + 1), np.float32)
        noise = latlon.resampled(self._nodes, rows, B_SPLINE)
        noise *= np.float32(strength * visibility / B_SPLINE_DEVIATION)
        return noise

    @cached_property
    def _nodes(self) -> Floats:
        return np.random.default_rng(self._key).standard_normal(self._shape, np.float32)


def read(layers: Floats, height: float, x: Floats, y: Floats) -> Floats:
    """(N, rows, columns) layers of a chart, between their nodes. They repeat from side to side."""
    _, rows, columns = layers.shape
    per_unit = np.float32((rows - 1) / height)
    x, y = x * per_unit + np.float32(rows - 1), y * per_unit + np.float32((rows - 1) / 2)
    x -= np.floor(x * np.float32(1 / (columns - 1))) * np.float32(columns - 1)
    np.clip(y, 0, rows - 1.001, out=y)
    left, below = np.floor(x), np.floor(y)
    x -= left
    y -= below
    corner = (below.astype(np.int32) * np.int32(columns) + left.astype(np.int32)).astype(np.intp)
    result = np.empty((len(layers), *corner.shape), np.float32)
    for index, layer in enumerate(layers.reshape(len(layers), -1)):
        low, right, high, far = (
            layer[shift:].take(corner, mode="clip") for shift in (0, 1, columns, columns + 1)
        )
        for start, end, share in (low, right, x), (high, far, x), (right, far, y):
            end -= start
            end *= share
            end += start
        result[index] = far
    return result
