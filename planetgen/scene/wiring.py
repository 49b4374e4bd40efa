"""A planet's parts as the shading code takes them, for adding nodes to one that exists."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from bpy.types import Object

from ..shading.settings_group import Planet
from .parts import SETTINGS_GROUP, parts_of, share


def planet_from(parts: dict[str, Any]) -> Planet:
    """Groups that are built for it are added to `parts`."""
    return Planet(parts[SETTINGS_GROUP], parts, parts)


@contextmanager
def wiring(obj: Object) -> Iterator[Planet]:
    """The planet keeps the groups that are built meanwhile."""
    parts = parts_of(obj)
    yield planet_from(parts)
    share(obj, parts)
