"""Rivers, lakes and brooks, on land that is level with their surface."""

from typing import NamedTuple

from ...core.world.waters import BANK_M, DRY_M, brook_depth
from ..biomes import flowing
from ..light import fresnel
from ..nodes.functions import attribute, exp, geometry, glossy, maximum, mix, smoothstep
from ..nodes.groups import node_group
from ..nodes.sockets import Float, Shader, Vector, fixed
from ..settings_group import Planet

WATER = "planet_water"
"""The attribute that holds the marks of `world.waters`."""

_PEAT = (0.34, 0.5, 0.42)  # what is left of the bed's light after a metre of depth


class FreshWater(NamedTuple):
    depth: Float
    cover: Float
    bed: Float
    """1 on bare gravel, under the water and beside it."""
    moist: Float
    """1 where the water keeps the plants green."""


@node_group
def fresh_water(planet: Planet, summer: Float, wetness: Float, mapped: Float, flatness: Float) -> FreshWater:
    """`mapped` is the maps' own water. A dry land's brooks are empty, and so is one on a steep slope."""
    wide, offset, half_width = attribute(WATER).xyz
    wide, brook = wide - DRY_M, brook_depth(offset, half_width)
    running = maximum(smoothstep(planet.number("erosion.rivers"), 0, 0.1), mapped) * flowing(planet, summer)
    filled = smoothstep(wetness, 0.25, 0.6) * smoothstep(flatness, 0.96, 0.99)
    depth = maximum(wide, brook - (1 - filled) * 2)
    return FreshWater(
        depth,
        smoothstep(depth, 0, 0.03) * running,
        smoothstep(maximum(wide * 2.5, brook), -BANK_M, -0.5 * BANK_M) * smoothstep(summer, -5, 1),
        maximum(smoothstep(brook, -16, -3) * smoothstep(half_width, 0, 3), smoothstep(wide, -DRY_M, -2)),
    )


def seen_through(planet: Planet, bed: Vector, depth: Float) -> Vector:
    scattered = mix(planet.vector("ocean.deep_color"), planet.vector("ocean.shallow_color"), 0.12) * _PEAT
    return mix(scattered * 2, bed * _PEAT, exp(maximum(depth, 0) * -1.3))


def mirror(normal: Vector, share: Vector) -> Shader:
    """The hills and the sky themselves, which only Cycles can follow a ray to. The normal is the world's."""
    return glossy(share * fresnel(geometry("Incoming").dot(normal)), fixed(0), normal)
