"""The sea, decided per pixel from the height map."""

from typing import NamedTuple

from .nodes.functions import exp, maximum, mix, noise, smoothstep
from .nodes.groups import node_group
from .nodes.sockets import Float, Vector
from .settings_group import Planet


class Sea(NamedTuple):
    cover: Float
    color: Vector
    roughness: Float


@node_group
def sea(planet: Planet, height: Float, fresh_water: Float, up: Vector, bed_color: Vector) -> Sea:
    """Water that darkens with depth and fades into its beach."""
    depth = maximum(-height, 0) * planet.number("has_sea")
    fresh_depth = fresh_water * planet.number("ocean.clarity") * 3
    shore = planet.number("ocean.shore_softness")
    # The long tail lets the floor's relief show faintly in deep water.
    shallow = 1 / (1 + maximum(depth, fresh_depth) / planet.number("ocean.clarity")) ** 1.25
    color = mix(planet.vector("ocean.deep_color"), planet.vector("ocean.shallow_color"), shallow)
    wind = noise(up + planet.number("noise_offset"), 4, 4)
    return Sea(
        maximum(smoothstep(depth, 0, shore * 0.25), fresh_water),
        mix(color, bed_color, exp(-(depth + fresh_depth) / shore) * 0.7),
        planet.number("ocean.roughness") * (1 + 0.14 * wind),
    )
