"""A body's own face, lit. Everything is in its object space, and in radii."""

from typing import NamedTuple

from ..nodes.functions import maximum, mix
from ..nodes.sockets import Float, Vector, fixed
from ..settings_group import Planet
from .layers import cloud_shade, drawn_air, ring_shade
from .paint import ALWAYS, Ink, light_level, shaded, toned

_RIM_FACING = 0.3


class Spot(NamedTuple):
    point: Vector
    normal: Vector
    eye: Vector
    sun: Vector
    dither: Float


def lit_face(planet: Planet, ink: Ink, spot: Spot, is_solid: bool) -> Vector:
    """In steps of light, under the shadows of its relief, clouds and rings, and with air at its edge."""
    point, normal, eye, sun, dither = spot
    up, color, cosine = point.normalized(), ink.color, normal.dot(sun)
    shade = ring_shade(planet, point, sun) * 2
    if is_solid:
        # Light from a little to the north, or the relief would swirl around the point of noon.
        turned_away = ink.slope.dot((sun + (0, 0, 0.35)).across(up).normalized())
        shade = maximum(shade, maximum(turned_away > 1, cloud_shade(planet, up, sun)))
        color = toned(color, (turned_away < -1) * 0.55)
    air = drawn_air(planet)
    color = mix(color, toned(air.color, fixed(0.6)), (up.dot(eye) < _RIM_FACING) * air.width * 4)
    level = light_level(planet, cosine, shade, dither)
    return mix(shaded(planet, color, level), ink.night_color, ink.glows > level * (ALWAYS - 1))
