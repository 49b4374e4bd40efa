"""Randomises a planet around its own values, which it remembers along with its locks.

A value is the planet's own unless it is the one that randomising last gave, so an edit needs no callback.
"""

import json
import random
from collections.abc import Iterable, Mapping
from typing import Any

from bpy.types import Object

from ..core.arrays import random_stream
from ..core.errors import PlanetError
from ..core.settings import scopes, variation
from ..core.settings.schema import SETTINGS, Settings, checked
from . import live, store
from .parts import planets_sharing
from .properties import is_registered, predates, state_of

_SEEDS = 1_000_000  # few enough digits to note down


def fresh_seed() -> int:
    return random.randrange(_SEEDS)


def note(obj: Object, **values: str) -> None:
    """Linked duplicates are one planet, and share these."""
    for sharer in planets_sharing(obj):
        for name, value in values.items():
            setattr(state_of(sharer), name, value)


def locks_of(obj: Object) -> set[str]:
    return set(state_of(obj).locks.split())


def set_locks(obj: Object, names: Iterable[str], locked: bool) -> None:
    keys = scopes.keys_named(names)
    note(obj, locks=" ".join(sorted(locks_of(obj) | keys if locked else locks_of(obj) - keys)))


def held(obj: Object) -> set[str]:
    """What is locked, what keys or drivers would override, and what would call for an upgrade."""
    return locks_of(obj) | {
        setting.key
        for setting in scopes.VARYING
        if predates(obj, setting) or (not is_registered(setting) and live.is_animated(obj, setting))
    }


def randomised(
    obj: Object, scope: str, section: str | None, seed: int | None, amount: float | None
) -> dict[str, Any]:
    """The changes for one roll. It starts from the planet's own values, so that many do not drift away."""
    settings, free = store.read(obj), _free(obj, scope, section)
    start = settings.changed({key: value for key, value in _own(obj, settings).items() if key in free})
    return _rolled(obj, start, fresh_seed() if seed is None else seed, scope, amount, free)


def variations(obj: Object, scope: str, seed: int | None, amount: float | None) -> list[Settings]:
    """Of the planet as it is now, so that choosing again and again leads somewhere."""
    settings, free = store.read(obj), _free(obj, scope, None)
    stream = random_stream(fresh_seed() if seed is None else checked({"seed": seed})["seed"], "variations")
    seeds = stream.choice(_SEEDS, scopes.GRID_SIDE**2, replace=False).tolist()
    return [settings.changed(_rolled(obj, settings, each, scope, amount, free)) for each in seeds]


def restored(obj: Object, section: str | None) -> dict[str, Any]:
    """The changes that undo every roll, except of what is held."""
    keys = set(SETTINGS if section is None else scopes.keys_named([section])) - held(obj)
    return {key: value for key, value in _own(obj, store.read(obj)).items() if key in keys}


def remember(obj: Object, before: Settings, changes: Mapping[str, Any]) -> None:
    own, after = _own(obj, before), before.changed(changes)
    pairs = {key: (own.get(key, before[key]), after[key]) for key in (*own, *changes)}
    rolls = {key: pair for key, pair in pairs.items() if pair[0] != pair[1]}
    note(obj, rolls=json.dumps(rolls) if rolls else "")


def _own(obj: Object, settings: Settings) -> dict[str, Any]:
    """The planet's own values of the keys that hold random ones."""
    rolls = json.loads(state_of(obj).rolls or "{}")
    own, given = (checked({key: pair[side] for key, pair in rolls.items()}) for side in (0, 1))
    return {key: value for key, value in own.items() if given[key] == settings[key]}


def _free(obj: Object, scope: str, section: str | None) -> set[str]:
    settings = scopes.in_scope(scopes.scope_named(scope), state_of(obj).terrain.source, section)
    if not settings:
        raise PlanetError(f"{obj.name!r} has nothing of that kind to randomise in {section}")
    if free := {setting.key for setting in settings} - held(obj):
        return free
    raise PlanetError(f"All that this would change on {obj.name!r} is locked or keyed")


def _rolled(
    obj: Object, start: Settings, seed: int, scope: str, amount: float | None, free: set[str]
) -> dict[str, Any]:
    amount = float(state_of(obj).variation) if amount is None else amount
    return variation.varied(start, seed, scope, amount, held=set(SETTINGS) - free)
