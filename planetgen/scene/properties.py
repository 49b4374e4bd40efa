"""What the registered properties say of an object or a world, and who hears of their edits."""

from collections.abc import Callable
from typing import Any

import bpy
from bpy.types import Object, World

from ..core.settings.declaration import Kind, Setting
from ..core.settings.schema import FORMAT, SETTINGS
from ..shading.settings_group import PREVIEWING, SUN_DIRECTION, SUN_LIGHT

SETTINGS_GROUP, SHELLS_GROUP = "settings", "shells"
SETTLED = "planetgen_settled"
"""Marks a scratch scene, whose many small renders need not each check every planet in the file."""
IS_NEWER = "was saved by a newer planetgen; update the add-on to edit it"
IS_LINKED = "is linked from another file; edit it there, append it, or use Make Local > All"


def is_registered(setting: Setting) -> bool:
    """Whether it is one of these properties, which cannot be keyed."""
    return not setting.is_live or setting.kind is Kind.IMAGE


ON_OBJECT = list(filter(is_registered, SETTINGS.values()))

edit_listeners: list[Callable[[Object, Setting], None]] = []
"""Called when one of these properties is set, in the sidebar or by a script."""
sky_listeners: list[Callable[[World, Setting], None]] = []
shape_listeners: list[Callable[[Object], None]] = []

SHAPE_COLLECTIONS = {
    "rock_shapes": "Your own rocks, each about 1 m across, in place of the built-in ones",
    "tree_shapes": "Your own trees, at their real size, in place of the built-in ones",
    "grass_shapes": "Your own tufts of grass, at their real size, in place of the built-in ones",
}

_GRADIENTS = [setting for setting in SETTINGS.values() if setting.kind is Kind.GRADIENT]


def state_of(obj: Object | World) -> Any:
    """The registered group: `format`, `parts`, `seed` and a group for each section."""
    return getattr(obj, "planetgen")  # noqa: B009


def holder_of(obj: Object | World, setting: Setting) -> Any:
    """The group that has the setting as a property."""
    return getattr(state_of(obj), setting.section) if setting.section else state_of(obj)


def active_row_name(setting: Setting) -> str:
    """The property beside a list that says which row the sidebar has selected."""
    return f"{setting.name}_active"


def announce_edit(obj: Any, setting: Setting) -> None:
    listeners: Any = sky_listeners if isinstance(obj, World) else edit_listeners
    for listener in listeners:
        listener(obj, setting)


def is_planet(obj: Object | None) -> bool:
    # Merely reading the group would add an empty one to the user's other objects.
    return bool(obj and obj.type == "MESH" and obj.is_property_set("planetgen") and state_of(obj).format)


def predates(obj: Object | World, setting: Setting) -> bool:
    return setting.since > 1 and state_of(obj).format < setting.since


def why_unreadable(obj: Object) -> str:
    """Why this planet's settings cannot be known, or nothing if they can."""
    if state_of(obj).format > FORMAT:
        return IS_NEWER
    if not _is_whole(obj):
        return "has lost one of its nodes, materials or maps; undo, or add it anew"
    return ""


def why_read_only(obj: Object) -> str:
    """Why this planet must be left as it is, or nothing if it can be edited."""
    return why_unreadable(obj) or ("" if is_local(obj) and is_local(obj.data) else IS_LINKED)


def is_local(block: Any) -> bool:
    """Neither linked nor an override."""
    return block.is_editable and not block.override_library


def _is_whole(obj: Object) -> bool:
    parts, ramps = state_of(obj).parts, [ramp.key for ramp in _GRADIENTS if not predates(obj, ramp)]
    needed = {SETTINGS_GROUP: [SUN_DIRECTION, SUN_LIGHT, *ramps], SHELLS_GROUP: [PREVIEWING]}
    return all(entry.block and not entry.block.is_missing for entry in parts) and all(
        name in parts[role].block.nodes for role, names in needed.items() for name in names
    )


def editable_planets() -> list[Object]:
    return [obj for obj in bpy.data.objects if is_planet(obj) and not why_read_only(obj)]


def slider_range(setting: Setting) -> dict[str, Any]:
    """Limits as keywords, which registered and custom properties both take."""
    soft_high = setting.soft_high or setting.high
    limits = {
        "min": setting.low,
        "max": setting.high,
        "soft_min": max(setting.low, -soft_high),
        "soft_max": soft_high,
    }
    if setting.kind is Kind.INTEGER:
        return limits
    coarse = soft_high >= 1000
    subtype = {Kind.COLOR: "COLOR", Kind.OFFSET: "XYZ"}.get(
        setting.kind, "FACTOR" if setting.high <= 1 else "NONE"
    )
    return limits | {"subtype": subtype, "precision": 0 if coarse else 3 if soft_high < 1 else 2}
