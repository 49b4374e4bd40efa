"""The light of the clouds, from above and from below, and their shadows."""

from math import pi
from typing import NamedTuple

from .air import Haze
from .illumination import daylight, hazes, needs_march
from .medium import medium
from .nodes.functions import (
    attenuation,
    clamp,
    diffuse,
    emission,
    exp,
    is_backfacing,
    log,
    maximum,
    minimum,
    mix,
    ray_is,
    saturate,
    smoothstep,
    sqrt,
    to_world,
    transparent,
)
from .nodes.groups import node_group
from .nodes.sockets import ByEngine, Float, Shader, Vector, fixed
from .settings_group import Planet
from .sunlight import sight, sunlight
from .weather import CELL_FREQUENCY, cloud, opacity

_FINEST_ANGLE = 1 / 3000  # radians of view: about a pixel of a 4K frame
_RELIEF_STEP = 0.0034  # radians, before each octave shortens it
_RELIEF_EXCESS = 0.9  # thinner cloud is flatter
_DEEPEST_BASE = 7  # times the air above the sheet
_BUMPINESS = 0.07  # the slope of the tops, which catch a sun that level ground would lose


def _under_cloud(
    planet: Planet,
    direct: Vector,
    columns: Vector,
    thickness: Float,
    cosine: Float,
    caught: Float,
    aim: Float,
) -> Vector:
    """Thin cloud shines around the sun, thick cloud is grey, and a setting sun lights the underside."""
    air, thin = medium(planet), 1 / (1 + thickness * 0.9)
    silver = 0.012 / (1.02 - aim) * thin**3
    from_beneath = 1.5 * saturate(1 - cosine * 8) ** 2
    fringe = caught * 0.75 * exp(thickness * thickness * -0.45)  # an edge scatters mostly forward
    share = (caught + from_beneath) * mix(thin, 1, smoothstep(-cosine, -0.1, 0)) + silver + fringe
    # The bases hang far below the sheet, where a low sun has crossed more air and is redder.
    deeper = minimum((exp(planet.number("clouds.height") / air.heights.xyz[0]) - 1) * 2, _DEEPEST_BASE)
    deeper *= saturate(1.2 - cosine * 2.2)
    return direct * attenuation(air.gas * deeper * columns.xyz[0]) * (share / pi)


class NearCloud(NamedTuple):
    cover: Float
    thickness: Float
    relief: Float


@node_group
def near_cloud(planet: Planet, cover: Float, thickness: Float, relief: Float, octaves: Float) -> NearCloud:
    """The sheet as a camera in the air sees it. A planet's detail puts heaps in its place."""
    return NearCloud(cover, thickness, relief)


@node_group
def cloud_layer(planet: Planet) -> ByEngine:
    """A sheet of cloud, lit by every lamp from above and by the planet's sun from below."""
    point, sun, ray, length = view = sight(planet)
    up, below = point.normalized(), is_backfacing()
    octaves = clamp(log(1 / (CELL_FREQUENCY * _FINEST_ANGLE) / length, 2) + 1, 2, 9)
    here, cosine = cloud(planet, up, octaves), up.dot(sun)
    # The sheet opens around a camera that flies through it.
    ahead = smoothstep(length / planet.number("clouds.height"), 0, 0.4)
    cover = opacity(here.thickness, up.dot(ray))

    step = _RELIEF_STEP * 0.73**octaves
    sunward = cloud(planet, (sun.across(up) * step + up).normalized(), octaves)
    tilt = (here.excess - sunward.excess) * (planet.number("clouds.relief") * 0.6) / (0.3 + abs(cosine))
    relief = clamp(tilt * smoothstep(here.excess, 0, _RELIEF_EXCESS) + 1, 0.35, 1.7)
    heap = near_cloud(planet, cover, here.thickness, relief, octaves)

    day, light, normal = daylight(planet, point, sun), sunlight(planet).light, to_world(up, "NORMAL")
    slanted = sqrt(cosine**2 + _BUMPINESS**2)
    on_top = day.direct * ((slanted - abs(cosine)) / (2 * pi))  # what the diffuse shader leaves out
    underneath = _under_cloud(
        planet, day.direct, day.columns, heap.thickness, cosine, (slanted + cosine) / 2, ray.dot(sun)
    )

    def lit(haze: Haze, thickness: Float, reflected: Vector, glow: Vector) -> Shader:
        seen = planet.gradient("clouds.colors", thickness / (1 + thickness)) * haze.kept
        return diffuse(seen * reflected, normal) + emission((seen * glow + haze.added) * light)

    far, close = hazes(planet, view, day)
    glow = mix(on_top, underneath, below) * heap.relief + day.sky
    from_near = lit(close, heap.thickness, day.tint * (heap.relief * (1 - below)), glow)
    from_afar = lit(far, here.thickness, day.tint * relief, on_top * relief + day.sky)
    near = maximum(needs_march(planet, point, ray, length), below)
    # A veil has no relief, so Cycles need not read the clouds twice there.
    from_afar = mix(from_afar, lit(far, here.thickness, day.tint, on_top + day.sky), here.excess < 1e-6)
    shown = mix(
        mix(transparent(), from_afar, cover * ahead), mix(transparent(), from_near, heap.cover * ahead), near
    )
    # The ground works out its own shadows and sky light, and other rays need not pay for the clouds.
    unshadowed = 1 - ray_is("Shadow")
    is_seen = maximum(ray_is("Camera"), (1 - below) * unshadowed)
    return ByEngine(
        mix(transparent(), shown, is_seen),
        mix(transparent(), from_near, heap.cover * ahead * unshadowed),
    )


@node_group
def cloud_shadow(planet: Planet, point: Vector, sun: Vector) -> Float:
    """The share of sunlight that the clouds keep from a point."""
    along = point.dot(sun)
    room = (1 + planet.number("clouds.height")) ** 2 - point.dot(point)
    crossing = (sun * (sqrt(along**2 + room) - along) + point).normalized()
    shadow = opacity(cloud(planet, crossing, fixed(2)).thickness, crossing.dot(sun))
    by_day = smoothstep(along, -0.15, 0) * (room > 0)
    return mix(0, shadow * by_day, planet.number("clouds.shadows") * (planet.number("clouds.coverage") > 0))
