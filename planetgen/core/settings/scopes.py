"""Which settings randomising may change, and by how much."""

from collections.abc import Iterable
from numbers import Real
from typing import Any

from ..errors import SettingError, unknown
from .declaration import Kind, Setting
from .schema import SECTIONS, SETTINGS

SCOPES = {
    "shape": "A new seed, and other strengths, counts and sizes",
    "colors": "A new palette",
    "everything": "A new shape and palette, and another climate, cloud cover and air",
}
DEFAULT_AMOUNT = 0.2
GRID_SIDE = 3
"""Of the variations that Explore shows."""


def varies(setting: Setting) -> bool:
    if setting.kind in {Kind.INTEGER, Kind.NUMBER}:
        return bool(setting.spread or setting.shift) or setting.key == "seed"
    return bool(setting.paint) or any(map(varies, setting.columns))


VARYING = [setting for setting in SETTINGS.values() if varies(setting)]


def keys_named(names: Iterable[str]) -> set[str]:
    """The keys that vary, among these keys and sections."""
    keys: set[str] = set()
    for given in names:
        name = str(given).strip().lower()
        if name not in SETTINGS and name not in SECTIONS:
            raise unknown("setting or section", given, [*SETTINGS, *SECTIONS])
        keys |= {setting.key for setting in VARYING if name in (setting.key, setting.section)}
    return keys


def scope_named(name: object) -> str:
    scope = str(name).strip().lower().replace("colour", "color")
    if scope not in SCOPES:
        raise SettingError(f"What to randomise must be one of {', '.join(SCOPES)}, not {name!r}")
    return scope


def checked_amount(amount: Any) -> float:
    if isinstance(amount, bool) or not (isinstance(amount, Real) and 0 <= float(amount) <= 1):
        raise SettingError(f"The variation must be a number from 0 to 1, not {amount!r}")
    return round(float(amount), 6)


def in_scope(scope: str, source: str, section: str | None = None) -> list[Setting]:
    """What a scope varies, on this kind of body."""
    keys = SETTINGS if section is None else keys_named([section])
    if not keys:
        raise SettingError(f"{section} is never randomised")
    return [
        setting
        for setting in VARYING
        if setting.key in keys
        and setting.applies_to(source)
        and {"shape": not setting.is_live, "colors": setting.paint}.get(scope, True)
    ]
