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
from .stirring import stir_in
from .vortices import Vortex, eddies, wake_whirls
from .weather import WEATHER_ROWS, weather_on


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


def cloud_tops(
    seed: int, giant: Giant, bands: Bands, vortices: list[Vortex], chart: Chart, map_rows: int
) -> Steps[Floats]:
    """Tone and hue on a chart, as fine as a map of so many rows."""
    name = type(chart).__name__
    weather = weather_on(seed, giant, bands, chart, chart.rows_for(min(WEATHER_ROWS, map_rows)))
    start = chart.latitudes(latlon.whole(weather.shape[1] - 1))
    clouds = np.stack([at(bands.tone, start), at(bands.hue, start)]) + weather[1:3]
    costs = np.cumsum([0, *(min(epoch.rows, map_rows) ** 2 for epoch in _EPOCHS)])
    for index, epoch in enumerate(_EPOCHS):
        done = float(costs[index] / costs[-1])
        if epoch is _EPOCHS[-1] and map_rows > WEATHER_ROWS:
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
        churning = quiet + latlon.resampled(unrest, span)
        mottling = sum(grain(span, strength) for grain, strength in grains.items()) * churning
        if epoch.relaxing:
            for layer, profile, extra in zip((tone, hue), (bands.tone, bands.hue), weather[1:3], strict=True):
                resting = at(profile, latitudes) + latlon.resampled(extra, span)
                layer += (resting - layer) * np.float32(epoch.relaxing)
        if epoch.relaxing > 0.2 and giant.plumes:
            rising = upwelling(span) + mottling * 8
            plumes = smoothstep(rising, 2.4 - giant.plumes, 4.6 - giant.plumes)
            tone += (1.2 - tone) * plumes * at(bands.in_belt, latitudes)
        if epoch.folds and folding:
            threads, patches = folds(span), latlon.resampled(weather[3], span, CUBIC)
            filaments = patches * (0.32 * bell(threads, 0, 0.45) - 0.06)
            tone += folding * (filaments + threads * (0.028 * at(bands.polar, latitudes)))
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
