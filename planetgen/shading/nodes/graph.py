"""The tree under construction, and the one place where nodes are made and wired."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, ClassVar

from bpy.types import Node, NodeSocket, NodeTree

from .layout import arrange

_tree: ContextVar[NodeTree] = ContextVar("tree")


class Socket:
    """An output of a node."""

    interface_type: ClassVar[str]

    def __init__(self, output: NodeSocket) -> None:
        self.output = output


@contextmanager
def adding_to(tree: NodeTree) -> Iterator[None]:
    """Put new nodes in `tree`."""
    token = _tree.set(tree)
    try:
        yield
    finally:
        _tree.reset(token)


@contextmanager
def building(tree: NodeTree) -> Iterator[None]:
    """The same, and lay it out afterwards."""
    with adding_to(tree):
        yield
    arrange(tree)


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
        current_tree().links.new(value.output, target)
    elif target.type in {"VECTOR", "RGBA"}:
        triple = value if isinstance(value, tuple) else (value,) * 3
        target.default_value = (*triple, 1) if target.type == "RGBA" else triple
    else:
        target.default_value = value


def only_node(kind: str) -> Node:
    """The tree's one node of a kind that has no inputs, such as Geometry."""
    return next((found for found in current_tree().nodes if found.bl_idname == kind), None) or node(kind)
