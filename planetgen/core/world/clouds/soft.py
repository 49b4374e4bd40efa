"""Soft clouds: one kind of noise everywhere, which the winds draw out."""

from typing import NamedTuple

import numpy as np

from ...arrays import Floats, bell, random_stream, smoothstep
from ...settings.sections.clouds import Clouds
from ...sphere import latlon
from ...sphere.kernels import Span
from ...steps import Steps
from .air_paths import Vortex, cyclones, sheared, stirred, unwound
from .fronts import fronts_of
from .hurricanes import add_hurricane, placed_hurricanes
from .sky import CLEAR, Sky, noise_at, noise_shift, octave_at

_FIBRES = 17  # to the radian, before the storms wind them up


class _Texture:
    """Noise of deviation 1 that the air carries. Its broad octaves are kept on the weather's map."""

    def __init__(
        self,
        random: np.random.Generator,
        origins: Floats,
        frequency: float,
        persistence: float,
        fine_origins: Floats,
    ) -> None:
        self._origins = fine_origins
        self._fine: list[tuple[float, float, Floats]] = []
        self.broad = np.zeros_like(origins[0])
        amplitude = (1 - persistence**2) ** 0.5
        while frequency < 150:
            octave = frequency, amplitude, noise_shift(random)
            if frequency < 24:
                self.broad += octave_at(origins, *octave)
            else:
                self._fine.append(octave)
            frequency, amplitude = frequency * 2.3, amplitude * persistence

    def fine(self, rows: Span) -> Floats:
        origins = np.stack([latlon.resampled(axis, rows) for axis in self._origins])
        total = np.zeros_like(origins[0])
        for octave in self._fine:
            if octave[0] < rows.resolution / 4:
                total += octave_at(origins, *octave)
        return total


class _Layer(NamedTuple):
    """On the weather's map."""

    depth: Floats
    cells: Floats
    streakiness: Floats
    texture: _Texture
    hurricanes: list[Vortex]
    veils: Floats | None = None

    def sky(self, rows: Span) -> Sky:
        depth, cells = latlon.resampled(self.depth, rows), latlon.resampled(self.cells, rows)
        if depth.max() < CLEAR:
            return Sky(depth, cells)
        streaks = self.texture.fine(rows)
        depth += streaks * latlon.resampled(self.streakiness, rows)
        for hurricane in self.hurricanes:
            add_hurricane(hurricane, rows, streaks.ravel(), depth.ravel(), cells.ravel())
        if self.veils is None:
            return Sky(depth, cells)
        return Sky(depth, cells, latlon.resampled(self.veils, rows) * (0.45 + 0.55 * streaks))


def storms(seed: int, clouds: Clouds, rows: int) -> Steps[_Layer]:
    """The clouds of the westerlies and the poles, and where their high veils lie."""
    random = random_stream(seed, "storms")
    points = latlon.directions_at(latlon.whole(rows))
    lows = cyclones(random_stream(seed, "lows"), clouds.storms, (42, 60), 0.17, 6)
    others = cyclones(random, clouds.storms, (55, 78), 0.075, 4)
    others += cyclones(random, 5, (28, 40), 0.26, -1.5 * (1 - clouds.shear))
    flowing = stirred(random, points.reshape(3, -1), 4, 0.15 * (1 - clouds.shear))
    origins = unwound(flowing, others + lows)
    yield 0.3
    fronts, cold = fronts_of(seed, lows, origins.reshape(points.shape))
    yield 0.5
    # Small clouds are young, so the winds have had less time to draw them out.
    recent = unwound(flowing, [vortex._replace(turn=vortex.turn * 0.33) for vortex in others + lows])
    squash = np.float32(0.9 - 0.7 * clouds.shear)
    stretch = np.array([1, 1, 1.1 + 5 * clouds.shear], np.float32).reshape(3, 1, 1) * squash
    origins, recent = (
        sheared(path, age * (0.3 + 4 * clouds.shear)).reshape(points.shape) * stretch
        for path, age in ((origins, 0.6), (recent, 0.45))
    )
    yield 0.7
    texture = _Texture(random, recent, 4.4, 0.76, recent)
    yield 0.85
    away, wound = np.abs(points[2]), noise_at(random, origins, 5)
    fibres = noise_at(random_stream(seed, "fibres"), origins, _FIBRES) * (rows / 4 > _FIBRES)
    background = 0.6 * bell(away, 0.85, 0.2) - 0.05 + 0.7 * texture.broad + 0.3 * wound + 0.16 * fibres
    depth = background * (1 - 0.65 * cold) + fronts * (1.7 + 0.2 * texture.broad + 0.3 * fibres) + 0.1 * cold
    depth -= 4 * smoothstep(away + 0.12 * fronts, 0.55, 0.1)
    cells = (cold + smoothstep(noise_at(random, recent, 5) - background, -1, 1.6)).clip(0, 1) * (1 - fronts)
    veils = smoothstep(
        0.8 * noise_at(random, origins, 3.2) + 1.3 * fronts + 0.6 * texture.broad + 0.5 * fibres, -0.8, 2.4
    )
    streakiness = 0.72 + 0.2 * noise_at(random, points, 6) - 0.15 * cells + 0.15 * fronts
    return _Layer(depth, cells, streakiness, texture, [], veils * smoothstep(away, 0.15, 0.45))


def trades(seed: int, clouds: Clouds, rows: int, dryness: Floats) -> Steps[_Layer]:
    """The tropics: a broken belt of towers, fields of small cumulus, low grey sheets and hurricanes."""
    random = random_stream(seed, "trades")
    points = latlon.directions_at(latlon.whole(rows))
    origins = stirred(random, points.reshape(3, -1), 4.5, 0.35 * (1 - clouds.shear))
    origins = sheared(origins, 2.5 * clouds.shear).reshape(points.shape)
    yield 0.5
    origins[:2] *= np.float32(1 - 0.85 * clouds.shear)
    # Towers are too young to have been stirred far, which would marble them.
    texture = _Texture(
        random, origins, 9, 0.82, origins + np.float32(0.6 * (1 - clouds.shear)) * (points - origins)
    )
    wander, monsoons, sheets = (noise_at(random, origins, frequency) for frequency in (2.2, 2.6, 3.6))
    belt = bell((points[2] - 0.07 - 0.05 * wander) / np.exp(0.55 * monsoons), 0, 0.13)
    towers = belt * smoothstep(texture.broad + 0.45 * noise_at(random, origins, 5), -0.4, 1.7)
    sheets = smoothstep(sheets + 0.5 * texture.broad, 0, 1.7) * bell(np.abs(points[2]), 0.36, 0.2)
    depth = -0.48 + 0.75 * belt + 1.6 * towers + 0.36 * texture.broad + 0.16 * wander + 1.15 * sheets
    depth -= 5 * smoothstep(np.abs(points[2]), 0.42, 0.85)
    unbroken = 1 - 0.45 * np.maximum(sheets, towers)
    cells = (0.62 + 0.24 * noise_at(random, origins, 7) + 0.14 * texture.broad).clip(0.1, 1) * unbroken
    hurricanes = placed_hurricanes(seed, clouds.hurricanes, dryness)
    return _Layer(depth, cells, 0.44 + 0.25 * belt + 0.5 * towers + 0.1 * sheets, texture, hurricanes)
