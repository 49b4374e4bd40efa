"""What the air is made of. All of it follows from settings, so Cycles works it out once a frame."""

from math import pi, sqrt
from typing import Any, NamedTuple

from .nodes.functions import exp, maximum, vector
from .nodes.groups import node_group
from .nodes.sockets import Float, Vector
from .settings_group import Planet

SCALE_HEIGHTS = 7.5
"""How many fit in the air's thickness. The limb is invisible above that."""

EARTH_BLUE_DEPTH = 0.265
"""Rayleigh optical depth overhead at 440 nm."""

EARTH_OZONE_DEPTH = (0.036, 0.026, 0.004)
"""Over the screen's red, green and blue. The usual red of 680 nm misses the band and turns dusk purple."""

OZONE_HEIGHT = 3
"""In the gas's scale heights: the mean height of Earth's layer."""

_DIFFUSE_SLANT = sqrt(3)


class Medium(NamedTuple):
    """Optical depths straight up from sea level, and heights in planet radii."""

    gas: Vector
    haze: Float
    haze_albedo: Vector
    asymmetry: Vector
    ozone: Vector
    heights: Vector
    """The scale heights of the gas, the haze and the ozone."""
    upward: Vector
    """The share of scattered sunlight that leaves for space, after any number of scatterings."""
    downward: Vector
    veiling: Vector
    """The share of diffuse light that is scattered at least once on its way through."""


@node_group
def medium(planet: Planet) -> Medium:
    """The air's optical depths, and where its diffuse light goes by the two-stream approximation."""
    density = planet.number("atmosphere.density")
    gas = planet.vector("atmosphere.color") * (density * EARTH_BLUE_DEPTH)
    haze = planet.number("atmosphere.haze") * density
    asymmetry = planet.vector("atmosphere.glow_color") * planet.number("atmosphere.glow")
    # The albedo of one scattering that gives a deep layer the chosen colour.
    color = planet.vector("atmosphere.haze_color")
    loss = ((1 - color) / (1 + color)) ** 2
    albedo = (1 - loss) / (1 - asymmetry * loss)

    turned = gas + (1 - albedo * asymmetry) * haze
    similarity = maximum((1 - albedo) * haze / turned, 1e-4) ** 0.5
    deep = (1 - similarity) / (1 + similarity)
    decay = exp(similarity * turned * -_DIFFUSE_SLANT)
    echoes = 1 - (deep * decay) ** 2
    reflected, transmitted = deep * (1 - decay**2) / echoes, (1 - deep**2) * decay / echoes
    unscattered = exp((gas + haze) * -_DIFFUSE_SLANT)
    height = planet.number("atmosphere.thickness") / SCALE_HEIGHTS
    return Medium(
        gas,
        haze,
        albedo,
        asymmetry,
        planet.number("atmosphere.ozone") * density * EARTH_OZONE_DEPTH,
        vector(1, planet.number("atmosphere.haze_height"), OZONE_HEIGHT) * height,
        reflected / (1 - unscattered),
        (transmitted - unscattered) / (1 - unscattered),
        1 - unscattered,
    )


def haze_phase(amount: Any, g: Any, cosine: Float) -> Any:
    """Henyey and Greenstein's law. The amount comes first, for Cycles to fold it into the constants."""
    return amount * ((1 - g * g) / (4 * pi)) / (1 + g * g - cosine * (g * 2)) ** 1.5
