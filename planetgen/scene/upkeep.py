"""Catches up with what Blender has done to planets without telling the add-on."""

from .applied_scale import absorb_applied_scale
from .clock import clock_for, keep_clocks, keep_time
from .copies import separate_copies
from .detail import keep_detail
from .landing import keep_landing
from .motion import keep_on_clocks
from .properties import editable_planets
from .star_lamp import keep_lamp
from .starlight import keep_starlight
from .sun import adopt_sun


def tidy() -> None:
    """Writes nothing when all is in order, so it is safe in a handler of updates."""
    separate_copies()  # first, or the rest would change the original of a copy too
    planets = editable_planets()
    for obj in planets:
        keep_landing(obj, planets)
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
