"""What differs along a giant's bands: outbreaks, waves, wakes, folded filaments and hot spots."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from ...arrays import Floats, bell, random_stream, smoothstep
from ...settings.sections.giant import Giant
from ...sphere import latlon
from .bands import Bands, at
from .charts import Chart, Noise, window_around
from .vortices import great_storms

WEATHER_ROWS = 256
_HOT_SPOTS, _FOLDS = 11, 70
_HOT_SPOT_AMOUNTS = np.array([(0.4, -0.55, -2.4), (0.35, -0.2, -1.4), (0, 0.55, 0)])


class _Blob(NamedTuple):
    """In radians."""

    latitude: float
    longitude: float
    length: float
    width: float
    amounts: Sequence[float]
    """What it adds to the first layers of the weather."""


def weather_on(seed: int, giant: Giant, bands: Bands, chart: Chart, rows: int) -> Floats:
    """How restless each place is, what it adds to the tone and the hue of its band, and its filaments."""
    random, whole = random_stream(seed, f"{type(chart).__name__} weather"), latlon.whole(rows)
    latitudes = chart.latitudes(whole)
    patches, fading, tinge = (Noise(chart, random, cells, chart.stretch)(whole) for cells in (19, 15, 13))
    outbreaks = smoothstep(patches, -0.5 + 0.5 * giant.calm, 1.5 + 0.3 * giant.calm)
    unrest = at(bands.unrest, latitudes)
    weather = np.stack(
        [
            unrest * (0.2 + 1.45 * outbreaks**2),
            0.055 * fading + 0.16 * unrest * (outbreaks - 0.3),
            0.06 * tinge,
            0.7 * unrest * outbreaks**2 * smoothstep(np.abs(latitudes), 1.1, 0.8),
        ]
    )
    # Slow waves bend the edges of the restless belts, and long rifts of brighter cloud open in them.
    shapes = random_stream(seed, f"{type(chart).__name__} waves")
    waves, rifts = Noise(chart, shapes, 11)(whole), Noise(chart, shapes, 32, 2 * chart.stretch)(whole)
    rifts *= 1 - 0.85 * at(bands.polar, latitudes)
    waves *= 1 - 0.6 * at(bands.polar, latitudes)
    bent = latitudes + (0.022 * giant.calm * min(giant.turbulence, 1)) * unrest * waves
    weather[1] += (
        at(bands.tone, bent) - at(bands.tone, latitudes) + giant.calm * (0.02 + 0.09 * unrest) * rifts
    )
    weather[2] += (
        at(bands.hue, bent) - at(bands.hue, latitudes) - giant.calm * 0.09 * unrest * (rifts + waves)
    )

    has_threads = rows >= chart.rows_for(WEATHER_ROWS)  # a preview is too coarse for them
    for blob in *_wakes(giant), *_folds(seed, giant, has_threads), *_hot_spots(random, giant, bands):
        _add(chart, weather, blob)
    weather[3] = weather[3].clip(0, 1)
    weather[:, :, -1] = weather[:, :, 0]
    return weather


def _add(chart: Chart, weather: Floats, blob: _Blob) -> None:
    latitude, longitude, length, width, amounts = blob
    if window := window_around(chart, weather.shape[1] - 1, latitude, longitude, 2.5 * length, 3 * width):
        shape = bell(window.east, 0, length) * bell(window.north, 0, width)
        layers = shape * np.array(amounts, np.float32)[:, None, None]
        weather[: len(amounts), window.lines, window.columns] += layers


def _wakes(giant: Giant) -> Iterator[_Blob]:
    """Each lies to the west of a great storm, where the storm turns a jet back on itself."""
    for storm in great_storms(giant):
        beside = storm.latitude - math.copysign(0.8 * storm.radius, storm.latitude)
        length, churned = storm.radius * storm.aspect, (1.3 - 0.6 * giant.calm, 0.2, -0.2)
        yield _Blob(beside, storm.longitude - 2.6 * length, 2.6 * length, 0.75 * storm.radius, churned)
        amounts = np.array([0.1, 0.15, -0.16, 0]) * giant.filaments + (0, 0, 0, 0.8)
        for behind, share in (2.4, 1), (5.5, 0.7), (9, 0.45):
            longitude, width = storm.longitude - behind * length, 0.9 * share**0.5 * storm.radius
            yield _Blob(beside, longitude, 2 * length, width, (amounts * share).tolist())


def _folds(seed: int, giant: Giant, has_threads: bool) -> Iterator[_Blob]:
    """Toward the poles, cyclones fold bright cloud into patches of filaments."""
    bright = 0.3 * min(giant.turbulence, 1) * (1 - 0.6 * giant.calm)
    amounts = 0.8, bright, 0.3 * bright, 1.1
    for latitude, longitude, size in _scattered(random_stream(seed, "folds"), _FOLDS, 0.7):
        yield _Blob(latitude, longitude, 0.03 + 0.06 * size, 0.015 + 0.02 * size, amounts)
    if has_threads:
        for latitude, longitude, size in _scattered(random_stream(seed, "filaments"), 2 * _FOLDS, 0.95):
            yield _Blob(latitude, longitude, 0.015 + 0.04 * size, 0.012 + 0.016 * size, (0, 0, 0, 1.1))


def _hot_spots(random: np.random.Generator, giant: Giant, bands: Bands) -> Iterator[_Blob]:
    """Along one edge of the equator's zone, a wave opens clearings with a plume beside each."""
    edge = min(bands.belts, key=lambda belt: abs(belt.middle) + (belt.middle < 0)).south
    for index in range(_HOT_SPOTS):
        longitude = math.remainder(math.tau * (index + random.uniform(-0.25, 0.25)) / _HOT_SPOTS, math.tau)
        strength = random.uniform(0.4, 1.2) * min(giant.turbulence, 1) * (1 - 0.35 * giant.festoons)
        clearing, tail, plume = (strength * _HOT_SPOT_AMOUNTS).tolist()
        yield _Blob(edge - 0.012, longitude, 0.075, 0.022, clearing)
        yield _Blob(edge - 0.05, longitude - 0.11, 0.1, 0.022, tail)
        yield _Blob(edge - 0.025, longitude + 0.2, 0.07, 0.025, plume)


def _scattered(random: np.random.Generator, count: int, lowest: float) -> list[list[float]]:
    """Latitudes beyond `lowest` radians in both hemispheres, longitudes, and numbers from 0 to 1."""
    height, longitude, number = random.uniform((-1, -np.pi, 0), (1, np.pi, 1), (count, 3)).T
    latitude = np.copysign(np.arcsin(1 - np.abs(height) * (1 - math.sin(lowest))), height)
    return np.stack([latitude, longitude, number], axis=1).tolist()
