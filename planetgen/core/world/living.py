"""A living world: crust, climate and erosion run once, on cube maps of fixed size."""

from dataclasses import dataclass, replace

import numpy as np

from ..arrays import Floats, smoothstep
from ..noise.fractal import noise_faces
from ..noise.octaves import Spectrum
from ..settings.schema import Settings
from ..settings.sections.erosion import Erosion
from ..sphere.field import face_directions, rescaled
from ..sphere.graph import graph_of
from ..steps import Steps, portion, remembered
from . import climate
from .climate import LAPSE_C_PER_M, Weather, evaporation_mm
from .crust import Crust, make_crust
from .erosion import Eroded, erode

EROSION_CELLS = 256
"""393,218 nodes: 39 km apart on Earth."""

_CRUST_CELLS, _DRAFT_CELLS = 128, 64


@dataclass(frozen=True, eq=False)
class Simulation:
    crust: Crust
    weather: Weather
    eroded: Eroded | None
    """A draft stops before the erosion."""


def simulate(settings: Settings, draft: bool) -> Steps[Simulation]:
    seed, has_sea = settings.seed, settings.ocean.coverage > 0
    cells = _DRAFT_CELLS if draft else _CRUST_CELLS
    crust = yield from portion(make_crust(seed, settings.plates, settings.ocean.coverage, cells), 0, 0.2)
    weather_steps = _weather(
        seed, crust, has_sea, settings.climate.axial_tilt, settings.climate.tidally_locked
    )
    weather = yield from portion(weather_steps, 0.2, 0.35)
    if draft:
        return Simulation(crust, weather, None)
    erosion = replace(settings.erosion, gullies=0, rivers=0)  # these do not change the simulation
    return Simulation(
        crust, weather, (yield from portion(_eroded(seed, crust, weather, has_sea, erosion), 0.35, 1))
    )


@remembered
def _weather(seed: int, crust: Crust, has_sea: bool, tilt_degrees: float, locked: bool) -> Steps[Weather]:
    return climate.simulate(seed, crust.height_m, has_sea, tilt_degrees, locked)


def water_balance_mm(weather: Weather, height_m: Floats) -> tuple[Floats, Floats]:
    """The rain that runs off (Schreiber's law), and what open water loses beyond its rain."""
    demand = evaporation_mm(weather.temperature_c - LAPSE_C_PER_M * height_m.clip(0, None))
    return weather.rain_mm * np.exp(-demand / weather.rain_mm), (demand - weather.rain_mm).clip(0, None)


@remembered
def _eroded(seed: int, crust: Crust, weather: Weather, has_sea: bool, erosion: Erosion) -> Steps[Eroded]:
    graph = graph_of(EROSION_CELLS)
    yield 0.1
    height, ranges = (rescaled(faces, EROSION_CELLS) for faces in (crust.height_m, crust.ranges_m))
    # Bumps give the rivers something to find their way around, and the coasts their bays.
    bumps = noise_faces(seed, "bumps", Spectrum(11, 4, persistence=0.62), EROSION_CELLS)
    glaciated = smoothstep(np.abs(face_directions(EROSION_CELLS)[2]), 0.7, 0.88)
    height = height + bumps * (36 + 70 * glaciated + 0.035 * np.abs(height) + 0.05 * ranges.clip(0, None))
    runoff, thirst = (
        graph.from_faces(rescaled(faces, EROSION_CELLS)).clip(0, None)
        for faces in water_balance_mm(weather, crust.height_m)
    )
    yield 0.2
    steps = erode(graph, graph.from_faces(height), 0 if has_sea else -np.inf, runoff, thirst, erosion)
    return (yield from portion(steps, 0.2, 1))
