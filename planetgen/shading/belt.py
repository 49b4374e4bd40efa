"""An asteroid belt: the modifier that scatters its rocks, and their material."""

from math import tau
from typing import Any

from bpy.types import NodeTree

from .materials import plain_material
from .nodes.functions import diffuse, geometry, instance_random, mix, noise, object_position, turned, vector
from .nodes.geometry import new_modifier_group, with_material
from .nodes.graph import building, node
from .nodes.sockets import Float, Geometry, Shader, fixed
from .ring_shapes import dice, rock_shapes

_ROCKS, _LARGEST, _DETAIL = 6000, 0.36, 3
_MOST_ROCKS = 1_000_000


def new_belt_group(radius: float, width: float, seed: int) -> NodeTree:
    """Its inputs show in the modifier's panel."""
    tree: Any = new_modifier_group("Asteroid Belt")
    inputs = {"Radius": radius, "Width": width, "Thickness": width / 6, "Rock Size": _LARGEST}
    for name, default in (inputs | {"Rocks": _ROCKS, "Seed": seed % 10_000}).items():
        kind = "NodeSocketFloat" if name in inputs else "NodeSocketInt"
        socket = tree.interface.new_socket(name, socket_type=kind)
        socket.default_value, socket.min_value, socket.max_value = default, 0, _MOST_ROCKS
    material = plain_material("Asteroid Belt", _dusty_rock, (0.3, 0.27, 0.24, 1))
    with building(tree):
        _, middle, breadth, thickness, largest, count, start, _ = map(Float, node("NodeGroupInput").outputs)
        across, along, height = (dice(start * 4 + purpose) for purpose in range(3))
        # Sums of two throws thin out toward the edges.
        outward = vector(
            middle + breadth * (across.dot((0.5, 0.5, 0)) - 0.5), 0, thickness * (height.dot((1, 1, 0)) - 1)
        )
        points = node(
            "GeometryNodePoints", {"Count": count, "Position": turned(outward, "Z", along.dot((tau, 0, 0)))}
        )
        placing = {
            "Points": Geometry(points.outputs[0]),
            "Instance": with_material(rock_shapes(fixed(_DETAIL)), material),
            "Pick Instance": True,
            "Rotation": dice(start * 4 + 3) * tau,
            "Scale": (along * (0, 0.4, 0.4) + (1, 0.6, 0.5))
            * (largest * (1 + across.dot((0, 0, 150))) ** -0.5),
        }
        node("NodeGroupOutput", {0: Geometry(node("GeometryNodeInstanceOnPoints", placing).outputs[0])})
    return tree


def _dusty_rock() -> Shader:
    """From dark carbon to reddish stone."""
    own = instance_random()
    grain = noise(object_position() + own * 50, 2.5, 5, 0.7)
    return diffuse(mix((0.09, 0.088, 0.085), (0.34, 0.27, 0.2), own + grain * 0.2), geometry("Normal"))
