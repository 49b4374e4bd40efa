"""Words on a picture, in Blender's own typeface."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import blf
import bpy
import imbuf
import numpy as np

from ..core.arrays import Floats

Ink = tuple[int, int, int]

_FONT = 0


class Page:
    """(rows, columns, 3) bytes, bottom to top, on which no label covers another."""

    def __init__(self, pixels: np.ndarray) -> None:
        self.pixels = pixels
        self._taken: list[tuple[int, int, int, int]] = []

    def write(
        self,
        text: str,
        x: float,
        y: float,
        size: float,
        ink: Ink,
        anchor: float = 0.5,
        halo: Ink | None = None,
    ) -> bool:
        """`anchor` is the share of the text that lies left of `x`. Returns whether there was room."""
        cover, (rows, columns) = _cover_of(text, size), self.pixels.shape[:2]
        height, width = cover.shape
        left = int(np.clip(x - width * anchor, 0, columns - width))
        bottom = int(np.clip(y - height / 2, 0, rows - height))
        box = left, bottom, left + width, bottom + height
        if width > columns or any(_overlap(box, other) for other in self._taken):
            return False
        self._taken.append(box)
        window = self.pixels[bottom : bottom + height, left : left + width]
        if halo:
            _paint(window, _swollen(cover, round(size / 14)) * 0.75, halo)
        _paint(window, cover, ink)
        return True

    def fill(self, left: float, bottom: float, width: float, height: float, ink: Any) -> None:
        left, bottom = max(round(left), 0), max(round(bottom), 0)
        self.pixels[bottom : bottom + round(height), left : left + round(width)] = ink


def _cover_of(text: str, size: float) -> Floats:
    drawing: Any = blf
    drawing.size(_FONT, size)
    buffer = imbuf.new((round(drawing.dimensions(_FONT, text)[0] + size / 2), round(size * 1.45)))
    drawing.color(_FONT, 1, 1, 1, 1)
    drawing.position(_FONT, round(size / 4), round(size * 0.38), 0)
    with drawing.bind_imbuf(_FONT, buffer):
        drawing.draw_buffer(_FONT, text)
    # Blender 4.5 gives up a buffer's pixels only through a file.
    with TemporaryDirectory() as folder:
        imbuf.write(buffer, filepath=(path := str(Path(folder, "text.png"))))
        image: Any = bpy.data.images.load(path)
        pixels = np.empty((buffer.size[1], buffer.size[0], 4), np.float32)
        image.pixels.foreach_get(pixels.ravel())
        bpy.data.images.remove(image)
    return pixels[..., 3]


def _overlap(first: tuple[int, ...], second: tuple[int, ...]) -> bool:
    return all(first[axis] < second[axis + 2] and second[axis] < first[axis + 2] for axis in (0, 1))


def _swollen(cover: Floats, reach: int) -> Floats:
    for axis in 0, 1:
        cover = np.max([np.roll(cover, shift, axis) for shift in range(-reach, reach + 1)], axis=0)
    return cover


def _paint(window: np.ndarray, cover: Floats, ink: Ink) -> None:
    window[:] = window + (np.array(ink) - window) * cover[..., None] + 0.5
