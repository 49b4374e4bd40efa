"""The images that users give to settings: checked, packed, and read in the right colour space."""

import os
from pathlib import Path
from typing import Any

import bpy
from bpy.types import Image, Object

from ..core.errors import SettingError
from ..core.imported.range_file import range_beside
from ..core.settings.declaration import Setting
from ..shading.detail import size_node_name
from .images import DATA, DETAILS, built_in_detail
from .parts import nodes_of
from .properties import holder_of

_RANGE = "planetgen_range"
_ASPECTS = (1.8, 2.2)
# Linear is read as it is stored, and unlike data it is multiplied by its alpha.
_COLOR_SPACES = {"terrain.image": DATA, "own_maps.clouds": "Linear Rec.709"}


def path_of(image: Image | None) -> str:
    if image is None:
        return ""
    return bpy.path.abspath(image.filepath, library=image.library) or image.name


def load(setting: Setting, path: str) -> Image:
    """The image that a setting names: a file, or else one of this .blend's images."""
    location = Path(bpy.path.abspath(path)).absolute()
    if not os.path.isfile(location):
        # A packed image outlives its file. One made in Blender has only a name, without a preset's folder.
        names = path, str(location), location.name
        image = next(
            (image for image in bpy.data.images if path_of(image) in names and any(image.size)), None
        )
        if image is None:
            raise SettingError(f"{setting.key}: there is no file {path!r}")
    else:
        try:
            image = _packed_from(location, setting) or _opened(location, setting)
        except (OSError, RuntimeError):
            raise SettingError(f"{setting.key}: {path!r} cannot be opened") from None
    require_usable(setting, image)
    return _adopted(setting, image, own_users=0)


def require_usable(setting: Setting, image: Any) -> None:
    (width, height), path = image.size, path_of(image)
    subject = f"{setting.key}: {path!r}"
    if not width:
        raise SettingError(f"{subject} is not an image that Blender can read")
    if setting in DETAILS:
        return
    if not _ASPECTS[0] <= width / height <= _ASPECTS[1]:
        raise SettingError(
            f"{subject} is {width:,} by {height:,} pixels; a globe's map is twice as wide as high"
        )
    if image.packed_file:
        return
    _range_for(setting, image)
    if image.file_format == "JPEG" and os.path.isfile(path):
        # Blender would fill the missing rows with grey. A whole file closes its last scan.
        content = Path(path).read_bytes()
        if content.rfind(b"\xff\xd9") < content.rfind(b"\xff\xda"):
            raise SettingError(f"{subject} is cut short")


def fault_of(setting: Setting, image: Image) -> str:
    """Why an image that was chosen in the sidebar cannot serve, or nothing if it can."""
    try:
        require_usable(setting, image)
    except SettingError as error:
        return str(error)
    return ""


def prepare(setting: Setting, image: Any) -> None:
    """Pack the image, and keep colour management from bending what is not colour."""
    # In this order: setting the colour space drops pixels that are not packed.
    is_loose = image.source == "FILE" and not image.packed_file
    if is_loose and (found := _range_for(setting, image)):
        image[_RANGE] = found
    if image.is_dirty or is_loose:
        image.pack()
    if not _is_ready(setting, image):
        image.colorspace_settings.name = _color_space(setting)


def range_of(image: Any) -> tuple[float, float] | None:
    """The metres of black and white that came with a height map."""
    return tuple(image[_RANGE]) if _RANGE in image else None


def adopt_chosen(obj: Object, setting: Setting) -> None:
    image = getattr(holder_of(obj, setting), setting.name)
    if image and image.source in {"FILE", "GENERATED"} and not fault_of(setting, image):
        adopted = _adopted(setting, image, own_users=1)
        if adopted != image:
            setattr(holder_of(obj, setting), setting.name, adopted)


def chosen(obj: Object, setting: Setting) -> Image:
    return getattr(holder_of(obj, setting), setting.name) or built_in_detail(setting.key)


def show_chosen(obj: Object, setting: Setting) -> None:
    """Put the setting's image into the texture nodes that are labelled with its key."""
    adopt_chosen(obj, setting)
    image, size_name = chosen(obj, setting), size_node_name(setting.key)
    nodes: Any = nodes_of(obj)
    for node in nodes:
        # Only what differs, as each write updates every material that reads the group.
        if node.label == setting.key and node.type == "TEX_IMAGE" and node.image != image:
            node.image = image
        elif node.name == size_name:
            for socket, pixels in zip(node.inputs, image.size, strict=False):
                if socket.default_value != pixels:
                    socket.default_value = pixels


def _color_space(setting: Setting) -> str:
    """The one that the setting needs, or nothing if it reads colour."""
    return DATA if setting.key.endswith("normal") else _COLOR_SPACES.get(setting.key, "")


def _is_ready(setting: Setting, image: Any) -> bool:
    space, needed = image.colorspace_settings, _color_space(setting)
    return space.is_data if needed == DATA else needed in {"", space.name}


def _adopted(setting: Setting, image: Any, own_users: int) -> Image:
    """The image, prepared. Whatever else uses it goes on reading it as colour, so that takes a copy."""
    if not _is_ready(setting, image) and (image.users > own_users or not image.is_editable):
        if image.is_dirty:
            image.pack()
        image = image.copy()
    if image.is_editable:
        prepare(setting, image)
    return image


def _opened(location: Path, setting: Setting) -> Image:
    image: Any = bpy.data.images.load(str(location))
    if _color_space(setting):
        image.colorspace_settings.name = _color_space(setting)  # now, or it would be decoded twice
    return image


def _packed_from(location: Path, setting: Setting) -> Image | None:
    """An image that already holds this file as it is now."""
    images: Any = bpy.data.images
    for image in images:
        if image.library or not image.packed_file or image.is_dirty or path_of(image) != str(location):
            continue
        is_same_use = _is_ready(setting, image) and (
            _color_space(setting) or not image.colorspace_settings.is_data
        )
        is_same_range = range_of(image) == _range_for(setting, image)
        if is_same_use and is_same_range and image.packed_file.data == location.read_bytes():
            return image
    return None


def _range_for(setting: Setting, image: Image) -> tuple[float, float] | None:
    return range_beside(Path(path_of(image))) if setting.key == "terrain.image" else None
