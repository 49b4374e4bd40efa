"""Random variations of a planet, from how each setting is declared to vary."""

import math
from collections.abc import Collection, Iterable
from numbers import Real
from typing import Any

from ..arrays import random_stream
from ..errors import SettingError, unknown
from .declaration import Kind, Setting
from .palettes import repainted
from .schema import SECTIONS, SETTINGS, Settings, require_affordable
from .validation import validated

SCOPES = {
    "shape": "A new seed, and other strengths, counts and sizes",
    "colors": "A new palette",
    "everything": "A new shape and palette, and another climate, cloud cover and air",
}
DEFAULT_AMOUNT = 0.2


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


def varied(
    settings: Settings,
    seed: int,
    scope: str = "everything",
    amount: float = DEFAULT_AMOUNT,
    held: Collection[str] = (),
) -> dict[str, Any]:
    """New values for the keys that are in scope and not held. A seed always gives the same ones."""
    seed, amount, source = validated(SETTINGS["seed"], seed), checked_amount(amount), settings.terrain.source
    free = [setting for setting in in_scope(scope_named(scope), source) if setting.key not in held]
    palette = {setting: settings[setting.key] for setting in in_scope("colors", source)}
    has_sea = settings.in_effect.ocean.coverage > 0.2
    changes = repainted(palette, [setting for setting in free if setting.paint], seed, has_sea)
    for setting in free:
        if not setting.paint:
            changes[setting.key] = _moved(setting, settings[setting.key], seed, amount, setting.key)
    result = settings.changed(changes)
    try:
        require_affordable(result)
    except SettingError:
        result = result.changed({key: settings[key] for key in keys_named(["craters"])})
    return {key: result[key] for key in changes}


def _moved(setting: Setting, value: Any, seed: int, amount: float, purpose: str) -> Any:
    """Each number has a stream of its own, so that a lock changes no other."""
    if setting.key == "seed":
        return seed
    if setting.kind is Kind.LIST:
        return [
            [
                _moved(column, number, seed, amount, f"{purpose} {index} {column.name}")
                for column, number in zip(setting.columns, row, strict=True)
            ]
            for index, row in enumerate(value)
        ]
    step = amount * random_stream(seed, f"vary {purpose}").uniform(-1, 1)
    factor = (1 + abs(step)) ** math.copysign(setting.spread, step)
    if setting.shift:
        value += setting.shift * step
    elif (setting.low, setting.high) == (0, 1):
        # A share has its odds scaled, so that none stays none and nearly all stays nearly all.
        value = value * factor**2 / (value * factor**2 + 1 - value)
    elif setting.kind is Kind.INTEGER:
        value = max(round(value * factor), min(value, 1))
    else:
        value *= factor
    return min(max(value, setting.low), setting.high)
