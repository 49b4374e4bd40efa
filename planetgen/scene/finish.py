"""Puts the finish last in a scene's compositor, and leaves the nodes that are there as they were."""

from collections.abc import Mapping
from typing import Any

import bpy
from bpy.types import NodeTree, Scene

from .. import compat
from ..core.settings.declaration import Setting
from ..core.settings.finish import FINISH_SETTINGS, FLARE
from ..core.settings.schema import FORMAT
from ..core.settings.validation import validated
from ..shading.finish import PICTURE, new_finish_group
from ..shading.nodes.groups import STAMP, find_stamped
from .live import within

_GAP = 260
_INERT = {"R_LAYERS", "COMPOSITE", "GROUP_OUTPUT", "VIEWER", "REROUTE", "FRAME"}


def finish_node_of(scene: Scene) -> Any:
    """The node whose inputs are the settings, or None."""
    tree = compat.compositor_of(scene)
    return next(filter(_is_finish, tree.nodes), None) if tree else None


def sockets_of(node: Any) -> dict[Setting, Any]:
    return {
        setting: node.inputs[setting.label]
        for setting in FINISH_SETTINGS.values()
        if setting.label in node.inputs
    }


def read(scene: Scene) -> dict[str, Any]:
    """The scene's settings, or the defaults if it has no finish."""
    node = finish_node_of(scene)
    values = {key: setting.default for key, setting in FINISH_SETTINGS.items()}
    for setting, socket in sockets_of(node).items() if node else ():
        values[setting.key] = validated(setting, within(setting, [socket.default_value])[0])
    return values


def why_read_only(scene: Scene) -> str:
    tree = compat.compositor_of(scene)
    is_local = scene.is_editable and (not tree or tree.is_editable)
    return "" if is_local else "has a compositor that is linked from another file; make it local"


def why_idle(scene: Scene) -> str:
    """Switching the compositor on would bring the user's other nodes back into the picture."""
    tree = compat.compositor_of(scene)
    is_idle = (
        tree and not compat.is_compositing(scene) and any(node.type not in _INERT for node in tree.nodes)
    )
    return "has compositor nodes that are switched off; switch compositing on" if is_idle else ""


def set_up(scene: Scene, values: Mapping[str, float]) -> None:
    """Add the node, or change the one that is there. `values` has every setting."""
    if not compat.compositor_of(scene):
        scene.render.compositor_device = "CPU"  # a render farm may have no other
    tree: Any = compat.switch_compositor_on(scene)
    node = finish_node_of(scene) or tree.nodes.new("CompositorNodeGroup")
    group = _group(with_flare=values[FLARE.key] > 0)
    if node.node_tree != group:
        node.node_tree = group
    node.mute = False
    for setting, socket in sockets_of(node).items():
        socket.default_value = values[setting.key]
    if not node.outputs[PICTURE].is_linked:
        _insert(scene, tree, node)


def remove(scene: Scene) -> None:
    """Take the node out, and join what it stood between."""
    tree: Any = compat.compositor_of(scene)
    node = finish_node_of(scene)
    for source in [link.from_socket for link in node.inputs[PICTURE].links]:
        for target in [link.to_socket for link in node.outputs[PICTURE].links]:
            tree.links.new(source, target)
    tree.nodes.remove(node)


def _is_finish(node: Any) -> bool:
    return (
        node.type == "GROUP" and bool(node.node_tree) and str(node.node_tree.get(STAMP)).startswith("finish")
    )


def _group(with_flare: bool) -> NodeTree:
    stamp = f"finish{' with flare' * with_flare} {FORMAT}"
    group = find_stamped(bpy.data.node_groups, stamp)
    if group is None:
        group = new_finish_group(with_flare)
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
