"""Puts the finish last in a scene's compositor, and leaves the nodes that are there as they were."""

from collections.abc import Mapping
from typing import Any

import bpy
from bpy.types import Node, NodeTree, Scene

from .. import compat
from ..core.errors import PlanetError
from ..core.settings.declaration import declared_in
from ..core.settings.finish import Finish
from ..core.settings.schema import FORMAT
from ..shading.finish import PICTURE, new_finish_group
from ..shading.nodes.groups import STAMP, find_stamped

SETTINGS = declared_in(Finish, "finish.")
_GAP = 260


def finish_node_of(scene: Scene) -> Any:
    """The node whose inputs are the settings, or None."""
    tree = compat.compositor_of(scene)
    return next(filter(_is_finish, tree.nodes), None) if tree else None


def read(scene: Scene) -> dict[str, Any]:
    """The scene's settings, or the defaults if it has no finish."""
    node = finish_node_of(scene)
    return {
        setting.key: min(max(node.inputs[setting.label].default_value, setting.low), setting.high)
        if node and setting.label in node.inputs
        else setting.default
        for setting in SETTINGS
    }


def set_up(scene: Scene, values: Mapping[str, float]) -> Node:
    """Add the node, or change the one that is there. `values` has every setting."""
    known = compat.compositor_of(scene)
    if not scene.is_editable or (known and not known.is_editable):
        raise PlanetError(
            f"The compositor of {scene.name!r} is linked from another file; make it local first"
        )
    if known and known.links and not compat.is_compositing(scene):
        raise PlanetError(f"{scene.name!r} has compositor nodes that are switched off; switch them on first")
    if not known:
        scene.render.compositor_device = "CPU"  # a render farm may have no other
    tree: Any = compat.switch_compositor_on(scene)
    node = finish_node_of(scene) or tree.nodes.new("CompositorNodeGroup")
    group = _group(with_flare=values["finish.flare"] > 0)
    if node.node_tree != group:
        node.node_tree = group
    for setting in SETTINGS:
        node.inputs[setting.label].default_value = values[setting.key]
    if not node.outputs[PICTURE].is_linked:
        _insert(scene, tree, node)
    return node


def remove(scene: Scene) -> None:
    """Take the node out, and join what it stood between."""
    tree: Any = compat.compositor_of(scene)
    node = finish_node_of(scene)
    for source in [link.from_socket for link in node.inputs[PICTURE].links]:
        for target in [link.to_socket for link in node.outputs[PICTURE].links]:
            tree.links.new(source, target)
    tree.nodes.remove(node)


def has_flare(node: Any) -> bool:
    return "flare" in node.node_tree[STAMP]


def _is_finish(node: Any) -> bool:
    return (
        node.type == "GROUP" and bool(node.node_tree) and str(node.node_tree.get(STAMP)).startswith("finish")
    )


def _group(with_flare: bool) -> NodeTree:
    stamp = f"finish{' with flare' * with_flare} {FORMAT}"
    group = find_stamped(bpy.data.node_groups, stamp)
    if group is None:
        group = new_finish_group(SETTINGS, with_flare)
        group[STAMP] = stamp
    return group


def _insert(scene: Scene, tree: Any, node: Any) -> None:
    result: Any = compat.picture_socket(tree)
    if not result.is_linked:
        layers = next((found for found in tree.nodes if found.type == "R_LAYERS"), None)
        if layers is None:
            layers = tree.nodes.new("CompositorNodeRLayers")
            layers.scene, layers.location = (
                scene,
                (result.node.location.x - 1.5 * _GAP, result.node.location.y),
            )
        tree.links.new(layers.outputs["Image"], result)
    tree.links.new(result.links[0].from_socket, node.inputs[PICTURE])
    tree.links.new(node.outputs[PICTURE], result)
    node.name, node.width, node.location = "Planet Finish", 200, result.node.location
    result.node.location.x += _GAP
