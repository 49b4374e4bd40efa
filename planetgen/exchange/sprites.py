"""A sheet of pictures of one turn of a body, rendered from a copy so that the open file stays as it is."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import bpy
import numpy as np
from bpy.types import Object
from mathutils import Matrix

from ..core.errors import SettingError
from ..core.files import staged_file
from ..core.settings.schema import SETTINGS
from ..core.settings.sections.style import PIXEL, REALISTIC
from ..core.settings.sprites import DEFAULT_SIZE, Sprites
from ..core.steps import Steps
from ..core.views import VIEWS
from ..scene import live, stage, store, style_stage, sun, upkeep
from ..scene.context import current_scene
from ..scene.properties import SETTLED
from ..scene.star_lamp import is_star
from .output import Shot, set_up

_REACH = SETTINGS["star.corona_reach"]
_CORONA_REACH = 0.5  # a wider one would leave the star itself a speck


def save_sheet(obj: Object, path: Path, sprites: Sprites) -> Steps[tuple[int, int, int]]:
    """Returns the columns, the rows and the side of a picture. The first is at the top left."""
    stage.require_ground(obj, VIEWS[sprites.view])
    with staged_file(path) as staged, TemporaryDirectory() as folder, _leaving_nothing():
        scene, copy = _studio(obj, sprites)
        size = scene.render.resolution_x
        columns, rows = sprites.grid(size)
        sheet = np.zeros((rows, size, columns, size, 4), np.float32)
        scene.render.filepath = str(Path(folder, "frame.png"))
        for index in range(sprites.frames):
            copy.rotation_euler.z = math.tau * index / sprites.frames
            bpy.ops.render.render(scene=scene.name, write_still=True)
            scene[SETTLED] = True  # the first render has completed any rebuild
            sheet[rows - 1 - index // columns, :, index % columns] = _pixels_in(scene.render.filepath)
            yield (index + 1) / sprites.frames
        image: Any = bpy.data.images.new("Sprites", columns * size, rows * size, alpha=True)
        image.pixels.foreach_set(sheet.ravel())
        image.save(filepath=str(staged))
    return columns, rows, size


@contextmanager
def _leaving_nothing() -> Iterator[None]:
    before = set(bpy.data.user_map())
    try:
        yield
    finally:
        made = set(bpy.data.user_map()) - before
        bpy.data.batch_remove([block for block in made if getattr(block, "type", "") != "RENDER_RESULT"])


def _studio(obj: Object, sprites: Sprites) -> tuple[Any, Any]:
    """A staged scene with a copy of the body. Time stands still, so the last picture meets the first."""
    scene: Any = bpy.data.scenes.new("Sprites")
    frame, size = current_scene().frame_current, sprites.size or DEFAULT_SIZE
    set_up(scene, Shot(sprites.engine, (size, size), sprites.samples, (frame, frame), True))
    scene.render.dither_intensity = 0  # it would speckle the clear pixels
    copy = _upright_copy(obj)
    scene.collection.objects.link(copy)
    lamp = copy if is_star(copy) else sun.add_sun(scene, scene.collection)
    sun.follow(copy, lamp)
    scene.view_layers[0].update()
    if is_star(copy):
        live.write(copy, _REACH, min(live.read(copy, _REACH), _CORONA_REACH))
    settings = store.read(copy).in_effect
    camera: Any = stage.add_camera(scene, scene.collection, copy, settings, lamp, VIEWS[sprites.view])
    style_stage.set_up_render(scene, settings.style.mode)
    if settings.style.mode == PIXEL:
        own = style_stage.sprite_side(camera.data, settings.style.pixels)
        if 0 < sprites.size < own:
            raise SettingError(
                f"size must be at least {own} to hold this pixel art; raise it, or lower style.pixels"
            )
        scene.render.resolution_x = scene.render.resolution_y = sprites.size or own
    elif settings.style.mode == REALISTIC and is_star(copy):
        # The corona must fade out inside the picture, or each sprite would show as a square.
        camera.location *= (1 + _CORONA_REACH) / (1 + min(settings.star.prominence_height, _CORONA_REACH))
    return scene, copy


def _upright_copy(obj: Any) -> Object:
    copy = obj.copy()
    copy.data = obj.data.copy()
    copy.animation_data_clear()
    copy.constraints.clear()
    copy.parent, copy.hide_render, copy.hide_viewport, copy.rotation_mode = None, False, False, "XYZ"
    copy.delta_location = copy.delta_rotation_euler = (0, 0, 0)
    copy.matrix_basis = Matrix.Diagonal(obj.scale / max(*map(abs, obj.scale), 1e-9)).to_4x4()
    upkeep.tidy()
    return copy


def _pixels_in(path: str) -> np.ndarray:
    image: Any = bpy.data.images.load(path)
    pixels = np.empty((*image.size, 4), np.float32)
    image.pixels.foreach_get(pixels.ravel())
    bpy.data.images.remove(image)
    return pixels
