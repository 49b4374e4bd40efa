"""Planets for Blender. Nothing here imports bpy or NumPy until it is needed."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

from .core.errors import EditedMeshError, PlanetError, SettingError
from .core.settings.preset_files import DEFAULT_PRESET, Source, resolve
from .core.settings.system import BODIES
from .core.steps import finish

if TYPE_CHECKING:
    from bpy.types import Object, World

    from .api import Body
    from .core.world.globe import Globe
    from .motion_api import Motion
    from .sky_api import Sky
    from .system_api import System

__all__ = [
    "EditedMeshError",
    "PlanetError",
    "SettingError",
    "add",
    "add_finish",
    "add_sky",
    "add_system",
    "bake_gravity",
    "body_of",
    "generate",
    "motion_of",
    "register",
    "remove_finish",
    "set_time",
    "sky_of",
    "system_of",
    "unregister",
]


def generate(
    source: Source = DEFAULT_PRESET, seed: int | None = None, settings: Mapping[str, Any] | None = None
) -> "Globe":
    """The world of a preset or a TOML file, with these settings changed. Only `terrain.image` needs bpy."""
    from .core.world.terrain import make_world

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


def motion_of(body: "Body | Object") -> "Motion":
    """The spin and the orbit of a planet, or of any other object."""
    from . import motion_api

    register()
    return motion_api.motion_of(body)


def set_time(settings: Mapping[str, Any] | None = None, frame: float | None = None) -> dict[str, Any]:
    """Change the scene's clock, and key those settings if given a frame. Returns every setting."""
    from . import motion_api

    register()
    return motion_api.set_time(settings, frame)


def bake_gravity(bodies: Iterable["Body | Object"]) -> list["Object"]:
    """Key the paths that their pull on each other gives. Returns their objects, and all that they orbit."""
    from . import motion_api

    register()
    return motion_api.bake_gravity(bodies)


def add_system(
    seed: int = 0,
    bodies: int = BODIES.default,
    star: Source | None = None,
    settings: Mapping[str, Any] | None = None,
) -> "System":
    """Add a star at the 3D cursor, with planets, moons and an asteroid belt. `settings` are the star's."""
    from . import system_api

    register()
    return system_api.add_system(seed, bodies, star, settings)


def system_of(star: "Body | Object") -> "System":
    """A star, and the planets that orbit it."""
    from . import system_api

    register()
    return system_api.system_of(star)


def register() -> None:
    from . import registration

    registration.register()


def unregister() -> None:
    from . import registration

    registration.unregister()
