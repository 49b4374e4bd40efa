"""Amounts of air along a straight line, in closed form.

Lengths are in planet radii. A column of 1 is all that lies straight above a point at sea level.
"""

from math import pi
from typing import NamedTuple

from .nodes.functions import clamp, exp, minimum, mix, sqrt
from .nodes.groups import node_group
from .nodes.sockets import Float, math

OZONE_LAYER = (1.8, 4.45)
"""In the gas's scale heights: a slab with the mean and the spread of Earth's layer."""

DEEPEST = 14
"""Scale heights below the ground at which the planet's shadow is complete."""

CHAPMAN_BLEND = 0.344  # makes the slant agree with the Chapman function to within 1%


@node_group
def _exponential_column(
    height: Float, lowest: Float, cosine: Float, scale_height: Float, deepest: Float
) -> Float:
    """From a point to space, through a gas that thins exponentially."""
    grazing = scale_height * (2 / pi)
    slant = abs(cosine) * (1 - CHAPMAN_BLEND) + sqrt(cosine**2 * CHAPMAN_BLEND**2 + grazing)
    upward = exp(height / -scale_height) / slant
    through = exp(minimum(lowest / -scale_height, deepest)) * (2 / sqrt(grazing))
    return mix(upward, through - upward, cosine < 0)


class Columns(NamedTuple):
    gas: Float
    haze: Float
    ozone: Float


@node_group
def columns(
    radius: Float, along: Float, miss_squared: Float, gas_height: Float, haze_height: Float, deepest: Float
) -> Columns:
    """From a point to space, on a line that it lies `along` past the line's nearest to the centre.

    Below the ground the air goes on thickening for `deepest` scale heights, which casts the planet's shadow.
    """
    gas, haze = (
        _exponential_column(radius - 1, sqrt(miss_squared) - 1, along / radius, height, deepest)
        for height in (gas_height, haze_height)
    )

    def ahead_within(scale_heights: float) -> Float:
        # Rounded, or the slab's edges would draw lines along the limb.
        squared = math("SMOOTH_MAX", (1 + gas_height * scale_heights) ** 2 - miss_squared, 0, gas_height * 4)
        half_chord = sqrt(squared)
        return clamp(half_chord - along, 0, 2 * half_chord)

    bottom, top = OZONE_LAYER
    return Columns(gas, haze, (ahead_within(top) - ahead_within(bottom)) / (gas_height * (top - bottom)))


@node_group
def columns_to_sun(radius: Float, along: Float, gas_height: Float, haze_height: Float) -> Columns:
    """`along` is the point's distance toward the sun, from the planet's centre."""
    return columns(radius, along, radius**2 - along**2, gas_height, haze_height, DEEPEST)  # pyright: ignore[reportArgumentType]
