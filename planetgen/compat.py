"""Every difference between Blender 4.5 and 5.2."""

import bpy
from bpy.types import Material, NodeTree, World

_BEFORE_5 = bpy.app.version < (5, 0, 0)

ENGINES = {"cycles": "CYCLES", "eevee": "BLENDER_EEVEE_NEXT" if _BEFORE_5 else "BLENDER_EEVEE"}


def node_tree_of(owner: Material | World) -> NodeTree:
    if _BEFORE_5:
        owner.use_nodes = True
    assert owner.node_tree
    return owner.node_tree


def set_file_format(image_settings: bpy.types.ImageFormatSettings, file_format: str) -> None:
    if not _BEFORE_5:
        setattr(image_settings, "media_type", "VIDEO" if file_format == "FFMPEG" else "IMAGE")  # noqa: B010
    image_settings.file_format = file_format  # pyright: ignore[reportAttributeAccessIssue]


def uses_nodes(material: Material) -> bool:
    return not _BEFORE_5 or material.use_nodes
