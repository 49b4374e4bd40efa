"""A planet's cloud maps. One with a clear sky does not pay for them, nor one whose style draws its own."""

from typing import Any

from bpy.types import Object

from ..core.build import can_have_clouds
from ..core.cloud_maps import CLOUD_MAPS, STORM_MAP, CloudMaps
from ..core.png import BLANK
from ..core.settings.schema import SETTINGS, Settings
from . import images, live, stamps
from .facts import write_facts
from .parts import SETTINGS_GROUP, part
from .properties import state_of

_COVER = SETTINGS["clouds.coverage"]


def are_needed(obj: Object, settings: Settings) -> bool:
    return _is_cloudy(obj, settings) and not _were_made_from(obj, settings)


def are_awaited(obj: Object) -> bool:
    """The same for the planet as it was last built, and quick, as it reads only the cover."""
    return _is_cloudy(obj) and not _were_made_from(obj, stamps.recorded_in(part(obj, SETTINGS_GROUP)))


def forgo(obj: Object) -> None:
    """Lower the cover that called for them, unless it is animated."""
    if are_awaited(obj) and not live.is_animated(obj, _COVER):
        live.write(obj, _COVER, 0.0)


def drop_unused(obj: Object) -> None:
    if "rows" in part(obj, STORM_MAP) and not _is_cloudy(obj):
        del part(obj, STORM_MAP)["rows"]
        for role in CLOUD_MAPS:
            images.fill(part(obj, role), BLANK)
            stamps.erase(part(obj, role))
        write_facts(obj, {"has_clouds": False, "cloud_rows": 0})


def fill(obj: Object, clouds: CloudMaps, settings: Settings) -> None:
    part(obj, STORM_MAP)["rows"] = clouds.rows
    for role, png in clouds.pngs.items():
        images.fill(part(obj, role), png)
        stamps.CLOUDS.write(part(obj, role), settings)


def snapshot(obj: Object, settings: Settings) -> CloudMaps | None:
    if not _were_made_from(obj, settings):
        return None
    pngs = {role: images.png_of(part(obj, role)) for role in CLOUD_MAPS}
    return CloudMaps(part(obj, STORM_MAP)["rows"], pngs)


def _is_cloudy(obj: Object, settings: Settings | None = None) -> bool:
    """Under these settings, or else its own."""
    coverage = settings.clouds.coverage if settings else live.read(obj, _COVER)
    return can_have_clouds(settings or state_of(obj)) and (coverage > 0 or live.is_animated(obj, _COVER))


def _were_made_from(obj: Object, settings: Any) -> bool:
    return all(stamps.CLOUDS.matches(part(obj, role), settings) for role in CLOUD_MAPS)
