"""A planet is its mesh. Duplicates get their own materials, maps and settings; linked ones share all."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from bpy.types import ID, Object

from ..core.settings.sections.style import REALISTIC
from . import stamps, store, styles
from .drivers import players_in
from .parts import SETTINGS_GROUP, part, parts_of, set_part, tree_in
from .properties import editable_planets, state_of
from .star_lamp import is_star


def separate_copies() -> None:
    """Objects with different meshes must share no part, and the oldest keeps them."""
    by_mesh: defaultdict[Any, list[Object]] = defaultdict(list)
    for obj in sorted(editable_planets(), key=lambda obj: obj.session_uid):
        by_mesh[obj.data].append(obj)
    owners: dict[Object, set[ID]] = {}
    taken: set[ID] = set()
    for data, objects in by_mesh.items():
        _unite(data, objects)
        # Parts stay in their library when only the object and its mesh are made local.
        shared = {block for block in parts_of(objects[0]).values() if block in taken or block.library}
        if shared:
            _take_own(objects, shared, [obj for obj in owners if shared & owners[obj]])
        owners[objects[0]] = set(parts_of(objects[0]).values())
        taken |= owners[objects[0]]


@contextmanager
def duplicating(obj: Object) -> Iterator[Object]:
    """A copy with parts of its own, which takes a fifth of the time of building them.

    In the block it has only its settings group. Nothing reads that yet, so edits to its nodes are quick.
    """
    copy: Any = obj.copy()
    copy.data = copy.data.copy()
    set_part(copy, SETTINGS_GROUP, _copied(part(obj, SETTINGS_GROUP)))
    yield copy
    _take_own([copy], set(parts_of(obj).values()) - {part(obj, SETTINGS_GROUP)}, [obj])


def _unite(data: ID, objects: list[Object]) -> None:
    """Link Object Data can give one mesh to planets with different settings."""
    first = objects[0]
    if all(parts_of(obj) == parts_of(first) and not store.differences(obj, first) for obj in objects[1:]):
        return
    maker = next((obj for obj in objects if stamps.MESH.matches(data, store.read(obj))), first)
    for obj in objects:
        if is_star(obj) != is_star(maker):
            obj.visible_shadow = maker.visible_shadow
        styles.wear_shells(obj, REALISTIC, "")  # the only ones that the maker is sure to have
        _replace_parts(obj, _by_role(obj, maker))
        # The maker may be of another format, or have been other families.
        parts, state = parts_of(maker), state_of(obj)
        state.format = state_of(maker).format
        state.parts.clear()
        for role, block in parts.items():
            set_part(obj, role, block)
        styles.wear_shells(obj, *styles.look_of(maker))
    for obj in objects:
        store.copy_properties(maker, obj, store.differences(maker, obj))


def _take_own(objects: list[Object], shared: set[ID], originals: list[Object]) -> None:
    slots: list[Any] = [slot for obj in objects for slot in obj.material_slots if slot.material]
    # The user's own materials count too, if they read this planet's groups.
    readers = {
        slot.material
        for slot in slots
        if (slot.material.users > 1 or slot.material.library) and _reads(slot.material, shared)
    }
    copies = {block: _copied(block) for block in shared | readers}
    for obj in objects:
        _replace_parts(obj, copies)
    # Blender may have copied some parts itself, and the others still point to their originals.
    for original in originals:
        copies = _by_role(original, objects[0]) | copies
    for slot in slots:
        _repoint(slot, "material", copies)
    for block in {*parts_of(objects[0]).values(), *(slot.material for slot in slots)}:
        for holder, name in _references(block):
            _repoint(holder, name, copies)
    for scene in _scenes_of(objects) - _scenes_of(originals):
        # In a copy of a whole scene, the camera and the backdrop of pixel art still read the original.
        for block in scene.world, *(obj.data for obj in scene.objects if obj.type == "CAMERA"):
            if block and block.is_editable and block.users - block.use_fake_user == 1:
                _redirect(block, copies)


def _scenes_of(objects: list[Any]) -> set[Any]:
    return {scene for obj in objects for scene in obj.users_scene}


def _redirect(block: ID, copies: dict[ID, ID]) -> None:
    """Groups that stand between it and the original's parts are copied too."""
    for holder, name in _references(block):
        target: Any = getattr(holder, name, None)
        if name == "node_tree" and target and target not in copies and _reads(target, set(copies)):
            copies[target] = _copied(target)
            _redirect(copies[target], copies)
        _repoint(holder, name, copies)


def _by_role(old: Object, new: Object) -> dict[ID, ID]:
    """Each part of one planet, and its counterpart in another."""
    counterparts = parts_of(new)
    return {block: counterparts.get(role, block) for role, block in parts_of(old).items()}


def _replace_parts(obj: Object, replacements: dict[ID, ID]) -> None:
    for role, block in parts_of(obj).items():
        if block in replacements:
            set_part(obj, role, replacements[block])
    for modifier in obj.modifiers:
        _repoint(modifier, "node_group", replacements)


def _copied(block: Any) -> ID:
    copy = block.copy()
    for owner in dict.fromkeys((copy, tree_in(copy))):
        if animation := getattr(owner, "animation_data", None):
            for player in players_in(animation):
                player.action = player.action.copy()
    return copy


def _references(block: ID) -> list[tuple[Any, str]]:
    """Each place in a block's nodes and drivers that can point to another block."""
    if isinstance(block, Object):
        return [(block, "data")]
    tree = tree_in(block)
    nodes = tree.nodes if tree else ()
    places: list[tuple[Any, str]] = [(node, name) for node in nodes for name in ("node_tree", "image")]
    sockets = (socket for node in nodes for socket in node.inputs)
    places += [
        (socket, "default_value") for socket in sockets if socket.type in {"MATERIAL", "IMAGE", "OBJECT"}
    ]
    animation = getattr(tree or block, "animation_data", None)
    for curve in animation.drivers if animation else ():
        assert curve.driver
        places += [(target, "id") for variable in curve.driver.variables for target in variable.targets]
    return places


def _reads(block: ID, blocks: set[ID]) -> bool:
    return any(getattr(holder, name, None) in blocks for holder, name in _references(block))


def _repoint(holder: Any, name: str, copies: dict[ID, ID]) -> None:
    target: Any = getattr(holder, name, None)
    if target in copies:
        setattr(holder, name, copies[target])
