"""The modifier: the sea, clouds, air, aurora and rings as instances, and the coarse preview."""

from math import pi
from typing import Any

import bpy
from bpy.types import Image, Material, NodeTree

from ..core.surface import LOWEST_RADIUS
from .aurora import HEM
from .cube_map import cube_map
from .materials import Materials, solid_sea_material
from .nodes.functions import maximum
from .nodes.graph import building, current_tree, feed, node, only_node
from .nodes.groups import add_socket, node_group
from .nodes.sockets import Float, Geometry, Vector, fixed, vector_math

PREVIEWING = "previewing"

_COARSE_SEGMENTS, _FINE_SEGMENTS = 48, 128  # the sea and the clouds have a horizon to keep round
_RING_SEGMENTS = 512
_DEPTH_CLEARANCE = 0.002  # in radii, so that Solid view can tell its blue sea from the real one


def new_shells_group(materials: Materials, height_map: Image) -> NodeTree:
    """Instances are not scaled, so every material sees the planet's own object space."""
    tree = bpy.data.node_groups.new("Planet Shells", "GeometryNodeTree")
    tree.is_modifier = True  # pyright: ignore[reportAttributeAccessIssue]
    for side in "INPUT", "OUTPUT":
        add_socket(tree, side, "Geometry", Geometry)
    with building(tree):
        in_viewport = Float(node("GeometryNodeIsViewport").outputs[0])
        previewing, rough = _value(PREVIEWING) * in_viewport, unit_sphere(fixed(_COARSE_SEGMENTS))
        smooth = _switch(previewing, unit_sphere(fixed(_FINE_SEGMENTS)), rough)
        size, radii_per_metre = _value("size"), _value("radii_per_metre")

        def radius_at(metres: Float) -> Float:
            return size * maximum(1 + metres * radii_per_metre, LOWEST_RADIUS)

        def shell(radius: Float, material: Material, sphere: Geometry = rough) -> Geometry:
            return _with_material(_placed(sphere, _position() * radius), material)

        mesh, coarse = Geometry(node("NodeGroupInput").outputs[0]), radius_at(_mapped_height(height_map))
        terrain = _switch(previewing, mesh, shell(coarse, materials.surface))
        sea_radius = radius_at(_value("ocean.level"))
        sea = shell(sea_radius * (1 - _DEPTH_CLEARANCE * in_viewport), materials.surface, smooth)
        # The shell's flat faces must clear the top of the air.
        sky = shell(size * (1.002 + _value("atmosphere.thickness")), materials.air)
        clouds = shell(size * (1 + _value("clouds.height")), materials.cloud, smooth)
        curtains = [
            shell(size * (1 + _value("aurora.height") * share), materials.aurora) for share in (HEM, 1)
        ]
        shells = [
            _switch(_value("has_sea"), None, _instance(sea)),
            _switch(
                _value("has_sea") * in_viewport, None, _instance(shell(sea_radius, solid_sea_material()))
            ),
            _switch(_value("has_clouds"), None, _instance(clouds)),
            _instance(sky),
            *(_switch(_value("aurora.brightness") > 0, None, _instance(curtain)) for curtain in curtains),
            _switch(_value("rings.enabled"), None, _instance(_with_material(_annulus(size), materials.ring))),
        ]
        joined = node("GeometryNodeJoinGeometry")
        for part in *shells, terrain:
            feed(joined.inputs[0], part)
        node("NodeGroupOutput", {0: Geometry(joined.outputs[0])})
    return tree


@node_group
def unit_sphere(segments: Float) -> Geometry:
    """A smooth, equi-angular cube sphere."""
    counts = dict.fromkeys(("Vertices X", "Vertices Y", "Vertices Z"), segments + 1)
    cube = Geometry(node("GeometryNodeMeshCube", {"Size": pi / 2, **counts}).outputs["Mesh"])
    rounded = _placed(cube, vector_math("TANGENT", _position()).normalized())
    return Geometry(node("GeometryNodeSetShadeSmooth", {0: rounded}).outputs[0])


def _value(name: str) -> Float:
    """A number that is written or driven from outside, by its node's name."""
    found: Any = current_tree().nodes.get(name) or node("ShaderNodeValue", name=name, label=name, width=200)
    return Float(found.outputs[0])


def _mapped_height(height_map: Image) -> Float:
    at = cube_map(_position(), _value("map_resolution"))
    uv = (at.place + 0.5) * at.texel_size
    level = Float(node("GeometryNodeImageTexture", {"Image": height_map, "Vector": uv}).outputs["Color"])
    return _value("lowest") + level * (_value("highest") - _value("lowest"))


def _annulus(size: Float) -> Geometry:
    inner = _value("rings.inner_radius")
    inputs = {
        "Vertices": _RING_SEGMENTS,
        "Radius Top": inner * size,
        "Radius Bottom": (inner + _value("rings.width")) * size,
        "Depth": 0,
    }
    return Geometry(node("GeometryNodeMeshCone", inputs, fill_type="NONE").outputs["Mesh"])


def _position() -> Vector:
    return Vector(only_node("GeometryNodeInputPosition").outputs[0])


def _placed(mesh: Geometry, position: Vector) -> Geometry:
    return Geometry(node("GeometryNodeSetPosition", {"Geometry": mesh, "Position": position}).outputs[0])


def _with_material(mesh: Geometry, material: Material) -> Geometry:
    return Geometry(node("GeometryNodeSetMaterial", {"Geometry": mesh, "Material": material}).outputs[0])


def _instance(mesh: Geometry) -> Geometry:
    return Geometry(node("GeometryNodeGeometryToInstance", {0: mesh}).outputs[0])


def _switch(condition: Float, off: Geometry | None, on: Geometry) -> Geometry:
    inputs = {"Switch": condition, "True": on} | ({"False": off} if off else {})
    return Geometry(node("GeometryNodeSwitch", inputs, input_type="GEOMETRY").outputs[0])
