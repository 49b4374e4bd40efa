"""Each derived datablock records the settings that made it, so a stale one is always known.

That holds whatever made it stale: an edit, an undo, or a file saved in mid-rebuild.
"""

import json
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from bpy.types import ID

from ..core.imported.picture import identity
from ..core.settings.schema import SETTINGS, Settings, checked, idle_for
from ..core.settings.validation import former_value

_PROPERTY = "planetgen_built_from"


@dataclass(frozen=True)
class Stamp:
    keys: tuple[str, ...]
    by_family: bool = False
    """Whether it overlooks the settings of other families of body."""

    def write(self, block: ID, settings: Settings) -> None:
        block[_PROPERTY] = json.dumps({key: identity(settings[key]) for key in self.keys})

    def matches(self, block: ID, settings: Settings) -> bool:
        # Heights are metres on every body, even one whose radius is not in the sidebar.
        idle = idle_for(settings.terrain.family) - {"body.radius"} if self.by_family else ()
        recorded = recorded_in(block)
        return bool(recorded) and all(
            key in idle or recorded.get(key) == identity(settings[key]) for key in self.keys
        )


def recorded_in(block: ID) -> dict[str, Any]:
    return dict(_parsed(str(block.get(_PROPERTY) or "{}")))


@lru_cache(maxsize=256)
def _parsed(record: str) -> dict[str, Any]:
    """A record of an earlier format stands for the former values of later settings."""
    values = checked(json.loads(record))
    return (
        values
        and {key: former_value(SETTINGS[key]) for key in WHOLE.keys if SETTINGS[key].since > 1} | values
    )


def copy(source: ID, target: ID) -> None:
    target[_PROPERTY] = source.get(_PROPERTY, "")


def amend(block: ID, values: dict[str, Any]) -> None:
    """Record that a block has been brought to these values without a rebuild."""
    block[_PROPERTY] = json.dumps(recorded_in(block) | values)


def erase(block: ID) -> None:
    block[_PROPERTY] = ""


def _shape_except(*prefixes: str) -> tuple[str, ...]:
    return tuple(
        key for key, setting in SETTINGS.items() if not (setting.is_live or key.startswith(prefixes))
    )


WHOLE = Stamp(_shape_except())
MESH = Stamp(
    (
        *_shape_except("ground.", "maps.", "rings.", "clouds.", "giant.", "star.", "style."),
        "giant.flattening",
    ),
    by_family=True,
)
CLOUDS = Stamp(
    _shape_except("ground.", "mesh.", "rings.", "giant.", "star.", "style.", "body.size", "body.exaggeration")
)
MAPS = Stamp(
    _shape_except("ground.", "mesh.", "rings.", "clouds.", "body.size", "body.exaggeration"), by_family=True
)
DETAIL = Stamp(_shape_except("style.", "mesh.", "rings.", "clouds.", "giant.", "star."))
TOPOLOGY = Stamp(("mesh.topology", "mesh.resolution"))
RINGS = Stamp(tuple(key for key in WHOLE.keys if key.startswith(("seed", "rings."))))
