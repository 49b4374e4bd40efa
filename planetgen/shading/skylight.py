"""Light that the air has scattered, as it falls on the ground and on the air itself."""

from math import pi
from typing import NamedTuple

from .medium import medium
from .nodes.functions import exp, log, maximum, minimum, sqrt
from .nodes.groups import node_group
from .nodes.sockets import Float, Vector
from .settings_group import Planet

_GROUND_ALBEDO = 0.15


class Skylight(NamedTuple):
    """For a sun of strength 1."""

    on_ground: Vector
    """The radiance of white ground that only the sky lights."""
    above: Vector
    """The mean radiance around a point high in the air."""
    below: Vector
    on_heights: Vector
    """What the air above adds to white cloud or high ground, if it is as much as above the sea."""


@node_group
def skylight(planet: Planet, sun_cosine: Float) -> Skylight:
    """Light that has been scattered at least once, under a sun at this height."""
    air = medium(planet)
    # The high air stays lit after sunset, and twilight fades exponentially.
    twilight = sqrt(air.heights.xyz[0]) * 0.55
    height = twilight * log(1 + exp(minimum(sun_cosine / twilight, 80)))
    height = maximum(height, sun_cosine)
    slant = -1 / maximum(height, 0.07)
    arriving = exp(air.ozone * slant) * (height * (planet.number("atmosphere.bounce") / pi))
    scattered = 1 - exp((air.gas + air.haze) * slant)
    down = scattered * air.downward
    from_ground = (1 - scattered + down) * (_GROUND_ALBEDO / 2)
    above = arriving * (scattered * ((air.upward + air.downward) * 0.65) + from_ground)
    return Skylight(arriving * down, above, arriving * (down * 1.2 + from_ground), above * air.veiling)
