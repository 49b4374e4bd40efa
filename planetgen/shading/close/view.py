"""The camera and the light, for things that stand on a planet but have an object space of their own."""

import math
from typing import NamedTuple

from ..air import air_before
from ..clouds import cloud_shadow
from ..illumination import daylight
from ..light import Lighting, lighting
from ..nodes.functions import (
    geometry,
    log,
    maximum,
    minimum,
    mix,
    only_after,
    ray_length,
    saturate,
    smoothstep,
    value,
    vector,
    vector_value,
)
from ..nodes.groups import node_group
from ..nodes.sockets import Float, Vector
from ..settings_group import Planet
from ..sunlight import sunlight

COLUMNS = ("Planet X", "Planet Y", "Planet Z", "Planet Place")
"""The nodes that follow the columns of the planet's matrix."""
RADIUS_M = "Planet Radius"

_PIXEL_RADIANS = 0.0007
_CLOSE, _FAR = 0.02, 0.3  # radii from the camera, between which the maps give way to the detail


class CloseSight(NamedTuple):
    """Vectors are along the planet's axes, but for the last."""

    point: Vector
    """In radii."""
    sun: Vector
    ray: Vector
    length: Float
    metres: Float
    pixel: Float
    """About how many metres one covers here."""
    close: Float
    """0 for ground that looks as it does from orbit."""
    meshed: Float
    """1 where the mesh is finer than the maps."""
    overhead: Vector


@node_group
def close_sight(planet: Planet) -> CloseSight:
    """The shaded point, the sun and the ray, in the planet's space."""
    *axes, centre = map(vector_value, COLUMNS)
    size = planet.number("size")
    inverse = [axis / (axis.dot(axis) * size) for axis in axes]

    def in_planet(direction: Vector) -> Vector:
        return vector(*(direction.dot(axis) for axis in inverse))

    apart, back = geometry("Position") - centre, in_planet(geometry("Incoming"))
    length = ray_length() * back.length()
    metres = length * value(RADIUS_M)
    close = 1 - smoothstep(log(length), math.log(_CLOSE), math.log(_FAR))
    sun = in_planet(sunlight(planet).toward).normalized()
    return CloseSight(
        in_planet(apart),
        sun,
        -back.normalized(),
        length,
        metres,
        metres * _PIXEL_RADIANS,
        close,
        1 - smoothstep(log(length), math.log(_FAR / 2), math.log(2 * _FAR)),
        apart.normalized(),
    )


class CloseLight(NamedTuple):
    through: Vector
    sky: Vector
    kept: Vector
    added: Vector
    below: Vector
    """The mean radiance of the low air, for a sun of strength 1."""

    def open_to(self, share: Float) -> Lighting:
        """For a surface that sees this share of the sky."""
        return Lighting(self.through, self.sky * share, self.kept, self.added)


def sea_depth(planet: Planet, height: Float) -> Float:
    """Negative wherever it is dry."""
    return mix(-9, -height, planet.number("has_sea"))


@node_group
def close_light(planet: Planet, height: Float) -> CloseLight:
    """What the air, the clouds and any sea do to the light, at this many metres above the sea's level."""
    depth = sea_depth(planet, height)
    point, sun, ray, length, metres, *_ = close_sight(planet)
    point, sun = (only_after(vector(height, 0, 0), each) for each in (point, sun))
    day, lamp = daylight(planet, point, sun), sunlight(planet).light
    added, kept = air_before(planet, point, ray, length, sun, day.above, day.below)
    altitude = ((point - ray * length).length() - 1) / planet.number("atmosphere.thickness")
    thicker = mix(planet.number("ground.haze"), 1, smoothstep(altitude, 0, 0.45))
    # The same air, several times over. It fades to the same colour, which is the horizon's.
    thinned = minimum(kept, 0.9999)
    hazed = thinned**thicker
    air = lighting(
        day.tint, day.sky, cloud_shadow(planet, point, sun), added * (1 - hazed) / (1 - thinned), hazed, lamp
    )

    up = point.normalized()
    camera_depth = depth + metres * (ray.dot(up) - length / 2)
    # A diver also sees the tops of far waves, from the side.
    is_wet = maximum(depth > -0.01, (camera_depth > 1) * (metres < 3000)) * planet.number("has_sea")
    path = metres * mix(saturate(depth / maximum(depth - camera_depth, 1e-4)), 1, camera_depth > 0) * is_wet
    down, across = clear_water(planet, maximum(depth, 0) * 1.3), clear_water(planet, path)
    arriving = (day.direct * (maximum(up.dot(sun), 0) / math.pi) + day.sky) * lamp * hazed
    murk = (
        water_glow(planet, maximum(camera_depth, 0), ray.dot(up) * (camera_depth > 0))
        * arriving
        * (1 - across)
    )
    return CloseLight(
        air.through * down * across,
        air.sky * down * across,
        air.kept * across,
        mix(air.added, air.added * across, camera_depth > 0) + murk,
        day.below,
    )


@node_group
def clear_water(planet: Planet, metres: Float) -> Vector:
    """The share of light that crosses this much sea."""
    return _water_tint(planet) ** (metres / (planet.number("ocean.clarity") * 0.4))


def _water_tint(planet: Planet) -> Vector:
    """Close to, water is greener than it looks through the blue of the air."""
    return (planet.vector("ocean.shallow_color") + 0.002) ** (0.75, 0.42, 0.62)


def water_glow(planet: Planet, depth: Float, rise: Float) -> Vector:
    """What endless water scatters toward a camera this deep, against white ground at the surface."""
    color = mix(planet.vector("ocean.deep_color"), _water_tint(planet) ** 2.2 * 0.8, 0.75)
    return color * clear_water(planet, depth * 0.6) * (mix(0.25, 2.6, rise * 0.5 + 0.5) / 1.3)
