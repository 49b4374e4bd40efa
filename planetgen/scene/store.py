"""Reads and writes a planet's settings, wherever each is kept."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import bpy
from bpy.types import Object

from ..core.settings.declaration import Kind, Setting
from ..core.settings.schema import DEFAULTS, SETTINGS, Settings
from . import images, live
from .parts import objects_sharing
from .properties import ON_OBJECT, holder_of, is_planet


def read(obj: Object) -> Settings:
    values = {setting.key: live.read(obj, setting) for setting in live.IN_GROUPS}
    for setting in ON_OBJECT:
        value = getattr(holder_of(obj, setting), setting.name)
        values[setting.key] = images.path_of(value) if setting.kind is Kind.IMAGE else value
    return DEFAULTS.changed(values)


@contextmanager
def with_images(values: Mapping[str, Any]) -> Iterator[dict[str, Any]]:
    """The values with images in place of their paths. A failure leaves no image behind."""
    before = set(bpy.data.images)
    loaded = dict(values)
    try:
        for key, value in values.items():
            if SETTINGS[key].kind is Kind.IMAGE:
                loaded[key] = images.load(SETTINGS[key], value) if value else None
        yield loaded
    except BaseException:
        bpy.data.batch_remove(list(set(bpy.data.images) - before))
        raise


def write(obj: Object, values: Mapping[str, Any]) -> None:
    """Store checked values, with images already loaded."""
    for key, value in values.items():
        setting = SETTINGS[key]
        if setting in ON_OBJECT:
            setattr(holder_of(obj, setting), setting.name, value)
        else:
            live.write(obj, setting, value)


def follow_edit(obj: Object, setting: Setting) -> None:
    """Carry an edit of an object's property to its nodes and its linked duplicates."""
    if not is_planet(obj):
        return
    if setting.kind is Kind.IMAGE:
        images.show_chosen(obj, setting)
    edited = holder_of(obj, setting)
    for twin in filter(is_planet, objects_sharing(obj)):
        holder = holder_of(twin, setting)
        if _comparable(holder, setting) != _comparable(edited, setting):
            setattr(holder, setting.name, getattr(edited, setting.name))


def _comparable(holder: Any, setting: Setting) -> object:
    value = getattr(holder, setting.name)
    return tuple(value) if setting.kind is Kind.OFFSET else value
