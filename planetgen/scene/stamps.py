"""Each derived datablock records the settings that made it, so a stale one is always known.

That holds whatever made it stale: an edit, an undo, or a file saved in mid-rebuild.
"""

import json
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from bpy.types import ID

from ..core.settings.schema import FORMER, SETTINGS, Settings, checked

_PROPERTY = "planetgen_built_from"


@dataclass(frozen=True)
class Stamp:
    keys: tuple[str, ...]

    def write(self, block: ID, settings: Settings) -> None:
        block[_PROPERTY] = json.dumps({key: settings[key] for key in self.keys})

    def matches(self, block: ID, settings: Settings) -> bool:
        recorded = recorded_in(block)
        return bool(recorded) and all(recorded.get(key, FORMER[key]) == settings[key] for key in self.keys)


def recorded_in(block: ID) -> dict[str, Any]:
    return dict(_parsed(str(block.get(_PROPERTY) or "{}")))


@lru_cache(maxsize=256)
def _parsed(record: str) -> dict[str, Any]:
    return checked(json.loads(record))


def amend(block: ID, values: dict[str, Any]) -> None:
    """Record that a block has been brought to these values without a rebuild."""
    block[_PROPERTY] = json.dumps(recorded_in(block) | values)


def erase(block: ID) -> None:
    block[_PROPERTY] = ""


def _shape_except(*prefixes: str) -> Stamp:
    return Stamp(
        tuple(key for key, setting in SETTINGS.items() if not (setting.is_live or key.startswith(prefixes)))
    )


WHOLE = _shape_except()
MESH = _shape_except("maps.", "rings.", "clouds.")
CLOUDS = _shape_except("mesh.", "rings.", "body.size", "body.exaggeration")
MAPS = Stamp(tuple(key for key in CLOUDS.keys if not key.startswith("clouds.")))
TOPOLOGY = Stamp(("mesh.topology", "mesh.resolution"))
RINGS = Stamp(tuple(key for key in WHOLE.keys if key.startswith(("seed", "rings."))))
