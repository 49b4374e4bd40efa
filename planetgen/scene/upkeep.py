"""Catches up with what Blender has done to planets without telling the add-on."""

import bpy

from ..core.settings.schema import FORMAT
from . import detail_parts, landing
from .applied_scale import absorb_applied_scale
from .clock import clock_for, keep_clocks, keep_time
from .copies import separate_copies
from .detail import keep_detail
from .motion import keep_on_clocks
from .properties import editable_planets, is_planet, state_of
from .star_lamp import keep_lamp
from .starlight import keep_starlight
from .sun import adopt_sun


def tidy() -> None:
    """Writes nothing when all is in order, so it is safe in a handler of updates."""
    separate_copies()  # first, or the rest would change the original of a copy too
    planets = editable_planets()
    _follow_libraries_and_deletions()
    for obj in planets:
        landing.keep_landing(obj, planets)
        keep_detail(obj)
        keep_lamp(obj)
        adopt_sun(obj)
        absorb_applied_scale(obj)
    keep_starlight(planets)
    clocks = keep_clocks()
    keep_on_clocks(clocks)
    # Linked duplicates share their weather, and may lie in scenes with different clocks.
    for obj in {obj.data: obj for obj in planets}.values():
        keep_time(obj, clock_for(obj, clocks))
    _sync_view_layers()


def _sync_view_layers() -> None:
    """Blender crashes if a driver reads a scene whose layers lag behind its collections."""
    for scene in bpy.data.scenes:
        for layer in scene.view_layers:
            _ = layer.objects.active  # reading it brings the layer up to date


def _follow_libraries_and_deletions() -> None:
    """For planets that cannot be edited too, and for those that are no longer in the file."""
    planets = list(filter(is_planet, bpy.data.objects))
    detail_parts.remove_abandoned()
    landing.remove_abandoned(planets)
    for obj in (obj for obj in planets if state_of(obj).format <= FORMAT):
        detail_parts.hide_shapes(obj)
        if obj.override_library or (obj.library and not obj.is_library_indirect):
            detail_parts.follow_linked(obj)
