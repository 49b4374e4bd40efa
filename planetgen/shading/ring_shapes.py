"""The geometry of the rings."""

from collections.abc import Mapping

from bpy.types import Image

from .nodes.geometry import instance, value, with_material
from .nodes.graph import node
from .nodes.sockets import Float, Geometry

_RING_SEGMENTS = 512


def ring_shapes(size: Float, images: Mapping[str, Image]) -> Geometry:
    return instance(with_material(_annulus(size), "ring_material"))


def _annulus(size: Float) -> Geometry:
    inner = value("rings.inner_radius")
    inputs = {
        "Vertices": _RING_SEGMENTS,
        "Radius Top": inner * size,
        "Radius Bottom": (inner + value("rings.width")) * size,
        "Depth": 0,
    }
    return Geometry(node("GeometryNodeMeshCone", inputs, fill_type="NONE").outputs["Mesh"])
