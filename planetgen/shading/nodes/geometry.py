"""The functions of Geometry Nodes that the shells use."""

import bpy
from bpy.types import Material, NodeTree

from .graph import feed, node, only_node
from .groups import add_socket
from .sockets import Float, Geometry, Vector, VectorLike


def new_modifier_group(name: str) -> NodeTree:
    tree = bpy.data.node_groups.new(name, "GeometryNodeTree")
    tree.is_modifier = True  # pyright: ignore[reportAttributeAccessIssue]
    for side in "INPUT", "OUTPUT":
        add_socket(tree, side, "Geometry", Geometry)
    return tree


def named(attribute: str) -> Vector:
    return Vector(
        node("GeometryNodeInputNamedAttribute", {"Name": attribute}, data_type="FLOAT_VECTOR").outputs[0]
    )


def in_viewport() -> Float:
    return Float(only_node("GeometryNodeIsViewport").outputs[0])


def position() -> Vector:
    return Vector(only_node("GeometryNodeInputPosition").outputs[0])


def placed(mesh: Geometry, where: Vector) -> Geometry:
    return Geometry(node("GeometryNodeSetPosition", {"Geometry": mesh, "Position": where}).outputs[0])


def with_material(mesh: Geometry, material: Material | str) -> Geometry:
    """Given a role, the node takes it as its label, and gets its material once the planet has one."""
    if isinstance(material, str):
        return Geometry(node("GeometryNodeSetMaterial", {"Geometry": mesh}, label=material).outputs[0])
    return Geometry(node("GeometryNodeSetMaterial", {"Geometry": mesh, "Material": material}).outputs[0])


def instance(mesh: Geometry) -> Geometry:
    return Geometry(node("GeometryNodeGeometryToInstance", {0: mesh}).outputs[0])


def shell(sphere: Geometry, radius: Float, material: Material | str) -> Geometry:
    """An instance of a unit sphere at another size."""
    return instance(with_material(placed(sphere, position() * radius), material))


def scaled(geometry: Geometry, scale: VectorLike) -> Geometry:
    return Geometry(node("GeometryNodeTransform", {"Geometry": geometry, "Scale": scale}).outputs[0])


def switch(condition: Float, off: Geometry | None, on: Geometry) -> Geometry:
    inputs = {"Switch": condition, "True": on} | ({"False": off} if off else {})
    return Geometry(node("GeometryNodeSwitch", inputs, input_type="GEOMETRY").outputs[0])


def joined(*parts: Geometry) -> Geometry:
    join = node("GeometryNodeJoinGeometry")
    for part in parts:
        feed(join.inputs[0], part)
    return Geometry(join.outputs[0])
