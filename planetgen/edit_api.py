"""Making a planet and changing its settings. `Body` offers these as methods."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from bpy.types import Object

from .core.build import compute, compute_whole
from .core.imported.picture import identity
from .core.settings import preset_files
from .core.settings.preset_files import Source
from .core.settings.schema import checked, setting_named
from .core.steps import finish
from .scene import (
    height_image,
    landing,
    live,
    randomising,
    rebuild,
    staleness,
    store,
    sun,
    switching,
    upgrades,
    upkeep,
)
from .scene.assembly import new_planet
from .scene.context import destination, update_matrices
from .scene.star_lamp import is_star
from .stage_api import light


def add(source: Source, seed: int | None, settings: Mapping[str, Any] | None) -> Object:
    resolved = preset_files.resolve(source, seed, settings)
    with store.with_images(resolved.as_dict()) as values:
        resolved = store.holding(resolved, values)
        build = finish(compute_whole(resolved))
    scene, collection = destination()
    update_matrices()
    obj = new_planet(Path(source).stem.title(), resolved)
    store.write(obj, values)
    rebuild.commit(obj, build)
    randomising.note(obj, preset=preset_files.preset_of(source, resolved.seed))
    obj.location = scene.cursor.location
    light(obj)
    collection.objects.link(obj)
    return obj


def update(obj: Object, changes: Mapping[str, Any], discard_edits: bool) -> None:
    height_image.pack_painting(obj)
    before = store.read(obj)
    settings = before.changed(changes)
    different = {
        key: value for key, value in settings.as_dict().items() if identity(value) != identity(before[key])
    }
    # Live settings are always free to change, even while a rebuild waits for consent.
    only_live = bool(changes) and all(setting_named(key).is_live for key in changes)
    with store.with_images(different) as values:
        settings = store.holding(settings, values)
        needs = staleness.needs_of(obj, settings)
        if not only_live:
            staleness.require_safe(obj, needs, discard_edits)
        build = (
            None if only_live or not staleness.is_stale(obj, settings) else finish(compute(settings, needs))
        )
    store.write(obj, values)
    if build:
        rebuild.commit(obj, build)
        upkeep.tidy()  # a star may have come or gone
    else:
        rebuild.supply(obj, settings)


def keyframe(obj: Object, key: str, value: Any, frame: float) -> None:
    live.require_frame(frame)
    setting = setting_named(key)
    value = checked({key: value})[setting.key]
    live.require_keyable(obj, setting, value)
    upgrades.make_room(obj, [setting])
    live.keyframe(obj, setting, value, frame)
    rebuild.supply(obj, store.read(obj))


def leave_behind(obj: Object, preset: str = "") -> None:
    """Call it once other settings have replaced a planet's. One that was a star needs a sun."""
    switching.forget_former(obj, preset)
    landing.slow_clouds(obj, store.read(obj))
    if sun.sun_of(obj) == obj and not is_star(obj):
        light(obj)
