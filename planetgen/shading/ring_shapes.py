"""The geometry of the rings: a flat sheet, and a belt of instanced rocks."""

from collections.abc import Mapping
from math import pi, tau
from typing import NamedTuple

from bpy.types import Image

from ..core.world.rings import MAX_DEPTH
from .nodes.functions import log, noise, turned, value, vector
from .nodes.geometry import instance, joined, placed, position, switch, with_material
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
    keys = "inner_radius", "width", "rock_size", "rock_longitude", "rock_arc"
    rock = _scattered_rock(size, *(value(f"rings.{key}") for key in keys))
    points = node("GeometryNodePoints", {"Count": value("rings.rocks"), "Position": rock.place})
    reading = node("GeometryNodeImageTexture", {"Image": profile, "Vector": rock.on_profile})
    inputs = {
        "Points": Geometry(points.outputs[0]),
        "Selection": Vector(reading.outputs["Color"]).dot((MAX_DEPTH, 0, 0)) > rock.least_depth,
        "Instance": with_material(rock_shapes(fixed(4)), "rock_material"),
        "Pick Instance": True,
        "Rotation": rock.rotation,
        "Scale": rock.scale,
    }
    return Geometry(node("GeometryNodeInstanceOnPoints", inputs).outputs[0])


class _Rock(NamedTuple):
    place: Vector
    on_profile: Vector
    least_depth: Float
    """Of the rings, for the rock to be there."""
    rotation: Vector
    scale: Vector


@node_group
def _scattered_rock(
    size: Float, inner: Float, width: Float, largest: Float, longitude: Float, arc: Float
) -> _Rock:
    """Each rock keeps its place as their number grows. Small ones far outnumber the large."""
    across, along, height = dice(fixed(0)).xyz
    luck, smallness, _ = dice(fixed(1)).xyz
    outward = vector(inner + across * width, 0, (height - 0.5) * abs(height - 0.5) * largest * 16)
    return _Rock(
        turned(outward, "Z", (longitude + (along - 0.5) * arc) * (pi / 180)) * size,
        vector(across, 0.5, 0),
        log(luck) * -0.5,
        dice(fixed(2)) * tau,
        (dice(fixed(3)) * 0.45 + 0.55) * (size * largest * (1 + smallness * 120) ** -0.5),
    )


@node_group
def rock_shapes(detail: Float) -> Geometry:
    return joined(*(instance(_rock(fixed(7 * shape), detail)) for shape in range(_ROCK_SHAPES)))


@node_group
def dice(purpose: Float) -> Vector:
    """Three numbers from 0 to 1 for each point."""
    index = Float(only_node("GeometryNodeInputIndex").outputs[0])
    return Vector(node("ShaderNodeTexWhiteNoise", {"Vector": vector(index, purpose, 0)}).outputs["Color"])


@node_group
def _rock(shape: Float, detail: Float) -> Geometry:
    """A chipped lump about 1 in radius."""
    ball = Geometry(node("GeometryNodeMeshIcoSphere", {"Subdivisions": detail}).outputs["Mesh"])
    chips = Float(
        node("ShaderNodeTexVoronoi", {"Vector": position() + shape, "Scale": 1.2}).outputs["Distance"]
    )
    lump = placed(ball, position() * (0.72 + 0.4 * chips + 0.2 * noise(position() + shape, 0.9, 4)))
    return Geometry(node("GeometryNodeSetShadeSmooth", {0: lump}).outputs[0])
