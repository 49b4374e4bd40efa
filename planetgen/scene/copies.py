"""Gives a duplicated planet its own materials, maps and settings."""

from collections import defaultdict
from typing import Any

from bpy.types import ID, Object

from .parts import parts_of, set_part, tree_in
from .properties import editable_planets


def separate_copies() -> None:
    """A planet is its mesh: objects with different meshes must share no part. The oldest keeps them."""
    by_mesh: defaultdict[Any, list[Object]] = defaultdict(list)
    for obj in sorted(editable_planets(), key=lambda obj: obj.session_uid):
        by_mesh[obj.data].append(obj)
    taken: set[ID] = set()
    for objects in by_mesh.values():
        shared = taken.intersection(parts_of(objects[0]).values())
        if shared:
            _take_own(objects, shared)
        taken.update(parts_of(objects[0]).values())


def _take_own(objects: list[Object], shared: set[ID]) -> None:
    slots = [slot for obj in objects for slot in obj.material_slots if slot.material]
    # The user's own materials count too, if they read this planet's groups.
    readers = {
        slot.material
        for slot in slots
        if slot.material and slot.material.users > 1 and _reads(slot.material, shared)
    }
    copies = {block: _copied(block) for block in shared | readers}
    for obj in objects:
        for role, block in parts_of(obj).items():
            set_part(obj, role, copies.get(block, block))
        for modifier in obj.modifiers:
            _repoint(modifier, "node_group", copies)
    for slot in slots:
        _repoint(slot, "material", copies)
    for block in {*parts_of(objects[0]).values(), *(slot.material for slot in slots if slot.material)}:
        for holder, name in _references(block):
            _repoint(holder, name, copies)


def _copied(block: ID) -> ID:
    copy = block.copy()
    for owner in {copy, tree_in(copy)}:
        if animation := getattr(owner, "animation_data", None):
            for player in animation, *(strip for track in animation.nla_tracks for strip in track.strips):
                if player.action:
                    player.action = player.action.copy()
    return copy


def _references(block: ID) -> list[tuple[Any, str]]:
    """Each place in a block's nodes and drivers that can point to another block."""
    tree = tree_in(block)
    if tree is None:
        return []
    places: list[tuple[Any, str]] = [(node, name) for node in tree.nodes for name in ("node_tree", "image")]
    sockets = (socket for node in tree.nodes for socket in node.inputs)
    places += [(socket, "default_value") for socket in sockets if socket.type in {"MATERIAL", "IMAGE"}]
    for curve in tree.animation_data.drivers if tree.animation_data else ():
        assert curve.driver
        places += [(target, "id") for variable in curve.driver.variables for target in variable.targets]
    return places


def _reads(block: ID, blocks: set[ID]) -> bool:
    return any(getattr(holder, name, None) in blocks for holder, name in _references(block))


def _repoint(holder: Any, name: str, copies: dict[ID, ID]) -> None:
    if (target := getattr(holder, name, None)) in copies:
        setattr(holder, name, copies[target])
