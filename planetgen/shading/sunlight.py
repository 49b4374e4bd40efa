"""The lamp that a planet follows and the camera, as seen from the shaded point."""

from math import pi
from typing import NamedTuple

from .nodes.functions import geometry, mix, object_position, ray_is, ray_length, smoothstep, to_object, vector
from .nodes.groups import node_group
from .nodes.sockets import Float, Vector
from .settings_group import SUN_DIRECTION, SUN_IS_POINT, SUN_LIGHT, SUN_POSITION, Planet

SUN_RADIANS = 0.0047
_SUN_RADIANCE = 150  # a hundredth of the real sun's, whose edge no pixel filter could smooth


class Sunlight(NamedTuple):
    toward: Vector
    """A unit vector in world space."""
    light: Vector
    """Irradiance above the air."""


@node_group
def sunlight(planet: Planet) -> Sunlight:
    """The direction and the strength of a sun lamp, a point lamp or a star."""
    is_point = planet.number(SUN_IS_POINT)
    apart = planet.vector(SUN_POSITION) - geometry("Position")
    if "is_star" in planet.settings.nodes:  # haze can be added to a planet of format 1, which lacks it
        # A star stands above its own rings as well as below them, so it lights whichever face is seen.
        overhead = geometry("Normal") * (object_position().length() / planet.number("size"))
        apart = mix(apart, overhead, planet.number("is_star"))
    return Sunlight(
        mix(planet.vector(SUN_DIRECTION), apart, is_point).normalized(),
        planet.vector(SUN_LIGHT) * mix(1, 1 / (4 * pi) / apart.dot(apart), is_point),
    )


class Sight(NamedTuple):
    """In the planet's own space, and in planet radii."""

    point: Vector
    sun: Vector
    ray: Vector
    length: Float


@node_group
def sight(planet: Planet) -> Sight:
    """The shaded point, the direction of the sun, and the ray that arrives there."""
    size, back = planet.number("size"), to_object(geometry("Incoming"))
    sun = to_object(sunlight(planet).toward).normalized()
    return Sight(object_position() / size, sun, -back.normalized(), ray_length() * back.length() / size)


def unflattening(flattening: Float) -> Vector:
    """Times this, a flattened planet is a sphere."""
    return vector(1, 1, 1 / (1 - flattening))


@node_group
def nearness(planet: Planet, point: Vector, ray: Vector, length: Float) -> Float:
    """0 for a camera well above the air, and 1 for one in it."""
    height = ((point - ray * length).length() - 1) / planet.number("atmosphere.thickness")
    return within_air(height) * ray_is("Camera")


def within_air(height: Float) -> Float:
    """The height is in thicknesses of the air."""
    return 1 - smoothstep(height, 1, 2.5)


def sun_disc(radians_away: Float) -> Float:
    """Its radiance, for a sun of strength 1."""
    return (1 - smoothstep(radians_away, SUN_RADIANS * 0.8, SUN_RADIANS * 1.1)) * _SUN_RADIANCE
