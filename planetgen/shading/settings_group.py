"""The node group through which a planet's materials read its settings, by name."""

from dataclasses import dataclass, field
from typing import Any

import bpy
from bpy.types import Image, Node, NodeTree

from ..core.settings.declaration import Kind
from ..core.settings.schema import SETTINGS
from .nodes.graph import building, current_tree, feed, node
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
    "noise_offset",
    "cloud_rows",
)
"""Numbers that a build writes, because the shaders need them and they follow from shape settings."""

SUN_DIRECTION, SUN_POSITION, SUN_LIGHT = "sun_direction", "sun_position", "sun_light"
SUN_IS_POINT, FRAME = "sun_is_point", "frame"


def new_settings_group() -> NodeTree:
    """One node a value, named by its key, and an output of the same name."""
    tree = bpy.data.node_groups.new("Planet Settings", "ShaderNodeTree")
    tree.description = "This planet's live settings. Edit and key them in the sidebar's Planet tab"
    sources: dict[str, Float | Vector] = {}
    with building(tree):
        positions = node("NodeGroupInput")
        for key, setting in SETTINGS.items():
            if setting.is_live and setting.kind in {Kind.NUMBER, Kind.SWITCH}:
                sources[key] = Float(_named("ShaderNodeValue", key).outputs[0])
            elif setting.is_live and setting.kind is Kind.COLOR:
                sources[key] = Rgb(_named("ShaderNodeRGB", key).outputs[0])
            elif setting.kind is Kind.GRADIENT:
                add_socket(tree, "INPUT", key, Float)
                ramp = _named("ShaderNodeValToRGB", key)
                feed(ramp.inputs[0], Float(positions.outputs[key]))
                sources[key] = Rgb(ramp.outputs["Color"])
        sources |= {
            fact: Float(_named("ShaderNodeValue", fact).outputs[0]) for fact in (*FACTS, SUN_IS_POINT, FRAME)
        }
        sources |= {
            name: Vector(_named("ShaderNodeCombineXYZ", name).outputs[0])
            for name in (SUN_DIRECTION, SUN_POSITION, SUN_LIGHT)
        }
        for key, source in sources.items():
            add_socket(tree, "OUTPUT", key, type(source))
        node("NodeGroupOutput", sources, width=240)
    return tree


def _named(kind: str, name: str) -> Node:
    return node(kind, name=name, label=name, width=240)


@dataclass
class Planet:
    """What one planet's node groups are built from, and those built so far."""

    settings: NodeTree
    images: dict[str, Image]
    groups: dict[str, NodeTree] = field(default_factory=dict)

    def number(self, key: str) -> Float:
        return Float(self._read(key))

    def vector(self, key: str) -> Vector:
        return Vector(self._read(key))

    def gradient(self, key: str, position: Float) -> Vector:
        # A node of its own, as the position usually depends on other settings.
        reader = self._new_reader(key)
        reader.inputs[key].hide = reader.outputs[key].hide = False
        feed(reader.inputs[key], position)
        return Vector(reader.outputs[key])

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
