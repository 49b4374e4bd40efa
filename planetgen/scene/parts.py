"""The datablocks that belong to one planet, by role."""

from collections.abc import Iterator
from typing import Any

import bpy
from bpy.types import ID, Material, Node, NodeTree, Object, World

from .properties import SETTINGS_GROUP as SETTINGS_GROUP
from .properties import SHELLS_GROUP as SHELLS_GROUP
from .properties import is_local, is_planet, state_of

LAND = "Land"
"""What a planet with detail keeps its ground as."""


def part(obj: Object, role: str) -> Any:
    return state_of(obj).parts[role].block


def parts_of(obj: Object) -> dict[str, Any]:
    return {entry.name: entry.block for entry in state_of(obj).parts}


def groups_named(obj: Object, function: str) -> list[Any]:
    """Those that a function has built for the planet: one in each format that needed it."""
    return [group for role, group in parts_of(obj).items() if role.partition(" ")[0] == function]


def set_part(obj: Object, role: str, block: ID) -> None:
    _put(state_of(obj).parts, role, block)


def keep(obj: Object, name: str, block: ID | None) -> None:
    """Hold a datablock that may have the user's work in it, for as long as the planet is in the file."""
    _put(state_of(obj).kept, name, block)


def kept(obj: Object, name: str) -> Any:
    return getattr(state_of(obj).kept.get(name), "block", None)


def _put(entries: Any, name: str, block: ID | None) -> None:
    entry = entries[name] if name in entries else entries.add()
    entry.name, entry.block = name, block


def tree_in(block: ID) -> NodeTree | None:
    if isinstance(block, Material | World):
        return block.node_tree
    return block if isinstance(block, NodeTree) else None


def nodes_of(obj: Object) -> Iterator[Node]:
    for block in parts_of(obj).values():
        if tree := tree_in(block):
            yield from tree.nodes


def objects_sharing(obj: Object) -> list[Object]:
    """The object and its linked duplicates, which are all one planet."""
    return [other for other in bpy.data.objects if other.data == obj.data]


def planets_sharing(obj: Object) -> list[Object]:
    """Without the plain objects that have been given its mesh."""
    return list(filter(is_planet, objects_sharing(obj)))


def share(obj: Object, parts: dict[str, Any]) -> None:
    """Set these parts, by role, for its linked duplicates too."""
    for sharer in planets_sharing(obj):
        for role, block in parts.items():
            set_part(sharer, role, block)


def unlink_everywhere(obj: Any) -> None:
    for collection in obj.users_collection:
        if is_local(collection):
            collection.objects.unlink(obj)
