"""The light of the clouds, from above and from below, and their shadows."""

from math import pi

from .illumination import Illumination, from_space, from_within, needs_march
from .nodes.functions import (
    clamp,
    diffuse,
    emission,
    is_backfacing,
    maximum,
    mix,
    ray_is,
    saturate,
    smoothstep,
    sqrt,
    to_world,
    transparent,
)
from .nodes.groups import node_group
from .nodes.sockets import Float, Shader, Vector, math
from .settings_group import Planet
from .sunlight import sight, sunlight
from .weather import CELL_FREQUENCY, cloud, opacity

_FINEST_ANGLE = 1 / 3000  # radians of view: about a pixel of a 4K frame
_RELIEF_STEP = 0.0018  # radians, with four octaves
_BUMPINESS = 0.07  # the slope of the tops, which catch a sun that level ground would lose


@node_group
def cloud_layer(planet: Planet) -> Shader:
    """A sheet of cloud, lit by every lamp from above and by the planet's sun from below."""
    point, sun, ray, length = sight(planet)
    up, below = point.normalized(), is_backfacing()
    octaves = clamp(math("LOGARITHM", 1 / (CELL_FREQUENCY * _FINEST_ANGLE) / length, 2) + 1, 2, 8)
    here, cosine = cloud(planet, up, octaves), up.dot(sun)
    cover = opacity(here.thickness, up.dot(ray))
    color = planet.gradient("clouds.colors", here.thickness / (1 + here.thickness))

    sunward = cloud(
        planet,
        (up + sun.across(up) * (_RELIEF_STEP * math("POWER", 0.65, octaves - 4))).normalized(),
        octaves,
    )
    tilt = (here.excess - sunward.excess) * planet.number("clouds.relief")
    relief = clamp(1 + tilt * 0.6 / (0.3 + abs(cosine)), 0.35, 1.7)

    caught = (cosine + sqrt(cosine**2 + _BUMPINESS**2)) / 2
    on_top = caught - maximum(cosine, 0)  # what the diffuse shader leaves out
    # Thin cloud shines around the sun, thick cloud is grey, and a setting sun lights the underside.
    thin = 1 / (1 + here.thickness * 0.9)
    silver = 0.012 / (1.02 - ray.dot(sun)) * thin**3
    underneath = (caught + 0.22 * saturate(1 - cosine * 5)) * mix(
        thin, 1, smoothstep(-cosine, -0.1, 0)
    ) + silver

    def lit_by(air: Illumination, glowing: Float, reflecting: Float) -> Shader:
        seen = color * air.kept
        glow = seen * (air.direct * (glowing * relief / pi) + air.sky) + air.added
        return diffuse(seen * air.tint * reflecting, to_world(up, "NORMAL")) + emission(
            glow * sunlight(planet).light
        )

    lit = mix(
        lit_by(from_space(planet, point, ray, sun), on_top, relief),
        lit_by(
            from_within(planet, point, ray, length, sun), mix(on_top, underneath, below), relief * (1 - below)
        ),
        maximum(needs_march(planet, point, ray, length), below),
    )
    # The ground works out its own shadows and sky light, and other rays need not pay for the clouds.
    is_seen = maximum(ray_is("Camera"), (1 - below) * (1 - ray_is("Shadow")))
    return mix(transparent(), mix(transparent(), lit, cover), is_seen)


@node_group
def cloud_shadow(planet: Planet, point: Vector, sun: Vector) -> Float:
    """The share of sunlight that the clouds keep from a point."""
    along = point.dot(sun)
    room = (1 + planet.number("clouds.height")) ** 2 - point.dot(point)
    crossing = (point + sun * (sqrt(along**2 + room) - along)).normalized()
    shadow = opacity(cloud(planet, crossing, 2).thickness, crossing.dot(sun))  # pyright: ignore[reportArgumentType]
    by_day = smoothstep(along, -0.15, 0) * (room > 0)
    return mix(0, shadow * by_day, planet.number("clouds.shadows") * (planet.number("clouds.coverage") > 0))
