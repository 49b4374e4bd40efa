"""The properties registered on objects and worlds, generated from the settings' declarations."""

from collections.abc import Callable
from typing import Any

import bpy
from bpy import props
from bpy.types import ID, Collection, Context, Image, Object, PropertyGroup, World

from ..core.settings.declaration import Kind, Setting
from ..core.settings.schema import FORMAT, SECTIONS, SETTINGS
from ..core.settings.sky import SKY_SETTINGS
from ..core.settings.variation import DEFAULT_AMOUNT
from ..shading.settings_group import SUN_DIRECTION, SUN_LIGHT
from ..shading.shells import PREVIEWING

SETTINGS_GROUP, SHELLS_GROUP = "settings", "shells"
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

_classes: list[type] = []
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
    is_local = all(block and block.is_editable and not block.override_library for block in (obj, obj.data))
    return why_unreadable(obj) or ("" if is_local else IS_LINKED)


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


def register() -> None:
    annotations: dict[str, dict[str, Any]] = {section: {} for section in ("", *SECTIONS)}
    for setting in ON_OBJECT:
        annotations[setting.section][setting.name] = _property(setting)
        if setting.kind is Kind.LIST:
            annotations[setting.section][active_row_name(setting)] = props.IntProperty(
                name=setting.label, description=setting.description, min=0, options=set()
            )
    root = annotations.pop("")
    root |= {
        name: props.PointerProperty(type=_group(name, members))
        for name, members in annotations.items()
        if members
    }
    root["format"] = props.IntProperty(options={"HIDDEN"})
    root |= _randomising_properties()
    part = _group("part", {"block": props.PointerProperty(type=ID)})
    root["parts"], root["kept"] = props.CollectionProperty(type=part), props.CollectionProperty(type=part)
    for name, description in SHAPE_COLLECTIONS.items():
        root[name] = props.PointerProperty(
            type=Collection,
            name=name.partition("_")[0].title(),
            description=description,
            update=_announce_shapes,
        )
    setattr(Object, "planetgen", props.PointerProperty(type=_group("planet", root), name="Planet"))  # noqa: B010
    sky = {setting.name: _property(setting) for setting in filter(is_registered, SKY_SETTINGS.values())}
    root = {
        "format": props.IntProperty(options={"HIDDEN"}),
        "sky": props.PointerProperty(type=_group("sky", sky)),
    }
    setattr(World, "planetgen", props.PointerProperty(type=_group("world", root), name="Sky"))  # noqa: B010


def _announce_shapes(state: Any, _context: Context) -> None:
    for listener in shape_listeners:
        listener(state.id_data)


def unregister() -> None:
    delattr(Object, "planetgen")
    delattr(World, "planetgen")
    while _classes:
        bpy.utils.unregister_class(_classes.pop())


def _randomising_properties() -> dict[str, Any]:
    """These do not change the look, and so are not settings."""
    return {
        **{name: props.StringProperty(options={"HIDDEN"}) for name in ("preset", "locks", "rolls")},
        "variation": props.FloatProperty(
            name="Variation",
            description="How far Randomise and Explore scale strengths, counts and sizes",
            default=DEFAULT_AMOUNT,
            min=0,
            max=1,
            subtype="FACTOR",
            precision=2,
            options=set(),
        ),
        "shows_locks": props.BoolProperty(
            name="Locks", description="Show a padlock beside each setting that is randomised", options=set()
        ),
    }


def _group(name: str, annotations: dict[str, Any]) -> Any:
    group = type(f"PLANETGEN_PG_{name}", (PropertyGroup,), {"__annotations__": annotations})
    bpy.utils.register_class(group)
    _classes.append(group)
    return group


def _property(setting: Setting, within: Setting | None = None) -> Any:
    """`within` is the list that the setting is a column of."""

    def edited(holder: Any, _context: Context) -> None:
        announce_edit(holder.id_data, within or setting)

    common: dict[str, Any] = {
        "name": setting.with_unit(setting.label),
        "description": setting.description,
        "options": set(),  # not animatable
        "update": edited,
    }
    if setting.kind is Kind.IMAGE:
        return props.PointerProperty(type=Image, **common)
    if setting.kind is Kind.LIST:
        columns = {column.name: _property(column, setting) for column in setting.columns}
        del common["update"]  # Blender has none for a collection
        return props.CollectionProperty(type=_group(f"{setting.name}_row", columns), **common)
    common["default"] = setting.default
    if setting.kind is Kind.CHOICE:
        items = [
            (name, name.title(), tip, number) for number, (name, tip) in enumerate(setting.choices.items())
        ]
        return props.EnumProperty(items=items, **common)
    if setting.kind is Kind.SWITCH:
        return props.BoolProperty(**common)
    if setting.kind is Kind.INTEGER:
        return props.IntProperty(**slider_range(setting), **common)
    maker = props.FloatProperty if setting.kind is Kind.NUMBER else props.FloatVectorProperty
    return maker(
        step=1000 if (setting.soft_high or setting.high) >= 1000 else 1, **slider_range(setting), **common
    )
