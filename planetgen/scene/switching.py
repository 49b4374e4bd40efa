"""What a planet gives up when a preset, a file or pasted text replaces its settings."""

import re

from bpy.types import Object

from ..core.settings.preset_files import BUILT_IN, load
from ..core.settings.schema import SETTINGS, Settings
from ..core.settings.validation import former_value
from . import cloud_images, randomising, store
from .detail_parts import land_of
from .properties import predates, state_of

_RESOLUTIONS = ("mesh.topology", "mesh.resolution", "maps.resolution")


def inherited(obj: Object) -> set[str]:
    """The keys of the resolution that the last preset chose, and not the user."""
    preset = state_of(obj).preset
    if preset not in BUILT_IN:
        return set()
    settings, original = store.read(obj), load(preset)
    return {key for key in _RESOLUTIONS if settings[key] == original[key]}


def needless(obj: Object, preset: Settings) -> set[str]:
    """The keys that an earlier planet lacks, if none would show. An upgrade would replace edited shells."""
    later = {key: setting for key, setting in SETTINGS.items() if predates(obj, setting)}
    is_seen = {
        "ground": land_of(obj),
        "rings": preset.rings.enabled,
        "clouds": preset.clouds.coverage,
        "maria": preset.maria.coverage,
    }
    would_show = (
        is_seen.get(setting.section, True)
        and setting.applies_to(preset.terrain.source)
        and preset[key] != former_value(setting)
        for key, setting in later.items()
    )
    return set() if any(would_show) else set(later)


def forget_former(obj: Object, preset: str = "") -> None:
    former = state_of(obj).preset
    if former and former != preset:
        for block in obj, obj.data:
            if block and re.fullmatch(rf"{re.escape(former.title())}(\.\d+)?", block.name):
                block.name = preset.title() or "Planet"
    randomising.note(obj, preset=preset, locks="", rolls="")
    cloud_images.drop_unused(obj)
