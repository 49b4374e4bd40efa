"""Keeps planets whole through duplication, undo, loading, saving and rendering."""

from typing import Any

import bpy
from bpy.types import Depsgraph, Image, Scene

from ..scene import images, sun
from ..scene.applied_scale import absorb_applied_scale
from ..scene.copies import separate_copies
from ..scene.parts import parts_of
from ..scene.properties import editable_planets
from . import scheduler

_handlers: Any = bpy.app.handlers


@_handlers.persistent
def _after_update(_scene: Scene, depsgraph: Depsgraph) -> None:
    if any(depsgraph.id_type_updated(kind) for kind in ("COLLECTION", "SCENE", "MESH")):
        _tidy()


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
    _tidy()
    scheduler.finish_all()


@_handlers.persistent
def _before_render(*_: object) -> None:
    scheduler.finish_all()


def _tidy() -> None:
    separate_copies()
    for obj in editable_planets():
        absorb_applied_scale(obj)
        sun.adopt_sun(obj)


HANDLERS: list[tuple[Any, Any]] = [
    (_handlers.depsgraph_update_post, _after_update),
    (_handlers.undo_post, _after_undo),
    (_handlers.redo_post, _after_undo),
    (_handlers.load_post, _after_load),
    (_handlers.blend_import_post, _after_load),
    (_handlers.save_pre, _before_save),
    (_handlers.render_init, _before_render),
]
