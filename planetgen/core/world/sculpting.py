"""What the eroded ground becomes before it is sampled: canyons, deltas, and the depth of its fine valleys."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, norm, smoothstep
from ..noise.fractal import noise_faces
from ..noise.octaves import Spectrum
from ..settings.sections.erosion import Erosion
from ..sphere.field import Field, blurred, gradient, rescaled, seamless_field
from ..sphere.graph import graph_of
from ..steps import Steps, portion, remembered
from .climate import Weather
from .crust import Crust
from .deltas import Deltas
from .dissection import Level, dissect
from .erosion import Eroded

_DEEPEST_CANYON_M = 2600
_NO_SEA_M = -1e5


@dataclass(frozen=True, eq=False)
class Sculpted:
    levels: list[Level]
    """The same ground at ever finer resolutions."""
    rugged_m: Field
    """The local relief: tens of metres on plains, and hundreds in mountains."""
    canyons: Field
    """From 0 to 1: how much of a canyon's depth is cut here."""


@remembered
def sculpt(
    seed: int, crust: Crust, weather: Weather, eroded: Eroded | None, has_sea: bool, erosion: Erosion
) -> Steps[Sculpted]:
    cells, broad_cells = crust.detailed_m.shape[-1] - 1, crust.height_m.shape[-1] - 1
    heights, calm = crust.detailed_m, np.float32(1)
    streams, canyons = np.ones_like(heights), np.zeros_like(heights)
    if eroded:
        graph = graph_of(cells)
        heights = graph.to_faces(Deltas(graph, eroded).built_on(eroded.height_m))
        streams = graph.to_faces(np.log(eroded.catchment + 1))
        calm = 1 - 0.92 * smoothstep(graph.to_faces(eroded.lake_depth_m + eroded.dry_depth_m), 0, 20)
    land = heights.clip(0, None) if has_sea else heights - heights.min()
    if eroded and erosion.canyons:
        canyons = _canyons(seed, streams, land) * calm
        cut = np.minimum(canyons * np.float32(erosion.canyons * _DEEPEST_CANYON_M), 0.9 * land)
        heights, land = heights - cut, land - cut
    yield 0.03
    above = land - blurred(land, 2)
    local_relief = blurred(np.abs(above), 2)
    slopes = gradient(rescaled(land, broad_cells))
    steepness = rescaled(blurred(norm(slopes)), cells)
    rugged = 0.0016 * steepness + 0.5 * local_relief + 0.05 * np.minimum(crust.ranges_m.clip(0, None), land)
    rugged = (rugged + 0.012 * land.clip(0, 1500) + 3) * calm
    # Valleys widen as they deepen, which leaves spurs and massifs between them.
    widened = np.minimum(
        (blurred(streams.clip(1, 4), 2) - 1.55) * rugged * np.float32(7 * erosion.strength), 0.7 * land
    )
    widened = np.maximum(widened, -0.7 * rugged)
    heights = heights - widened * smoothstep(land, 0, 300) * (eroded is not None)
    drowned = np.zeros_like(heights)
    if eroded and has_sea:
        yield 0.05
        drowned = _drowned_coasts(seed, crust, weather)
        inlets = (np.maximum(streams, blurred(streams)) - 1.15).clip(0, 2) * (22 + 1.1 * rugged)
        heights = heights - inlets * drowned
    base = Level(
        seamless_field(heights), seamless_field(0.15 * above / (local_relief + 5) - 0.13 * (streams - 1))
    )
    levels = [base]
    if eroded and erosion.gullies:
        # Plains lie under their own sediment.
        exposed = 0.3 + 0.7 * smoothstep(rugged, 15, 110)
        depth = seamless_field(rugged * exposed * np.float32(2 * erosion.gullies))
        levels = yield from portion(
            dissect(seed, base, depth, seamless_field(drowned), 0 if has_sea else _NO_SEA_M), 0.06, 1
        )
    yield 1
    return Sculpted(levels, seamless_field(rugged), seamless_field(canyons))


def _canyons(seed: int, streams: Floats, land_m: Floats) -> Floats:
    """Rivers that gather enough land cut through the rising plateaus, and their walls retreat."""
    rising = noise_faces(seed, "plateaus", Spectrum(2.6, 2), streams.shape[-1] - 1)
    gorges = smoothstep(streams, 2.2, 5) * smoothstep(rising, -0.1, 0.6)
    return np.maximum(gorges, 1.7 * blurred(gorges)).clip(0, 1) * smoothstep(land_m, 200, 1200)


def _drowned_coasts(seed: int, crust: Crust, weather: Weather) -> Floats:
    """1 where ice has overdeepened a coast's valleys, less where the land has sunk, and 0 inland."""
    cells, broad_cells = crust.detailed_m.shape[-1] - 1, crust.height_m.shape[-1] - 1
    sinking = smoothstep(
        noise_faces(seed, "sinking coasts", Spectrum(4, 2, finest_level=32), broad_cells), -0.4, 1
    )
    shore = smoothstep(blurred((crust.height_m < -20).astype(np.float32), 1), 0, 0.2)
    return rescaled(
        shore * np.maximum(smoothstep(weather.temperature_c, 9, 1), 0.1 + 0.35 * sinking), cells
    ).clip(0, 1)
