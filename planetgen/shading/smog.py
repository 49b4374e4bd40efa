"""The uneven parts of a smog like Titan's: a hood over the winter pole, and a high layer."""

from .medium import haze_phase
from .nodes.functions import attenuation, clamp, exp, maximum, mix, sign, sin, smoothstep, sqrt, vector
from .nodes.groups import node_group
from .nodes.sockets import Float, Vector
from .settings_group import Planet
from .sunlight import nearness

_SOOT = (1.08, 1.05, 0.8)  # what the hood absorbs: it is greyer than the rest
_LAYER_HEIGHT, _LAYER_DEPTH = 0.7, 0.022  # as shares of the air's thickness
_LAYER_ASYMMETRY = 0.55


@node_group
def hood_tint(planet: Planet, up: Vector) -> Vector:
    """The winter hemisphere is darker, and its pole darker still, behind a collar."""
    hood, offset = planet.number("atmosphere.hood"), planet.number("noise_offset")
    # The bands lean a few degrees against the equator.
    winter = up.dot((0.06, 0.04, 1)) * sign(hood)
    bands = sin(vector(winter, winter, winter) * (11, 23, 37) + offset * (3, 5, 7)).dot((0.018, 0.008, 0.004))
    collar = exp(((winter - 0.8) / 0.06) ** 2 * -1)
    soot = (
        smoothstep(winter, -0.3, 0.12) * 0.27 + smoothstep(winter, 0.55, 0.98) * 0.42 + collar * 0.08 + bands
    )
    return attenuation((soot - 0.1) * abs(hood) * _SOOT)


def hooded(planet: Planet, added: Vector, point: Vector, ray: Vector, length: Float | None = None) -> Vector:
    """The air's light along a ray, seen from space. Without a length the ray ends on its way down."""
    share = abs(planet.number("atmosphere.hood")) > 0  # at a constant 0 Cycles drops the hood
    if length is not None:
        share *= 1 - nearness(planet, point, ray, length)
        point = point - ray * clamp(point.dot(ray), 0, length)
    return mix(added, added * hood_tint(planet, point.normalized()), share)


def layered(planet: Planet, added: Vector, point: Vector, ray: Vector, length: Float, sun: Vector) -> Vector:
    """The same for a ray that goes on to space."""
    return hooded(planet, added, point, ray, length) + high_layer(planet, point, ray, length, sun)


@node_group
def high_layer(planet: Planet, point: Vector, ray: Vector, length: Float, sun: Vector) -> Vector:
    """Its light along a ray that passes the planet. It shows only edge-on, and from outside."""
    thickness, along = planet.number("atmosphere.thickness"), point.dot(ray)
    closest = point - ray * along
    miss = closest.length()
    under = (_LAYER_HEIGHT - (miss - 1) / thickness) / _LAYER_DEPTH
    column = exp(maximum(-under, 0) ** 2 * -1) / (maximum(under, 0) ** 1.4 * 0.7 + 1)
    is_ahead = smoothstep((length - along) / sqrt(thickness), 0, 1.5)
    # The thick air below shades it, as the ground does.
    sunward, shade = closest.dot(sun), 1 + thickness * 0.3
    lit = smoothstep(sunward + sqrt(miss * miss - shade * shade), -0.1, 0.15)
    phase = haze_phase(1, _LAYER_ASYMMETRY, ray.dot(sun)) + 0.04
    amount = planet.number("atmosphere.high_layer") * (planet.number("atmosphere.density") > 0)
    color = mix((1, 1, 1), planet.vector("atmosphere.color"), 0.65)
    return color * (column * is_ahead * lit * phase * smoothstep(miss, 1, shade) * 0.11 * amount)
