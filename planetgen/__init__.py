"""Planets for Blender. Nothing here imports bpy until it is needed."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from .core.errors import EditedMeshError, PlanetError, SettingError
from .core.settings.preset_files import DEFAULT_PRESET, Source
from .core.world.terrain import generate

if TYPE_CHECKING:
    from bpy.types import Object

    from .api import Body

__all__ = [
    "EditedMeshError",
    "PlanetError",
    "SettingError",
    "add",
    "body_of",
    "generate",
    "register",
    "unregister",
]


def add(
    source: Source = DEFAULT_PRESET, seed: int | None = None, settings: Mapping[str, Any] | None = None
) -> "Body":
    """Add a planet to the scene from a preset's name or a TOML file."""
    from . import api

    register()
    return api.add(source, seed, settings)


def body_of(obj: "Object") -> "Body":
    """The planet that an object is."""
    from . import api

    register()
    return api.body_of(obj)


def register() -> None:
    from . import registration

    registration.register()


def unregister() -> None:
    from . import registration

    registration.unregister()
