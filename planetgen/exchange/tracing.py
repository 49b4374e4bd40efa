"""Follows a material's links to a formula for Cycles' passes, which NumPy runs several times faster.

Whatever is not understood becomes a variable with no value. Cycles must render what depends on one.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cache
from graphlib import TopologicalSorter
from typing import Any

from ..core.arrays import LUMINANCE
from ..core.baking import shader_maths as maths
from ..core.baking.formula import Number, Term
from .bands import channels_of
from .known_nodes import MEAN, PASSES, outputs_of, table_of

_TRIPLES = {"VECTOR", "RGBA"}


def passes_of(material: Any) -> Mapping[str, Number]:
    """By the names of the channels in a render."""
    tree = material.node_tree
    output = tree and tree.get_output_node("CYCLES")
    passes: dict[str, Number] = defaultdict(Term)
    if output and not any(socket.is_linked for socket in output.inputs[1:]):
        aovs = [node for node in tree.nodes if node.type == "OUTPUT_AOV"]
        surface, *readings = _Tracer().inputs_of(tree, [node.inputs[0] for node in (output, *aovs)], ())
        passes |= zip(PASSES, surface, strict=True)
        for aov, reading in zip(aovs, readings, strict=True):
            passes |= zip(channels_of(aov.aov_name), reading, strict=True)
    return passes


class _Tracer:
    def __init__(self) -> None:
        self._groups: dict[Any, list[Any]] = {}
        self._tables = cache(table_of)

    def inputs_of(self, tree: Any, sockets: list[Any], given: tuple[Any, ...]) -> list[Any]:
        """What reaches these sockets, if the tree is a group whose inputs are `given`."""
        links = [link for link in tree.links if link.from_socket.enabled and link.to_socket.enabled]
        if not all(link.is_valid for link in links):
            return [_unknown(socket.type) for socket in sockets]
        links = [link for link in links if not link.is_muted]
        sources, values = {link.to_socket: link.from_socket for link in links}, {}

        def read(socket: Any) -> Any:
            if socket in sources:
                return _converted(values[sources[socket]], sources[socket].type, socket.type)
            return _unlinked(socket)

        feeders = defaultdict(set)
        for link in links:
            feeders[link.to_node].add(link.from_node)
        for node in TopologicalSorter(feeders).static_order():
            inputs = [read(socket) for socket in node.inputs if socket.enabled]
            # Versions of Blender disagree on what a reroute from nowhere gives.
            is_loose = node.type == "REROUTE" and node not in feeders
            found = iter(() if node.mute or is_loose else self._outputs(node, inputs, given))
            for socket in (socket for socket in node.outputs if socket.enabled):
                value = next(found, None)
                value = _unknown(socket.type) if value is None else value
                values[socket] = tuple(value) if isinstance(value, list) else value
        return [read(socket) for socket in sockets]

    def _outputs(self, node: Any, inputs: list[Any], given: tuple[Any, ...]) -> Sequence[Any]:
        match node.type:
            case "GROUP" if node.node_tree:
                return self._group(node.node_tree, tuple(inputs))
            case "GROUP_INPUT":
                return given
            case "REROUTE":
                return inputs
            case "VALUE" | "RGB":
                return [_unlinked(node.outputs[0])]
        return outputs_of(node, inputs, self._tables)

    def _group(self, tree: Any, given: tuple[Any, ...]) -> list[Any]:
        if (tree, given) not in self._groups:
            ends = [node for node in tree.nodes if node.type == "GROUP_OUTPUT" and node.is_active_output]
            sockets = [socket for node in ends for socket in node.inputs[:-1]]
            self._groups[tree, given] = self.inputs_of(tree, sockets, given)
        return self._groups[tree, given]


def _unknown(kind: str) -> Any:
    """New variables each time, or one unknown less another would be folded to 0."""
    count = len(PASSES) if kind == "SHADER" else 3 if kind in _TRIPLES else 0
    return tuple(Term() for _ in range(count)) or Term()


def _unlinked(socket: Any) -> Any:
    match socket.type:
        case "VALUE":
            return socket.default_value
        case "VECTOR" | "RGBA" if len(socket.default_value) > 2:
            return socket.default_value[:3]
        case "SHADER":
            return (1.0, *[0.0] * (len(PASSES) - 1))  # opaque and black
    return _unknown(socket.type)


def _converted(value: Any, source: str, target: str) -> Any:
    if source == target or {source, target} == _TRIPLES:
        return value
    if source in _TRIPLES and target == "VALUE":
        return maths.dot(value, MEAN if source == "VECTOR" else LUMINANCE)
    return (value,) * 3 if source == "VALUE" and target in _TRIPLES else _unknown(target)
