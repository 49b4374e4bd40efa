"""Which settings do anything to a planet as it stands. The sidebar shows no others."""

from collections.abc import Iterable

from bpy.types import Object

from ..core.settings.declaration import Setting, is_among
from ..core.settings.schema import SETTINGS
from ..core.settings.sections.style import REALISTIC
from ..scene.properties import holder_of, state_of
from .deferred import detail_parts, height_image, imported, styles


def relevant(obj: Object, settings: Iterable[Setting]) -> list[Setting]:
    overruled = imported.OVERRULED.get(height_image.kind_of(obj), ())
    for key, beginnings in imported.PAINTED_OVER.items():
        overruled += beginnings * _has_image(obj, key)
    unread = styles.unread_by_style(obj)

    def applies(setting: Setting) -> bool:
        if setting.needs and not _has_image(obj, setting.needs):
            return False
        if setting.also_with and _has_image(obj, setting.also_with):
            return True
        if setting.key == "ground.cloud_depth" and not detail_parts.can_heap_clouds(obj):
            return False
        return _suits(obj, setting) and setting.key not in unread and not setting.key.startswith(overruled)

    return list(filter(applies, settings))


def _suits(obj: Object, setting: Setting) -> bool:
    source, mode = state_of(obj).terrain.source, state_of(obj).style.mode
    is_drawn = mode == REALISTIC or is_among(source, setting.styled_for)
    return is_drawn and setting.applies_to(source) and setting.shows_in(mode)


def _has_image(obj: Object, key: str) -> bool:
    setting = SETTINGS[key]
    return _suits(obj, setting) and bool(getattr(holder_of(obj, setting), setting.name))
