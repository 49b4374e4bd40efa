"""Finds deep, warm sea from single texels, so that Cycles need not read the maps in full there."""

from typing import NamedTuple

from ..core.maps import CLIMATE_MAP, HEIGHT_MAP
from .biomes import sea_level_climate, sea_temperature
from .cube_map import cube_map, read_jittered
from .nodes.functions import maximum, mix
from .nodes.groups import node_group
from .nodes.sockets import Float, Vector
from .sea import OPEN_SHORES
from .settings_group import Planet

_NEVER_FROZEN_C = 1.5
_STEEPEST = 70  # times the whole range of heights, across a cube face: no coast is nearer to such a depth


class DeepSea(NamedTuple):
    is_liquid: Float
    """Any sea here is neither ice nor lava."""
    is_deep: Float
    depth: Float


@node_group
def deep_sea(planet: Planet, up: Vector) -> DeepSea:
    """Where neither coast, foam, ice nor lava can show."""
    resolution, span = planet.number("map_resolution"), planet.number("highest") - planet.number("lowest")
    level, weather = read_jittered(
        [planet.images[HEIGHT_MAP], planet.images[CLIMATE_MAP]], cube_map(up, resolution)
    )
    depth = planet.number("ocean.level") - planet.number("lowest") - level.xyz[0] * span
    offshore = span * _STEEPEST / resolution + planet.number("ocean.shore_softness") * OPEN_SHORES
    sea_c = sea_temperature(*sea_level_climate(planet, weather)[1:])
    is_warm = mix(planet.number("ice.extent") < 1e-3, sea_c > _NEVER_FROZEN_C, planet.number("is_living"))
    is_water = planet.number("has_sea") * (planet.number("lava.glow") < 1e-6)
    return DeepSea(is_warm * is_water, depth > offshore, maximum(depth, 0))
