"""A world as the PNG maps that its material reads."""

import math
from dataclasses import dataclass

import numpy as np

from . import png
from .arrays import Floats, share_of
from .sphere.atlas import atlas_png
from .sphere.samples import tiles
from .steps import Steps, portion
from .world.living_ground import LivingGround
from .world.terrain import World

HEIGHT_MAP = "height_map"
COVER_MAP = "cover_map"
"""Red orders the regions by their soil, green is ejecta and frost, and blue is flats, lava and stains."""
CLIMATE_MAP = "climate_map"
"""Temperature, its swing with the seasons, and wetness."""
LIFE_MAP = "life_map"
"""The place across a river, the root of the city lights or of the lava's heat, and valleys and lakes."""
NO_LIGHT = 128 / 255
"""City lights lie above this, and lava below."""
TERRAIN_MAPS = (HEIGHT_MAP, COVER_MAP, CLIMATE_MAP, LIFE_MAP)

TEMPERATURES_C, SWINGS_C = (-70.0, 60.0), (-70.0, 70.0)
WETTEST = 5.0
"""Wetness is stored as the root of its share of this, which keeps the deserts' edges smooth."""


@dataclass(frozen=True)
class TerrainMaps:
    resolution: int
    lowest_m: float
    highest_m: float
    pngs: dict[str, bytes]
    band_rows: int = 0
    """Of a giant's map."""


def terrain_maps(world: World, heights: Floats) -> Steps[TerrainMaps]:
    """The maps at the resolution of these face heights."""
    resolution = heights.shape[-1] - 1
    lowest, highest = math.floor(heights.min()), math.floor(heights.max()) + 1
    pngs: dict[str, bytes] = dict.fromkeys(TERRAIN_MAPS, png.BLANK)
    pngs[HEIGHT_MAP] = yield from portion(atlas_png([heights], 16, lowest, highest), 0, 0.1)
    cover = yield from portion(world.cover_steps(heights), 0.1, 0.4)
    pngs[COVER_MAP] = yield from portion(atlas_png(cover, 8), 0.4, 0.5)
    if isinstance(world.ground, LivingGround):
        layers = yield from portion(_life_layers(world.ground, resolution), 0.5, 0.8)
        pngs[CLIMATE_MAP] = yield from portion(atlas_png(layers[:3], 8, 0, 255), 0.8, 0.9)
        pngs[LIFE_MAP] = yield from portion(atlas_png(layers[3:], 8, 0, 255), 0.9, 1)
    return TerrainMaps(resolution, lowest, highest, pngs)


def _life_layers(ground: LivingGround, resolution: int) -> Steps[list[np.ndarray]]:
    """As bytes, which at the largest resolution saves two gigabytes."""

    def signed_root(values: Floats) -> Floats:
        return NO_LIGHT + 0.5 * np.copysign(np.sqrt(np.abs(values)), values)

    yield from portion(ground.settle(), 0, 0.1)
    layers = [np.empty((6, resolution + 1, resolution + 1), np.uint8) for _ in range(6)]
    grids = tiles(resolution)
    for done, grid in enumerate(grids):
        life = ground.life_of(grid)
        climate = (
            share_of(life.temperature_c, TEMPERATURES_C),
            share_of(life.swing_c, SWINGS_C),
            np.sqrt(life.wetness / WETTEST),
        )
        for layer, values in zip(
            layers, (*climate, life.water, signed_root(life.lights), life.valley), strict=True
        ):
            layer[grid.window] = png.quantised(values, 8)
        yield 0.1 + 0.9 * done / len(grids)
    return layers
