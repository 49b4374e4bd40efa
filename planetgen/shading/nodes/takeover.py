"""Takes over some outputs of a group through a second Group Output node. The group's own nodes stay."""

from collections.abc import Callable
from typing import Any

from bpy.types import NodeTree

from .graph import Socket, adding_to, node, only_node


def given(name: str) -> Any:
    """An input of the group that is being taken over."""
    return only_node("NodeGroupInput").outputs[name]


def take_over(tree: NodeTree, name: str, outputs: Callable[[], dict[str, object]]) -> None:
    """The new nodes are put in a frame of this name. An output that the group lacks is skipped."""
    before = set(tree.nodes)
    (usual,) = (found for found in _exits(tree) if found.is_active_output)
    with adding_to(tree):
        values = {socket.name: Socket(socket.links[0].from_socket) for socket in usual.inputs if socket.links}
        values |= {output: value for output, value in outputs().items() if output in usual.inputs}
        taken: Any = node("NodeGroupOutput", values)
        taken.is_active_output = True
    added = [found for found in tree.nodes if found not in before]
    frame = tree.nodes.new("NodeFrame")
    frame.name = frame.label = name
    top = max(found.location.y for found in before) + 500
    for index, found in enumerate(added):
        found.parent, found.location = frame, (usual.location.x - 200 * (len(added) - 1 - index), top)


def give_back(tree: NodeTree, name: str) -> None:
    if frame := tree.nodes.get(name):
        for found in [*(found for found in tree.nodes if found.parent == frame), frame]:
            tree.nodes.remove(found)
        _exits(tree)[0].is_active_output = True


def _exits(tree: NodeTree) -> list[Any]:
    return [found for found in tree.nodes if found.type == "GROUP_OUTPUT"]
