"""Amounts of air along a straight line, in closed form.

Lengths are in planet radii. One vector holds the gas, the haze and the ozone, each of which thins
exponentially. A column of 1 is all that lies straight above a point at sea level.
"""

from math import pi

from .nodes.functions import exp, minimum, mix, sqrt
from .nodes.groups import node_group
from .nodes.sockets import Float, Vector, fixed, vector_math

SHADOW_DEPTH = 14
"""Scale heights below the ground at which the planet's shadow is complete."""

_BLEND = 0.344  # makes the slant agree with the Chapman function to within 1%


@node_group
def rising_columns(radius: Float, cosine: Float, heights: Vector) -> Vector:
    """From a point to space, on a line that climbs at this cosine from the vertical."""
    slant = (heights * (2 / pi) + (cosine * _BLEND) ** 2) ** 0.5 + cosine * (1 - _BLEND)
    return exp(vector_math("DIVIDE", 1 - radius, heights)) / slant


@node_group
def passing_columns(miss_squared: Float, heights: Vector, deepest: Float) -> Vector:
    """Along a whole line. Below the ground the air goes on thickening for `deepest` scale heights."""
    buried = vector_math("DIVIDE", 1 - sqrt(miss_squared), heights)
    return exp(minimum(buried, deepest)) * (heights / (2 * pi)) ** -0.5


def columns(radius: Float, cosine: Float, heights: Vector, passing: Vector) -> Vector:
    """From a point to space, on a line that may fall before it climbs."""
    rising = rising_columns(radius, abs(cosine), heights)
    return mix(rising, passing - rising, cosine < 0)


@node_group
def columns_to_sun(radius: Float, along: Float, heights: Vector) -> Vector:
    """`along` is the point's distance toward the sun, from the planet's centre."""
    passing = passing_columns(radius**2 - along**2, heights, fixed(SHADOW_DEPTH))
    return columns(radius, along / radius, heights, passing)


@node_group
def optical_depth(columns: Vector, gas: Vector, haze: Float, ozone: Vector) -> Vector:
    """In red, green and blue."""
    of_gas, of_haze, of_ozone = columns.xyz
    return gas * of_gas + (ozone * of_ozone + haze * of_haze)
