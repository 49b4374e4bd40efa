"""Gives a planet the materials and shells of a style when it first needs them, and puts them on."""

from typing import Any

from bpy.types import Object

from ..core.settings.schema import DEFAULTS, SETTINGS
from ..core.settings.sections.style import REALISTIC
from ..core.settings.sections.terrain import family_of
from ..shading.materials import RECIPES
from ..shading.settings_group import LAMP_KEYS, fill_settings_group
from ..shading.shells import LAMP_NODE
from ..shading.styles.looks import new_style_shells, recipes_of, role_in, surface_role
from . import assembly, live
from .drivers import drive
from .parts import (
    SETTINGS_GROUP,
    SHELLS_GROUP,
    keep,
    kept,
    objects_sharing,
    part,
    parts_of,
    share,
    tree_in,
)
from .properties import state_of
from .star_lamp import LAMP

_UNREAD = "planetgen_unread"


def look_of(obj: Object) -> tuple[str, str]:
    """The style and the family that its settings ask for."""
    state = state_of(obj)
    return state.style.mode, family_of(state.terrain.source)


def shells_role(mode: str, family: str) -> str:
    return SHELLS_GROUP if mode == REALISTIC else role_in(mode, family, SHELLS_GROUP)


def lacks_style(obj: Object) -> bool:
    return shells_role(*look_of(obj)) not in state_of(obj).parts


def add_style(obj: Object) -> None:
    """The planet must have its family's parts already. Never call this from a timer."""
    mode, family = look_of(obj)
    settings = part(obj, SETTINGS_GROUP)
    defaults = DEFAULTS.changed({"terrain.source": state_of(obj).terrain.source})
    live.connect_nodes(obj, settings, fill_settings_group(settings, defaults, mode))
    recipes = {role_in(mode, family, label): recipe for label, recipe in recipes_of(mode, family).items()}
    assembly.add_materials(obj, recipes)
    shells, parts = _new_shells(obj, mode, family), parts_of(obj)
    realistic = _keys_read([parts[role] for role in (*RECIPES, SHELLS_GROUP) if role in parts], settings)
    shells[_UNREAD] = " ".join(
        realistic - _keys_read([shells, *map(parts.get, recipes)], settings) - LAMP_KEYS
    )
    share(obj, {shells_role(mode, family): shells})


def _new_shells(obj: Object, mode: str, family: str) -> Any:
    """The facts of a build reach them by drivers, from the realistic shells."""
    parts = parts_of(obj)
    shells: Any = new_style_shells(mode, family, parts)
    live.connect_nodes(obj, shells, shells.nodes)
    for node in shells.nodes:
        if node.type == "SET_MATERIAL" and node.label:
            node.inputs["Material"].default_value = parts[role_in(mode, family, node.label)]
        elif node.name == LAMP_NODE:
            node.inputs["Object"].default_value = parts[LAMP]
        elif node.type == "VALUE" and node.name not in SETTINGS:
            fact = parts[SHELLS_GROUP], f'nodes["{node.name}"].outputs[0].default_value'
            drive(node.outputs[0], "fact", {"fact": fact})
    return shells


def dress(obj: Object, worn: tuple[str, str], wanted: tuple[str, str]) -> None:
    """Put on another look's material and shells. A material of the user's own comes back with them."""
    sharers: Any = objects_sharing(obj) if worn != wanted else ()
    for sharer in sharers:
        wear_shells(sharer, *wanted)
        for slot in sharer.material_slots[:1]:
            if slot.link == "OBJECT" or sharer == obj:
                is_ours = slot.material == part(obj, surface_role(*worn))
                keep(sharer, _name_of(*worn), None if is_ours else slot.material)
                slot.material = kept(sharer, _name_of(*wanted)) or part(obj, surface_role(*wanted))


def _name_of(mode: str, family: str) -> str:
    return family if mode == REALISTIC else f"{mode} {family}"


def wear_shells(obj: Object, mode: str, family: str) -> None:
    """A modifier that the user has given a group of their own keeps it."""
    modifiers: Any = obj.modifiers
    for modifier in modifiers:
        if modifier.type == "NODES" and modifier.node_group in parts_of(obj).values():
            modifier.node_group = part(obj, shells_role(mode, family))


def unread_by_style(obj: Object) -> list[str]:
    """The keys that only the realistic materials and shells read."""
    entry = state_of(obj).parts.get(shells_role(*look_of(obj)))
    return entry.block.get(_UNREAD, "").split() if entry else []


def _keys_read(blocks: list[Any], settings: Any) -> set[str]:
    keys: set[str] = set()
    trees: list[Any] = list(map(tree_in, blocks))
    for tree in trees:
        for node in tree.nodes:
            if node.type != "GROUP":
                keys.add(node.name if node.type == "VALUE" else node.label)
            elif node.node_tree == settings:
                keys.update(output.name for output in node.outputs if not output.hide)
            elif node.node_tree and node.node_tree not in trees:
                trees.append(node.node_tree)
    return keys & SETTINGS.keys()
