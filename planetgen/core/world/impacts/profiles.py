"""Cross-sections of craters by size and age, as tables over the distance from the centre."""

from typing import NamedTuple

import numpy as np

from ...arrays import Floats, Ints, bell, smooth_max, smoothstep
from ...settings.sections.craters import Craters
from . import laws

STEPS = 129  # mirrored for the blur, a row is a power of two long


class Table:
    """Rows of STEPS values, read between them as straight lines."""

    def __init__(self, rows: Floats) -> None:
        slopes = np.diff(rows, append=rows[:, -1:])
        self._slopes = slopes.astype(np.float32).ravel()
        self._intercepts = (rows - slopes * np.arange(STEPS)).astype(np.float32).ravel()

    def read(self, entries: Ints, along: Floats) -> Floats:
        """`along` runs from 0 to STEPS - 1; an entry is its whole part plus STEPS times the row."""
        values = self._slopes.take(entries, mode="clip")
        values *= along
        values += self._intercepts.take(entries, mode="clip")
        return values


class Profiles(NamedTuple):
    """From the centre to the end of the ejecta. Heights are shares of the fresh depth."""

    height: Table
    roughness: Table
    erasure: Table
    """The share of older relief that the crater destroys or buries."""
    floor: Table
    """1 on the floor."""


def reach_of(craters: Craters, worn: Floats) -> Floats:
    """Where the ejecta end, in crater radii. Later impacts churn their thin edge into the soil."""
    return 1 + np.float32(craters.rim_width) * (1 - 0.7 * worn**0.7)


def profiles(craters: Craters, lunar_km: Floats, worn: Floats, draws: Floats) -> Profiles:
    """One row for each lunar diameter, its wear from 0 to 1, and (3, rows) random numbers."""
    lunar_km, worn = lunar_km[:, None], worn[:, None]
    reach = reach_of(craters, worn)
    distance = np.linspace(0, 1, STEPS, dtype=np.float32) * reach
    fill_draw, terrace_draw, peak_draw = draws[:, :, None]
    depth = laws.depth_km(lunar_km)
    rim, slumped, basin = laws.rim_km(lunar_km) / depth, laws.complexity(lunar_km), laws.basin_share(lunar_km)

    floor = laws.floor_share(lunar_km) * (1 - 0.35 * basin)
    climb = ((distance - floor) / (1 - floor)).clip(0, 1)
    turns = np.float32(2 * np.pi) * np.floor(2 + (1 + 1.6 * terrace_draw) * (1 - basin))
    terraces = slumped * np.maximum(0.6 * (1 - worn), basin)
    wall = (climb + terraces * np.sin(climb * turns) / turns) ** (1.9 - 0.5 * slumped)
    fill = craters.floor_height + craters.floor_variation * (fill_draw - 0.5) * 0.6 + 0.3 * worn**2
    fill = fill.clip(0, 0.95) * (1 - rim)
    cavity = np.maximum(smooth_max(wall, fill, 0.3 * fill), 0)

    ring = laws.ring_share(lunar_km)
    peak = bell((distance - (0.46 - 0.1 * basin) * ring) / (0.17 - 0.1 * ring), 0, 1) * (distance < 0.9)
    peak *= laws.peak_km(lunar_km) / depth * (1 - 0.5 * ring) * (1 - 2.2 * worn * peak_draw).clip(0, 1)
    cavity = np.maximum(cavity, peak + 0.6 * fill)

    beyond = (distance - 1) / (reach - 1)
    blanket = np.maximum(distance, 1) ** np.float32(-craters.rim_steepness) * smoothstep(beyond, 1, 0.5)
    outer_ring = 0.3 * basin * smoothstep(beyond, 0.3, 0.42) * smoothstep(beyond, 0.8, 0.42)
    height = np.where(distance < 1, cavity + rim - 1, rim * (blanket + outer_ring))
    rounding = 0.07 * craters.smoothness * (1 - 0.7 * basin)
    height = _blurred(height, (rounding + (0.17 - 0.1 * slumped - 0.06 * basin) * worn**2) / reach)

    slopes = np.where(distance < 1, 0.12 + 0.88 * smoothstep(climb, 0, 0.4), np.sqrt(blanket))
    roughness = slopes * (0.008 + 0.04 * slumped + 0.04 * basin) + (0.5 + 0.3 * ring) * peak
    ending = smoothstep(beyond, 1, 0.7)
    return Profiles(
        Table(height * ending),
        Table(roughness * ending * np.float32(2 * craters.irregularity)),
        Table(smoothstep((distance - 0.7) / (np.minimum(reach, 1.5) - 0.7), 1, 0)),
        Table(smoothstep(distance, 0.6, 0.3)),
    )


def _blurred(rows: Floats, deviations: Floats) -> Floats:
    """Soil creeps downhill, which spreads a profile as a Gaussian. Deviations are shares of a row."""
    spectrum = np.fft.rfft(np.concatenate([rows, rows[:, -2:0:-1]], axis=1))
    return np.fft.irfft(spectrum * bell(deviations * np.arange(STEPS), 0, 2**0.5 / np.pi))[:, :STEPS]
