"""Drivers that Blender evaluates by itself, with scripts off, and what plays keys."""

from collections.abc import Mapping
from typing import Any, TypeAlias

from bpy.types import ID
from bpy_extras.anim_utils import action_get_channelbag_for_slot

Source: TypeAlias = tuple[ID | None, str] | tuple[ID | None, str, float]
"""A datablock, or None for the rendered scene; a path; and perhaps its value where that leads nowhere."""

OBJECT_SCALE = "sqrt(x * x + y * y + z * z)"


def scale_sources(obj: ID) -> dict[str, tuple[ID, str]]:
    """What OBJECT_SCALE reads: the object's X axis in the world."""
    return {name: (obj, f"matrix_world[0][{axis}]") for axis, name in enumerate("xyz")}


def drive(
    socket: Any, expression: str, sources: Mapping[str, Source], index: int = -1, path: str = "default_value"
) -> None:
    """Drive a value, by default a socket's, by an expression of properties."""
    socket.driver_remove(path, index)
    curve = socket.driver_add(path, index)
    curve.keyframe_points.clear()
    for name, (block, source_path, *fallback) in sources.items():
        variable = curve.driver.variables.new()
        variable.name = name
        target = variable.targets[0]
        if block:
            target.id_type = block.id_type
            target.id = block
        else:
            variable.type = "CONTEXT_PROP"
        target.data_path = source_path
        if fallback:
            target.use_fallback_value, target.fallback_value = True, fallback[0]
    curve.driver.expression = expression
    assert curve.driver.is_simple_expression


def keep_driven(socket: Any, expression: str, sources: Mapping[str, Source], index: int = -1) -> None:
    """Writes nothing if the socket has this driver already, so it is safe in a handler of updates."""
    animation = socket.id_data.animation_data
    curve = animation and animation.drivers.find(socket.path_from_id("default_value"), index=max(index, 0))
    targets = [variable.targets[0] for variable in curve.driver.variables] if curve else []
    is_same = [(target.id, target.data_path) for target in targets] == [each[:2] for each in sources.values()]
    if not (curve and is_same and curve.driver.expression == expression):
        drive(socket, expression, sources, index)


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


def own_action(animation: Any) -> None:
    """Copy the action that it plays, if others play it too."""
    if animation.action.users > 1 + animation.action.use_fake_user or animation.action.library:
        animation.action = animation.action.copy()


def remove_keys(block: Any, paths: tuple[str, ...]) -> None:
    """The drivers and keys of everything under these paths."""
    animation = block.animation_data
    if not animation:
        return
    if any(curve.data_path.startswith(paths) for curve in _keyed_in(animation)):
        own_action(animation)
    for curves in animation.drivers, _keyed_in(animation):
        for curve in [curve for curve in curves if curve.data_path.startswith(paths)]:
            curves.remove(curve)


def _keyed_in(animation: Any) -> Any:
    bag = action_get_channelbag_for_slot(animation.action, animation.action_slot)
    return bag.fcurves if bag else ()
