"""Thumbnails: the presets' pictures, and sketches that a timer draws. Nothing loads until it is shown."""

import time
from functools import cache
from pathlib import Path
from typing import Any

import bpy
import bpy.utils.previews

from ..core.errors import PlanetError
from ..core.settings.preset_files import BUILT_IN, load
from ..core.settings.schema import Settings, require_affordable
from ..core.steps import Steps
from . import scheduler, user_presets
from .deferred import sketches

PICTURES = Path(__file__).with_name("preset_pictures")

_UNIT_PIXELS = 20
_MARGIN_UNITS = 2.6  # of the sidebar's tabs and a panel's sides
_pending: dict[str, Steps[Any]] = {}
_unreadable: set[str] = set()
_timers: Any = getattr(bpy.app, "timers")  # noqa: B009


@cache
def previews() -> Any:
    return bpy.utils.previews.new()


def stop() -> None:
    if _timers.is_registered(tick):
        _timers.unregister(tick)
    _pending.clear()
    bpy.utils.previews.remove(previews())
    previews.cache_clear()


def preset_icon(preset: str) -> int:
    """A preset with no picture, such as a user's, is sketched. It is 0 until then, or if the file is bad."""
    picture = PICTURES / f"{preset}.webp"
    if preset in BUILT_IN and picture.exists():
        return icon(preset) or previews().load(preset, str(picture), "IMAGE").icon_id
    source = user_presets.source_of(preset)
    name = f"{source} {source.stat().st_mtime_ns}" if isinstance(source, Path) and source.exists() else preset
    if not (name in previews() or name in _pending or name in _unreadable):
        try:
            request(name, load(source))
        except PlanetError:
            _unreadable.add(name)  # a click on it says what is wrong
    return icon(name)


def icon(name: str) -> int:
    return previews()[name].icon_id if name in previews() else 0


def request(name: str, settings: Settings) -> None:
    """Sketch these settings soon, in place of what had this name."""
    require_affordable(settings)
    if name in previews():
        del previews()[name]
    _pending[name] = sketches.sketch(settings)
    if not (bpy.app.background or _timers.is_registered(tick)):
        _timers.register(tick, persistent=True)


def tick() -> float | None:
    """One slice of the first sketch in line."""
    if not _pending:
        return None
    name, steps = next(iter(_pending.items()))
    deadline = time.monotonic() + scheduler.SLICE_SECONDS
    try:
        while time.monotonic() < deadline:
            next(steps)
    except StopIteration as end:
        del _pending[name]
        preview = previews().new(name)
        preview.image_size = sketches.SIZE, sketches.SIZE
        preview.image_pixels_float.foreach_set(end.value.ravel())
        scheduler.redraw()
    except PlanetError:
        del _pending[name]
        _unreadable.add(name)
    return 0.0


def tile_units(context: Any, columns: int) -> float:
    """The side of each of so many squares across the sidebar."""
    width = context.region.width / context.preferences.system.ui_scale / _UNIT_PIXELS
    return max((width - _MARGIN_UNITS) / columns, 1)


def tile(layout: Any, units: float, icon_id: int, operator: str, chosen: bool = False) -> Any:
    """A button that is all picture. Returns the operator's properties."""
    column = layout.column(align=True)
    # A button's own icon cannot be enlarged, so this one claims no height and the picture is laid over it.
    under = column.column(align=True)
    under.ui_units_y, under.scale_y = 0.001, units
    properties = under.operator(operator, text="", icon="NONE" if icon_id else "WORLD", depress=chosen)
    column.template_icon(icon_id, scale=units)
    return properties
