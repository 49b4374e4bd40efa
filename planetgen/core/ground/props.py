"""What stands on the ground, and how likely each kind is at a spot."""

import math
from collections.abc import Callable, Iterator
from enum import IntEnum
from typing import NamedTuple

import numpy as np

from ..arrays import Floats, Ints, dot, normalised, smoothstep
from ..noise.gradient import gradient_noise
from ..world.living_ground import LivingGround
from ..world.waters import BANK_M, depth_of
from .habitat import Habitat, habitat_at
from .request import Request
from .tiles import COVER, HEIGHT, NORMAL, WATER, Tiles

TREE_M, TUFT_M = 15.0, 0.3
"""The heights of the shapes at a scale of 1. A rock is 1 m across."""
COARSER_UNDER = (100, 16)
"""Heights in pixels under which a coarser shape serves. Eevee draws every triangle of every one."""
COARSENESS_STEP = 0.2
"""What each step adds to the number of its kind."""
_NOISE_CELLS = 256


class Prop(IntEnum):
    ROCK = 0
    CONIFER = 1
    BROADLEAF = 2
    GRASS = 3


class Spots(NamedTuple):
    faces: Ints
    u: Floats
    v: Floats
    up: Floats
    layers: Floats
    draws: Floats
    """(3, N): for whether it is there, for its size and for its look."""
    zoom: Floats

    @property
    def slope(self) -> Floats:
        """As a sine."""
        return np.sqrt((1 - dot(self.up, normalised(self.layers[NORMAL])) ** 2).clip(0, 1)).astype(np.float32)

    @property
    def depth_m(self) -> Floats:
        """Of fresh water."""
        return depth_of(self.layers[WATER])

    def clumps(self, radians: float) -> Floats:
        """From 0 to 1, in patches about this wide."""
        return smoothstep(gradient_noise((self.up / radians % _NOISE_CELLS).astype(np.float32)), -1.1, 1.3)


class Layer(NamedTuple):
    name: str
    size_m: float
    cell_m: float
    pixels: float
    """Below this size on screen it thins out."""
    choose: Callable[[Spots], tuple[Floats, Ints | Prop, Floats]]
    """Each spot's chance, kind and scale."""


def layers_for(tiles: Tiles, request: Request) -> Iterator[Layer]:
    settings, ground = tiles.world.settings, tiles.world.ground
    water = request.sea_levels[1] if settings.ocean.coverage else -math.inf

    def habitat(spots: Spots) -> Habitat:
        return habitat_at(
            tiles.world, request, spots.faces, spots.u, spots.v, spots.layers[HEIGHT], spots.layers[COVER]
        )

    def rooted(spots: Spots, steepest: float) -> Floats:
        above = spots.layers[HEIGHT] - np.float32(max(water, -1e9))
        bare = smoothstep(spots.slope, steepest - 0.1, steepest)
        is_dry = smoothstep(above, 1.6, 3) * smoothstep(spots.depth_m, -0.5 * BANK_M, -BANK_M)
        return is_dry * (1 - bare) * (1 - spots.layers[COVER][1]) * settings.ground.plants

    def rocks(size_m: float) -> Layer:
        def choose(spots: Spots) -> tuple[Floats, Prop, Floats]:
            crest, sand, _ = spots.layers[COVER]
            # They gather on the scree below cliffs and in gullies, and roll off what is steeper.
            gathered = 0.3 + smoothstep(spots.slope, 0.15, 0.55) * (1.3 - crest.clip(-1, 1))
            chance = settings.ground.rocks**2 * gathered * smoothstep(spots.slope, 0.75, 0.62) * (1 - sand)
            chance *= 0.25 + 2.2 * spots.clumps(35 * size_m**0.6 / tiles.radius_m) ** 2
            if isinstance(ground, LivingGround):
                depth = spots.depth_m
                is_covered = (spots.layers[HEIGHT] > water + 2) * (depth < -BANK_M)
                chance *= (1 - 0.85 * habitat(spots).grass * is_covered) * (depth < 0.6 * size_m)
            return (
                chance * min(0.9 * size_m**-0.75, 3),
                Prop.ROCK,
                size_m * 2.5 ** (spots.draws[1] ** 2 - 0.5),
            )

        return Layer(f"rocks {size_m}", size_m, 4 * size_m, 1.6, choose)

    def trees(spots: Spots) -> tuple[Floats, Ints, Floats]:
        here = habitat(spots)
        kinds = np.where(spots.draws[2] * 7 % 1 < here.conifers, Prop.CONIFER, Prop.BROADLEAF)
        scales = (0.6 + 0.65 * spots.draws[1]) * (0.45 + 0.55 * smoothstep(here.forest, 0, 0.6))
        return here.forest**1.5 * rooted(spots, 0.72), kinds, scales

    def shrubs(spots: Spots) -> tuple[Floats, Prop, Floats]:
        return (
            0.5 * spots.clumps(60 / tiles.radius_m) ** 2 * habitat(spots).scrub * rooted(spots, 0.66),
            Prop.BROADLEAF,
            0.04 + 0.1 * spots.draws[1] ** 2,
        )

    def grass(spots: Spots) -> tuple[Floats, Prop, Floats]:
        lush = spots.clumps(2.7 / tiles.radius_m) * spots.clumps(11 / tiles.radius_m) ** 0.5
        chance = habitat(spots).grass * rooted(spots, 0.62) * (0.6 + lush)
        return chance, Prop.GRASS, (0.4 + 0.9 * lush) * (0.75 + 0.7 * spots.draws[1] ** 3)

    if settings.ground.rocks:
        yield from map(rocks, (0.05, 0.125, 0.3, 0.8, 2.0, 5.0))
    if settings.ground.plants and isinstance(ground, LivingGround) and settings.ocean.coverage:
        yield Layer("trees", TREE_M, 7.5, 2.2, trees)
        yield Layer("shrubs", 1.2, 3.5, 2.2, shrubs)
        yield Layer("grass", TUFT_M, 0.36, 3.5, grass)
