"""Many pictures as one, each with a caption."""

import math
from pathlib import Path
from typing import Any

import bpy
import numpy as np

from ..core.files import staged_file
from .output import FORMATS


def caption(text: str) -> None:
    """Write this, and nothing else, in a corner of the scene's renders."""
    scene: Any = bpy.context.scene
    render = scene.render
    for name in dir(render):
        if name.startswith("use_stamp"):
            setattr(render, name, name in {"use_stamp", "use_stamp_note"})
    render.stamp_note_text, render.stamp_font_size = text, min(max(render.resolution_y // 20, 11), 64)
    render.stamp_foreground, render.stamp_background = (0.4, 0.4, 0.4, 1), (0, 0, 0, 0)


def join(pictures: list[Path], columns: int, path: Path, transparent: bool) -> None:
    """Pictures of one size, in rows from the top left."""
    rows, sheet = math.ceil(len(pictures) / columns), None
    for index, picture in enumerate(pictures):
        image: Any = bpy.data.images.load(str(picture.absolute()))
        width, height = image.size
        if sheet is None:
            sheet = np.zeros((rows, height, columns, width, 4), np.float32)
            sheet[..., 3] = not transparent
        cell = np.empty((height, width, 4), np.float32)
        image.pixels.foreach_get(cell.ravel())
        sheet[-1 - index // columns, :, index % columns] = cell
        bpy.data.images.remove(image)
    assert sheet is not None
    image = bpy.data.images.new("Sheet", columns * sheet.shape[3], rows * sheet.shape[1], alpha=transparent)
    image.pixels.foreach_set(sheet.ravel())
    image.file_format = FORMATS[path.suffix.lower()]
    with staged_file(path) as staged:
        image.save(filepath=str(staged), quality=90)
    bpy.data.images.remove(image)
