"""Drivers that Blender evaluates by itself, with scripts off, and what plays keys."""

from collections.abc import Mapping
from typing import Any

from bpy.types import ID


def drive(socket: Any, expression: str, sources: Mapping[str, tuple[ID, str]], index: int = -1) -> None:
    """Drive a socket's value by an expression of properties, each given as an ID and a path."""
    socket.driver_remove("default_value", index)
    curve = socket.driver_add("default_value", index)
    curve.keyframe_points.clear()
    for name, (block, path) in sources.items():
        variable = curve.driver.variables.new()
        variable.name = name
        target = variable.targets[0]
        target.id_type = block.id_type
        target.id, target.data_path = block, path
    curve.driver.expression = expression
    assert curve.driver.is_simple_expression


def players_in(animation: Any) -> list[Any]:
    """The animation data itself and its strips, where they have an action."""
    strips = (strip for track in animation.nla_tracks for strip in track.strips)
    return [player for player in (animation, *strips) if player.action]
