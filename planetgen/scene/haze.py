"""Puts a planet's haze into the materials of other objects."""

from typing import Any

import bpy
from bpy.types import Material, NodeTree, Object

from ..compat import node_tree_of
from ..shading.haze import CENTRE, SCALE, haze
from ..shading.nodes.graph import adding_to
from ..shading.nodes.sockets import Shader
from ..shading.settings_group import Planet
from .drivers import drive
from .parts import SETTINGS_GROUP, parts_of

_GAP = 260


def add_haze(obj: Object, material: Material) -> None:
    """Insert the group before each of the material's outputs that does not have it."""
    parts = parts_of(obj)
    known = _haze_group_of(obj)
    planet = Planet(parts[SETTINGS_GROUP], parts, parts | ({haze.__name__: known} if known else {}))
    tree: Any = node_tree_of(material)
    cycles: Any = material.cycles
    for output in [node for node in tree.nodes if node.type == "OUTPUT_MATERIAL"]:
        surface = output.inputs["Surface"]
        if not surface.is_linked or (
            known and getattr(surface.links[0].from_node, "node_tree", None) == known
        ):
            continue
        if not _may_glow(tree):
            cycles.emission_sampling = "NONE"
        with adding_to(tree):
            hazed: Any = haze(planet, Shader(surface.links[0].from_socket)).shader.output
        tree.links.new(hazed, surface)
        hazed.node.location = output.location
        output.location.x += _GAP
    if not known and haze.__name__ in planet.groups:
        _follow(planet.groups[haze.__name__], obj)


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
    column = {name: (obj, f"matrix_world[0][{axis}]") for axis, name in enumerate("xyz")}
    drive(group.nodes[SCALE].outputs[0], "sqrt(x * x + y * y + z * z)", column)


def _haze_group_of(obj: Object) -> NodeTree | None:
    groups: Any = bpy.data.node_groups
    for group in groups:
        curves = group.animation_data.drivers if SCALE in group.nodes and group.animation_data else ()
        if any(variable.targets[0].id == obj for curve in curves for variable in curve.driver.variables):
            return group
    return None
