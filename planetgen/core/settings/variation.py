"""Random variations of a planet, from how each setting is declared to vary."""

import math
from collections.abc import Collection
from typing import Any

from ..arrays import random_stream
from ..errors import SettingError
from .declaration import Kind, Setting
from .palettes import repainted
from .schema import SETTINGS, Settings, require_affordable
from .scopes import DEFAULT_AMOUNT, checked_amount, in_scope, keys_named, scope_named
from .validation import validated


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
