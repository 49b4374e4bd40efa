"""A sky is a World. It holds its own settings, so a copy of it is a sky of its own."""

import math
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import bpy
from bpy.types import Image, Scene, World

from ..compat import node_tree_of
from ..core.arrays import random_stream
from ..core.settings.declaration import Setting
from ..core.settings.schema import FORMAT
from ..core.settings.sky import SKY_SETTINGS, Sky
from ..core.settings.validation import checked_among
from ..core.sky.maps import SKY_MAPS, sky_maps
from ..shading.nodes.groups import title
from ..shading.space.world import LIVE_SETTINGS, NEBULA_SCALE, NOISE_OFFSET, build_sky
from . import images, live
from .drivers import players_in
from .properties import IS_LINKED, IS_NEWER, holder_of, is_local, is_registered, predates, state_of
from .sky_drivers import follow_scene

DEFAULTS = checked_among(SKY_SETTINGS, {key: setting.default for key, setting in SKY_SETTINGS.items()})


def is_sky(world: World | None) -> bool:
    # Merely reading the group would add an empty one to the user's worlds.
    return bool(world and world.is_property_set("planetgen") and state_of(world).format)


def why_unreadable(world: World) -> str:
    return IS_NEWER * (state_of(world).format > FORMAT)


def why_read_only(world: Any) -> str:
    """Why this sky must be left as it is, or nothing if it can be edited."""
    if reason := why_unreadable(world):
        return reason
    if not is_local(world):
        return IS_LINKED
    readers = {node.label for node in _map_nodes(world)}
    if len(readers) < len(SKY_MAPS) or not {NOISE_OFFSET, NEBULA_SCALE} <= set(world.node_tree.nodes.keys()):
        return "has lost one of its nodes; undo, or add it anew"
    return ""


def why_lacking(world: World, keys: Iterable[str]) -> str:
    later = next((key for key in keys if predates(world, SKY_SETTINGS[key])), "")
    return later and f"was made before {later}; add a new sky to use it"


def new_sky(values: Mapping[str, Any]) -> World:
    """A World from checked values. The rest have their defaults."""
    world: Any = bpy.data.worlds.new("Sky")
    world.color = (0, 0, 0)
    # It gives next to no light, so neither engine need prepare for it as for a lamp.
    world.cycles.sampling_method, world.probe_resolution = "NONE", "128"
    tree = node_tree_of(world)
    build_sky(tree, {role: _new_map(role) for role in SKY_MAPS})
    for setting in LIVE_SETTINGS:
        live.create(world, setting, DEFAULTS[setting.key])
        live.connect(world, setting, tree)
    follow_scene(tree)
    write(world, DEFAULTS | dict(values))
    state_of(world).format = FORMAT
    _refill(world)
    return world


def switch_world(scene: Scene, world: World) -> None:
    """The scene's last world stays in the file."""
    if scene.world and scene.world != world and scene.world.is_editable:
        scene.world.use_fake_user = True
    scene.world = world


def read(world: World) -> dict[str, Any]:
    values = {
        key: getattr(holder_of(world, setting), setting.name)
        if is_registered(setting)
        else live.read(world, setting)
        for key, setting in SKY_SETTINGS.items()
    }
    return checked_among(SKY_SETTINGS, values)


def write(world: World, values: Mapping[str, Any]) -> None:
    """Store checked values. The maps follow."""
    for key, value in values.items():
        setting = SKY_SETTINGS[key]
        if is_registered(setting):
            setattr(holder_of(world, setting), setting.name, value)
        else:
            live.write(world, setting, value)


def keyframe(world: Any, setting: Setting, value: Any, frame: float) -> None:
    # A copy of a World shares its action.
    others = {player.action for other in _other_skies(world) for player in _players_of(other)}
    for player in _players_of(world):
        if player.action in others:
            player.action = player.action.copy()
    live.keyframe(world, setting, value, frame)


def follow_edit(world: World, _setting: Setting) -> None:
    """At once, and not from a timer: it is quick, and the edit's own undo step then holds the maps."""
    if is_sky(world) and not why_read_only(world):
        _refill(world)


def maps_of(world: World) -> set[Any]:
    return {node.image for node in _map_nodes(world) if node.image}


def _refill(world: Any) -> None:
    sky = Sky(**{SKY_SETTINGS[key].name: value for key, value in read(world).items()})
    shared = {image for other in _other_skies(world) for image in maps_of(other)}
    for role, png in sky_maps(sky).items():
        readers = [node for node in _map_nodes(world) if node.label == role]
        image = readers[0].image
        if image is None or image in shared or image.library:
            image = _new_map(role)
        images.fill(image, png)
        for reader in readers:
            if reader.image != image:
                reader.image = image
    facts = {
        NOISE_OFFSET: random_stream(sky.seed, "shader noise").integers(2, 20),
        NEBULA_SCALE: 1 / math.radians(sky.nebula_size),
    }
    for name, value in facts.items():
        world.node_tree.nodes[name].outputs[0].default_value = value


def _new_map(role: str) -> Image:
    return images.new_map(f"Sky {title(role)}")


def _map_nodes(world: Any) -> list[Any]:
    nodes = world.node_tree.nodes if world.node_tree else ()
    return [node for node in nodes if node.label in SKY_MAPS and hasattr(node, "image")]


def _other_skies(world: World) -> Iterator[World]:
    return (other for other in bpy.data.worlds if other != world and is_sky(other))


def _players_of(world: World) -> list[Any]:
    return list(players_in(world.animation_data)) if world.animation_data else []
