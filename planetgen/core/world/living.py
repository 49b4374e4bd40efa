"""A living world: crust, climate and erosion run once, on cube maps of fixed size."""

from dataclasses import dataclass, replace

import numpy as np

from ..arrays import Floats, random_stream, smoothstep
from ..imported.sketch import Sketch
from ..noise.fractal import noise_faces
from ..noise.octaves import Spectrum
from ..noise.warp import Warp
from ..settings.schema import Settings
from ..settings.sections.erosion import Erosion
from ..sphere.field import Field, rescaled, seamless_field, softened
from ..sphere.graph import graph_of
from ..steps import Steps, portion, remembered
from . import climate
from .climate import LAPSE_C_PER_M, Weather, evaporation_mm
from .crust import Crust, make_crust
from .erosion import Eroded, erode
from .eruptions import Eruptions, erupt
from .leads import leads
from .sculpting import Sculpted, sculpt
from .winds import Winds

EROSION_CELLS = 256
"""393,218 nodes: 39 km apart on Earth."""

DRAFT_CELLS = 48


@dataclass(frozen=True, eq=False)
class Simulation:
    crust: Crust
    weather: Weather
    eroded: Eroded | None
    """A draft stops before the erosion."""
    sculpted: Sculpted
    winds: Winds
    sand: Field
    """Above 0 where sand has gathered, and below it on stony ground. Its deviation is about 1."""
    eruptions: Eruptions | None = None
    leads: Field | None = None


def simulate(settings: Settings, draft: bool, base: Crust | Sketch | None = None) -> Steps[Simulation]:
    seed, has_sea = settings.seed, settings.ocean.coverage > 0
    cells = DRAFT_CELLS if draft else EROSION_CELLS
    if isinstance(base, Crust):
        crust = base
    else:
        making = make_crust(seed, settings.plates, settings.ocean.coverage, cells, base)
        crust = yield from portion(making, 0, 0.25)
    weather_steps = _weather(
        seed, crust, has_sea, settings.climate.axial_tilt, settings.climate.tidally_locked
    )
    weather = yield from portion(weather_steps, 0.25, 0.33)
    erosion = replace(settings.erosion, rivers=0)  # a live setting must not repeat a stage
    eroded = None
    if not draft:
        wearing = _eroded(seed, crust, weather, has_sea, replace(erosion, gullies=0, canyons=0))
        eroded = yield from portion(wearing, 0.33, 0.6)
    sculpted = yield from portion(sculpt(seed, crust, weather, eroded, has_sea, erosion), 0.6, 0.92)
    winds = Winds(seed)
    if draft:
        return Simulation(crust, weather, None, sculpted, winds, seamless_field(0.55 - 1.5 * _rock(sculpted)))
    sand = yield from portion(_sand(seed, sculpted, has_sea, settings.landforms.sand_seas), 0.92, 0.97)
    eruptions = None
    if settings.lava.fissures:
        erupting = erupt(seed, settings.lava.fissures, crust.unrest, sculpted.levels[0].height_m.faces)
        eruptions = yield from portion(erupting, 0.97, 1)
    yield 1
    cracks = leads(seed, crust.height_m) if has_sea and not eruptions else None
    return Simulation(crust, weather, eroded, sculpted, winds, sand, eruptions, cracks)


def _rock(sculpted: Sculpted) -> Floats:
    return smoothstep(np.log(sculpted.rugged_m.faces.clip(1, None)), 3, 6.2)


@remembered
def _sand(seed: int, sculpted: Sculpted, has_sea: bool, sorting: float) -> Steps[Field]:
    """Sand gathers on level ground, and rock leaves a bare tail downwind."""
    yield 0
    cells = sculpted.rugged_m.cells
    rock = _rock(sculpted)
    drifts = noise_faces(seed, "drifts", Spectrum(9, 4, 2.2, persistence=1.15, finest_level=16), cells)
    yield 0
    streaks = yield from Winds(seed).streaked(1.3 * drifts - rock, 10)
    warp = Warp(3, 1.3, random_stream(seed, "soil warp"))
    provinces = noise_faces(seed, "soil", Spectrum(2.5, 4, persistence=0.62, finest_level=64), cells, warp)
    if not has_sea:
        # With no sea to lose it to, sand fills the lowlands.
        heights = sculpted.levels[0].height_m.faces
        broad = softened(heights, 32, 2)
        provinces = 0.6 * provinces + 0.2 - 2 * np.tanh((broad - np.median(broad)) / broad.std())
    sand = 0.62 * provinces + streaks - 0.7 * rock + 0.55 + 0.8 * sculpted.canyons.faces
    if sorting:
        swept = yield from _swept(seed, sand, rock)
        sand += np.float32(sorting) * (swept - sand)
    # Even the barest highlands keep some in their valleys.
    return seamless_field(np.maximum(sand, 0.3 * sand - 0.75))


def _swept(seed: int, sand: Floats, rock: Floats) -> Steps[Floats]:
    """Calm seas and plains. Patches are left only where the rock is bare, and trail off downwind."""
    yield 0
    wide = softened(sand, 16, 2)
    patches = sand - wide
    trails = yield from Winds(seed).streaked(patches, 22)
    level = (wide - np.median(wide)) / wide.std()
    massifs = smoothstep(level + 0.25 * patches, -0.3, -1.55)
    seas = smoothstep(level + 0.3 * trails, 0.15, 0.75)
    return (
        0.4 + 0.2 * level + 1.3 * seas + 0.3 * trails + 0.1 * patches + massifs * (0.6 * patches - 1.7 - rock)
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
    height, ranges = crust.detailed_m, crust.ranges_m
    # Bumps give the rivers something to find their way around, and the coasts their bays.
    bumps = noise_faces(seed, "bumps", Spectrum(11, 4, persistence=0.76, finest_level=64), EROSION_CELLS)
    glaciated = smoothstep(rescaled(weather.temperature_c, EROSION_CELLS), 7, 0)
    bumpiness = (
        30 + 70 * glaciated + np.maximum(0.045 * height, -0.015 * height) + 0.11 * ranges.clip(0, None)
    )
    height = height + bumps * bumpiness * crust.bumpiness
    runoff, thirst = (
        graph.from_faces(rescaled(faces, EROSION_CELLS)).clip(0, None)
        for faces in water_balance_mm(weather, crust.height_m)
    )
    yield 0.2
    steps = erode(graph, graph.from_faces(height), 0 if has_sea else -np.inf, runoff, thirst, erosion)
    return (yield from portion(steps, 0.2, 1))
