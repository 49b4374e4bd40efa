"""Cross-sections of craters by size and age, as tables over the distance from the centre."""

from typing import NamedTuple

import numpy as np

from ...arrays import Floats, Ints, bell, smooth_max, smoothstep
from ...settings.sections.craters import Craters
from . import laws

STEPS = 128


class Profiles(NamedTuple):
    """Each is (rows, STEPS), from the centre to the end of the ejecta, in shares of the fresh depth."""

    height: Floats
    roughness: Floats


def profiles(craters: Craters, lunar_km: Floats, worn: Floats, draws: Floats) -> Profiles:
    """One row for each lunar diameter, its wear from 0 to 1, and (3, rows) random numbers."""
    reach = 1 + craters.rim_width
    distance = np.linspace(0, reach, STEPS, dtype=np.float32)
    lunar_km, worn = lunar_km[:, None], worn[:, None]
    fill_draw, terrace_draw, peak_draw = draws[:, :, None]
    depth = laws.depth_km(lunar_km)
    rim, slumped, basin = laws.rim_km(lunar_km) / depth, laws.complexity(lunar_km), laws.basin_share(lunar_km)

    floor = laws.floor_share(lunar_km) * (1 - 0.35 * basin)
    climb = ((distance - floor) / (1 - floor)).clip(0, 1)
    turns = np.float32(2 * np.pi) * np.floor(2 + 2 * terrace_draw * (1 - basin))
    terraces = slumped * np.maximum(0.8 * (1 - worn), basin)
    wall = (climb + terraces * np.sin(climb * turns) / turns) ** (1.9 - 0.5 * slumped)
    fill = craters.floor_height + craters.floor_variation * (fill_draw - 0.5) * 0.6 + 0.4 * worn**2
    fill = fill.clip(0, 0.95) * (1 - rim)
    cavity = np.maximum(smooth_max(wall, fill, 0.3 * fill), 0)

    ring = laws.ring_share(lunar_km)
    peak = bell((distance - (0.46 - 0.1 * basin) * ring) / (0.15 - 0.09 * ring), 0, 1) * (distance < 0.9)
    peak *= laws.peak_km(lunar_km) / depth * (1 - 0.5 * ring) * (1 - worn * peak_draw)
    cavity = np.maximum(cavity, peak + 0.4 * fill)

    beyond = np.maximum(distance, 1)
    blanket = beyond ** np.float32(-craters.rim_steepness) * smoothstep(distance, reach, 0.6 * reach + 0.4)
    outer_ring = 0.3 * basin * smoothstep(distance, 1.3, 1.4) * smoothstep(distance, 1.8, 1.4)
    height = np.where(distance < 1, cavity + rim - 1, rim * (blanket + outer_ring))
    height = _blurred(
        height,
        (0.07 * craters.smoothness * (1 - 0.7 * basin) + (0.17 - 0.08 * slumped - 0.08 * basin) * worn**2)
        / reach,
    )

    slopes = np.where(distance < 1, 0.12 + 0.88 * smoothstep(climb, 0, 0.4), np.sqrt(blanket))
    roughness = slopes * (0.02 + 0.02 * slumped + 0.03 * basin) + (0.3 + 0.5 * ring) * peak
    ending = smoothstep(distance, reach, reach - 0.1)
    return Profiles((height * ending).astype(np.float32), (roughness * ending).astype(np.float32))


def read(table: Floats, steps: Ints, fractions: Floats) -> Floats:
    """A flat table, interpolated."""
    here, values = table.take(steps, mode="clip"), table[1:].take(steps, mode="clip")
    values -= here
    values *= fractions
    values += here
    return values


def _blurred(rows: Floats, deviations: Floats) -> Floats:
    """Soil creeps downhill, which spreads a profile as a Gaussian. Deviations are shares of a row."""
    spectrum = np.fft.rfft(np.concatenate([rows, rows[:, -2:0:-1]], axis=1))
    return np.fft.irfft(spectrum * bell(deviations * np.arange(STEPS), 0, 2**0.5 / np.pi))[:, :STEPS]
