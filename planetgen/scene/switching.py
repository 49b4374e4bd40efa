"""What a planet gives up when a preset, a file or pasted text replaces its settings."""

import re

from bpy.types import Object

from ..core.settings.preset_files import BUILT_IN, load
from . import cloud_images, randomising, store
from .properties import state_of

_RESOLUTIONS = ("mesh.topology", "mesh.resolution", "maps.resolution")


def inherited(obj: Object) -> set[str]:
    """The keys of the resolution that the last preset chose, and not the user."""
    preset = state_of(obj).preset
    if preset not in BUILT_IN:
        return set()
    settings, original = store.read(obj), load(preset)
    return {key for key in _RESOLUTIONS if settings[key] == original[key]}


def forget_former(obj: Object, preset: str = "") -> None:
    former = state_of(obj).preset
    if former and former != preset:
        for block in obj, obj.data:
            if block and re.fullmatch(rf"{re.escape(former.title())}(\.\d+)?", block.name):
                block.name = preset.title() or "Planet"
    randomising.note(obj, preset=preset, locks="", rolls="")
    cloud_images.drop_unused(obj)
