"""Ground made of noise: warped continents, a smoothed ocean floor and ridged mountains."""

from functools import cached_property

import numpy as np

from ..arrays import Floats, normalised, random_stream, smoothstep
from ..imported.sketch import Sketch, SketchedContinents
from ..noise.fractal import Fractal
from ..noise.octaves import Spectrum
from ..noise.warp import Warp
from ..settings.schema import Settings
from ..sphere.field import Field
from ..sphere.samples import Samples
from . import continents
from .mountains import MASK_CELLS, Ranges


class _Stretched:
    """A domain in which noise is drawn out along the parallels."""

    def __init__(self, warp: Warp, amount: float) -> None:
        self._warp, self.cells = warp, warp.cells * (2 if amount else 1)
        self._scales = np.array([1 - 0.3 * amount] * 2 + [1 + 1.2 * amount], np.float32).reshape(3, 1, 1, 1)

    def __call__(self, cells: int, /) -> Floats:
        return self._warp(cells) * self._scales


class NoiseGround:
    def __init__(self, settings: Settings, sketch: Sketch | None = None) -> None:
        self.settings = settings
        seed, land, coverage = settings.seed, settings.continents, settings.ocean.coverage
        self._warp = continents.land_warp(seed, land.warp_scale, land.warp)
        noise = continents.continent_noise(seed, continents.spectrum_of(land), self._warp)
        self._continents = SketchedContinents(sketch, noise) if sketch else noise
        broad = self._continents.broad
        self._coast = 0.0 if sketch else continents.level_below(broad, coverage or 0.5)
        self._lowland_rise = None
        self.lowlands = None
        if land.lowlands:
            self._lowland_rise = continents.level_below(broad, land.lowlands) - self._coast
            self.lowlands = Field(continents.lowland_share(broad.values - self._coast, self._lowland_rise))
        self._ranges = None
        if settings.mountains.height and settings.mountains.coverage:
            # Ranges run out to sea, but must not add land to a sketch.
            inland = broad.resampled(MASK_CELLS) - (0.3 if sketch else self._coast) if coverage else None
            self._ranges = Ranges(seed, settings.mountains, self._warp, inland)

    def height_m(self, samples: Samples) -> Floats:
        settings = self.settings
        rise = self._rise(samples)
        if self._lowland_rise is not None:
            rise = continents.flooded(rise, self._lowland_rise)
        if settings.ocean.coverage:
            height = continents.with_ocean_floor(rise, settings.continents.height, settings.ocean)
        else:
            height = rise * np.float32(settings.continents.height)
        if self._ranges is not None:
            height += self._ranges.height_m(samples)
        return height

    def lowlands_of(self, samples: Samples) -> Floats:
        """1 on the flooded plains and 0 elsewhere."""
        if self._lowland_rise is None:
            return samples.zeros()
        return continents.lowland_share(self._rise(samples), self._lowland_rise)

    def regions_of(self, samples: Samples) -> Floats:
        """From 0 to 1: which ground turns dry first. The subtropics lead."""
        latitude = np.abs(samples.read(self._sine_latitude))
        belts = smoothstep(np.abs(latitude - np.float32(0.42)), 0.42, 0) - np.float32(0.5)
        land = self.settings.continents
        order = 0.65 * self._region_noise(samples) + land.dry_belts * belts
        if land.dark_poles:
            order += land.dark_poles * (0.6 - 2.4 * smoothstep(latitude, 0.4, 0.95))
        return 0.5 + 0.5 * np.tanh(order)

    def _rise(self, samples: Samples) -> Floats:
        """The continents' noise, in deviations above the coast."""
        rise = self._continents(samples)
        rise -= np.float32(self._coast)
        return rise

    @cached_property
    def _region_noise(self) -> Fractal:
        domain = _Stretched(self._warp, self.settings.landforms.wind_streaks)
        spectrum = Spectrum(1.5, 9, persistence=0.7, finest_level=64)
        return Fractal(spectrum, random_stream(self.settings.seed, "regions"), domain)

    @cached_property
    def _sine_latitude(self) -> Field:
        return Field(normalised(self._warp(self._warp.cells))[2])
