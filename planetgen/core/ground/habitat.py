"""What grows where, by the climate of the maps, so that plants stand on ground of their own colour."""

from typing import Any, NamedTuple

import numpy as np

from ..arrays import Floats, Ints, smoothstep
from ..sphere.kernels import Span, between_nodes
from ..sphere.samples import Grid
from ..world.climate import LAPSE_C_PER_M
from ..world.living_ground import LivingGround
from ..world.rivers import RIVER_WETNESS
from ..world.terrain import World
from .request import Request

FOREST_WETNESS, FOREST_SUMMER_C = (0.28, 1), (6, 14)
GRASS_WETNESS, GRASS_SUMMER_C = (0.14, 0.56), (-4, 4)
GLADE_WETNESS = 0.53
"""A glade is coloured as ground this wet would be."""
CREST_DRYING = 0.45
"""As a natural logarithm."""


class Habitat(NamedTuple):
    """From 0 to 1."""

    forest: Floats
    conifers: Floats
    scrub: Floats
    grass: Floats


def heat_of(mean_c: Any) -> Any:
    """A climate's place along the plants' gradients of colour, for arrays or a shader's sockets."""
    return (mean_c + 8) / 34


def habitat_at(
    world: World, request: Request, faces: Ints, u: Floats, v: Floats, heights: Floats, cover: Floats
) -> Habitat:
    temperature, swing, wetness, _, _, valley = _mapped_life(world, faces, u, v)
    mean = temperature + np.float32(request.warmth) - heights.clip(0, None) * np.float32(LAPSE_C_PER_M)
    summer, (crest, _, glade) = mean + np.abs(swing), cover
    wetness = (
        (wetness + np.minimum(2 * valley, 1) ** 2 * RIVER_WETNESS)
        * np.exp(-CREST_DRYING * crest)
        * request.moisture
    )
    forest = smoothstep(wetness, *FOREST_WETNESS) * smoothstep(summer, *FOREST_SUMMER_C) * (1 - 0.96 * glade)
    grass = smoothstep(wetness, *GRASS_WETNESS) * smoothstep(summer, GRASS_SUMMER_C[1], GRASS_SUMMER_C[1] + 4)
    scrub = smoothstep(wetness, 0.02, 0.3) * smoothstep(summer, 6, 12)
    return Habitat(forest, smoothstep(mean, 15, 6), scrub, grass)


def _mapped_life(world: World, faces: Ints, u: Floats, v: Floats) -> Floats:
    ground, resolution = world.ground, world.settings.maps.resolution
    assert isinstance(ground, LivingGround)
    life = np.empty((6, len(faces)), np.float32)
    for face in np.flatnonzero(np.bincount(faces)).tolist():
        own = faces == face
        rows, columns = v[own] * resolution, u[own] * resolution
        down, across = (
            Span(int(t.min()), int(t.max()) - int(t.min()) + 2, resolution) for t in (rows, columns)
        )
        texels = np.reshape(ground.life_of(Grid(face, down, across)), (6, -1))
        life[:, own] = between_nodes(
            lambda row, column, texels=texels, width=across.count: texels.take(row * width + column, axis=1),
            rows - down.start,
            columns - across.start,
        )
    return life
