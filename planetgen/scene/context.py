"""Where in the open file a call takes effect."""

import bpy
from bpy.types import Collection, Scene

from .handles import refuse
from .properties import IS_LINKED, is_local


def current_scene() -> Scene:
    assert bpy.context.scene
    return bpy.context.scene


def editable_scene() -> Scene:
    scene = current_scene()
    refuse(scene, "" if scene.is_editable else IS_LINKED)
    return scene


def destination() -> tuple[Scene, Collection]:
    """The scene, and the collection that takes new objects."""
    scene, collection = current_scene(), bpy.context.collection
    return scene, collection if collection and is_local(collection) else scene.collection


def update_matrices() -> None:
    assert bpy.context.view_layer
    bpy.context.view_layer.update()
