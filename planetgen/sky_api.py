"""The calls for what surrounds a planet: the sky behind it, and the finish of its picture."""

from collections.abc import Mapping
from typing import Any

import bpy
from bpy.types import World

from .core.errors import PlanetError
from .core.settings.finish import FINISH_SETTINGS
from .core.settings.sky import SKY_SETTINGS
from .core.settings.validation import checked_among, setting_among, validated
from .scene import finish, live, sky
from .scene.context import current_scene, editable_scene
from .scene.handles import Handle, refuse
from .scene.sky_drivers import follow_nearest_air


class Sky(Handle):
    """A sky in the open file. It stays valid through undo and renaming."""

    @property
    def world(self) -> World:
        return self._among(bpy.data.worlds, "sky")

    def settings(self) -> dict[str, Any]:
        """Every key and its value."""
        refuse(self.world, sky.why_unreadable(self.world))
        return sky.read(self.world)

    def update(self, changes: Mapping[str, Any]) -> None:
        """Change settings, and return when the sky is complete."""
        world, before = self._editable(), self.settings()
        values = checked_among(SKY_SETTINGS, changes)
        values = {key: value for key, value in values.items() if value != before[key]}
        refuse(world, sky.why_lacking(world, values))
        sky.write(world, values)

    def keyframe(self, key: str, value: Any, frame: float) -> None:
        """Set a live setting and key it on a frame."""
        live.require_frame(frame)
        world, setting = self._editable(), setting_among(SKY_SETTINGS, key)
        value = validated(setting, value)
        refuse(world, sky.why_lacking(world, [setting.key]))
        live.require_keyable(world, setting, value)
        sky.keyframe(world, setting, value, frame)

    def _editable(self) -> World:
        refuse(self.world, sky.why_read_only(self.world))
        return self.world


def add_sky(seed: int | None = None, settings: Mapping[str, Any] | None = None) -> Sky:
    """Give the scene a new World of stars. The one that it had stays in the file."""
    values = checked_among(SKY_SETTINGS, {} if settings is None else settings)
    values |= checked_among(SKY_SETTINGS, {} if seed is None else {"sky.seed": seed})
    scene = editable_scene()
    world = sky.new_sky(values)
    sky.switch_world(scene, world)
    follow_nearest_air(scene, has_sky=True)
    return Sky(world)


def sky_of(world: World) -> Sky:
    if not isinstance(world, World) or not sky.is_sky(world):
        raise PlanetError(f"{getattr(world, 'name', world)!r} is not a sky")
    return Sky(world)


def add_finish(settings: Mapping[str, Any] | None = None) -> dict[str, Any]:
    """Settings that are not given stay as they are, if the scene has a finish already."""
    values = checked_among(FINISH_SETTINGS, {} if settings is None else settings)
    scene = current_scene()
    refuse(scene, finish.why_read_only(scene) or finish.why_idle(scene))
    finish.set_up(scene, finish.read(scene) | values)
    return finish.read(scene)


def remove_finish() -> None:
    scene = current_scene()
    refuse(scene, finish.why_read_only(scene) if finish.finish_node_of(scene) else "has no finish")
    finish.remove(scene)
