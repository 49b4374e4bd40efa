"""The image of `terrain.image`: what it is known by, and its pixels for the core."""

import hashlib
from pathlib import Path
from typing import Any

import bpy
import numpy as np
from bpy.types import Image, Object

from ..core.errors import SettingError
from ..core.imported.picture import HeldImage, Picture, picture_of
from ..core.settings.schema import SETTINGS
from . import user_images
from .properties import state_of

SETTING = SETTINGS["terrain.image"]
WIDEST = 16_384
"""Wider images are scaled down to this, which is as fine as the largest maps."""

_KIND = "planetgen_kind"
_QUICK_BYTES = 250_000
_WIDEST_KEPT = 4096
_digests: dict[tuple[int, int, int], str] = {}
_pictures: dict[str, Picture] = {}


class _Held(HeldImage):
    """It holds no datablock, as undo would free it."""

    uid: int

    def picture(self) -> Picture:
        if self.digest in _pictures:
            return _pictures[self.digest]
        image = image_of(self)
        if image is None:
            raise SettingError(f"{SETTING.key}: {self!r} is no longer in this file")
        picture = _read(image)
        _pictures.clear()
        _pictures[_digest_of(image)] = picture
        return picture


def held(image: Image | None, digest: str = "") -> str:
    """The value of the setting for this image. `digest` is for the image as it once was."""
    if image is None:
        return digest
    value = _Held(user_images.path_of(image))
    value.uid, value.digest = image.session_uid, digest or _digest_of(image)
    return value


def image_of(value: str) -> Image | None:
    uid = value.uid if isinstance(value, _Held) else None
    return next((image for image in bpy.data.images if image.session_uid == uid), None)


def load(path: str) -> str:
    """A path from `Body.settings` stands for the packed image, and any other for the file as it is now."""
    if not path:
        return ""
    image = image_of(path)
    return held(image if image and user_images.path_of(image) == path else user_images.load(SETTING, path))


def pack_painting(obj: Object) -> None:
    """The planet follows the packed bytes."""
    image = state_of(obj).terrain.image
    if image and image.is_dirty:
        image.pack()


def kind_of(obj: Object) -> str:
    """How the planet reads its image, as far as that is known without reading it."""
    terrain = state_of(obj).terrain
    if not terrain.image:
        return ""
    picture = _pictures.get(_digest_of(terrain.image))
    guess = picture.kind if picture else terrain.image.get(_KIND, "")
    return guess if terrain.read_as == "auto" else terrain.read_as


def _digest_of(image: Any) -> str:
    """The sidebar asks at each redraw, so a large image is hashed once for each packing."""
    packed, file = image.packed_file, Path(user_images.path_of(image))
    if packed:
        key = image.session_uid, packed.as_pointer(), packed.size
    else:
        key = (
            image.session_uid,
            *((file.stat().st_mtime_ns, file.stat().st_size) if file.is_file() else (0, 0)),
        )
    if key not in _digests or key[2] < _QUICK_BYTES:
        content = packed.data if packed else file.read_bytes() if key[2] else b""
        _digests[key] = hashlib.sha1(content, usedforsecurity=False).hexdigest()
    return f"{_digests[key]} {user_images.range_of(image)}"


def _read(image: Any) -> Picture:
    user_images.require_usable(SETTING, image)
    user_images.prepare(SETTING, image)
    width, height = image.size
    if width > WIDEST:
        width, height = WIDEST, round(height * WIDEST / width)
        image.scale(width, height)
    rgba = np.empty((height, width, 4), np.float32)
    image.pixels.foreach_get(rgba.ravel())
    is_tiff = image.file_format == "TIFF"
    if width > _WIDEST_KEPT and image.packed_file:
        image.buffers_free()  # which also undoes the scaling
    picture = picture_of(rgba, user_images.range_of(image), is_tiff)
    image[_KIND] = picture.kind
    return picture
