"""The broad shape of the ground: land, shelves, the ocean floor and flooded lowlands."""

from functools import lru_cache

import numpy as np

from ..arrays import Floats, random_stream, smooth_max, smoothstep
from ..noise.fractal import Fractal
from ..noise.octaves import Spectrum
from ..noise.warp import Warp
from ..settings.sections.continents import Continents
from ..settings.sections.mountains import Mountains
from ..settings.sections.ocean import Ocean
from ..sphere.cube import area_quantile
from ..sphere.field import Field

_SHELF_EDGE, _SLOPE_FOOT = -0.1, -0.55  # in deviations of the continents' noise


@lru_cache(maxsize=2)
def land_warp(seed: int, scale: float, strength: float) -> Warp:
    return Warp(scale, strength, random_stream(seed, "warp"))


@lru_cache(maxsize=2)
def continent_noise(seed: int, spectrum: Spectrum, warp: Warp) -> Fractal:
    return Fractal(spectrum, random_stream(seed, "continents"), warp)


def spectrum_of(section: Continents | Mountains) -> Spectrum:
    return Spectrum(section.scale, section.octaves, section.lacunarity, section.persistence, section.offset)


def level_below(field: Field, share: float) -> float:
    """The value of a field that this share of the surface lies below."""
    stride = max(field.cells // 64, 1)
    return area_quantile(field.faces[:, ::stride, ::stride], share)


def lowland_share(rise: Floats, lowland_rise: float) -> Floats:
    """1 on the flooded plains and 0 on the highlands."""
    return smoothstep(rise, lowland_rise + 0.2, lowland_rise - 0.3)


def flooded(rise: Floats, lowland_rise: float) -> Floats:
    """The ground with its hollows filled almost level."""
    return smooth_max(rise, lowland_rise + (rise - lowland_rise) * 0.12, 0.1)


def with_ocean_floor(rise: Floats, height_m: float, ocean: Ocean) -> Floats:
    """Metres above the sea: a shelf, a steeper slope beyond it, and a smoothed floor."""
    metres = smoothstep(rise, _SHELF_EDGE, _SLOPE_FOOT)
    metres *= np.float32((ocean.depth_multiplier - 1) * height_m)
    metres += np.float32(height_m)
    metres *= rise
    # The floor keeps a little of the relief that it cuts off.
    floor = metres + np.float32(ocean.floor_depth)
    floor *= np.float32(0.5 - 0.48 * ocean.floor_smoothing)
    floor -= np.float32(ocean.floor_depth)
    return smooth_max(metres, floor, 0.5 * ocean.floor_smoothing * ocean.floor_depth)
