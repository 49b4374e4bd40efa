"""Turns a surface's colour into light, as seen through the air."""

from typing import NamedTuple

from .air import mirrored_sky
from .nodes.functions import (
    diffuse,
    emission,
    geometry,
    glossy,
    maximum,
    mix,
    smoothstep,
    to_world,
)
from .nodes.groups import node_group
from .nodes.sockets import Float, Rgb, Shader, Vector
from .sea import wave_normal
from .settings_group import Planet
from .sunlight import nearness, sight, sunlight

_WATER_REFLECTANCE = 0.02
_THROUGH_CLOUD = 0.2  # of the sunlight that a cloud stops, what reaches the ground from all sides


class Lighting(NamedTuple):
    through: Vector
    """What is left of a lamp's light after the air and the clouds, on its way in and out."""
    sky: Vector
    """The radiance, at the camera, of white ground that only the sky lights."""
    kept: Vector
    """The share of the surface's light that reaches the camera."""
    added: Vector


@node_group
def lighting(
    tint: Vector, sky: Vector, shadow: Float, added: Vector, kept: Vector, sunlight: Vector
) -> Lighting:
    """What the air and the clouds do to the light at the shaded point."""
    return Lighting(
        tint * kept * mix(1, _THROUGH_CLOUD, shadow), sky * kept * sunlight, kept, added * sunlight
    )


@node_group
def matte(
    color: Rgb,
    gain: Float,
    normal: Vector,
    glow: Vector,
    through: Vector,
    sky: Vector,
    kept: Vector,
    added: Vector,
) -> Shader:
    """Ground, ice or the body of the water. The normal is in world space."""
    return diffuse(color * through * gain, normal) + emission(color * sky + (glow * kept + added))


@node_group
def fresnel(cosine: Float) -> Float:
    """Schlick's approximation, for water."""
    return _WATER_REFLECTANCE + (1 - _WATER_REFLECTANCE) * (1 - maximum(cosine, 0)) ** 5


@node_group
def sheen(planet: Planet, normal: Vector, roughness: Float, through: Vector, sky: Vector) -> Shader:
    """The lamps and the sky, mirrored by waves too small to see."""
    normal, view = to_world(normal, "NORMAL"), geometry("Incoming")
    facing = maximum(view.dot((view + sunlight(planet).toward).normalized()), 0.3)
    # At a grazing angle one sees the near sides of the waves, which face the eye.
    mirrored = fresnel(mix(view.dot(normal), 1, roughness**2 * 0.8))
    return glossy(through * fresnel(facing), roughness, normal) + emission(sky * mirrored)


@node_group
def close_sheen(
    planet: Planet, level: Vector, roughness: Float, through: Vector, sky: Vector, kept: Vector, below: Vector
) -> Shader:
    """The same for a camera in the air, which sees the waves and the colours of the sky in them."""
    point, sun, ray, length = sight(planet)
    up, near = point.normalized(), nearness(planet, point, ray, length)
    resolved = near * (1 - smoothstep(length * planet.number("ocean.wave_scale"), 5, 120))
    normal = wave_normal(planet, up, level, resolved)
    above = (
        mirrored_sky(planet, up, reflected(ray, normal, up, roughness), sun, below)
        * sunlight(planet).light
        * kept
    )
    return sheen(planet, normal, roughness, through, mix(sky, above, near))


def reflected(ray: Vector, normal: Vector, up: Vector, roughness: Float) -> Vector:
    """Where in the sky a wave looks. Rough water looks higher."""
    mirrored = ray.mirrored(normal)
    return (mirrored.across(up) + up * (abs(mirrored.dot(up)) + roughness**2 * 0.5)).normalized()
