"""Samples a living world: the simulation's fields, with finer detail added to each."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from ..arrays import Floats, bell, random_stream, smoothstep
from ..noise.fractal import Fractal
from ..noise.octaves import Spectrum
from ..settings.schema import Settings
from ..sphere.field import Field, gradient, rescaled, seamless_field
from ..sphere.graph import graph_of
from ..sphere.samples import Samples
from ..steps import Steps
from .cities import appeal, cities
from .climate import LAPSE_C_PER_M, evaporation_mm
from .close_relief import Country
from .dissection import level_for
from .gullies import FIRST_FREQUENCY, gullies
from .living import EROSION_CELLS, Simulation
from .rivers import Rivers
from .soils import Soils
from .spots import Spots
from .waters import Waters

_CALM_M = 35  # ground less rugged than this has no gullies
_GREATEST_LAKE_M = 30
_ALPINE_M = 230
_SUNK = np.float32(0.5)  # of the local relief: how far water lies below the mean of the ground


class Life(NamedTuple):
    temperature_c: Floats
    swing_c: Floats
    wetness: Floats
    water: Floats
    """The place across the nearest river: 0.5 in midstream, and `RIVER_BANK` from that on each bank."""
    lights: Floats
    """Of cities. A world with fissures has none, and the heat of its lava is here as a negative number."""
    valley: Floats
    """Up to 0.5 beside rivers, and over 0.75 on lakes."""


class LivingGround:
    lowlands = None

    def __init__(self, settings: Settings, simulation: Simulation) -> None:
        self._settings, self.simulation = settings, simulation
        self._sculpted = simulation.sculpted
        coarse = rescaled(self._sculpted.levels[0].height_m.faces, simulation.crust.height_m.shape[-1] - 1)
        self._coarse = coarse.clip(0, None) if settings.ocean.coverage else coarse - coarse.min()

    def height_m(self, samples: Samples) -> Floats:
        height = samples.read(level_for(self._sculpted.levels, samples).height_m)
        if samples.spacing * FIRST_FREQUENCY < 0.5:
            height += self._finest_relief_m(samples)
        if self._settings.landforms.dunes:
            height += self._soils.dunes(samples) * np.float32(self._settings.landforms.dunes)
        return height

    def _finest_relief_m(self, samples: Samples) -> Floats:
        """What lies between the nodes of the finest level."""
        rugged = samples.read(self._sculpted.rugged_m).clip(0, None)
        relief = self._roughness(samples) * (2 + 0.05 * rugged)
        carved = np.flatnonzero(rugged > _CALM_M)
        if len(carved) and self._settings.erosion.gullies:
            points = samples.exact_directions.reshape(3, -1).take(carved, axis=1)  # indexing would transpose
            slopes = np.stack([samples.read(component).take(carved) for component in self._slopes])
            depth = (rugged.take(carved) - _CALM_M) * np.float32(0.9 * self._settings.erosion.gullies)
            relief.ravel()[carved] += depth * gullies(points, slopes, samples.spacing, self._settings.seed)
        return relief

    def country_of(self, samples: Samples) -> Country:
        relief_m = samples.read(self._sculpted.rugged_m).ravel().clip(0, None)
        rugged, waters = np.tanh(relief_m / np.float32(_ALPINE_M)), None
        if self.simulation.eroded:
            prominence = samples.read(level_for(self._sculpted.levels, samples).prominence)
            waters = Waters(
                self._rivers.floors(samples, self._river_levels_m),
                self._basin(samples, prominence, self._patches(samples)).ravel(),
                samples.read(self._sculpted.levels[0].height_m).ravel() - _SUNK * relief_m,
            )
            # Hills come closer to a river that has a level bed.
            rugged *= 1 - waters.rivers.plain ** np.float32(1 + 7 * self._settings.ground.rivers)
        wetness = samples.read(self._climate[2]).ravel()
        dry = smoothstep(wetness, 0.9, 0.2) if self._settings.ocean.coverage else np.ones_like(wetness)
        sandy = smoothstep(samples.read(self.simulation.sand).ravel(), 0, 0.9) * smoothstep(dry, 0.85, 1)
        return Country(rugged, dry, sandy, waters)

    def lowlands_of(self, samples: Samples) -> Floats:
        """1 on the salt flats of dry basins."""
        return self._soils.salt(samples) if self.simulation.eroded else samples.zeros()

    def regions_of(self, samples: Samples) -> Floats:
        """The kind of soil, from stony at 0 to sandy at 1. At sea it is the pattern of the ice."""
        if not self.simulation.eroded:
            return 0.5 + 0.3 * samples.read(self.simulation.sand)
        soil, eruptions = self._soils.sandiness(samples), self.simulation.eruptions
        if self.simulation.leads:
            soil *= smoothstep(samples.read(self.simulation.leads), 0.42, 0)
        return eruptions.resurfaced(soil, samples) if eruptions else soil

    def settle(self) -> Steps[None]:
        """Trace the rivers and found the cities, in slices, ahead of the first `life_of`."""
        for index, stage in enumerate(("_rivers", "_cities") if self.simulation.eroded else ()):
            getattr(self, stage)
            yield (index + 1) / 2

    def life_of(self, samples: Samples) -> Life:
        temperature, swing, wetness = (samples.read(field) for field in self._climate)
        prominence = samples.read(level_for(self._sculpted.levels, samples).prominence)
        rugged, patches = samples.read(self._sculpted.rugged_m), self._patches(samples)
        water, valley, lights = samples.zeros(), samples.zeros(), samples.zeros()
        if self.simulation.eroded:
            water, valley = self._rivers.draw(samples)
            lake = smoothstep(self._basin(samples, prominence, patches), 7, 19)
            valley, eruptions = np.maximum(0.5 * valley, lake), self.simulation.eruptions
            lights = -eruptions.heat(samples) if eruptions else self._cities(samples)
        # Water gathers in the plains' hollows, but mountains wring it from the air with their crests.
        alpine = smoothstep(rugged, 50, 260)
        wetness = wetness.clip(0, np.inf) * np.exp(0.15 * patches + prominence * (0.42 * alpine - 0.2))
        # Peaks stand far above the mean height of a sample, so snow follows the ridges.
        temperature += 0.9 * patches - 0.6 * prominence - 6.5 * alpine * (prominence - 0.55)
        return Life(temperature, swing, wetness, water, lights, valley)

    def _basin(self, samples: Samples, prominence: Floats, patches: Floats) -> Floats:
        """About the depth of a lake, in metres. Ice has scoured the cold, wet lowlands full of hollows."""
        scoured = samples.read(self._scoured) * (0.7 * patches - prominence + 0.4)
        return samples.read(self._lakes) + scoured + patches - 2 * prominence

    @cached_property
    def _river_levels_m(self) -> Floats:
        ground = self._sculpted.levels[0].height_m.faces - _SUNK * self._sculpted.rugged_m.faces
        lowest = 0 if self._settings.ocean.coverage else -np.inf
        return self._rivers.levels_m(graph_of(EROSION_CELLS).from_faces(ground).clip(lowest, None))

    @cached_property
    def wetness(self) -> Floats:
        """Rain over what could evaporate, on the climate's nodes."""
        # Permafrost keeps meltwater at the surface.
        permafrost = smoothstep(self.simulation.weather.temperature_c, 4, -4)
        return self.simulation.weather.rain_mm / evaporation_mm(self._temperature_c) + 0.3 * permafrost

    @cached_property
    def _temperature_c(self) -> Floats:
        return self.simulation.weather.temperature_c - LAPSE_C_PER_M * self._coarse

    @cached_property
    def _climate(self) -> list[Field]:
        weather = self.simulation.weather
        return [seamless_field(faces) for faces in (weather.temperature_c, weather.swing_c, self.wetness)]

    @cached_property
    def _slopes(self) -> list[Field]:
        heights = self._sculpted.levels[:2][-1].height_m.faces
        return [seamless_field(component) for component in gradient(heights)]

    @cached_property
    def _soils(self) -> Soils:
        return Soils(self._settings, self.simulation, self._climate[2])

    @cached_property
    def _rivers(self) -> Rivers:
        assert self.simulation.eroded
        return Rivers(self._settings.seed, graph_of(EROSION_CELLS), self.simulation.eroded)

    @cached_property
    def _lakes(self) -> Field:
        assert self.simulation.eroded
        depth = np.minimum(self.simulation.eroded.lake_depth_m, _GREATEST_LAKE_M)
        return seamless_field(graph_of(EROSION_CELLS).to_faces(depth))

    @cached_property
    def _scoured(self) -> Field:
        low = smoothstep(self._coarse, 900, 300) * smoothstep(self._coarse, 0, 40)
        return seamless_field(5 * bell(self._temperature_c, -1, 7) * smoothstep(self.wetness, 0.5, 0.9) * low)

    @cached_property
    def _cities(self) -> Spots:
        eroded, graph, seed = self.simulation.eroded, graph_of(EROSION_CELLS), self._settings.seed
        assert eroded
        chances = appeal(seed, graph, eroded, self._temperature_c, self.wetness)
        return cities(random_stream(seed, "cities"), graph.positions, chances, graph.spacing)

    @cached_property
    def _roughness(self) -> Fractal:
        return self._noise("roughness", Spectrum(450, 4, persistence=0.65))

    @cached_property
    def _patches(self) -> Fractal:
        return self._noise("patches", Spectrum(6, 5, lacunarity=2.7, persistence=0.9, finest_level=32))

    def _noise(self, purpose: str, spectrum: Spectrum) -> Fractal:
        return Fractal(spectrum, random_stream(self._settings.seed, purpose))
