"""Drivers that Blender evaluates by itself, with scripts off, and what plays keys."""

from collections.abc import Mapping
from typing import Any

from bpy.types import ID

OBJECT_SCALE = "sqrt(x * x + y * y + z * z)"


def scale_sources(obj: ID) -> dict[str, tuple[ID, str]]:
    """What OBJECT_SCALE reads: the object's X axis in the world."""
    return {name: (obj, f"matrix_world[0][{axis}]") for axis, name in enumerate("xyz")}


def drive(
    socket: Any,
    expression: str,
    sources: Mapping[str, tuple[ID, str]],
    index: int = -1,
    path: str = "default_value",
) -> None:
    """Drive a value, by default a socket's, by an expression of properties, each an ID and a path."""
    socket.driver_remove(path, index)
    curve = socket.driver_add(path, index)
    curve.keyframe_points.clear()
    for name, (block, source_path) in sources.items():
        variable = curve.driver.variables.new()
        variable.name = name
        target = variable.targets[0]
        target.id_type = block.id_type
        target.id, target.data_path = block, source_path
    curve.driver.expression = expression
    assert curve.driver.is_simple_expression


def source_of(block: Any, path: str) -> Any:
    """The datablock that a driver's first variable reads, or None."""
    curve = block.animation_data.drivers.find(path) if block.animation_data else None
    return curve.driver.variables[0].targets[0].id if curve and curve.driver.variables else None


def curves_of(block: Any) -> list[Any]:
    """Each collection of drivers or of keyed curves that animates a datablock."""
    animation = block.animation_data
    layers = (
        (layer for player in players_in(animation) for layer in player.action.layers) if animation else ()
    )
    bags = (bag for layer in layers for strip in layer.strips for bag in strip.channelbags)
    return [animation.drivers, *(bag.fcurves for bag in bags)] if animation else []


def players_in(animation: Any) -> list[Any]:
    """The animation data itself and its strips, where they have an action."""
    strips = (strip for track in animation.nla_tracks for strip in track.strips)
    return [player for player in (animation, *strips) if player.action]
