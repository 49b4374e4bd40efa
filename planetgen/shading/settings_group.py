"""The node group through which a planet's materials read its settings, by name."""

from dataclasses import dataclass, field
from functools import cache, partial
from typing import Any

import bpy
import numpy as np
from bpy.types import Image, Node, NodeTree

from ..core.settings.declaration import Gradient, Kind
from ..core.settings.schema import SETTINGS, Settings, idle_for
from ..core.settings.sections.style import REALISTIC
from .nodes.graph import building, current_tree, feed, named_node, only_node
from .nodes.groups import add_socket, group_node
from .nodes.sockets import Float, Rgb, Vector

FACTS = (
    "size",
    "radii_per_metre",
    "lowest",
    "highest",
    "map_resolution",
    "has_sea",
    "is_living",
    "is_star",
    "noise_offset",
    "cloud_rows",
    "flattening",
    "band_rows",
)
"""Numbers that a build writes, because the shaders need them and they follow from shape settings."""

SUN_DIRECTION, SUN_POSITION, SUN_LIGHT = "sun_direction", "sun_position", "sun_light"
SUN_IS_POINT, FRAME = "sun_is_point", "frame"
PREVIEWING = "previewing"
"""A fact that only the shells hold."""

LAMP_KEYS = {"star.light", "star.light_distance"}
"""A star's lamp reads these, and so do the rocks of any body's rings."""

_HOLDERS: dict[Kind, tuple[str, type[Float | Vector]]] = {
    Kind.INTEGER: ("ShaderNodeValue", Float),
    Kind.NUMBER: ("ShaderNodeValue", Float),
    Kind.SWITCH: ("ShaderNodeValue", Float),
    Kind.COLOR: ("ShaderNodeRGB", Rgb),
    Kind.GRADIENT: ("ShaderNodeValToRGB", Rgb),
    Kind.OFFSET: ("ShaderNodeCombineXYZ", Vector),
}


def new_settings_group() -> NodeTree:
    tree = bpy.data.node_groups.new("Planet Settings", "ShaderNodeTree")
    tree.description = "This planet's live settings. Edit and key them in the sidebar's Planet tab"
    return tree


def fill_settings_group(tree: NodeTree, settings: Settings, mode: str = REALISTIC) -> list[str]:
    """Add a node and an output for each value that it lacks, named by its key. Returns those names.

    Each reader of the group pays for all its nodes, so it gets only a family's and a style's.
    Gradients live in theirs.
    """
    idle = idle_for(settings.terrain.family) - LAMP_KEYS
    kinds = {
        key: setting.kind
        for key, setting in SETTINGS.items()
        if setting.is_live and ((key not in idle and setting.shows_in(mode)) or setting.kind is Kind.GRADIENT)
    }
    kinds |= dict.fromkeys((*FACTS, SUN_IS_POINT, FRAME), Kind.NUMBER)
    kinds |= {} if mode == REALISTIC else {"crater_layers": Kind.NUMBER}
    kinds |= dict.fromkeys((SUN_DIRECTION, SUN_POSITION, SUN_LIGHT), Kind.OFFSET)
    missing = {key: kind for key, kind in kinds.items() if kind in _HOLDERS and key not in tree.nodes}
    if not missing:
        return []
    for key, kind in missing.items():
        add_socket(tree, "OUTPUT", key, _HOLDERS[kind][1])
        if kind is Kind.GRADIENT:
            add_socket(tree, "INPUT", key, Float)
    with building(tree):
        holders: dict[str, Any] = {}
        # Ramps first: a write to one checks the whole file once the group's outputs depend on any.
        for key, kind in sorted(missing.items(), key=lambda item: item[1] is not Kind.GRADIENT):
            holders[key] = named_node(_HOLDERS[kind][0], key)
            if kind is Kind.GRADIENT:
                write_gradient(tree, key, settings[key])
        if "style.palette" in holders:
            holders["style.palette"].color_ramp.interpolation = "CONSTANT"
        positions, values = only_node("NodeGroupInput"), only_node("NodeGroupOutput")
        values.width = 240
        for key, kind in missing.items():
            if kind is Kind.GRADIENT:
                feed(holders[key].inputs[0], Float(positions.outputs[key]))
            feed(values.inputs[key], Float(holders[key].outputs[0]))
    return list(missing)


def write_gradient(group: Any, key: str, gradient: Gradient) -> None:
    stops = group.nodes[key].color_ramp.elements
    held = [number for stop in stops for number in (stop.position, *stop.color[:3])]
    wanted = [number for position, color in gradient for number in (position, *color)]
    if np.array_equal(held, np.array(wanted, np.float32)):
        return
    while len(stops) > len(gradient):
        stops.remove(stops[-1])
    while len(stops) < len(gradient):
        stops.new(1)
    # In bulk, and as few as can be: each write updates every material that uses the group.
    positions = np.array([position for position, _ in gradient], np.float32)
    if not np.array_equal([stop.position for stop in stops], positions):
        stops.foreach_set("position", positions)
    stops.foreach_set("color", [channel for _, color in gradient for channel in (*color, 1)])


@dataclass
class Planet:
    """What one planet's node groups are built from, and those built so far.

    Readers of the settings go into a tree last, as Blender checks all their sockets at each new link.
    """

    settings: NodeTree
    images: dict[str, Image]
    groups: dict[str, NodeTree] = field(default_factory=dict)

    def number(self, key: str) -> Float:
        return Float(partial(self._read, key))

    def vector(self, key: str) -> Vector:
        return Vector(partial(self._read, key))

    def gradient(self, key: str, position: Float) -> Vector:
        return Vector(cache(partial(self._look_up, key, position)))

    def _look_up(self, key: str, position: Float) -> Any:
        # A node of its own, as the position usually depends on other settings.
        reader = self._new_reader(key)
        reader.inputs[key].hide = reader.outputs[key].hide = False
        feed(reader.inputs[key], position)
        return reader.outputs[key]

    def _read(self, key: str) -> Any:
        reader: Any = current_tree().nodes.get("Settings") or self._new_reader("Settings")
        reader.outputs[key].hide = False
        return reader.outputs[key]

    def _new_reader(self, name: str) -> Node:
        reader = group_node(self.settings)
        reader.name = reader.label = name
        for socket in *reader.inputs, *reader.outputs:
            socket.hide = True
        return reader
