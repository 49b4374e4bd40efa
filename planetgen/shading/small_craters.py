"""Craters too small for the maps, by the method of core/world/specks.py."""

from typing import NamedTuple

from .nodes.functions import maximum, smoothstep, sqrt
from .nodes.graph import node
from .nodes.groups import node_group
from .nodes.sockets import Float, Vector, math, vector_math

_LAYERS, _LAYER_RATIO = 6, 1.53
_FIRST_CELLS_A_TEXEL = 0.1  # times the map's resolution, the cells along a radius
_BALL, _RIM = 0.34, 0.66


class Pits(NamedTuple):
    slope: Vector
    brightness: Float


@node_group
def crater_layer(place: Vector, normal: Vector) -> Pits:
    """One ball in each unit cell. The disc that the surface cuts from it is a crater and its rim."""
    cell = vector_math("FLOOR", place)
    draws = node("ShaderNodeTexWhiteNoise", {"Vector": cell}).outputs
    apart = place - cell - Vector(draws["Color"]) * (1 - 2 * _BALL) - _BALL
    above = apart.dot(normal)
    offset = (apart - normal * above) / sqrt(maximum(_BALL**2 - above**2, 1e-6))
    distance = offset.length()
    freshness = math("FRACT", Float(draws["Value"]) * 37) ** 3
    inside = 1 - smoothstep(distance, _RIM - 0.25 + 0.15 * freshness, _RIM + 0.05)
    rim = (1 - inside) * maximum(1 - distance, 0)
    return Pits(offset * ((inside - rim) * (0.16 + freshness)), freshness**3 * maximum(1 - distance, 0))


@node_group
def small_craters(position: Vector, normal: Vector, map_resolution: Float) -> Pits:
    """Layers of craters, from the smallest that the maps hold down to an eighth of that."""
    place = position * (map_resolution * _FIRST_CELLS_A_TEXEL)
    slope, brightness = crater_layer(place, normal)
    for _ in range(_LAYERS - 1):
        place = place * _LAYER_RATIO + 0.37
        layer = crater_layer(place, normal)
        slope, brightness = slope + layer.slope, brightness + layer.brightness
    return Pits(slope, brightness)
