"""Where live settings are kept: custom properties and colour ramps of a planet's node groups, or of a sky."""

from collections.abc import Container
from numbers import Real
from typing import Any

from bpy.types import Object, World

from ..core.errors import SettingError
from ..core.settings.declaration import Kind, Setting
from ..core.settings.schema import DEFAULTS, SETTINGS
from ..core.settings.validation import former_value
from ..shading.settings_group import FRAME, write_gradient
from .drivers import curves_of, drive
from .parts import SETTINGS_GROUP, SHELLS_GROUP, part
from .properties import ON_OBJECT, is_registered, predates, slider_range

MAX_FRAME = 1_048_574  # Blender's limit
IN_GROUPS = [setting for setting in SETTINGS.values() if setting not in ON_OBJECT]
_VALUES = [setting for setting in IN_GROUPS if setting.kind is not Kind.GRADIENT]


def home_of(obj: Object | World, setting: Setting) -> Any:
    """The datablock that holds the setting: a sky's World, or a node group of a planet.

    Editing any property of a group reruns every modifier that reads the group, so the few
    settings that the shells need are kept apart from the colours.
    """
    if isinstance(obj, World):
        return obj
    return part(obj, SHELLS_GROUP if setting.moves_shells else SETTINGS_GROUP)


def path_of(setting: Setting) -> str:
    return f'["{setting.key}"]'


def ramp_of(obj: Object | World, setting: Setting) -> Any:
    return home_of(obj, setting).nodes[setting.key]


def install(obj: Object) -> None:
    """Create the properties that are missing."""
    for setting in _VALUES:
        if setting.key not in home_of(obj, setting):
            create(home_of(obj, setting), setting, DEFAULTS[setting.key])


def connect_nodes(obj: Object, group: Any, names: Container[str]) -> None:
    """Drive these new nodes of one of the planet's groups by the properties of the same names."""
    if FRAME in names:
        drive(group.nodes[FRAME].outputs[0], "frame", {})
    for setting in _VALUES:
        if setting.key in names:
            connect(home_of(obj, setting), setting, group)


def create(home: Any, setting: Setting, default: Any) -> None:
    home[setting.key] = default
    limits = {} if setting.kind is Kind.SWITCH else slider_range(setting)
    home.id_properties_ui(setting.key).update(description=setting.description, default=default, **limits)


def connect(home: Any, setting: Setting, tree: Any) -> None:
    """Drive the tree's node of the setting's name by its property."""
    socket = tree.nodes[setting.key].outputs[0]
    channels = {index: f"[{index}]" for index in range(3)} if setting.kind is Kind.COLOR else {-1: ""}
    for index, suffix in channels.items():
        drive(socket, "value", {"value": (home, path_of(setting) + suffix)}, index)


def is_animated(obj: Object, setting: Setting) -> bool:
    """Whether the setting may have another value on another frame."""
    holders = curves_of(home_of(obj, setting))
    if setting.kind is Kind.GRADIENT:
        ramp = f'nodes["{setting.key}"].color_ramp'
        return any(curve.data_path.startswith(ramp) for curves in holders for curve in curves)
    return any(curves.find(path_of(setting)) for curves in holders)


def read(obj: Object | World, setting: Setting) -> Any:
    if predates(obj, setting):
        return former_value(setting)
    if setting.kind is Kind.GRADIENT:
        stops = ramp_of(obj, setting).color_ramp.elements
        return [(stop.position, within(setting, stop.color[:3])) for stop in stops]
    return value_in(home_of(obj, setting), setting)


def value_in(home: Any, setting: Setting) -> Any:
    value = home.get(setting.key, setting.default)
    if setting.kind is Kind.SWITCH:
        return bool(value)
    return within(setting, value) if setting.kind is Kind.COLOR else within(setting, [value])[0]


def write(obj: Object | World, setting: Setting, value: Any) -> None:
    home = home_of(obj, setting)
    if setting.kind is Kind.GRADIENT:
        write_gradient(home, setting.key, value)
    else:
        home[setting.key] = value
    home.update_tag()


def require_frame(frame: Any) -> None:
    is_number = bool(isinstance(frame, Real))
    if not (is_number and abs(frame) <= MAX_FRAME):
        raise SettingError(f"frame must be a number from {-MAX_FRAME:,} to {MAX_FRAME:,}, not {frame!r}")


def require_keyable(obj: Object | World, setting: Setting, value: Any) -> None:
    if is_registered(setting):
        raise SettingError(f"{setting.key} cannot be keyed; only live numbers, switches and colours can")
    if setting.kind is Kind.GRADIENT and len(value) != (stops := len(read(obj, setting))):
        raise SettingError(f"{setting.key} has {stops} stops, and each of its keys must have as many")


def keyframe(obj: Object | World, setting: Setting, value: Any, frame: float) -> None:
    write(obj, setting, value)
    if setting.kind is not Kind.GRADIENT:
        home_of(obj, setting).keyframe_insert(path_of(setting), frame=frame, group=setting.section.title())
        return
    for stop in ramp_of(obj, setting).color_ramp.elements:
        stop.keyframe_insert("position", frame=frame)
        stop.keyframe_insert("color", frame=frame)


def within(setting: Setting, numbers: Any) -> list[float]:
    """Keys and drivers can overshoot the range."""
    return [min(max(number, setting.low), setting.high) for number in numbers]
