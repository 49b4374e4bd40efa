"""Pixel art. Every surface moves its ray to the middle of a pixel, and traces the whole body along that.

So the pixels are square and whole at any size of render, and in the viewport. The grid faces the camera
and is pinned to the body's centre.
"""

import math
from collections.abc import Mapping
from functools import reduce
from itertools import pairwise
from typing import Any, NamedTuple

from bpy.types import Image

from ...core.maps import HEIGHT_MAP
from ...core.surface import LOWEST_RADIUS
from ..cube_map import cube_map, read_nearest
from ..nodes.functions import (
    camera_axis,
    cos,
    emission,
    floor,
    fract,
    is_backfacing,
    maximum,
    minimum,
    mix,
    only_after,
    ray_is,
    sign,
    sin,
    sqrt,
    tan,
    transparent,
    value,
    vector,
)
from ..nodes.geometry import joined, shell
from ..nodes.groups import node_group
from ..nodes.sockets import Float, Geometry, Shader, Vector, fixed
from ..settings_group import Planet
from ..shells import unit_sphere
from ..sunlight import sight, unflattening
from .face import Spot, lit_face
from .fluids import giant_ink, star_face
from .land import is_lumpy, land_ink
from .layers import (
    FLAME_REACH,
    Layer,
    air_rim,
    drawn_air,
    drawn_cloud,
    flames,
    is_within,
    lit_rings,
    ring_share,
)
from .paint import encoded
from .palette import in_palette

_MARCH_DEGREES = (72, 58, 45, 33, 22, 11, 0, -11, -22, -35)  # toward the camera, from the plane of the limb


class _Pixel(NamedTuple):
    """In the body's own space, and in radii."""

    middle: Vector
    right: Vector
    """One pixel long, as `above` is."""
    above: Vector
    eye: Vector
    dither: Float


@node_group
def _pixel_of(planet: Planet) -> _Pixel:
    point, _, ray, _ = sight(planet)
    right, above = camera_axis((1, 0, 0)), camera_axis((0, 1, 0))
    eye = right.cross(above)
    eye = eye * sign(-eye.dot(ray))
    on_plane = point - ray * (point.dot(eye) / ray.dot(eye))
    per_radius = floor(planet.number("style.pixels") / 2)
    column, row = (floor(on_plane.dot(axis) * per_radius) for axis in (right, above))
    right, above = right / per_radius, above / per_radius
    # Bayer's matrix of two by two.
    order = fract(column / 2 + fract(row / 2) * 1.5) - 0.375
    return _Pixel(
        right * (column + 0.5) + above * (row + 0.5), right, above, eye, order * planet.number("style.dither")
    )


@node_group
def _radius_toward(planet: Planet, up: Vector) -> Float:
    level = read_nearest(planet.images[HEIGHT_MAP], cube_map(up, planet.number("map_resolution"))).dot(
        (1, 0, 0)
    )
    metres = mix(planet.number("lowest"), planet.number("highest"), level)
    metres = mix(metres, maximum(metres, planet.number("ocean.level")), planet.number("has_sea"))
    return maximum(1 + metres * planet.number("radii_per_metre"), LOWEST_RADIUS)


class _Hit(NamedTuple):
    point: Vector
    height: Float
    """How far outside the body the ray passes. Negative if it hits."""
    nearest_height: Float
    """The least of that among the four pixels beside this one."""


@node_group
def _hit_globe(middle: Vector, right: Vector, above: Vector, eye: Vector, flattening: Float) -> _Hit:
    stretch = unflattening(flattening)
    along = (eye * stretch).normalized()
    passes = (middle * stretch).across(along)
    beside = [((middle + step) * stretch).across(along).length() for step in (right, -right, above, -above)]
    point = (passes + along * sqrt(1 - passes.dot(passes))) / stretch
    return _Hit(point, passes.length() - 1, reduce(minimum, beside) - 1)


@node_group
def _hit_lump(planet: Planet, middle: Vector, right: Vector, above: Vector, eye: Vector) -> _Hit:
    """Walks along the ray by its angle at the centre."""
    distance, outward = middle.length(), middle.normalized()
    depths = [-distance]
    for angle in map(math.radians, _MARCH_DEGREES):
        radius = _radius_toward(
            planet, only_after(depths[-1] * eye, outward * math.cos(angle) + eye * math.sin(angle))
        )
        depths.append(radius * math.cos(angle) - distance)
    steps = list(pairwise(zip(map(math.radians, (90, *_MARCH_DEGREES)), depths, strict=True)))
    entry = widest = fixed(0)
    deepest = -distance
    for (start, before), (end, after) in reversed(steps):
        entry = mix(entry, mix(start, end, before / (before - after)), after > 0)
        widest, deepest = mix(widest, end, after > deepest), maximum(after, deepest)
    across, toward = cos(widest), sin(widest)
    beside = [
        pixel.length() - _radius_toward(planet, pixel.normalized() * across + eye * toward) * across
        for pixel in (middle + right, middle - right, middle + above, middle - above)
    ]
    return _Hit(middle + eye * (distance * tan(entry)), -deepest, reduce(minimum, beside))


def _hit(planet: Planet, family: str, pixel: _Pixel) -> _Hit:
    globe = _hit_globe(*pixel[:4], planet.number("flattening"))
    if family != "solid":
        return globe
    # The factor is a constant, so Cycles compiles only one of the two.
    pairs: Any = zip(globe, _hit_lump(planet, *pixel[:4]), strict=True)
    chosen = is_lumpy(planet)
    return _Hit(*(mix(round_, lumpy, chosen) for round_, lumpy in pairs))


def _sprite(planet: Planet, family: str) -> Layer:
    middle, right, above, eye, dither = pixel = _pixel_of(planet)
    hit, sun = _hit(planet, family, pixel), sight(planet).sun
    up, is_body = hit.point.normalized(), hit.height < 0
    if family == "solid":
        ink = land_ink(planet, up, fixed(0), fixed(0))
        color = lit_face(planet, ink, Spot(hit.point, (up - ink.tilt).normalized(), eye, sun, dither), True)
        color = mix(color, *drawn_cloud(planet, only_after(color, up), sun, dither))
    elif family == "giant":
        color = lit_face(planet, giant_ink(planet, up), Spot(hit.point, up, eye, sun, dither), False)
    else:
        color = star_face(planet, up, up.dot(eye), dither)
    if family == "star":
        halo, is_halo = flames(planet, middle.normalized(), hit.height)
        is_line = fixed(0)
    else:
        # Whole pixels, so that it is equally wide all round.
        width = floor(drawn_air(planet).width / right.length() * 0.75 + 0.5) * right.length()
        is_halo, is_outer = hit.height < width, hit.height > maximum(width / 2, right.length())
        halo = air_rim(planet, middle.normalized(), is_outer, sun, dither)
        beside_rings = [
            is_within(ring_share(planet, middle + step, eye)) for step in (right, -right, above, -above)
        ]
        is_line = (sum(beside_rings, hit.nearest_height < width) > 0) * planet.number("style.outline")
        halo = mix(encoded(planet.vector("style.line_color")), halo, is_halo)
    color = mix(halo, color, is_body)
    depth = -middle.dot((0, 0, 1)) / eye.dot((0, 0, 1))
    rings = lit_rings(planet, middle + eye * depth, sun, ring_share(planet, middle, eye))
    is_ring = rings.cover * maximum(depth > 0, 1 - maximum(is_body, is_halo))
    return Layer(
        in_palette(planet, mix(color, rings.color, is_ring)), is_body + is_halo + is_ring + is_line > 0
    )


@node_group
def solid_sprite(planet: Planet) -> Layer:
    """The pixel that the ray falls in."""
    return _sprite(planet, "solid")


@node_group
def giant_sprite(planet: Planet) -> Layer:
    """The pixel that the ray falls in."""
    return _sprite(planet, "giant")


@node_group
def star_sprite(planet: Planet) -> Layer:
    """The pixel that the ray falls in."""
    return _sprite(planet, "star")


_SPRITES = {"solid": solid_sprite, "giant": giant_sprite, "star": star_sprite}


def surface(planet: Planet, family: str) -> Shader:
    """The mesh gives the sprite its depth among other objects, and its shadow."""
    light, cover = _SPRITES[family](planet)
    unseen = transparent() if family == "star" else emission(vector(0, 0, 0))
    return mix(unseen, mix(transparent(), emission(light), cover), ray_is("Camera"))


def canvas(planet: Planet, family: str) -> Shader:
    light, cover = _SPRITES[family](planet)
    return mix(transparent(), mix(transparent(), emission(light), cover), is_backfacing() * ray_is("Camera"))


def clouds_alone(planet: Planet) -> Shader:
    """For baking. A sprite draws them, and the rings, along with the ground."""
    point, sun, _, _ = sight(planet)
    return _alone(planet, drawn_cloud(planet, point.normalized(), sun, fixed(0)))


def rings_alone(planet: Planet) -> Shader:
    point, sun, _, _ = sight(planet)
    return _alone(planet, lit_rings(planet, point, sun, ring_share(planet, point, vector(0, 0, 1))))


def _alone(planet: Planet, layer: Layer) -> Shader:
    return mix(transparent(), emission(in_palette(planet, layer.color)), layer.cover)


def shells(terrain: Geometry, family: str, _images: Mapping[str, Image]) -> Geometry:
    """One shell, whose far side draws whatever the mesh does not cover."""
    top = maximum(maximum(value("highest"), value("ocean.level")) * value("radii_per_metre"), 0)
    body = 1 + top + value("style.rim") * (FLAME_REACH if family == "star" else 1)
    rings = (value("rings.inner_radius") + value("rings.width")) * value("rings.enabled")
    radius = (maximum(body, rings) + 6 / value("style.pixels")) * value("size") * 1.02
    return joined(shell(unit_sphere(fixed(16)), radius, "canvas"), terrain)
