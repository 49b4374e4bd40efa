"""Samples a living world: the simulation's fields, with finer detail added to each."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from ..arrays import Floats, bell, dot, random_stream, smoothstep
from ..noise.fractal import Fractal, noise_faces
from ..noise.grain import Grain
from ..noise.octaves import Spectrum, make_octaves
from ..settings.schema import Settings
from ..sphere.field import Field, blurred, gradient, rescaled, with_aprons
from ..sphere.graph import graph_of
from ..sphere.samples import Samples
from ..sphere.topology import welded
from ..steps import Steps
from .cities import Cities
from .climate import LAPSE_C_PER_M, evaporation_mm
from .gullies import dunes, gullies
from .living import EROSION_CELLS, Simulation
from .rivers import Rivers

_CALM_M = 35  # ground less rugged than this has no gullies
_GREATEST_LAKE_M = 30


class Life(NamedTuple):
    temperature_c: Floats
    swing_c: Floats
    wetness: Floats
    water: Floats
    """Half the share that a river covers, or 1 on a lake."""
    lights: Floats
    valley: Floats


def _field(faces: Floats) -> Field:
    return Field(with_aprons(faces.astype(np.float32)))


class LivingGround:
    lowlands = None

    def __init__(self, settings: Settings, simulation: Simulation) -> None:
        self._settings, self.simulation = settings, simulation
        crust, eroded = simulation.crust, simulation.eroded
        self._heights = graph_of(EROSION_CELLS).to_faces(eroded.height_m) if eroded else crust.height_m
        self._height = _field(self._heights)
        coarse = rescaled(self._heights, crust.height_m.shape[-1] - 1)
        self._coarse = coarse.clip(0, None) if settings.ocean.coverage else coarse - coarse.min()
        slopes = gradient(self._coarse)
        self._slopes = [self._welded(component) for component in slopes]
        steepness = blurred(np.sqrt(dot(slopes, slopes)))
        self._rugged_m = (
            0.003 * steepness
            + 0.035 * coarse.clip(0, 1500)
            + 0.05 * np.minimum(crust.ranges_m.clip(0, None), self._coarse)
        )
        self._rugged = self._welded(self._rugged_m)

    def height_m(self, samples: Samples) -> Floats:
        height, rugged = samples.read(self._height), samples.read(self._rugged).clip(0, None)
        height += self._roughness(samples) * (22 + 0.2 * rugged)
        carved = np.flatnonzero(rugged > _CALM_M)
        if len(carved) and self._settings.erosion.gullies:
            points = samples.directions.reshape(3, -1)[:, carved]
            slopes = np.stack([samples.read(component).take(carved) for component in self._slopes])
            depth = (rugged.take(carved) - _CALM_M) * np.float32(3.2 * self._settings.erosion.gullies)
            height.ravel()[carved] += depth * gullies(points, slopes, samples.spacing, self._settings.seed)
        if self._settings.landforms.dunes:
            height += self._dunes(samples) * np.float32(self._settings.landforms.dunes)
        return height

    def _sandiness(self, samples: Samples) -> Floats:
        return self._soil(samples) - 1.5 * smoothstep(samples.read(self._rugged), 35, 240)

    def _dunes(self, samples: Samples) -> Floats:
        sand = smoothstep(self._sandiness(samples), -0.1, 0.5) * smoothstep(
            samples.read(self._climate[2]), 0.45, 0.2
        )
        seas = np.flatnonzero(sand)
        sand.ravel()[seas] *= dunes(samples.directions.reshape(3, -1)[:, seas], samples.spacing)
        return sand

    def lowlands_of(self, samples: Samples) -> Floats:
        """1 on the salt flats of dry basins."""
        if not self.simulation.eroded:
            return samples.zeros()
        return smoothstep(samples.read(self._dry_basins) + 4 * self._patches(samples), 14, 22)

    def regions_of(self, samples: Samples) -> Floats:
        """The kind of soil, from stony at 0 to sandy at 1."""
        soil = self._sandiness(samples) - 0.45 * samples.read(self._prominence)
        if self._settings.landforms.dunes:
            soil += 1.3 * self._dunes(samples)  # the ground between the crests is darker
        # Sand seas end sharply against the stony ground.
        return (
            0.5 + 0.3 * np.tanh(0.42 * soil + 0.2) + 0.09 * np.tanh(7 * soil) + 0.11 * np.tanh(7 * soil + 9)
        )

    def settle(self) -> Steps[None]:
        """Trace the rivers and found the cities, in slices, ahead of the first `life_of`."""
        for index, stage in enumerate(("_rivers", "_cities") if self.simulation.eroded else ()):
            getattr(self, stage)
            yield (index + 1) / 2

    def life_of(self, samples: Samples) -> Life:
        temperature, swing, wetness = (samples.read(field) for field in self._climate)
        patches = self._patches(samples) - 0.5 * samples.read(self._prominence)
        water, valley, lights = samples.zeros(), samples.zeros(), samples.zeros()
        if self.simulation.eroded:
            meanders = np.stack(
                [samples.read(Grain(520, self._settings.seed * 3 + axis)) for axis in range(3)]
            )
            water, valley = self._rivers.draw(samples, meanders)
            # Ice has scoured the cold, wet lowlands full of hollows.
            scoured = (
                7
                * bell(temperature, -1, 7)
                * smoothstep(wetness, 0.6, 1)
                * smoothstep(samples.read(self._rugged), 50, 15)
            )
            lake = smoothstep(
                samples.read(self._lakes) + (1 + 0.3 * scoured) * (patches + 0.6 * meanders[0]) + scoured,
                12,
                15,
            )
            water, lights = np.maximum(water * 0.5, lake), self._cities.light(samples) * (1 - lake)
        return Life(
            temperature + 1.1 * patches,
            swing,
            wetness.clip(0, None) * np.exp(0.2 * patches),
            water,
            lights,
            valley,
        )

    @cached_property
    def wetness(self) -> Floats:
        """Rain over what could evaporate, on the climate's nodes."""
        weather = self.simulation.weather
        return weather.rain_mm / evaporation_mm(weather.temperature_c - LAPSE_C_PER_M * self._coarse)

    @cached_property
    def _prominence(self) -> Field:
        """About 1 on divides and -1 in valleys, however high or low the country."""
        land = self._heights.clip(0, None) if self._settings.ocean.coverage else self._heights
        above = land - blurred(land, 2)
        return self._welded(above / (blurred(np.abs(above), 2) + 9))

    @cached_property
    def _climate(self) -> list[Field]:
        weather = self.simulation.weather
        return [self._welded(faces) for faces in (weather.temperature_c, weather.swing_c, self.wetness)]

    @cached_property
    def _rivers(self) -> Rivers:
        assert self.simulation.eroded
        return Rivers(graph_of(EROSION_CELLS), self.simulation.eroded)

    @cached_property
    def _lakes(self) -> Field:
        assert self.simulation.eroded
        return _field(
            graph_of(EROSION_CELLS).to_faces(
                np.minimum(self.simulation.eroded.lake_depth_m, _GREATEST_LAKE_M)
            )
        )

    @cached_property
    def _dry_basins(self) -> Field:
        assert self.simulation.eroded
        return _field(
            graph_of(EROSION_CELLS).to_faces(np.minimum(self.simulation.eroded.dry_depth_m, _GREATEST_LAKE_M))
        )

    @cached_property
    def _cities(self) -> Cities:
        """People settle mild, watered lowlands, by the sea and on rivers, and some regions far more."""
        eroded, graph, seed = self.simulation.eroded, graph_of(EROSION_CELLS), self._settings.seed
        assert eroded
        temperature = self.simulation.weather.temperature_c - LAPSE_C_PER_M * self._coarse
        wealth = noise_faces(seed, "wealth", Spectrum(2.5, 4, persistence=0.6), self._coarse.shape[-1] - 1)
        mild = bell(temperature, 15, 10.5) * np.exp(0.95 * wealth - self._coarse / 1100)
        watered = smoothstep(self.wetness, 0.15, 0.7) * smoothstep(self.wetness, 3.2, 1.2)
        mild, watered = (
            graph.from_faces(rescaled(faces, EROSION_CELLS)).clip(0, None) for faces in (mild, watered)
        )
        shore = graph.from_faces(blurred(graph.to_faces(eroded.is_sea.astype(np.float32))))
        appeal = (
            mild
            * ((watered + 0.02) * (1 + 14 * shore) + 2.5 * smoothstep(eroded.flow, 5e3, 2e5))
            * ~eroded.is_sea
        )
        return Cities(random_stream(seed, "cities"), graph.positions, appeal * graph.areas, graph.spacing)

    @cached_property
    def _roughness(self) -> Fractal:
        return self._noise("roughness", Spectrum(12, 9, persistence=0.72, finest_level=64), skip=3)

    @cached_property
    def _soil(self) -> Fractal:
        return self._noise("soil", Spectrum(3, 8, persistence=0.76, finest_level=64))

    @cached_property
    def _patches(self) -> Fractal:
        return self._noise("patches", Spectrum(10, 6, lacunarity=2.1, persistence=0.9, finest_level=64))

    def _noise(self, purpose: str, spectrum: Spectrum, skip: int = 0) -> Fractal:
        return Fractal(make_octaves(spectrum, random_stream(self._settings.seed, purpose))[skip:])

    @staticmethod
    def _welded(faces: Floats) -> Field:
        """A field whose faces agree exactly on their rims, which blurs and gradients do not promise."""
        return _field(welded(faces))
