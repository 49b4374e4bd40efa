"""Temperature from sunlight and the sea, and rain from moisture that the winds carry inland."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, bell, cross, dot, norm, normalised, smoothstep
from ..noise.fractal import noise_faces
from ..noise.octaves import Spectrum
from ..sphere.field import Bilinear, face_directions, gradient, rescaled, softened
from ..steps import Steps, portion

LAPSE_C_PER_M = 0.0058

_EARTH_TILT = 23.4
_GUSTS = 3
_CROSSING_RADIANS = 1.5  # how far air is followed: across the widest continent
_STEP_NODES = 2.5


@dataclass(frozen=True, eq=False)
class Weather:
    """(6, n + 1, n + 1) arrays of yearly means."""

    temperature_c: Floats
    """At sea level."""
    swing_c: Floats
    """How much warmer than the mean the northern midsummer is. Negative in the south."""
    rain_mm: Floats


def evaporation_mm(temperature_c: Floats) -> Floats:
    """The rain that a year at this temperature could evaporate. Land with under half of it is arid."""
    return 44 * (temperature_c + 7).clip(7, 60)


def simulate(seed: int, height_m: Floats, has_sea: bool, tilt_degrees: float, locked: bool) -> Steps[Weather]:
    cells = height_m.shape[-1] - 1
    points = face_directions(cells)
    land = (height_m > 0).astype(np.float32) if has_sea else np.ones_like(height_m)
    inland = softened(land, 32, 6).clip(0, 1)
    pole = np.array([1, 0, 0] if locked else [0, 0, 1], np.float32).reshape(3, 1, 1, 1)
    sine = dot(pole, points)
    poleward = pole - points * sine
    poleward /= norm(poleward) + np.float32(0.05)
    east = cross(poleward, points)
    wander = noise_faces(seed, "climate", Spectrum(2, 3), cells)
    latitude = np.degrees(np.arcsin(sine.clip(-1, 1))) + 2.2 * wander
    toward_land = gradient(inland)
    # Gyres bring warm, wet air to the subtropics' east coasts, and cold currents to their west.
    east_coast = np.tanh(-0.55 * dot(toward_land, east))
    if locked:
        temperature, swing = -48 + 84 * smoothstep(sine, -0.55, 1.15), np.zeros_like(sine)
        seasons = [(poleward, 0.12 + 1.3 * bell(latitude, 90, 32) + 0.25 * bell(latitude, 15, 25))]
    else:
        temperature, swing = _temperature(latitude, inland, east_coast, tilt_degrees)
        seasons = [
            _circulation(
                latitude,
                side * min(tilt_degrees, 45) / _EARTH_TILT,
                inland,
                toward_land,
                east_coast,
                east,
                poleward,
            )
            for side in (1, -1)
        ]
    gusts = [
        cross(gradient(noise_faces(seed, f"gusts {index}", Spectrum(2.5, 1), cells)), points)
        for index in range(2)
    ]
    sea_air = np.exp(0.035 * (temperature - 27))
    rain = np.zeros_like(height_m)
    for index, (wind, lift) in enumerate(seasons):
        steps = _rainfall(points, wind, gusts, lift, height_m.clip(0, None), land, sea_air)
        rain += yield from portion(steps, index / len(seasons), (index + 1) / len(seasons))
    rain = rescaled(rescaled(rain, cells // 2), cells) * np.exp(0.13 * wander)
    return Weather(temperature, swing, (rain * np.float32(3200 / len(seasons))).clip(1, None))


def _temperature(
    latitude: Floats, inland: Floats, east_coast: Floats, tilt_degrees: float
) -> tuple[Floats, Floats]:
    """Yearly sunlight varies as the second Legendre polynomial of latitude, and of tilt."""

    def legendre(x: Floats) -> Floats:
        return 1.5 * x * x - 0.5

    sine = np.sin(np.radians(latitude))
    tilts = np.radians(np.array([tilt_degrees, _EARTH_TILT], np.float32))
    contrast, seasons = np.divide(*legendre(np.cos(tilts))), np.divide(*np.sin(tilts))
    mean = 16 - contrast * (25.5 * legendre(sine) + 11 * (sine**10 - 1 / 11))
    # Westerlies warm the high latitudes' west coasts, and leave the interiors cold.
    deserts = 2.5 * inland * bell(np.abs(latitude), 22, 15)
    mean += bell(np.abs(latitude), 58, 14) * (-3.5 * east_coast - 4 * inland) + deserts
    # Lasting snow throws back the summer's light.
    snowless = 1 - 0.6 * smoothstep(mean, -7, -19)
    return mean, seasons * sine * np.abs(sine) ** 0.3 * (7 + 25 * inland**0.7) * snowless


def _circulation(
    latitude: Floats,
    season: float,
    inland: Floats,
    toward_land: Floats,
    east_coast: Floats,
    east: Floats,
    north: Floats,
) -> tuple[Floats, Floats]:
    """The wind and the rising of air at one solstice, where 1 is Earth's northern summer."""
    shifted = latitude - season * (4.5 + 6.5 * inland)
    away, side = np.abs(shifted), np.tanh(shifted / 5)
    westerly = smoothstep(away, 24, 38) * smoothstep(away, 74, 60)
    summer = np.tanh(latitude * season / 12)
    monsoon = np.tanh(0.3 * toward_land) * (summer + 0.4) * bell(np.abs(latitude), 20, 22)
    wind = east * (1.9 * westerly - 0.8) + north * side * (0.85 * westerly - 0.45) + 0.7 * monsoon
    lift = 0.02 + 0.09 * (1 - inland) ** 3 + 0.85 * bell(away, 57, 14.5)
    # Between the solstices the belt of storms crosses the equator.
    lift += 1.15 * bell(shifted, 0, 8.8) + 0.42 * bell(latitude, 0, 6)
    gyres = bell(np.abs(latitude), 25, 14)
    storms = gyres * east_coast.clip(0, 1) * (0.5 + 0.25 * summer)
    return wind, lift * (1 + 0.6 * gyres * east_coast.clip(-1, 0)) + storms


def _rainfall(
    points: Floats,
    wind: Floats,
    gusts: list[Floats],
    lift: Floats,
    height_m: Floats,
    land: Floats,
    sea_air: Floats,
) -> Steps[Floats]:
    """Carry vapour downwind until it settles. Slopes that face the wind wring it out."""
    cells = height_m.shape[-1] - 1
    step = _STEP_NODES * np.pi / 2 / cells
    paths: list[tuple[Bilinear, Floats, Floats]] = []
    for turn in np.arange(_GUSTS) * 2 * np.pi / _GUSTS:
        gust = gusts[0] * np.float32(0.13 * np.cos(turn)) + gusts[1] * np.float32(0.13 * np.sin(turn))
        upwind = Bilinear.toward(normalised(points - (wind + gust) * np.float32(step)), cells)
        climb = (height_m - upwind(height_m)) / np.float32(2600)
        lost = (0.5 + 0.55 * lift) * np.float32(step) + climb.clip(0, 1) * 0.8
        kept = np.where(land > 0, np.exp(-lost), np.float32(np.exp(-7 * step)))
        paths.append((upwind, kept, climb))
    # The sea refills the air, and wet land gives some of its rain back.
    source = sea_air * np.where(land > 0, 0.3 * lift.clip(0, 1) + 0.03, np.float32(1))
    vapour = source
    count = round(_CROSSING_RADIANS / step)
    for index in range(count):
        upwind, kept, _ = paths[index % _GUSTS]
        vapour = source + (upwind(vapour) - source) * kept
        if index % 8 == 0:
            yield index / count
    slope = sum(climb for _, _, climb in paths) / np.float32(_GUSTS * step * 30)
    return vapour * (lift * np.exp(1.5 * slope.clip(-1, 0)) + 0.9 * slope.clip(0, 0.7))
