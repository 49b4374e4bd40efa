"""Craters too small for the maps, by the method of core/world/specks.py."""

from typing import NamedTuple

from .nodes.functions import floor, fract, geometry, log, maximum, only_after, smoothstep, sqrt, to_object
from .nodes.graph import node, only_node
from .nodes.groups import node_group
from .nodes.sockets import Float, Vector

_LAYERS, _LAYER_RATIO = 8, 1.8
_FIRST_CELLS_A_TEXEL = 0.11  # times the map's resolution, the cells along a radius
_FEWEST_CELLS = 0.5  # of the widest layer, between the camera and the ground
_BALL, _RIM = 0.38, 0.68
_TURN_AXIS = (0.53, 0.31, 0.79)


class Pits(NamedTuple):
    slope: Vector
    brightness: Float


def _turned(vector: Vector, angle: Float, invert: bool = False) -> Vector:
    inputs = {"Vector": vector, "Axis": _TURN_AXIS, "Angle": angle}
    return Vector(node("ShaderNodeVectorRotate", inputs, invert=invert).outputs[0])


@node_group
def crater_layer(position: Vector, normal: Vector, layer: Float) -> Pits:
    """One ball in each cell. The disc that the surface cuts from it is a crater and its rim."""
    # Each layer's lattice is turned its own way, so that no rows line up.
    place = _turned(position, layer) * _LAYER_RATIO**layer
    cell = floor(place)
    draws = node("ShaderNodeTexWhiteNoise", {"Vector": cell}).outputs
    apart = _turned(place - cell - Vector(draws["Color"]) * (1 - 2 * _BALL) - _BALL, layer, invert=True)
    above = apart.dot(normal)
    offset = (apart - normal * above) / sqrt(maximum(_BALL**2 - above**2, 1e-6))
    distance = offset.length()
    freshness = fract(Float(draws["Value"]) * 37) ** 4
    inside = 1 - smoothstep(distance, _RIM - 0.4 + 0.36 * freshness, _RIM + 0.05)
    falling = maximum(1 - distance, 0)
    return Pits(offset * ((inside - (1 - inside) * falling) * (0.3 + freshness)), freshness**3 * falling)


@node_group
def small_craters(position: Vector, normal: Vector, map_resolution: Float, size: Float) -> Pits:
    """Layers of craters below the maps' smallest. As the camera nears, finer ones replace the widest."""
    cells = map_resolution * _FIRST_CELLS_A_TEXEL
    to_camera = geometry("Incoming") * Float(only_node("ShaderNodeCameraData").outputs["View Distance"])
    cells_away = to_object(to_camera).length() * cells / size
    nearness = maximum(log(_FEWEST_CELLS / cells_away, _LAYER_RATIO), 0)
    return crater_layers(position * cells, normal, nearness, _LAYERS)


def craters_under(position: Vector, normal: Vector, cell: Float, layers: int) -> Pits:
    """Those of the layers whose cells are no wider than this."""
    return crater_layers(position, normal, log(1 / cell, _LAYER_RATIO) + 1, layers)


def crater_layers(place: Vector, normal: Vector, nearness: Float, layers: int) -> Pits:
    """From the layer numbered `nearness`. The first fades out as that rises, and the last fades in."""
    widest = floor(nearness)
    passed = nearness - widest
    first = crater_layer(place, normal, widest)
    slope, brightness = first.slope * (1 - passed), first.brightness * (1 - passed)
    for index in range(1, layers):
        layer = crater_layer(place, normal, only_after(brightness, widest + index))
        if index == layers - 1:
            layer = Pits(layer.slope * passed, layer.brightness * passed)
        slope, brightness = slope + layer.slope, brightness + layer.brightness
    return Pits(slope, brightness)
