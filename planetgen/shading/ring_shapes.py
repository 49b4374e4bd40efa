"""The geometry of the rings: a flat sheet, and a belt of instanced rocks."""

from collections.abc import Mapping
from math import pi, tau

from bpy.types import Image

from ..core.world.rings import MAX_DEPTH
from .nodes.functions import exp, noise, turned, vector
from .nodes.geometry import instance, joined, placed, position, switch, value, with_material
from .nodes.graph import node, only_node
from .nodes.groups import node_group
from .nodes.sockets import Float, Geometry, Vector, fixed
from .rings import RING_MAP

_RING_SEGMENTS = 512
_ROCK_SHAPES = 4


def ring_shapes(size: Float, images: Mapping[str, Image]) -> Geometry:
    sheet = instance(with_material(_annulus(size), "ring_material"))
    return joined(sheet, switch(value("rings.rocks") > 0.5, None, _belt(size, images[RING_MAP])))


def _annulus(size: Float) -> Geometry:
    inner = value("rings.inner_radius")
    inputs = {
        "Vertices": _RING_SEGMENTS,
        "Radius Top": inner * size,
        "Radius Bottom": (inner + value("rings.width")) * size,
        "Depth": 0,
    }
    return Geometry(node("GeometryNodeMeshCone", inputs, fill_type="NONE").outputs["Mesh"])


def _belt(size: Float, profile: Image) -> Geometry:
    """Each rock keeps its place as their number grows. Small ones far outnumber the large."""
    across, along, height = _dice(fixed(0)).xyz
    kept, smallness, _ = _dice(fixed(1)).xyz
    largest = value("rings.rock_size")
    longitude = (value("rings.rock_longitude") + (along - 0.5) * value("rings.rock_arc")) * (pi / 180)
    radius = value("rings.inner_radius") + across * value("rings.width")
    place = turned(vector(radius, 0, (height - 0.5) * abs(height - 0.5) * largest * 16), "Z", longitude)
    points = node("GeometryNodePoints", {"Count": value("rings.rocks"), "Position": place * size})
    reading = node("GeometryNodeImageTexture", {"Image": profile, "Vector": vector(across, 0.5, 0)})
    depth = Vector(reading.outputs["Color"]).dot((MAX_DEPTH, 0, 0))
    shapes = (with_material(_rock(fixed(7 * shape)), "rock_material") for shape in range(_ROCK_SHAPES))
    inputs = {
        "Points": Geometry(points.outputs[0]),
        "Selection": kept > exp(depth * -2),
        "Instance": joined(*map(instance, shapes)),
        "Pick Instance": True,
        "Rotation": _dice(fixed(2)) * tau,
        "Scale": (_dice(fixed(3)) * 0.45 + 0.55) * (size * largest * (1 + smallness * 120) ** -0.5),
    }
    return Geometry(node("GeometryNodeInstanceOnPoints", inputs).outputs[0])


@node_group
def _dice(purpose: Float) -> Vector:
    """Three numbers from 0 to 1 for each point."""
    index = Float(only_node("GeometryNodeInputIndex").outputs[0])
    return Vector(node("ShaderNodeTexWhiteNoise", {"Vector": vector(index, purpose, 0)}).outputs["Color"])


@node_group
def _rock(shape: Float) -> Geometry:
    """A chipped lump about 1 in radius."""
    ball = Geometry(node("GeometryNodeMeshIcoSphere", {"Subdivisions": 4}).outputs["Mesh"])
    chips = Float(
        node("ShaderNodeTexVoronoi", {"Vector": position() + shape, "Scale": 1.2}).outputs["Distance"]
    )
    lump = placed(ball, position() * (0.72 + 0.4 * chips + 0.2 * noise(position() + shape, 0.9, 4)))
    return Geometry(node("GeometryNodeSetShadeSmooth", {0: lump}).outputs[0])
