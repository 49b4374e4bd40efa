"""The tree under construction, and the one place where nodes are made and wired."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, ClassVar

from bpy.types import Node, NodeSocket, NodeTree

from .layout import arrange

_tree: ContextVar[NodeTree] = ContextVar("tree")
_postponed: ContextVar[list[tuple[Callable[[], NodeSocket], NodeSocket]]] = ContextVar("postponed")


class Socket:
    """An output of a node, or a function that will give it once the rest of the tree is wired."""

    interface_type: ClassVar[str]

    def __init__(self, output: NodeSocket | Callable[[], NodeSocket]) -> None:
        self.output = output


@contextmanager
def adding_to(tree: NodeTree) -> Iterator[None]:
    """Put new nodes in `tree`."""
    links: list[tuple[Callable[[], NodeSocket], NodeSocket]] = []
    outer_tree, outer_links = _tree.set(tree), _postponed.set(links)
    try:
        yield
        for find_output, target in links:  # which may add to them
            tree.links.new(find_output(), target)
    finally:
        _tree.reset(outer_tree)
        _postponed.reset(outer_links)


@contextmanager
def building(tree: NodeTree) -> Iterator[None]:
    """The same, and lay it out afterwards."""
    with adding_to(tree):
        yield
        _drop_idle_components(tree)
    arrange(tree)


def _drop_idle_components(tree: NodeTree) -> None:
    """Cycles 4.5 never frees the stack of an unused output of Separate XYZ. A dot product has none."""
    wires: Any = [(link.from_socket, link.to_socket) for link in tree.links]
    splitters: Any = [found for found in tree.nodes if found.type == "SEPXYZ"]
    for splitter in splitters:
        if all(output.is_linked for output in splitter.outputs):
            continue
        source = Socket(splitter.inputs[0].links[0].from_socket)
        for axis, output in enumerate(splitter.outputs):
            if output.is_linked:
                unit = tuple(float(axis == other) for other in range(3))
                dot = node(
                    "ShaderNodeVectorMath", {0: source, 1: unit}, operation="DOT_PRODUCT", label=output.name
                )
                for target in [target for origin, target in wires if origin == output]:
                    tree.links.new(dot.outputs["Value"], target)
    for splitter in [
        splitter for splitter in splitters if not any(output.is_linked for output in splitter.outputs)
    ]:
        tree.nodes.remove(splitter)


def current_tree() -> NodeTree:
    return _tree.get()


def node(kind: str, inputs: Mapping[Any, object] | None = None, **properties: object) -> Node:
    """A new node. Inputs, by name or position, are sockets to link or plain values."""
    created = current_tree().nodes.new(kind)
    for name, value in properties.items():
        # Each write updates the whole tree.
        if getattr(created, name) != value:
            setattr(created, name, value)
    for key, value in (inputs or {}).items():
        feed(created.inputs[key], value)
    return created


def feed(target: Any, value: object) -> None:
    if isinstance(value, Socket):
        if callable(value.output):
            _postponed.get().append((value.output, target))
        else:
            current_tree().links.new(value.output, target)
    elif target.type in {"VECTOR", "RGBA"}:
        triple = value if isinstance(value, tuple) else (value,) * 3
        target.default_value = (*triple, 1) if target.type == "RGBA" else triple
    else:
        target.default_value = value


def named_node(kind: str, name: str) -> Node:
    """One that is written or driven from outside."""
    return node(kind, name=name, label=name, width=240)


def only_node(kind: str) -> Node:
    """The tree's one node of a kind that has no inputs, such as Geometry."""
    return next((found for found in current_tree().nodes if found.bl_idname == kind), None) or node(kind)
