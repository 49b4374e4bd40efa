"""What lies over and around a body, in flat colours: clouds, rings, the rim of air and a star's flames."""

from math import pi
from typing import NamedTuple

from ..nodes.functions import (
    clamp,
    floor,
    fract,
    log,
    maximum,
    minimum,
    mix,
    noise,
    saturate,
    sin,
    turned,
    vector,
)
from ..nodes.graph import node
from ..nodes.groups import node_group
from ..nodes.sockets import Float, Vector, fixed
from ..rings import past_planet, ring_profile
from ..settings_group import FRAME, Planet
from ..star import star_clock
from .fluids import star_paint
from .paint import banded, bold, encoded, light_level, shaded, toned

CLOUD_HEIGHT = 0.035
"""In radii. Real clouds would not stand clear of their shadows."""
FLAME_REACH = 4.5
"""The tallest flames, in widths of the rim."""

_TO_CYAN = (0.75, 1.18, 1)
_BANDS_OF_RINGS = 2  # for each of `style.bands`


class Layer(NamedTuple):
    color: Vector
    cover: Float


@node_group
def puffs(planet: Planet, up: Vector) -> Float:
    """Above 0 in a cloud. Long banks with scalloped edges, which turn as one."""
    speed, loop = planet.number("clouds.speed"), planet.number("clouds.loop")
    # In a loop they must come round whole times.
    speed = mix(speed, floor(speed * loop / 360 + 0.5) * 360 / loop, loop > 0)
    place = turned(up, "Z", (planet.number(FRAME) + planet.number("clouds.time")) * speed * (-pi / 180))
    banks = noise(place * (1, 1, 3) + planet.number("noise_offset"), 2.2, 1)
    cells = node("ShaderNodeTexVoronoi", {"Vector": place * (1, 1, 1.2), "Scale": 8.5, "Randomness": 0.8})
    scallops = (0.3 - Float(cells.outputs["Distance"]) ** 2) * (planet.number("clouds.puffiness") * 0.6 + 0.4)
    coverage = planet.number("clouds.coverage")
    # Only thick cloud is drawn, and that is much less than all of it.
    share = clamp(coverage**2.6 * 0.85 + coverage * 0.15 - 0.08 * (1 - coverage), 1e-4, 1 - 1e-4)
    return mix(-1, banks + scallops + log(share / (1 - share)) * 0.27, coverage > 0)


@node_group
def drawn_cloud(planet: Planet, up: Vector, sun: Vector, dither: Float) -> Layer:
    """Bright, with a cooler edge on the side away from the sun."""
    depth = puffs(planet, up)
    is_edge = puffs(planet, (up - sun.across(up).normalized() * 0.018 - (0, 0, 0.024)).normalized()) < 0
    # Only an overcast sky is deep enough to have bands.
    deck = banded((depth - 1.4) / 2.2, fixed(4))
    color = toned(bold(planet, planet.gradient("clouds.colors", 1 - deck)), (0.125 - deck) * 1.8 + 0.3)
    color = mix(color, color * (0.74, 0.83, 0.96), is_edge)
    return Layer(shaded(planet, color, light_level(planet, up.dot(sun) + 0.05, 0, dither)), depth > 0)


def cloud_shade(planet: Planet, up: Vector, sun: Vector) -> Float:
    return puffs(planet, (up + sun.across(up) * 0.05 + (0, 0, 0.025)).normalized()) > 0


@node_group
def ring_share(planet: Planet, point: Vector, direction: Vector) -> Float:
    """Where a line crosses the rings' plane: 0 at their inner edge and 1 at their outer."""
    crossing = point - direction * (point.dot((0, 0, 1)) / direction.dot((0, 0, 1)))
    share = (crossing.length() - planet.number("rings.inner_radius")) / planet.number("rings.width")
    is_there = planet.number("rings.enabled") * (planet.number("rings.density") > 0)
    return mix(-1, share, is_there * (abs(direction.dot((0, 0, 1))) > 1e-4))


def is_within(share: Float) -> Float:
    return abs(share - 0.5) < 0.5


@node_group
def ring_band(planet: Planet, share: Float) -> Layer:
    """The rings as a few bands of uneven width, each with the look of its middle."""
    count = planet.number("style.bands") * _BANDS_OF_RINGS
    uneven = share + sin(share * 11 + planet.number("noise_offset")) * share * (1 - share) * 0.17
    band = banded(uneven, count)
    depth, brightness = ring_profile(
        planet, planet.number("rings.inner_radius") + band * planet.number("rings.width")
    )
    depth = depth * planet.number("rings.density")
    lift = minimum(depth, 1) * 0.7 - 0.65 + (fract(band * count / 2) < 0.5) * 0.35
    return Layer(
        toned(bold(planet, planet.gradient("rings.colors", brightness)), lift),
        is_within(share) * (depth > 0.11),
    )


def lit_rings(planet: Planet, point: Vector, sun: Vector, share: Float) -> Layer:
    color, cover = ring_band(planet, share)
    is_lit = maximum(past_planet(planet, point, sun) > 0.5, planet.number("is_star"))
    return Layer(shaded(planet, color, mix(0.12, 1, is_lit)), cover)


def ring_shade(planet: Planet, point: Vector, sun: Vector) -> Float:
    return ring_band(planet, ring_share(planet, point, sun)).cover * (
        point.dot((0, 0, 1)) * sun.dot((0, 0, 1)) < 0
    )


class Air(NamedTuple):
    color: Vector
    width: Float


@node_group
def drawn_air(planet: Planet) -> Air:
    """Thin air has a thinner rim, and haze lends it its colour."""
    haze, density = planet.number("atmosphere.haze"), planet.number("atmosphere.density")
    color = mix(
        planet.vector("atmosphere.color"), planet.vector("atmosphere.haze_color"), haze**2 / (haze**2 + 1)
    )
    width = planet.number("style.rim") * saturate(density**0.25 * 1.25)
    red, _, blue = color.xyz
    return Air(
        encoded(color) * mix((1, 1, 1), _TO_CYAN, planet.number("style.boldness") * (blue - red) * 1.2), width
    )


@node_group
def air_rim(planet: Planet, outward: Vector, is_outer: Float, sun: Vector, dither: Float) -> Vector:
    """Its colour over a point of the limb, in its inner or its outer band."""
    color = drawn_air(planet).color
    color = mix(toned(color, fixed(0.55)), toned(color, fixed(-0.9)) * (0.8, 0.8, 0.92), is_outer)
    return shaded(planet, color, maximum(light_level(planet, outward.dot(sun) + 0.45, 0, dither), 0.15))


@node_group
def flames(planet: Planet, outward: Vector, height: Float) -> Layer:
    """Three wavy rings of fire, the outer ones with the taller tongues."""
    rise = height / planet.number("style.rim")
    place = outward + planet.number("noise_offset") + vector(0, 0, star_clock(planet) * 0.05)
    waves = noise(place + outward.cross((0.3, 0.2, 1)) * height * 0.5, 6.5, 1)
    tongues = clamp(waves, -0.5, 1) * planet.number("star.prominences")
    ring = (rise > tongues * 0.35 + 0.55) + (rise > tongues * 1.3 + 1.35)
    color = star_paint(planet, ring * 1.9 + 3.2) * (1 - ring**2 * 0.09) + ring * vector(0, 0.02, 0.09)
    return Layer(color, (rise < tongues * 2.2 + FLAME_REACH - 2.2) * (planet.number("style.rim") > 0))
