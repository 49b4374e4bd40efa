"""The light of the clouds, from above and from below, and their shadows."""

from math import pi

from .illumination import daylight, hazes, needs_march
from .nodes.functions import (
    clamp,
    diffuse,
    emission,
    is_backfacing,
    maximum,
    mix,
    multiply_add,
    ray_is,
    saturate,
    smoothstep,
    sqrt,
    to_world,
    transparent,
)
from .nodes.groups import node_group
from .nodes.sockets import ByEngine, Float, Vector, fixed, math
from .settings_group import Planet
from .sunlight import sight, sunlight
from .weather import CELL_FREQUENCY, cloud, opacity

_FINEST_ANGLE = 1 / 3000  # radians of view: about a pixel of a 4K frame
_RELIEF_STEP = 0.0018  # radians, with four octaves
_BUMPINESS = 0.07  # the slope of the tops, which catch a sun that level ground would lose


@node_group
def cloud_layer(planet: Planet) -> ByEngine:
    """A sheet of cloud, lit by every lamp from above and by the planet's sun from below."""
    point, sun, ray, length = view = sight(planet)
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

    day, light, normal = daylight(planet, point, sun), sunlight(planet).light, to_world(up, "NORMAL")
    glow = color * multiply_add(day.direct, mix(on_top, underneath, below) * relief / pi, day.sky)
    reflected = color * day.tint * (relief * (1 - below))
    far, close = (
        diffuse(reflected * haze.kept, normal) + emission(multiply_add(glow, haze.kept, haze.added) * light)
        for haze in hazes(planet, view, day)
    )
    lit = mix(far, close, maximum(needs_march(planet, point, ray, length), below))
    # The ground works out its own shadows and sky light, and other rays need not pay for the clouds.
    unshadowed = 1 - ray_is("Shadow")
    is_seen = maximum(ray_is("Camera"), (1 - below) * unshadowed)
    return ByEngine(
        mix(transparent(), mix(transparent(), lit, cover), is_seen),
        mix(transparent(), close, cover * unshadowed),
    )


@node_group
def cloud_shadow(planet: Planet, point: Vector, sun: Vector) -> Float:
    """The share of sunlight that the clouds keep from a point."""
    along = point.dot(sun)
    room = (1 + planet.number("clouds.height")) ** 2 - point.dot(point)
    crossing = (point + sun * (sqrt(along**2 + room) - along)).normalized()
    shadow = opacity(cloud(planet, crossing, fixed(2)).thickness, crossing.dot(sun))
    by_day = smoothstep(along, -0.15, 0) * (room > 0)
    return mix(0, shadow * by_day, planet.number("clouds.shadows") * (planet.number("clouds.coverage") > 0))
