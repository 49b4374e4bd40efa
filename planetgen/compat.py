"""Every difference between Blender 4.5 and 5.2."""

from typing import Any

import bpy
from bpy.types import Material, NodeSocket, NodeTree, World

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


def compositor_of(scene: Any) -> NodeTree | None:
    """The scene's compositor nodes, whether or not they are switched on."""
    return scene.node_tree if _BEFORE_5 else scene.compositing_node_group


def is_compositing(scene: Any) -> bool:
    return bool(compositor_of(scene) and scene.render.use_compositing and (not _BEFORE_5 or scene.use_nodes))


def switch_compositor_on(scene: Any) -> NodeTree:
    """The scene's compositor nodes, which are made if there are none."""
    scene.render.use_compositing = True
    if _BEFORE_5:
        scene.use_nodes = True
    elif not scene.compositing_node_group:
        scene.compositing_node_group = bpy.data.node_groups.new("Compositor", "CompositorNodeTree")
    tree = compositor_of(scene)
    assert tree
    return tree


def picture_socket(tree: Any) -> NodeSocket:
    """The input that takes the compositor's result, which is made if there is none."""
    kind = "CompositorNodeComposite" if _BEFORE_5 else "NodeGroupOutput"
    outputs = [node for node in tree.nodes if node.bl_idname == kind]
    if not (_BEFORE_5 or any(getattr(item, "in_out", "") == "OUTPUT" for item in tree.interface.items_tree)):
        tree.interface.new_socket("Image", in_out="OUTPUT", socket_type="NodeSocketColor")
    active = (node for node in outputs if getattr(node, "is_active_output", node == tree.nodes.active))
    return (next(active, None) or next(iter(outputs), None) or tree.nodes.new(kind)).inputs[0]


def make_fast(blur: Any) -> None:
    """The filter whose time does not grow with its size."""
    if _BEFORE_5:
        blur.filter_type = "FAST_GAUSS"
    else:
        blur.inputs["Type"].default_value = "Fast Gaussian"


COLOR_PASSES = ("DiffCol", "GlossCol", "Emit") if _BEFORE_5 else ("Diffuse Color", "Glossy Color", "Emission")


def write_passes_plainly(image_settings: Any) -> None:
    """As one part of an EXR file, in uncompressed floats."""
    if _BEFORE_5:
        image_settings.file_format = "OPEN_EXR_MULTILAYER"
    else:
        image_settings.media_type, image_settings.use_exr_interleave = "MULTI_LAYER_IMAGE", True
    image_settings.color_depth, image_settings.exr_codec = "32", "NONE"
