"""Datablocks that exist only while a map is baked or a model is written."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import bpy
from bpy.types import ID, Material, Object, Scene

from ..scene.context import current_scene
from ..scene.properties import SETTLED

_KINDS = ("objects", "meshes", "cameras", "materials", "node_groups", "worlds", "images", "shape_keys")


@contextmanager
def scratch_scene() -> Iterator[Any]:
    """An empty scene at the present frame. It goes at the end, with everything that was made meanwhile."""
    before, present = _blocks(), current_scene()
    scene = bpy.data.scenes.new("Planet Scratch")
    scene[SETTLED] = True
    try:
        scene.frame_current, scene.frame_subframe = present.frame_current, present.frame_subframe
        yield scene
    finally:
        # Cycles would keep its hold on the scene, and crash on the next one to have the same address.
        scene.render.use_persistent_data = False
        bpy.data.scenes.remove(scene)
        bpy.data.batch_remove(list(_blocks() - before))


def add_object(scene: Scene, name: str, data: Any, *materials: Material | None) -> Object:
    for material in materials:
        data.materials.append(material)
    obj = bpy.data.objects.new(name, data)
    scene.collection.objects.link(obj)
    return obj


def _blocks() -> set[ID]:
    return {block for kind in _KINDS for block in getattr(bpy.data, kind)}
