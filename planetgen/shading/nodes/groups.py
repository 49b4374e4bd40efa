"""Turns an annotated function into a node group. Calling the function adds the group's node."""

import inspect
from collections.abc import Callable
from functools import wraps
from typing import Any, ParamSpec, Protocol, TypeVar, get_type_hints

import bpy
from bpy.types import Node, NodeTree

from ...core.settings.schema import FORMAT
from .graph import Socket, adding_to, building, current_tree, feed, node

P = ParamSpec("P")
R = TypeVar("R")

STAMP = "planetgen"
"""The custom property by which shared groups and images are found, whatever they are renamed to."""

_GROUP_NODES = {"ShaderNodeTree": "ShaderNodeGroup", "GeometryNodeTree": "GeometryNodeGroup"}


class Owner(Protocol):
    """Holds the groups that read its settings or images, and so cannot be shared."""

    groups: dict[str, NodeTree]


def node_group(function: Callable[P, R]) -> Callable[P, R]:
    """Parameters become inputs; a returned socket, or a NamedTuple of them, becomes the outputs.

    If the first parameter is not a socket it is the group's Owner. Other groups are made
    once a file.
    """
    hints = get_type_hints(function)
    returns = hints.pop("return")
    inputs = {name: hint for name, hint in hints.items() if issubclass(hint, Socket)}
    single = issubclass(returns, Socket)
    outputs = {function.__name__: returns} if single else get_type_hints(returns)
    signature = inspect.signature(function)

    def build(tree_type: str, owners: list[Owner]) -> NodeTree:
        tree = bpy.data.node_groups.new("Planet " + title(function.__name__), tree_type)  # pyright: ignore[reportArgumentType]
        tree.description = (inspect.getdoc(function) or "").partition("\n")[0]
        for side, sockets in ("INPUT", inputs), ("OUTPUT", outputs):
            for name, kind in sockets.items():
                add_socket(tree, side, title(name), kind)
        with building(tree):
            given = node("NodeGroupInput").outputs if inputs else []
            arguments = [kind(output) for kind, output in zip(inputs.values(), given, strict=False)]
            # Wired whole before it has an output, as each change to one makes Blender check every tree.
            with adding_to(tree):
                result: Any = function(*owners, *arguments)  # pyright: ignore[reportCallIssue]
            node("NodeGroupOutput", dict(enumerate([result] if single else result)))
        return tree

    @wraps(function)
    def call(*args: P.args, **kwargs: P.kwargs) -> Any:
        arguments = signature.bind(*args, **kwargs).arguments
        owners = [value for name, value in arguments.items() if name not in inputs]
        tree_type = current_tree().bl_idname
        if owners:
            tree = owners[0].groups.get(role_of(function)) or build(tree_type, owners)
            owners[0].groups[role_of(function)] = tree
        else:
            stamp = f"{tree_type} {role_of(function)}"
            tree = find_stamped(bpy.data.node_groups, stamp)
            if tree is None:
                tree = build(tree_type, owners)
                tree[STAMP] = stamp
        instance = group_node(tree)
        for name in inputs:
            feed(instance.inputs[title(name)], arguments[name])
        results = [kind(instance.outputs[title(name)]) for name, kind in outputs.items()]
        return results[0] if single else returns(*results)

    return call


def role_of(function: Callable[..., Any]) -> str:
    """What a group is known by. One of another format may have other sockets, and is never reused."""
    return f"{function.__name__} {FORMAT}"


def title(name: str) -> str:
    return name.strip("_").replace("_", " ").title()


def add_socket(tree: NodeTree, side: Any, name: str, kind: type[Socket]) -> None:
    assert tree.interface
    tree.interface.new_socket(name, in_out=side, socket_type=kind.interface_type)  # pyright: ignore[reportArgumentType]


def group_node(tree: NodeTree) -> Node:
    return node(_GROUP_NODES[tree.bl_idname], node_tree=tree, width=200)


def find_stamped(collection: Any, stamp: str) -> Any:
    """This file's own datablock with the stamp, or None."""
    return next((block for block in collection if block.get(STAMP) == stamp and not block.library), None)
