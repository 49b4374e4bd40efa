"""Planets for Blender. Nothing here imports bpy until it is needed."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from .core.errors import EditedMeshError, PlanetError, SettingError
from .core.settings.preset_files import DEFAULT_PRESET, Source, resolve
from .core.steps import finish
from .core.world.globe import Globe
from .core.world.terrain import make_world

if TYPE_CHECKING:
    from bpy.types import Object, World

    from .api import Body
    from .sky_api import Sky

__all__ = [
    "EditedMeshError",
    "PlanetError",
    "SettingError",
    "add",
    "add_finish",
    "add_sky",
    "body_of",
    "generate",
    "register",
    "remove_finish",
    "sky_of",
    "unregister",
]


def generate(
    source: Source = DEFAULT_PRESET, seed: int | None = None, settings: Mapping[str, Any] | None = None
) -> Globe:
    """The world of a preset or a TOML file, with these settings changed. Only `terrain.image` needs bpy."""
    resolved = resolve(source, seed, settings)
    if not resolved.terrain.image:
        return finish(make_world(resolved))
    from .scene import store

    with store.borrowing_image(resolved) as loaded:
        return finish(make_world(loaded))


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


def add_sky(seed: int | None = None, settings: Mapping[str, Any] | None = None) -> "Sky":
    """Give the scene a new World of stars. The one that it had stays in the file."""
    from . import sky_api

    register()
    return sky_api.add_sky(seed, settings)


def sky_of(world: "World") -> "Sky":
    """The sky that a World is."""
    from . import sky_api

    register()
    return sky_api.sky_of(world)


def add_finish(settings: Mapping[str, Any] | None = None) -> dict[str, Any]:
    """Put bloom, a vignette and a grade last in the compositor, or change them. Returns every setting."""
    from . import sky_api

    return sky_api.add_finish(settings)


def remove_finish() -> None:
    """Take them out again."""
    from . import sky_api

    sky_api.remove_finish()


def register() -> None:
    from . import registration

    registration.register()


def unregister() -> None:
    from . import registration

    registration.unregister()
