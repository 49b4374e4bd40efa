"""Reads and writes a planet's settings, wherever each is kept."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import bpy
from bpy.types import Object

from ..core.settings.declaration import Kind, Rows, Setting
from ..core.settings.schema import DEFAULTS, SETTINGS, Settings
from ..core.settings.sections.style import REALISTIC
from ..core.settings.validation import former_value
from ..shading.own_maps import TAKEOVERS
from . import height_image, images, live, own_maps, styles, upgrades, user_images
from .parts import planets_sharing
from .properties import ON_OBJECT, announce_edit, holder_of, is_planet, predates, state_of, why_read_only


def read(obj: Object) -> Settings:
    values = {setting.key: live.read(obj, setting) for setting in live.IN_GROUPS}
    for setting in ON_OBJECT:
        value = _value_on(obj, setting)
        if setting.kind is Kind.IMAGE:
            value = (
                height_image.held(value) if setting is height_image.SETTING else user_images.path_of(value)
            )
        values[setting.key] = value
    return DEFAULTS.changed(values)


@contextmanager
def with_images(values: Mapping[str, Any]) -> Iterator[dict[str, Any]]:
    """The values with images in place of their paths. A failure leaves no image behind."""
    before = set(bpy.data.images)
    loaded = dict(values)
    try:
        for key, value in values.items():
            if SETTINGS[key] is height_image.SETTING:
                loaded[key] = height_image.load(value)
            elif SETTINGS[key].kind is Kind.IMAGE:
                loaded[key] = user_images.load(SETTINGS[key], value) if value else None
        yield loaded
    except BaseException:
        bpy.data.batch_remove(list(set(bpy.data.images) - before))
        raise


def holding(settings: Settings, loaded: Mapping[str, Any]) -> Settings:
    """The settings with the height map that `with_images` has loaded, if any, for a world to be made from."""
    key = height_image.SETTING.key
    return settings.changed({key: loaded[key]}) if loaded.get(key) else settings


@contextmanager
def borrowing_image(settings: Settings) -> Iterator[Settings]:
    """The same for a world that is no planet, which leaves nothing in the file."""
    before = set(bpy.data.images)
    with with_images({height_image.SETTING.key: settings.terrain.image}) as loaded:
        yield holding(settings, loaded)
    bpy.data.batch_remove(list(set(bpy.data.images) - before))


def write(obj: Object, values: Mapping[str, Any]) -> None:
    """Store checked values, with images already loaded."""
    values = {
        key: value
        for key, value in values.items()
        if not (predates(obj, SETTINGS[key]) and value in (former_value(SETTINGS[key]), None))
    }
    upgrades.make_room(obj, (SETTINGS[key] for key in values))
    mode, source = state_of(obj).style.mode, state_of(obj).terrain.source
    if values.get("style.mode", mode) != mode and values.get("terrain.source", source) != source:
        state_of(obj).style.mode = REALISTIC  # or a look that lies between the two would be made
    for key, value in sorted(values.items(), key=lambda item: item[0] == "style.mode"):
        setting = SETTINGS[key]
        if setting.kind is Kind.LIST:
            _write_rows(obj, setting, value)
        elif setting is height_image.SETTING and isinstance(value, str):
            state_of(obj).terrain.image = height_image.image_of(value)
        elif setting in ON_OBJECT:
            setattr(holder_of(obj, setting), setting.name, value)
        else:
            live.write(obj, setting, value)


def follow_edit(obj: Object, setting: Setting) -> None:
    """Carry an edit of an object's property to its nodes and its linked duplicates."""
    if not is_planet(obj) or why_read_only(obj):
        return
    if setting.key == "terrain.source":
        upgrades.prepare_family(obj, state_of(obj).terrain.source)
    if setting.key in {"terrain.source", "style.mode"} and styles.lacks_style(obj):
        upgrades.upgrade(obj)
        styles.add_style(obj)
    if setting in images.DETAILS:
        user_images.show_chosen(obj, setting)
    elif setting.key in TAKEOVERS:
        own_maps.show(obj, setting)
    elif setting is height_image.SETTING:
        user_images.adopt_chosen(obj, setting)
    for twin in planets_sharing(obj):
        copy_properties(obj, twin, differences(obj, twin, [setting]))


def differences(first: Object, second: Object, among: Iterable[Setting] = ON_OBJECT) -> list[Setting]:
    """The object properties in which two planets differ."""
    return [setting for setting in among if _value_on(first, setting) != _value_on(second, setting)]


def copy_properties(source: Object, target: Object, settings: Iterable[Setting]) -> None:
    write(target, {setting.key: _value_on(source, setting) for setting in settings})


def _write_rows(obj: Object, setting: Setting, values: Rows) -> None:
    """In bulk, so that no listener sees half a list."""
    rows = getattr(holder_of(obj, setting), setting.name)
    rows.clear()
    for _ in values:
        rows.add()
    for index, column in enumerate(setting.columns):
        rows.foreach_set(column.name, [row[index] for row in values])
    announce_edit(obj, setting)


def _value_on(obj: Object, setting: Setting) -> Any:
    if predates(obj, setting):
        return None if setting.kind is Kind.IMAGE else former_value(setting)
    value = getattr(holder_of(obj, setting), setting.name)
    if setting.kind is Kind.LIST:
        rows = value[: int(setting.high)]  # a script can add to the collection without limit
        return tuple(tuple(getattr(row, column.name) for column in setting.columns) for row in rows)
    return tuple(value) if setting.kind is Kind.OFFSET else value
