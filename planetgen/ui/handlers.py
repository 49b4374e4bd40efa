"""Keeps planets whole through duplication, undo, loading, saving and rendering."""

import threading
from typing import Any

import bpy
from bpy.types import Depsgraph, Image, Scene

from ..scene import images
from ..scene.detail import is_outdated
from ..scene.parts import parts_of
from ..scene.properties import editable_planets, state_of
from ..scene.cloud_images import are_awaited as awaits_clouds
from ..scene.upkeep import tidy
from . import scheduler

_handlers: Any = bpy.app.handlers
_seen_scenes: set[int] = set()


@_handlers.persistent
def _after_update(_scene: Scene, depsgraph: Depsgraph) -> None:
    if any(depsgraph.id_type_updated(kind) for kind in ("COLLECTION", "SCENE", "MESH")):
        tidy()
    if depsgraph.id_type_updated("NODETREE") and any(
        awaits_clouds(obj) or is_outdated(obj) for obj in editable_planets()
    ):
        scheduler.wake()  # a live setting has no callback of its own
    if depsgraph.id_type_updated("IMAGE") and any(state_of(obj).terrain.image for obj in editable_planets()):
        scheduler.wake()  # nor has an image that is painted or reloaded


@_handlers.persistent
def _after_frame_change(scene: Scene, *_: object) -> None:
    """A copy of a whole scene is first evaluated by a change of frame, and not by an update."""
    if scene.session_uid not in _seen_scenes and threading.current_thread() is threading.main_thread():
        _seen_scenes.add(scene.session_uid)
        tidy()


@_handlers.persistent
def _after_undo(*_: object) -> None:
    for obj in editable_planets():
        for block in parts_of(obj).values():
            if isinstance(block, Image):
                images.forget_if_outdated(block)
    _after_load()


@_handlers.persistent
def _after_load(*_: object) -> None:
    scheduler.forget()
    scheduler.wake()


@_handlers.persistent
def _before_save(*_: object) -> None:
    tidy()
    scheduler.finish_all()


@_handlers.persistent
def _before_render(*_: object) -> None:
    scheduler.finish_all()


HANDLERS: list[tuple[Any, Any]] = [
    (_handlers.depsgraph_update_post, _after_update),
    (_handlers.frame_change_post, _after_frame_change),
    (_handlers.undo_post, _after_undo),
    (_handlers.redo_post, _after_undo),
    (_handlers.load_post, _after_load),
    (_handlers.blend_import_post, _after_load),
    (_handlers.save_pre, _before_save),
    (_handlers.render_init, _before_render),
]
