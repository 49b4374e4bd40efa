"""Keeps planets and skies whole through edits, duplication, undo, loading, saving and rendering."""

from itertools import chain
from typing import Any

import bpy
from bpy.types import Depsgraph, Image, Object, Scene

from ..scene import properties
from ..scene.properties import editable_planets, state_of
from . import scheduler
from .deferred import (
    cloud_images,
    detail,
    detail_parts,
    images,
    landing,
    parts,
    sky,
    sky_drivers,
    store,
    upkeep,
)

_handlers: Any = bpy.app.handlers
_seen_scenes: set[int] = set()


def _is_needed() -> bool:
    """Whether the file holds anything of ours. One that does not never loads the machinery."""
    if not scheduler.is_main_thread():
        return False  # F12 calls from the render's thread, which must not touch data
    blocks: Any = chain(bpy.data.worlds, bpy.data.scenes, bpy.data.objects)
    return any(
        (block.id_type != "SCENE" and block.is_property_set("planetgen"))
        or any(key.startswith("planetgen") for key in block.keys())  # noqa: SIM118
        for block in blocks
    )


@_handlers.persistent
def _after_update(_scene: Scene, depsgraph: Depsgraph) -> None:
    kinds = "COLLECTION", "SCENE", "MESH", "NODETREE", "IMAGE"
    updated = set(filter(depsgraph.id_type_updated, kinds))
    if not (updated and _is_needed()):
        return
    if updated & {"COLLECTION", "SCENE", "MESH"}:
        upkeep.tidy()
    if updated & {"COLLECTION", "SCENE"}:
        _follow_air()
    if "NODETREE" in updated and any(
        cloud_images.are_awaited(obj) or detail.is_outdated(obj) for obj in editable_planets()
    ):
        scheduler.wake()  # a live setting has no callback of its own
    if "IMAGE" in updated and any(state_of(obj).terrain.image for obj in editable_planets()):
        scheduler.wake()  # nor has an image that is painted or reloaded


@_handlers.persistent
def _after_frame_change(scene: Scene, *_: object) -> None:
    """A copy of a whole scene is first evaluated by a change of frame, and not by an update."""
    if scene.session_uid not in _seen_scenes and scheduler.is_main_thread():
        _seen_scenes.add(scene.session_uid)
        if _is_needed():
            upkeep.tidy()


@_handlers.persistent
def ignore_frames(*_: object) -> None:
    """Playback runs no Python."""
    if _after_frame_change in _handlers.frame_change_post:
        _handlers.frame_change_post.remove(_after_frame_change)


@_handlers.persistent
def watch_frames(*_: object) -> None:
    ignore_frames()
    _handlers.frame_change_post.append(_after_frame_change)


@_handlers.persistent
def _after_undo(*_: object) -> None:
    if _is_needed():
        blocks = [block for obj in editable_planets() for block in parts.parts_of(obj).values()]
        blocks += [image for world in filter(sky.is_sky, bpy.data.worlds) for image in sky.maps_of(world)]
        for block in blocks:
            if isinstance(block, Image):
                images.forget_if_outdated(block)
    _after_load()


@_handlers.persistent
def _after_load(*_: object) -> None:
    scheduler.forget()
    scheduler.wake()


@_handlers.persistent
def _after_import(imported: Any, *_: object) -> None:
    if _is_needed() and bpy.context.scene:
        new = (item.id for item in imported.import_items if item.append_action != "REUSE_LOCAL")
        landing.adopt(
            (block for block in new if isinstance(block, Object) and block.is_editable), bpy.context.scene
        )
    _after_load()


@_handlers.persistent
def _before_save(*_: object) -> None:
    if _is_needed():
        upkeep.tidy()
    _complete()


@_handlers.persistent
def _before_render(scene: Scene, *_: object) -> None:
    if not (scheduler.is_main_thread() and properties.SETTLED in scene):
        _complete()


def _complete() -> None:
    if _is_needed():
        _follow_air()
    scheduler.finish_all()


def _follow_air() -> None:
    for scene in bpy.data.scenes:
        if scene.is_editable:
            sky_drivers.follow_nearest_air(scene, sky.is_sky(scene.world))


HANDLERS: list[tuple[Any, Any]] = [
    # Lambdas, as naming the functions would load them.
    (properties.edit_listeners, lambda obj, setting: store.follow_edit(obj, setting)),
    (properties.edit_listeners, scheduler.note_edit),
    (properties.sky_listeners, lambda world, setting: sky.follow_edit(world, setting)),
    (properties.shape_listeners, lambda obj: detail_parts.show_collections(obj)),
    (_handlers.depsgraph_update_post, _after_update),
    (_handlers.animation_playback_pre, ignore_frames),
    (_handlers.animation_playback_post, watch_frames),
    (_handlers.undo_post, _after_undo),
    (_handlers.redo_post, _after_undo),
    (_handlers.load_post, _after_load),
    (_handlers.load_post, watch_frames),
    (_handlers.blend_import_post, _after_import),
    (_handlers.save_pre, _before_save),
    (_handlers.render_init, _before_render),
]
