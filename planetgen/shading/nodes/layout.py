"""Lays a tree out in columns that read left to right, each node level with those it feeds."""

from collections import defaultdict
from graphlib import TopologicalSorter

from bpy.types import Node, NodeTree

_COLUMN_GAP, _ROW_GAP = 70, 25
_HEADER_HEIGHT, _LINE_HEIGHT = 35, 23
_BUTTON_LINES = {"TEX_IMAGE": 8, "VALTORGB": 6, "TEX_NOISE": 3, "MAP_RANGE": 3, "MIX": 3, "VECT_TRANSFORM": 3}


def arrange(tree: NodeTree) -> None:
    consumers: dict[Node, set[Node]] = {node: set() for node in tree.nodes}
    for link in tree.links:
        assert link.from_node and link.to_node
        consumers[link.from_node].add(link.to_node)
    depths: dict[Node, int] = {}
    for node in TopologicalSorter(consumers).static_order():
        depths[node] = max((depths[consumer] + 1 for consumer in consumers[node]), default=0)
    columns: defaultdict[int, list[Node]] = defaultdict(list)
    for node in tree.nodes:
        columns[depths[node]].append(node)
    right = 0.0
    places: dict[Node, tuple[float, float]] = {}
    for depth in sorted(columns):
        wishes = {node: _mean([places[c][1] for c in consumers[node]]) for node in columns[depth]}
        right -= max(node.width for node in wishes) + _COLUMN_GAP
        places |= {node: (right, top) for node, top in _stacked(wishes).items()}
    # In bulk, as each single write updates the tree.
    tree.nodes.foreach_set("location", [number for node in tree.nodes for number in places[node]])


def _stacked(wishes: dict[Node, float]) -> dict[Node, float]:
    """Each node's top, as near its wished height as the ones above it allow."""
    tops: dict[Node, float] = {}
    free = float("inf")
    for node in sorted(wishes, key=lambda node: -wishes[node]):
        tops[node] = min(wishes[node], free)
        free = tops[node] - estimated_height(node) - _ROW_GAP
    lift = _mean([wishes[node] - top for node, top in tops.items()])
    return {node: top + lift for node, top in tops.items()}


def estimated_height(node: Node) -> float:
    """Blender measures a node only when it draws it."""
    lines = _BUTTON_LINES.get(node.type, 1)
    lines += sum(socket.enabled and not socket.hide for socket in node.outputs)
    for socket in node.inputs:
        if socket.enabled and not socket.hide:
            lines += 4 if socket.type == "VECTOR" and not (socket.is_linked or socket.hide_value) else 1
    return _HEADER_HEIGHT + lines * _LINE_HEIGHT


def _mean(numbers: list[float]) -> float:
    return sum(numbers) / max(len(numbers), 1)
