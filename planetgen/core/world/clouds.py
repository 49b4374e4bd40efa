"""Two layers of cloud that turn about the poles: the westerlies' storms and the tropics' towers."""

from typing import NamedTuple

import numpy as np

from ..arrays import Floats, bell, dot, normalised, random_stream, smoothstep
from ..noise.gradient import gradient_noise
from ..settings.sections.clouds import Clouds
from ..sphere import latlon
from ..sphere.kernels import Span
from ..steps import Steps
from .air_paths import Vortex, cyclones, direction_at, sheared, stirred, unwound

WEATHER_ROWS = 256
"""The map on which the winds are traced, whatever the size of the finished one."""

CLEAR = -3.0
"""The depth of a sky that stays clear until the cover is nearly whole."""

_HURRICANE_RADIANS = 0.055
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
            octave = frequency, amplitude, (random.random((3, 1, 1)) * 64).astype(np.float32)
            if frequency < 24:
                self.broad += _octave(origins, *octave)
            else:
                self._fine.append(octave)
            frequency, amplitude = frequency * 2.3, amplitude * persistence

    def fine(self, rows: Span) -> Floats:
        origins = np.stack([latlon.resampled(axis, rows) for axis in self._origins])
        total = np.zeros_like(origins[0])
        for octave in self._fine:
            if octave[0] < rows.resolution / 4:
                total += _octave(origins, *octave)
        return total


def _octave(origins: Floats, frequency: float, amplitude: float, shift: Floats) -> Floats:
    return gradient_noise(origins * np.float32(frequency) + shift) * np.float32(amplitude)


def _noise(random: np.random.Generator, points: Floats, frequency: float) -> Floats:
    return _octave(points, frequency, 1, (random.random((3, 1, 1)) * 64).astype(np.float32))


def _around(centre: Floats, points: Floats) -> tuple[Floats, Floats]:
    """How far east of a centre, and how far poleward, points near it lie."""
    east = normalised(np.array([-centre[1], centre[0], 0], np.float32))
    poleward = np.cross(centre, east) * np.sign(centre[2])
    return dot(east[:, None], points), dot(poleward[:, None], points)


class Sky(NamedTuple):
    depth: Floats
    """How cloudy it is, with a deviation of about 1."""
    cells: Floats
    """From 0 for a smooth sheet to 1 for a field of small cells."""
    streaks: Floats
    """The fine noise that the winds have drawn out."""


class Layer(NamedTuple):
    """On the weather's map."""

    depth: Floats
    cells: Floats
    streakiness: Floats
    texture: _Texture
    hurricanes: list[Vortex]

    def sky(self, rows: Span) -> Sky:
        depth, cells = latlon.resampled(self.depth, rows), latlon.resampled(self.cells, rows)
        if depth.max() < CLEAR:
            return Sky(depth, cells, np.zeros_like(depth))
        streaks = self.texture.fine(rows)
        depth += streaks * latlon.resampled(self.streakiness, rows)
        for hurricane in self.hurricanes:
            _add_hurricane(hurricane, rows, streaks.ravel(), depth.ravel(), cells.ravel())
        return Sky(depth, cells, streaks)


def storms(seed: int, clouds: Clouds, rows: int) -> Steps[tuple[Layer, Floats]]:
    """The clouds of the westerlies and the poles, and where their high veils lie."""
    random = random_stream(seed, "storms")
    points = latlon.directions_at(latlon.whole(rows))
    lows = cyclones(random_stream(seed, "lows"), clouds.storms, (42, 60), 0.17, 6)
    others = cyclones(random, clouds.storms, (55, 78), 0.075, 4) + cyclones(
        random, 5, (28, 40), 0.26, -1.5 * (1 - clouds.shear)
    )
    flowing = stirred(random, points.reshape(3, -1), 4, 0.15 * (1 - clouds.shear))
    origins = unwound(flowing, others + lows)
    yield 0.3
    fronts, cold = (
        part.reshape(points.shape[1:]) for part in _fronts(random_stream(seed, "fronts"), lows, origins)
    )
    yield 0.5
    # Small clouds are young, so the winds have had less time to draw them out.
    recent = unwound(flowing, [vortex._replace(turn=vortex.turn * 0.33) for vortex in others + lows])
    stretch = np.array([1, 1, 1.1 + 5 * clouds.shear], np.float32).reshape(3, 1, 1) * np.float32(
        0.9 - 0.7 * clouds.shear
    )
    origins, recent = (
        sheared(path, age * (0.3 + 4 * clouds.shear)).reshape(points.shape) * stretch
        for path, age in ((origins, 0.6), (recent, 0.45))
    )
    yield 0.7
    texture = _Texture(random, recent, 4.4, 0.76, recent)
    yield 0.85
    away, wound = np.abs(points[2]), _noise(random, origins, 5)
    fibres = _noise(random_stream(seed, "fibres"), origins, _FIBRES) * (rows / 4 > _FIBRES)
    background = 0.6 * bell(away, 0.85, 0.2) - 0.05 + 0.7 * texture.broad + 0.3 * wound + 0.16 * fibres
    depth = background * (1 - 0.65 * cold) + fronts * (1.7 + 0.2 * texture.broad + 0.3 * fibres) + 0.1 * cold
    depth -= 4 * smoothstep(away + 0.12 * fronts, 0.55, 0.1)
    cells = (cold + smoothstep(_noise(random, recent, 5) - background, -1, 1.6)).clip(0, 1) * (1 - fronts)
    veils = smoothstep(
        0.8 * _noise(random, origins, 3.2) + 1.3 * fronts + 0.6 * texture.broad + 0.5 * fibres, -0.8, 2.4
    )
    streakiness = 0.72 + 0.2 * _noise(random, points, 6) - 0.15 * cells + 0.15 * fronts
    return Layer(depth, cells, streakiness, texture, []), veils * smoothstep(away, 0.15, 0.45)


def _fronts(random: np.random.Generator, lows: list[Vortex], origins: Floats) -> tuple[Floats, Floats]:
    """Each low's fronts, and the cold air behind them, as they lay before it wound them into a comma."""
    fronts, cold = np.zeros((2, origins.shape[1]), np.float32)
    for centre, radius, _ in lows:
        near = np.flatnonzero(dot(centre[:, None], origins) > 0.45)
        east, poleward = _around(centre, origins[:, near])
        lean, length, strength = random.uniform((0.4, 3, 0.6), (0.8, 4.4, 1)).tolist()
        cosine, sine = np.float32(np.cos(lean) / radius), np.float32(np.sin(lean) / radius)
        along, behind = -east * cosine - poleward * sine, poleward * cosine - east * sine
        taper = smoothstep(along, length, 0.3 * length) * smoothstep(along, -0.5, 0.1)
        # A cold front ends sharply at its back, and a slot of clear air follows it.
        tail = taper * smoothstep(behind, 0.1, -0.08) * bell(behind / (0.25 + 0.75 * taper), 0, 0.5)
        head = bell(along, -0.75, 0.95) * bell(behind, 0.05, 0.5)
        fronts[near] = np.maximum(fronts[near], np.maximum(tail, head) * np.float32(strength))
        cold[near] = np.maximum(
            cold[near], bell(along, 1.3, 1.5) * smoothstep(behind, 0, 0.2) * bell(behind, 0.4, 1.2)
        )
    return fronts, cold


def trades(seed: int, clouds: Clouds, rows: int, dryness: Floats) -> Steps[Layer]:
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
    wander, monsoons, sheets = (_noise(random, origins, frequency) for frequency in (2.2, 2.6, 3.6))
    belt = bell((points[2] - 0.07 - 0.05 * wander) / np.exp(0.55 * monsoons), 0, 0.13)
    towers = belt * smoothstep(texture.broad + 0.45 * _noise(random, origins, 5), -0.4, 1.7)
    sheets = smoothstep(sheets + 0.5 * texture.broad, 0, 1.7) * bell(np.abs(points[2]), 0.36, 0.2)
    depth = -0.48 + 0.75 * belt + 1.6 * towers + 0.36 * texture.broad + 0.16 * wander + 1.15 * sheets
    depth -= 5 * smoothstep(np.abs(points[2]), 0.42, 0.85)
    cells = (0.62 + 0.24 * _noise(random, origins, 7) + 0.14 * texture.broad).clip(0.1, 1) * (
        1 - 0.45 * np.maximum(sheets, towers)
    )
    random = random_stream(seed, "hurricanes")
    hurricanes: list[Vortex] = []
    for index in range(clouds.hurricanes):
        side = -1 if index % 3 == 2 else 1
        # Of a few places, the one with the dampest air.
        latitudes, longitudes = side * random.uniform(13, 25, 3) / 180, random.uniform(-1, 1, 3)
        row, column = (
            np.rint(turns * (len(dryness) - 1)).astype(int) for turns in (latitudes + 0.5, longitudes + 1)
        )
        chosen = dryness[row, column].argmin()
        centre = direction_at(latitudes[chosen] * np.pi, longitudes[chosen] * np.pi)
        hurricanes.append(Vortex(centre, _HURRICANE_RADIANS * random.uniform(0.7, 1.3), side * 2.8))
    return Layer(depth, cells, 0.44 + 0.25 * belt + 0.5 * towers + 0.1 * sheets, texture, hurricanes)


def _add_hurricane(hurricane: Vortex, rows: Span, gusts: Floats, depth: Floats, cells: Floats) -> None:
    """A dense disc with an eye, and bands that spiral in to it through a moat of clearer air."""
    centre, radius, turn = hurricane
    if np.abs(latlon.latitudes(rows) - np.arcsin(centre[2])).min() > 3 * radius:
        return
    points = latlon.directions_at(rows).reshape(3, -1)
    near = np.flatnonzero(dot(centre[:, None], points) > np.cos(3 * radius))
    east, poleward = _around(centre, points[:, near])
    distance = np.hypot(east, poleward) / np.float32(radius)
    spiral = np.arctan2(poleward, east) + np.float32(abs(turn)) * np.log(distance + np.float32(0.1))
    # Noise that is drawn out along the spiral breaks the bands into lines of towers and feathers the rim.
    wound = np.stack([np.cos(spiral), np.sin(spiral), 0.7 * distance]) + centre[:, None] * 40
    feathers = 0.35 * gradient_noise(wound * np.float32(2.3)) + 0.22 * gradient_noise(wound * np.float32(6))
    bands = 0.7 * np.sin(2 * spiral + 0.5 * gusts[near]) + 0.5 * np.sin(spiral) + feathers
    core = smoothstep(distance - 0.15 * bands - 0.1 * gusts[near], 1.15, 0.3)
    outer = smoothstep(distance, 0.15, 0.9)
    storm = 2.5 * core + (0.5 + 0.55 * bands + 0.5 * gusts[near]) * outer - 4.5 * bell(distance, 0, 0.07)
    share = smoothstep(distance, 3, 1)
    depth[near] += share * (storm - 0.5 * depth[near])
    cells[near] = cells[near] * (1 - share) + (0.85 - 0.5 * core) * share
