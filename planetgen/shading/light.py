"""Turns a surface's colour into light, as seen through the air."""

from typing import NamedTuple

from .air import mirrored_sky
from .illumination import Illumination, from_space, from_within
from .nodes.functions import diffuse, emission, geometry, glossy, maximum, mix, smoothstep, to_world
from .nodes.groups import node_group
from .nodes.sockets import Float, Rgb, Shader, Vector
from .regolith import dust_gain
from .sea import wave_normal
from .settings_group import Planet
from .sunlight import nearness, sight, sunlight

_WATER_REFLECTANCE = 0.02
_THROUGH_CLOUD = 0.3  # of the sunlight that a cloud stops, what reaches the ground from all sides


class Lighting(NamedTuple):
    through: Vector
    """What is left of a lamp's light after the air and the clouds, on its way in and out."""
    kept: Vector
    """The share that reaches the camera."""
    sky: Vector
    """The radiance, at the camera, of white ground that only the sky lights."""
    added: Vector


def _lighting(planet: Planet, air: Illumination, shadow: Float) -> Lighting:
    light = sunlight(planet).light
    through = air.tint * air.kept * mix(1, _THROUGH_CLOUD, shadow)
    return Lighting(through, air.kept, air.sky * air.kept * light, air.added * light)


@node_group
def distant_lighting(planet: Planet, shadow: Float) -> Lighting:
    """What the air and the clouds do to the light at the shaded point, for a camera in space."""
    point, sun, ray, _ = sight(planet)
    return _lighting(planet, from_space(planet, point, ray, sun), shadow)


@node_group
def close_lighting(planet: Planet, shadow: Float) -> Lighting:
    """The same for a camera in the air."""
    point, sun, ray, length = sight(planet)
    return _lighting(planet, from_within(planet, point, ray, length, sun), shadow)


@node_group
def matte(
    planet: Planet, color: Rgb, normal: Vector, dust: Float, through: Vector, sky: Vector, glow: Vector
) -> Shader:
    """Ground, ice or the body of the water. The normal is in object space."""
    normal = to_world(normal, "NORMAL")
    gain = mix(1, dust_gain(normal, sunlight(planet).toward), dust)
    return diffuse(color * through * gain, normal) + emission(color * sky + glow)


@node_group
def _fresnel(cosine: Float) -> Float:
    """Schlick's approximation, for water."""
    return _WATER_REFLECTANCE + (1 - _WATER_REFLECTANCE) * (1 - maximum(cosine, 0)) ** 5


@node_group
def sheen(planet: Planet, normal: Vector, roughness: Float, through: Vector, sky: Vector) -> Shader:
    """The lamps and the sky, mirrored by waves too small to see."""
    normal, view = to_world(normal, "NORMAL"), geometry("Incoming")
    facing = maximum(view.dot((view + sunlight(planet).toward).normalized()), 0.3)
    # At a grazing angle one sees the near sides of the waves, which face the eye.
    mirrored = _fresnel(mix(view.dot(normal), 1, roughness**2 * 0.8))
    return glossy(through * _fresnel(facing), roughness, normal) + emission(sky * mirrored)


@node_group
def close_sheen(
    planet: Planet, level: Vector, water: Float, roughness: Float, through: Vector, kept: Vector, sky: Vector
) -> Shader:
    """The same for a camera in the air, which sees the waves and the colours of the sky in them."""
    point, sun, ray, length = sight(planet)
    up, near = point.normalized(), nearness(planet, point, ray, length)
    normal = wave_normal(
        planet, up, level, near * (1 - smoothstep(length * planet.number("ocean.wave_scale"), 5, 120))
    )
    mirrored = ray - normal * (2 * ray.dot(normal))
    mirrored = (mirrored.across(up) + up * (abs(mirrored.dot(up)) + roughness**2 * 0.5)).normalized()
    above = mirrored_sky(planet, up, mirrored, sun) * sunlight(planet).light * kept
    return sheen(planet, normal, roughness, through * water, mix(sky, above, near) * water)
