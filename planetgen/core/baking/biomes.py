"""Names for climates, after Whittaker's diagram. The material itself blends them with no borders."""

import numpy as np

from ..arrays import Floats

BIOMES = {
    "Sea": "#86b1d8",
    "Frozen sea": "#cfe2ef",
    "Lake or river": "#2f7fd0",
    "Ice sheet": "#f5f8fa",
    "Tundra": "#a8ab96",
    "Cold desert": "#cdbb9c",
    "Hot desert": "#efd28a",
    "Steppe": "#b9c070",
    "Savanna": "#cfae4a",
    "Taiga": "#4b7a68",
    "Temperate forest": "#63a054",
    "Temperate rainforest": "#2c7a4c",
    "Seasonal tropical forest": "#86ad32",
    "Tropical rainforest": "#17621f",
}
"""In the order in which `biome_ids` tries them."""

_TROPICAL_C = 19


def biome_ids(mean_c: Floats, summer_c: Floats, wetness: Floats, water: Floats, fresh: Floats) -> np.ndarray:
    is_sea, is_cool = water - fresh > 0.5, mean_c < _TROPICAL_C
    is_desert, is_open = wetness < 0.25, wetness < 0.6
    tests = [
        is_sea & (summer_c > -2),
        is_sea,
        water > 0.5,
        summer_c < 0,
        summer_c < 9,
        is_desert & (mean_c < 12),
        is_desert,
        is_open & is_cool,
        is_open,
        mean_c < 4,
        is_cool & (wetness < 2),
        is_cool,
        wetness < 1.3,
    ]
    return np.select(tests, list(range(len(tests))), len(tests)).astype(np.uint8)
