"""A world's clouds as the PNG maps that its materials read, by latitude and longitude."""

from dataclasses import dataclass

import numpy as np

from . import png
from .arrays import Floats, smoothstep
from .sphere import latlon
from .sphere.field import Bilinear, softened
from .sphere.kernels import Span
from .steps import Steps, portion
from .world.clouds.layers import WEATHER_ROWS, cloud_layers
from .world.living_ground import LivingGround
from .world.terrain import World

STORM_MAP = "storm_map"
"""Depth, cells and veils. It turns east."""
TRADE_MAP = "trade_map"
"""Depth and cells, which turn west, and the ground's dryness, which stays."""
CLOUD_MAPS = (STORM_MAP, TRADE_MAP)

DEPTHS = (-3.0, 4.0)
MOST_ROWS = 2048

_BAND_TEXELS = 130_000


@dataclass(frozen=True)
class CloudMaps:
    rows: int
    pngs: dict[str, bytes]


def cloud_maps(world: World) -> Steps[CloudMaps]:
    settings = world.settings
    rows = min(settings.maps.resolution, MOST_ROWS)
    dryness = dryness_of(world, WEATHER_ROWS // 2)
    layers = cloud_layers(settings.seed, settings.clouds, min(rows, WEATHER_ROWS), dryness)
    high, low = yield from portion(layers, 0, 0.3)
    pixels = np.empty((2, rows + 1, 2 * rows + 1, 3), np.uint8)
    step = _BAND_TEXELS // (2 * rows)
    for start in range(0, rows + 1, step):
        yield 0.3 + 0.7 * start / rows
        band = Span(start, min(step, rows + 1 - start), rows)
        skies = high.sky(band), low.sky(band)
        thirds = skies[0].veils, latlon.resampled(dryness, band)
        for image, sky, third in zip(pixels, skies, thirds, strict=True):
            depth = (sky.depth - np.float32(DEPTHS[0])) / np.float32(DEPTHS[1] - DEPTHS[0])
            for channel, values in enumerate((depth, sky.cells, third)):
                image[start : start + step, :, channel] = png.quantised(values, 8)
    # The last column repeats the first, and the shader's filter wraps around by itself.
    return CloudMaps(rows, dict(zip(CLOUD_MAPS, map(png.encode, pixels[:, :, :-1]), strict=True)))


def dryness_of(world: World, rows: int) -> Floats:
    """1 under the clearest skies, a half over the open sea and 0 under the cloudiest."""
    directions = latlon.directions_at(latlon.whole(rows))
    ground = world.ground
    if not isinstance(ground, LivingGround):
        return np.full_like(directions[0], 0.5)
    simulation = ground.simulation
    is_land = (simulation.crust.height_m > 0) | (world.settings.ocean.coverage == 0)
    over_land = 0.75 * smoothstep(ground.wetness, 0.7, 0.1) + 0.25 * smoothstep(ground.wetness, 3, 0.7)
    over_sea = 0.62 - 0.3 * smoothstep(simulation.weather.rain_mm, 200, 3500)
    dryness = softened(np.where(is_land, 0.3 + 0.7 * over_land, over_sea).astype(np.float32), 64, 2)
    return Bilinear.toward(directions, dryness.shape[-1] - 1)(dryness)
