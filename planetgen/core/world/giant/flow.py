"""Carries a giant's clouds through its jets and eddies, while they relax toward their bands.

Each epoch traces every node back through eddies of its own, and then through the jets. The early
epochs, whose detail is lost by the end, run on coarse charts.
"""

import math
from typing import NamedTuple

import numpy as np

from ...arrays import Floats, bell, random_stream, smoothstep
from ...settings.sections.giant import Giant
from ...sphere import latlon
from ...sphere.kernels import CUBIC
from ...steps import Steps, portion
from .bands import Bands, at
from .charts import Chart, Noise, blocks, read
from .festoons import add_festoons
from .vortices import Vortex, around, eddies, great_storms, stir_in, wake_whirls


class _Epoch(NamedTuple):
    rows: int
    """The most that its clouds need, as rows from pole to pole."""
    eddies: dict[float, float]
    """The radians through which eddies turn, by how many fit in a radian."""
    shear: float
    relaxing: float
    grain: dict[float, float]
    """The strength of fresh mottling, by its frequency."""
    folds: float = 0
    """The frequency of the fresh filaments, which later epochs fold."""


_EPOCHS = (
    *[_Epoch(320, {7: 0.08, 18: 0.45}, 2.0, 0.28, {14: 0.035, 50: 0.04})] * 2,
    *[_Epoch(640, {8: 0.06, 20: 0.42, 42: 0.25}, 1.6, 0.26, {24: 0.035, 80: 0.05})] * 2,
    _Epoch(1024, {12: 0.14, 22: 0.45, 46: 0.5}, 0.9, 0.1, {50: 0.018, 170: 0.03}, 27),
    _Epoch(2048, {28: 0.22, 56: 0.7, 120: 0.4}, 0.2, 0, {300: 0.018}, 62),
    _Epoch(1 << 20, {70: 0.22, 150: 0.2}, 0.55, 0, {520: 0.008}),
)
_SQUARINGS = 2
_NODES_AN_EDDY = 1.7
_WEATHER_ROWS = 256
_HOT_SPOTS, _FOLDS = 11, 70


def cloud_tops(
    seed: int, giant: Giant, bands: Bands, vortices: list[Vortex], chart: Chart, map_rows: int
) -> Steps[Floats]:
    """Tone and hue on a chart, as fine as a map of so many rows."""
    name = type(chart).__name__
    weather = _weather(seed, giant, bands, chart, chart.rows_for(min(_WEATHER_ROWS, map_rows)))
    start = chart.latitudes(latlon.whole(weather.shape[1] - 1))
    clouds = np.stack([at(bands.tone, start), at(bands.hue, start)]) + weather[1:3]
    costs = np.cumsum([0, *(min(epoch.rows, map_rows) ** 2 for epoch in _EPOCHS)])
    for index, epoch in enumerate(_EPOCHS):
        done = float(costs[index] / costs[-1])
        if epoch is _EPOCHS[-1] and map_rows > _WEATHER_ROWS:
            for eddy in eddies(seed, giant, bands):
                stir_in(chart, clouds, eddy)
                yield done
        if epoch is _EPOCHS[-2]:
            yield from portion(add_festoons(seed, giant.festoons, bands, chart, clouds), done, done)
            for whirl in wake_whirls(seed, giant):
                yield done
                stir_in(chart, clouds, whirl)
        random = random_stream(seed, f"{name} epoch {index}")
        steps = _carried(random, giant, bands, chart, epoch, weather, clouds, min(epoch.rows, map_rows))
        clouds = yield from portion(steps, *(costs[index : index + 2] / costs[-1]).tolist())
    for vortex in reversed(vortices):
        stir_in(chart, clouds, vortex)
        yield 1
    return clouds


def _weather(seed: int, giant: Giant, bands: Bands, chart: Chart, rows: int) -> Floats:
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

    def add(latitude: float, longitude: float, length: float, width: float, *amounts: float) -> None:
        if window := around(chart, rows, latitude, longitude, 2.5 * length, 3 * width):
            (lines, columns), offsets, _, _ = window
            blob = bell(offsets.real, 0, length) * bell(offsets.imag, 0, width)
            weather[: len(amounts), lines, columns] += blob * np.array(amounts, np.float32)[:, None, None]

    for storm in great_storms(giant):
        # The wake lies to the west, where the storm turns a jet back on itself.
        beside, length = (
            storm.latitude - math.copysign(0.8 * storm.radius, storm.latitude),
            storm.radius * storm.aspect,
        )
        add(
            beside,
            storm.longitude - 2.6 * length,
            2.6 * length,
            0.75 * storm.radius,
            1.3 - 0.6 * giant.calm,
            0.2,
            -0.2,
        )
        for behind, share in (2.4, 1), (5.5, 0.7), (9, 0.45):
            amounts = np.array([0.1, 0.15, -0.16, 0]) * giant.filaments + (0, 0, 0, 0.8)
            add(
                beside,
                storm.longitude - behind * length,
                2 * length,
                0.9 * share**0.5 * storm.radius,
                *amounts * share,
            )
    # Toward the poles, cyclones fold bright cloud into patches of filaments.
    for latitude, longitude, size in _scattered(random_stream(seed, "folds"), _FOLDS, 0.7):
        bright = 0.3 * min(giant.turbulence, 1) * (1 - 0.6 * giant.calm)
        add(latitude, longitude, 0.03 + 0.06 * size, 0.015 + 0.02 * size, 0.8, bright, 0.3 * bright, 1.1)
    # A preview is too coarse for the threads of these.
    count = 2 * _FOLDS if rows >= chart.rows_for(_WEATHER_ROWS) else 0
    for latitude, longitude, size in _scattered(random_stream(seed, "filaments"), count, 0.95):
        add(latitude, longitude, 0.015 + 0.04 * size, 0.012 + 0.016 * size, 0, 0, 0, 1.1)
    # Along one edge of the equator's zone, a wave opens clearings with a plume beside each.
    edge = min(bands.belts, key=lambda belt: abs(belt.middle) + (belt.middle < 0)).south
    for index in range(_HOT_SPOTS):
        longitude = math.remainder(math.tau * (index + random.uniform(-0.25, 0.25)) / _HOT_SPOTS, math.tau)
        strength = random.uniform(0.4, 1.2) * min(giant.turbulence, 1) * (1 - 0.35 * giant.festoons)
        add(edge - 0.012, longitude, 0.075, 0.022, 0.4 * strength, -0.55 * strength, -2.4 * strength)
        add(edge - 0.05, longitude - 0.11, 0.1, 0.022, 0.35 * strength, -0.2 * strength, -1.4 * strength)
        add(edge - 0.025, longitude + 0.2, 0.07, 0.025, 0, 0.55 * strength, 0)
    weather[3] = weather[3].clip(0, 1)
    weather[:, :, -1] = weather[:, :, 0]
    return weather


def _scattered(random: np.random.Generator, count: int, lowest: float) -> list[list[float]]:
    """Latitudes beyond `lowest` radians in both hemispheres, longitudes, and numbers from 0 to 1."""
    height, longitude, number = random.uniform((-1, -np.pi, 0), (1, np.pi, 1), (count, 3)).T
    latitude = np.copysign(np.arcsin(1 - np.abs(height) * (1 - math.sin(lowest))), height)
    return np.stack([latitude, longitude, number], axis=1).tolist()


def _carried(
    random: np.random.Generator,
    giant: Giant,
    bands: Bands,
    chart: Chart,
    epoch: _Epoch,
    weather: Floats,
    clouds: Floats,
    map_rows: int,
) -> Steps[Floats]:
    """The clouds after one more epoch."""
    rows = chart.rows_for(map_rows)
    flow_rows = min(math.ceil(max(epoch.eddies) * _NODES_AN_EDDY * chart.height), rows)
    whole = latlon.whole(flow_rows)
    swirl = sum(Noise(chart, random, cells)(whole, turn / cells**2) for cells, turn in epoch.eddies.items())
    grains = {Noise(chart, random, cells): strength for cells, strength in epoch.grain.items()}
    upwelling = Noise(chart, random, 48, chart.stretch)
    quiet = np.float32((0.45 - 0.26 * giant.calm) * min(giant.turbulence, 1))
    folds = Noise(chart, random, epoch.folds * chart.fineness)
    folding = np.float32(giant.filaments * min(giant.turbulence, 1))
    unrest = latlon.resampled(weather[0], whole).clip(0, None) * np.float32(giant.turbulence)
    ways = yield from portion(_traced(chart, swirl * unrest), 0, 0.3)

    result = np.empty((2, rows + 1, 2 * rows + 1), np.float32)
    for lines, span in blocks(rows):
        x, y = (axis + latlon.resampled(way, span) for axis, way in zip(chart.axes(span), ways, strict=True))
        x, y = chart.upwind(x, y, lambda latitudes: at(bands.wind, latitudes) * np.float32(epoch.shear))
        tone, hue = result[:, lines] = read(clouds, chart.height, x, y)
        latitudes = chart.latitudes(span)
        mottling = sum(grain(span, strength) for grain, strength in grains.items()) * (
            quiet + latlon.resampled(unrest, span)
        )
        if epoch.relaxing:
            for layer, profile, extra in zip((tone, hue), (bands.tone, bands.hue), weather[1:3], strict=True):
                layer += (at(profile, latitudes) + latlon.resampled(extra, span) - layer) * np.float32(
                    epoch.relaxing
                )
        if epoch.relaxing > 0.2 and giant.plumes:
            rising = upwelling(span) + mottling * 8
            tone += (
                (1.2 - tone)
                * smoothstep(rising, 2.4 - giant.plumes, 4.6 - giant.plumes)
                * at(bands.in_belt, latitudes)
            )
        if epoch.folds and folding:
            threads, patches = folds(span), latlon.resampled(weather[3], span, CUBIC)
            tone += folding * (
                patches * (0.32 * bell(threads, 0, 0.45) - 0.06)
                + threads * (0.028 * at(bands.polar, latitudes))
            )
        result[0, lines], result[1, lines] = tone + mottling, hue
        yield 0.3 + 0.7 * span.start / rows
    return result


def _traced(chart: Chart, stream: Floats) -> Steps[Floats]:
    """The (2, ...) way back along the contours of a stream function, which keeps every area.

    A short step is doubled by following it with itself.
    """
    rows = len(stream) - 1
    wrapped = np.pad(stream[:, :-1], ((0, 0), (1, 2)), "wrap")
    ways = np.stack([np.gradient(stream, axis=0), (wrapped[:, :-2] - wrapped[:, 2:]) * np.float32(0.5)])
    ways *= np.float32(rows / chart.height / 2**_SQUARINGS)
    for done in range(_SQUARINGS):
        doubled = np.empty_like(ways)
        for lines, span in blocks(rows):
            (x, y), step = chart.axes(span), ways[:, lines]
            np.add(step, read(ways, chart.height, x + step[0], y + step[1]), out=doubled[:, lines])
            yield (done + span.start / rows) / _SQUARINGS
        ways = doubled
    return ways
