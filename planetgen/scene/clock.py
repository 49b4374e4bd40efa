"""The scene's clock: an empty with three custom properties, which drivers read.

On the scene itself they would cost an update of every material at each click, as selecting changes the scene.
"""

from collections.abc import Mapping
from typing import Any

import bpy
from bpy.types import ID, Collection, Object, Scene

from ..core.settings.declaration import Setting
from ..core.settings.motion import TIME_SETTINGS
from ..core.settings.schema import SETTINGS
from ..shading import splices
from ..shading.nodes.groups import STAMP
from ..shading.settings_group import FRAME
from . import live
from .drivers import Source, keep_driven
from .parts import SETTINGS_GROUP, part, unlink_everywhere

NOW, LOOP = "(frame * scale + offset)", "abs(loop * scale)"
"""Expressions of a clock's `sources`."""
HELD = "planetgen_clock"
"""The property by which a datablock holds its clock, which drivers alone would not keep in the file."""

_CLOCK = "clock"
_PLAIN = {key: setting.default for key, setting in TIME_SETTINGS.items()}
_CLOUD_LOOP = SETTINGS["clouds.loop"]


def is_clock(obj: Object) -> bool:
    return obj.type == "EMPTY" and obj.get(STAMP) == _CLOCK


def clock_in(scene: Scene) -> Object | None:
    return next((clock for clock in _clocks() if scene in clock.users_scene), None)


def add_clock(collection: Collection) -> Object:
    """One that was deleted from its scene comes back, as things may still follow it."""
    clock: Any = next((clock for clock in _clocks() if not clock.users_collection), None)
    if clock is None:
        clock = bpy.data.objects.new("Planet Clock", None)
        clock[STAMP], clock.empty_display_size = _CLOCK, 0
        write(clock, TIME_SETTINGS, {})
    collection.objects.link(clock)
    return clock


def time_in(scene: Scene) -> dict[str, Any]:
    return read(clock_in(scene) or {}, TIME_SETTINGS)


def sources(clock: Object) -> dict[str, Source]:
    return {setting.name: (clock, live.path_of(setting)) for setting in TIME_SETTINGS.values()}


def read(home: Any, declared: Mapping[str, Setting]) -> dict[str, Any]:
    """The time or motion settings that an object holds, or else their defaults."""
    return {key: live.value_in(home, setting) for key, setting in declared.items()}


def write(home: ID, declared: Mapping[str, Setting], values: Mapping[str, Any]) -> None:
    """Those that it lacks are created."""
    for key, setting in declared.items():
        if key not in home:
            live.create(home, setting, setting.default)
        if key in values:
            home[key] = values[key]
    home.update_tag()


def angle_after(period: str) -> str:
    """A driver's expression for what turns once in a period. In a loop it makes whole turns."""
    rate = f"(max(1, round({LOOP} / abs({period}))) * abs({period}) / {LOOP} if {LOOP} else 1) / {period}"
    return f"(2 * pi * fmod({NOW} * {rate}, 1) if {period} else 0)"


def turns_now(scene: Scene, period: float) -> float:
    """What `angle_after` counts at the current frame."""
    scale, offset, loop = time_in(scene).values()
    span = abs(loop * scale)
    return (scene.frame_current_final * scale + offset) * (
        max(1, round(span / period)) / span if span else 1 / period
    )


def keep_clocks() -> dict[Scene, Object]:
    """Leave each scene its oldest, and return those. Deleting one puts the time back to the frame."""
    kept: dict[Scene, Object] = {}
    for clock in _clocks():
        if any(scene in kept for scene in clock.users_scene):
            unlink_everywhere(clock)  # a duplicate, or one that came with an appended body
        kept |= dict.fromkeys(clock.users_scene, clock)
        if not clock.users_collection and (clock.animation_data or read(clock, TIME_SETTINGS) != _PLAIN):
            clock.animation_data_clear()
            write(clock, TIME_SETTINGS, _PLAIN)
    return kept


def clock_for(obj: Any, clocks: Mapping[Scene, Object]) -> Object | None:
    return next((clocks[scene] for scene in obj.users_scene if scene in clocks), None) if clocks else None


def keep_time(obj: Object, clock: Object | None) -> None:
    """Put a planet's weather on its scene's clock. Writes nothing when all is in order."""
    group = part(obj, SETTINGS_GROUP)
    if not (clock and FRAME in group.nodes):
        return
    if group.get(HELD) != clock:
        group[HELD] = clock
    splices.add_loop(group)
    time = sources(clock)
    keep_driven(group.nodes[FRAME].outputs[0], NOW, time)
    keep_driven(group.nodes[splices.LOOP].outputs[0], LOOP, time)
    if _CLOUD_LOOP.key in group.nodes:
        # Clouds have a fade of their own, which is free of noise.
        own = {"value": (group, live.path_of(_CLOUD_LOOP))}
        keep_driven(group.nodes[_CLOUD_LOOP.key].outputs[0], f"{LOOP} if {LOOP} else value", time | own)


def time_shown(obj: Object, frame: float) -> dict[str, float]:
    """By node, what `keep_time`'s drivers give on a frame."""
    scale, offset, loop = read(part(obj, SETTINGS_GROUP).get(HELD) or {}, TIME_SETTINGS).values()
    span = abs(loop * scale)
    return {FRAME: frame * scale + offset, splices.LOOP: span} | ({_CLOUD_LOOP.key: span} if span else {})


def _clocks() -> list[Any]:
    """This file's own, from the oldest."""
    return sorted(
        (obj for obj in bpy.data.objects if is_clock(obj) and not obj.library),
        key=lambda obj: obj.session_uid,
    )
