"""Packed images: the planet's maps, the built-in detail textures and users' own."""

import os
import uuid
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import bpy
from bpy.types import Image, Object

from ..core import png
from ..core.arrays import Floats
from ..core.errors import SettingError
from ..core.settings.declaration import Setting
from ..core.settings.schema import FORMAT
from ..core.world import textures
from ..core.world.waves import waves
from ..shading.detail import size_node_name
from ..shading.nodes.groups import STAMP, find_stamped
from .parts import nodes_of
from .properties import holder_of

_DATA = "Non-Color"
_FILLING = "planetgen_filling"
_decoded: dict[int, object] = {}
_recent: dict[str, bytes] = {}
_BLANK = "blank"
_RECENT_BYTES = 25_000_000
_RECENT_COUNT = 12  # the maps of a new planet and the detail textures
_BUILT_IN = {"detail.first": textures.rock, "detail.second": textures.soil, "ocean.wave": waves}


def new_map(name: str, color_space: str = _DATA) -> Image:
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
                image = new_map(
                    f"Planet {make.__name__} {kind}".title(), "sRGB" if kind == "color" else _DATA
                )
                fill(image, png_bytes)
                image[STAMP] = stamp
    return find_stamped(bpy.data.images, f"{key} {FORMAT}")


@cache
def _pngs_of(make: Callable[[], dict[str, Floats]]) -> dict[str, bytes]:
    """Kept, as the redo panel undoes the images each time that it adds the planet again."""
    return {kind: png.encode(png.quantised(pixels, 8)) for kind, pixels in make().items()}


def path_of(image: Image | None) -> str:
    if image is None:
        return ""
    return bpy.path.abspath(image.filepath, library=image.library) or image.name


def load(setting: Setting, path: str) -> Image:
    """The image that a setting names: a file, or else one of this .blend's images."""
    location = Path(bpy.path.abspath(path)).absolute()
    if not os.path.isfile(location):
        # A packed image outlives its file.
        kept = next((image for image in bpy.data.images if path_of(image) == path and any(image.size)), None)
        if kept is None:
            raise SettingError(f"{setting.key}: there is no file {path!r}")
        return kept
    try:
        image = _packed_from(location, _is_normal_map(setting)) or bpy.data.images.load(str(location))
    except (OSError, RuntimeError):
        raise SettingError(f"{setting.key}: {path!r} cannot be opened") from None
    if not any(image.size):
        bpy.data.images.remove(image)
        raise SettingError(f"{setting.key}: {path!r} is not an image that Blender can read")
    return image


def chosen(obj: Object, setting: Setting) -> Image:
    return getattr(holder_of(obj, setting), setting.name) or built_in_detail(setting.key)


def show_chosen(obj: Object, setting: Setting) -> None:
    """Put the setting's image into the texture nodes that are labelled with its key."""
    image: Any = getattr(holder_of(obj, setting), setting.name)
    if image and image.is_editable and image.source in {"FILE", "GENERATED"} and any(image.size):
        # In this order: setting the colour space drops pixels that are not packed.
        if image.is_dirty or (image.source == "FILE" and not image.packed_file):
            image.pack()
        if _is_normal_map(setting) and not image.colorspace_settings.is_data:
            # Whatever else uses the image goes on reading it as colour.
            image = image.copy() if image.users > 1 else image
            image.colorspace_settings.name = _DATA
            setattr(holder_of(obj, setting), setting.name, image)
    for node in nodes_of(obj):
        if isinstance(node, bpy.types.ShaderNodeTexImage) and node.label == setting.key:
            if node.image != chosen(obj, setting):  # each write updates the whole material
                node.image = chosen(obj, setting)
        elif node.name == size_node_name(setting.key):
            for socket, pixels in zip(node.inputs, chosen(obj, setting).size, strict=False):
                socket.default_value = pixels  # pyright: ignore[reportAttributeAccessIssue]


def _is_normal_map(setting: Setting) -> bool:
    return setting.key.endswith("normal")


def _packed_from(location: Path, as_data: bool) -> Image | None:
    """An image that already holds this file as it is now."""
    images: Any = bpy.data.images
    for image in images:
        if image.library or not image.packed_file or image.is_dirty or path_of(image) != str(location):
            continue
        if image.colorspace_settings.is_data == as_data and image.packed_file.data == location.read_bytes():
            return image
    return None
