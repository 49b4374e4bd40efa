"""Registers the properties of objects and worlds, generated from the settings' declarations."""

from typing import Any

import bpy
from bpy import props
from bpy.types import ID, Collection, Context, Image, Object, PropertyGroup, World

from ..core.settings.declaration import Kind, Setting
from ..core.settings.schema import SECTIONS
from ..core.settings.scopes import DEFAULT_AMOUNT
from ..core.settings.sky import SKY_SETTINGS
from .properties import (
    ON_OBJECT,
    SHAPE_COLLECTIONS,
    active_row_name,
    announce_edit,
    is_registered,
    shape_listeners,
    slider_range,
)

_classes: list[type] = []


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


def unregister() -> None:
    delattr(Object, "planetgen")
    delattr(World, "planetgen")
    while _classes:
        bpy.utils.unregister_class(_classes.pop())


def _announce_shapes(state: Any, _context: Context) -> None:
    for listener in shape_listeners:
        listener(state.id_data)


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
