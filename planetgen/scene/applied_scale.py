"""Turns Object > Apply > Scale into a new body.size, so that the sea, air and rings follow the mesh."""

from typing import Any

from bpy.types import Object

from ..core.settings.schema import SETTINGS
from . import facts, mesh, staleness, stamps, store
from .parts import SETTINGS_GROUP, SHELLS_GROUP, part

_SIZE = SETTINGS["body.size"]


def absorb_applied_scale(obj: Object) -> None:
    """Needs no rebuild, and costs little when there is nothing to do. Separate copies first."""
    data: Any = obj.data
    factor = mesh.applied_scale(data)
    if factor is None:
        return
    built, wanted = stamps.recorded_in(data)[_SIZE.key] * factor, store.read(obj).body.size * factor
    if not all(_SIZE.low <= _rounded(size) <= _SIZE.high for size in (built, wanted)):
        return
    mesh.scale_rest_positions(data, factor)
    for block in data, part(obj, SETTINGS_GROUP), part(obj, SHELLS_GROUP):
        stamps.amend(block, {_SIZE.key: _rounded(built)})
    facts.write_facts(obj, {"size": _rounded(wanted if staleness.is_previewing(obj) else built)})
    store.write(obj, {_SIZE.key: _rounded(wanted)})


def _rounded(size: float) -> float:
    """To the digits that a setting keeps."""
    return float(f"{size:.6g}")
