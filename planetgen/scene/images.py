"""Packed images: the planet's maps and the built-in detail textures."""

import uuid
from collections.abc import Callable
from functools import cache
from typing import Any

import bpy
from bpy.types import Image

from ..core import png
from ..core.arrays import Floats
from ..core.settings.declaration import Kind
from ..core.settings.schema import FORMAT, SETTINGS
from ..core.world import textures
from ..core.world.waves import waves
from ..shading.nodes.groups import STAMP, find_stamped

DATA = "Non-Color"
_FILLING = "planetgen_filling"
_decoded: dict[int, object] = {}
_recent: dict[str, bytes] = {}
_BLANK = "blank"
_RECENT_BYTES = 25_000_000
_RECENT_COUNT = 12  # the maps of a new planet and the detail textures
_BUILT_IN = {"detail.first": textures.rock, "detail.second": textures.soil, "ocean.wave": waves}
DETAILS = [
    setting
    for key, setting in SETTINGS.items()
    if key.rpartition("_")[0] in _BUILT_IN and setting.kind is Kind.IMAGE
]
"""The tiling images. The other image settings are maps of the whole globe."""


def new_map(name: str, color_space: str = DATA) -> Image:
    image: Any = bpy.data.images.new(name, 1, 1)
    image.colorspace_settings.name = color_space
    image.use_half_precision = False  # half floats would turn slopes into terraces
    return image


def fill(image: Image, png_bytes: bytes) -> None:
    """Replace the pixels. Blender decodes them only when something draws."""
    if _remembered(image) == png_bytes:
        return
    image.pack(data=png_bytes, data_len=len(png_bytes))  # pyright: ignore[reportArgumentType]
    image.source = "FILE"
    image[_FILLING] = filling = _BLANK if png_bytes == png.BLANK else uuid.uuid4().hex
    if filling != _BLANK and len(png_bytes) < _RECENT_BYTES:
        _recent[filling] = png_bytes
    if len(_recent) > _RECENT_COUNT:
        del _recent[next(iter(_recent))]
    forget_if_outdated(image)


def png_of(image: Any) -> bytes:
    """Copying a default planet's maps out of Blender would hold the interface for a tenth of a second."""
    return _remembered(image) or image.packed_file.data


def _remembered(image: Image) -> bytes | None:
    filling = str(image.get(_FILLING))
    return png.BLANK if filling == _BLANK else _recent.get(filling)


def forget_if_outdated(image: Image) -> None:
    """Undo restores an image's packed bytes but keeps the pixels decoded from later ones."""
    if _decoded.get(image.session_uid) != image.get(_FILLING):
        _decoded[image.session_uid] = image.get(_FILLING)
        image.buffers_free()
        image.update_tag()


def built_in_detail(key: str) -> Image:
    """The texture behind a detail setting that is empty. All planets share it."""
    prefix, _, _ = key.rpartition("_")
    if not find_stamped(bpy.data.images, f"{key} {FORMAT}"):
        make = _BUILT_IN[prefix]
        for kind, png_bytes in _pngs_of(make).items():
            stamp = f"{prefix}_{kind} {FORMAT}"
            if not find_stamped(bpy.data.images, stamp):
                image = new_map(f"Planet {make.__name__} {kind}".title(), "sRGB" if kind == "color" else DATA)
                fill(image, png_bytes)
                image[STAMP] = stamp
    return find_stamped(bpy.data.images, f"{key} {FORMAT}")


@cache
def _pngs_of(make: Callable[[], dict[str, Floats]]) -> dict[str, bytes]:
    """Kept, as the redo panel undoes the images each time that it adds the planet again."""
    return {kind: png.encode(png.quantised(pixels, 8)) for kind, pixels in make().items()}
