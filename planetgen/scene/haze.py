"""Puts a planet's haze into the materials of other objects."""

from typing import Any

import bpy
from bpy.types import Material, NodeTree, Object

from ..compat import node_tree_of, uses_nodes
from ..shading.haze import CENTRE, SCALE, haze
from ..shading.nodes.graph import adding_to
from ..shading.nodes.groups import role_of
from ..shading.nodes.sockets import Float, Shader, fixed
from .drivers import OBJECT_SCALE, drive, scale_sources
from .parts import parts_of
from .wiring import planet_from

_GAP = 260


def add_haze(obj: Object, material: Material) -> None:
    """Insert the group before each of the material's outputs, in place of any that is there."""
    known = _haze_group_of(obj)
    planet = planet_from(parts_of(obj) | ({role_of(haze): known} if known else {}))
    tree: Any = _nodes_that_look_like(material)
    cycles: Any = material.cycles
    if not _may_glow(tree):
        cycles.emission_sampling = "NONE"
    for output in [
        node for node in tree.nodes if node.type == "OUTPUT_MATERIAL" and node.inputs[0].is_linked
    ]:
        source = output.inputs[0].links[0].from_socket
        with adding_to(tree):
            hazed: Any = haze(planet, Shader(source), _alpha_of(source.node)).shader.output
        added = hazed.node
        if _is_haze(getattr(source.node, "node_tree", None)):
            # Whichever planet it came from, it is this one's now.
            source.node.node_tree = added.node_tree
            tree.nodes.remove(added)
        else:
            tree.links.new(added.outputs[0], output.inputs[0])
            added.location = output.location
            output.location.x += _GAP
    if not known and role_of(haze) in planet.groups:
        _follow(planet.groups[role_of(haze)], obj)


def _nodes_that_look_like(material: Any) -> NodeTree:
    if uses_nodes(material):
        return material.node_tree
    tree: Any = node_tree_of(material)
    for node in tree.nodes:
        if node.type == "BSDF_PRINCIPLED" and not node.inputs["Base Color"].is_linked:
            node.inputs["Base Color"].default_value = material.diffuse_color
            node.inputs["Metallic"].default_value = material.metallic
            node.inputs["Roughness"].default_value = material.roughness
    return tree


def _alpha_of(node: Any) -> Float:
    """There is no haze before the holes in a leaf, as what shows through them has its own."""
    alpha = node.inputs["Alpha"] if node.type == "BSDF_PRINCIPLED" else None
    if alpha is None:
        return fixed(1)
    return Float(alpha.links[0].from_socket) if alpha.is_linked else fixed(alpha.default_value)


def _is_haze(tree: Any) -> bool:
    return bool(tree) and SCALE in tree.nodes


def _may_glow(tree: Any) -> bool:
    """Haze is emitted, and Cycles would waste samples on it as a lamp unless told not to."""
    for node in tree.nodes:
        strength = node.inputs.get("Emission Strength")
        if node.type in {"EMISSION", "GROUP"} or (
            strength and (strength.is_linked or strength.default_value)
        ):
            return True
    return False


def _follow(group: Any, obj: Object) -> None:
    for axis in range(3):
        drive(group.nodes[CENTRE].inputs[axis], "place", {"place": (obj, f"matrix_world[3][{axis}]")})
    drive(group.nodes[SCALE].outputs[0], OBJECT_SCALE, scale_sources(obj))


def _haze_group_of(obj: Object) -> NodeTree | None:
    groups: Any = bpy.data.node_groups
    for group in groups:
        curves = group.animation_data.drivers if _is_haze(group) and group.animation_data else ()
        if any(variable.targets[0].id == obj for curve in curves for variable in curve.driver.variables):
            return group
    return None
