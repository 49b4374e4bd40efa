"""Single scattering in an exponential atmosphere, computed by the surfaces that lie behind it.

Lengths are in planet radii, in object space. A column is an amount of air, where 1 is all the
air above a point at sea level.
"""

from itertools import pairwise
from math import pi
from typing import NamedTuple

from .nodes.functions import (
    exp,
    geometry,
    maximum,
    minimum,
    mix,
    object_position,
    ray_is,
    smoothstep,
    sqrt,
    to_object,
)
from .nodes.graph import only_node
from .nodes.groups import node_group
from .nodes.sockets import Float, Vector
from .settings_group import SUN_DIRECTION, SUN_LIGHT, Planet

SCALE_HEIGHTS = 7.5
"""How many fit in the air's thickness. The limb is invisible above that."""

_EARTH_BLUE_DEPTH = 0.265  # Rayleigh optical depth overhead at 440 nm
_FULL_HAZE_DEPTH = 0.3
_HAZE_ASYMMETRY = 0.7
_SUNSET_COLUMN = 12
_STEPS = 8


@node_group
def column_to_sun(point: Vector, sun: Vector, scale_height: Float) -> Float:
    """The air between a point and the sun, by Schüler's approximation of the Chapman function."""
    radius = maximum(point.length(), 1)
    cosine = point.normalized().dot(sun)
    grazing = sqrt(radius / scale_height * (pi / 2))
    upward = exp((1 - radius) / scale_height) * grazing / ((grazing - 1) * abs(cosine) + 1)
    lowest = radius * sqrt(1 - cosine**2)
    through = 2 * grazing * exp(minimum((1 - lowest) / scale_height, 12))
    return mix(upward, through - upward, cosine < 0)


def _reaching(depth: Vector, column: Float) -> Vector:
    """Light that gets through a column, directly or after being scattered on its way.

    Without the second part, which dims alike in all colours, twilight turns a muddy green.
    """
    return mix(exp(depth * -column), Vector(exp(depth.dot((0.3, 0.3, 0.3)) * -column).output), 0.45)


class March(NamedTuple):
    column: Float
    light: Vector


@node_group
def _air_step(
    origin: Vector,
    ray: Vector,
    start: Float,
    end: Float,
    sun: Vector,
    depth: Vector,
    scale_height: Float,
    column: Float,
    light: Vector,
) -> March:
    """Adds one stretch of the ray to the column so far, and to the light that it scatters."""
    point = origin + ray * ((start + end) / 2)
    stretch = exp(minimum((1 - point.length()) / scale_height, 0)) * (end - start) / scale_height
    lit = _reaching(depth, column_to_sun(point, sun, scale_height)) * exp(depth * -column)
    return March(column + stretch, light + lit * (1 - exp(depth * -stretch)))


class Medium(NamedTuple):
    point: Vector
    sun: Vector
    scale_height: Float
    gas_depth: Vector
    haze_depth: Float
    depth: Vector


@node_group
def medium(planet: Planet) -> Medium:
    """The shaded point, the sun's direction, and the air's optical depths overhead."""
    density = planet.number("atmosphere.density")
    gas = planet.vector("atmosphere.color") * (density * _EARTH_BLUE_DEPTH)
    haze = planet.number("atmosphere.haze") * density * _FULL_HAZE_DEPTH
    return Medium(
        object_position() / planet.number("size"),
        to_object(planet.vector(SUN_DIRECTION)).normalized(),
        planet.number("atmosphere.thickness") / SCALE_HEIGHTS,
        gas,
        haze,
        gas + haze,
    )


class Haze(NamedTuple):
    added: Vector
    kept: Vector


@node_group
def haze(planet: Planet) -> Haze:
    """The light that the air adds, and the share that it keeps, between the camera and the shaded point."""
    air = medium(planet)
    view_distance = Float(only_node("ShaderNodeCameraData").outputs["View Distance"])
    to_camera = to_object(geometry("Incoming") * view_distance) / planet.number("size")
    ray = -to_camera.normalized()
    # Distances run from the ray's closest approach to the centre, which keeps them small.
    here = air.point.dot(ray)
    closest = air.point - ray * here
    half_chord = sqrt((1 + planet.number("atmosphere.thickness")) ** 2 - closest.dot(closest))
    start = maximum(here - to_camera.length(), -half_chord)
    end = maximum(minimum(here, half_chord), start)
    # Steps crowd around the densest point of the path.
    densest = minimum(maximum(start, 0), end)
    before, after = sqrt(densest - start), sqrt(end - densest)
    roots = [(before + after) * (index / _STEPS) - before for index in range(1, _STEPS)]
    march = March(0, (0, 0, 0))  # pyright: ignore[reportArgumentType]
    for near, far in pairwise([start, *(densest + root * abs(root) for root in roots), end]):
        march = _air_step(closest, ray, near, far, air.sun, air.depth, air.scale_height, *march)
    cosine = ray.dot(air.sun)
    g = _HAZE_ASYMMETRY
    rayleigh = (1 + cosine**2) * (3 / (16 * pi))
    henyey_greenstein = (1 - g * g) / (4 * pi) / (1 + g * g - 2 * g * cosine) ** 1.5
    scattered = (air.gas_depth * rayleigh + air.haze_depth * henyey_greenstein) / air.depth
    # With no air the factor is a constant 0, and Cycles drops the whole march.
    seen = mix(0, ray_is("Camera"), planet.number("atmosphere.density") > 0)
    return Haze(
        mix((0, 0, 0), march.light * scattered * planet.vector(SUN_LIGHT), seen),
        mix((1, 1, 1), exp(air.depth * -march.column), seen),
    )


class Daylight(NamedTuple):
    sun_kept: Vector
    sky: Vector


@node_group
def daylight(planet: Planet) -> Daylight:
    """The share of sunlight that reaches the shaded point, and the sky's light on white ground there."""
    air = medium(planet)
    elevation = air.point.normalized().dot(air.sun)
    # This tints every lamp, so it eases off where the sun has set, and never goes to black.
    horizon_dip = sqrt(air.point.dot(air.point) - 1)
    by_day = smoothstep(elevation + horizon_dip, -0.2, 0) * air.sun.length()
    column = mix(1, minimum(column_to_sun(air.point, air.sun, air.scale_height), _SUNSET_COLUMN), by_day)
    # Half of what the air scatters goes on downward.
    sky = (1 - exp(air.depth * -1.5)) * (smoothstep(elevation, -0.15, 0.6) * (0.4 / pi))
    return Daylight(exp(air.depth * -column), sky * planet.vector(SUN_LIGHT))
