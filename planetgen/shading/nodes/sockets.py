"""Typed sockets whose operators make Math and Vector Math nodes."""

from functools import cached_property
from typing import NamedTuple, TypeAlias, cast, overload

from .graph import Socket, node

FloatLike: TypeAlias = "Float | float"
VectorLike: TypeAlias = "Vector | tuple[float, float, float]"


def math(operation: str, *operands: FloatLike, clamp: bool = False) -> "Float":
    return Float(
        node("ShaderNodeMath", dict(enumerate(operands)), operation=operation, use_clamp=clamp).outputs[0]
    )


def fixed(value: float) -> "Float":
    """A plain number for a group's input, which shows it as a field and needs no node."""
    return cast("Float", value)


def vector_math(operation: str, *operands: "VectorLike | FloatLike") -> "Vector":
    return Vector(
        node("ShaderNodeVectorMath", dict(enumerate(operands)), operation=operation).outputs["Vector"]
    )


def _measure(operation: str, *operands: VectorLike) -> "Float":
    return Float(
        node("ShaderNodeVectorMath", dict(enumerate(operands)), operation=operation).outputs["Value"]
    )


class Float(Socket):
    interface_type = "NodeSocketFloat"

    def __add__(self, other: FloatLike) -> "Float":
        return math("ADD", self, other)

    def __sub__(self, other: FloatLike) -> "Float":
        return math("SUBTRACT", self, other)

    def __rsub__(self, other: float) -> "Float":
        return math("SUBTRACT", other, self)

    @overload
    def __mul__(self, other: FloatLike) -> "Float": ...
    @overload
    def __mul__(self, other: "Vector") -> "Vector": ...
    def __mul__(self, other: "FloatLike | Vector") -> "Float | Vector":
        return other * self if isinstance(other, Vector) else math("MULTIPLY", self, other)

    def __truediv__(self, other: FloatLike) -> "Float":
        return math("DIVIDE", self, other)

    def __rtruediv__(self, other: float) -> "Float":
        return math("DIVIDE", other, self)

    def __pow__(self, other: FloatLike) -> "Float":
        return self * self if other == 2 else math("POWER", self, other)

    def __neg__(self) -> "Float":
        return self * -1

    def __abs__(self) -> "Float":
        return math("ABSOLUTE", self)

    def __gt__(self, other: FloatLike) -> "Float":
        return math("GREATER_THAN", self, other)

    def __lt__(self, other: FloatLike) -> "Float":
        return math("LESS_THAN", self, other)

    def __bool__(self) -> bool:
        raise TypeError("a socket has no value until it renders; use mix")

    __radd__ = __add__
    __rmul__ = __mul__


class Vector(Socket):
    interface_type = "NodeSocketVector"

    def __add__(self, other: "VectorLike | FloatLike") -> "Vector":
        return vector_math("ADD", self, other)

    def __sub__(self, other: "VectorLike | FloatLike") -> "Vector":
        return vector_math("SUBTRACT", self, other)

    def __rsub__(self, other: float) -> "Vector":
        return vector_math("SUBTRACT", other, self)

    def __mul__(self, other: "VectorLike | FloatLike") -> "Vector":
        if isinstance(other, Vector | tuple):
            return vector_math("MULTIPLY", self, other)
        return Vector(
            node("ShaderNodeVectorMath", {0: self, "Scale": other}, operation="SCALE").outputs["Vector"]
        )

    def __truediv__(self, other: "VectorLike | FloatLike") -> "Vector":
        return vector_math("DIVIDE", self, other)

    def __pow__(self, other: "VectorLike | FloatLike") -> "Vector":
        return self * self if other == 2 else vector_math("POWER", self, other)

    def __neg__(self) -> "Vector":
        return self * -1

    def __abs__(self) -> "Vector":
        return vector_math("ABSOLUTE", self)

    __radd__ = __add__
    __rmul__ = __mul__

    def dot(self, other: VectorLike) -> Float:
        return _measure("DOT_PRODUCT", self, other)

    def cross(self, other: VectorLike) -> "Vector":
        return vector_math("CROSS_PRODUCT", self, other)

    def length(self) -> Float:
        return _measure("LENGTH", self)

    def normalized(self) -> "Vector":
        return vector_math("NORMALIZE", self)

    def across(self, normal: "Vector") -> "Vector":
        """The part of this vector in the plane of a unit normal."""
        return self - normal * self.dot(normal)

    @cached_property
    def xyz(self) -> tuple[Float, Float, Float]:
        x, y, z = node("ShaderNodeSeparateXYZ", {0: self}).outputs
        return Float(x), Float(y), Float(z)


class Rgb(Vector):
    """A vector that a group shows as a colour."""

    interface_type = "NodeSocketColor"


class Shader(Socket):
    interface_type = "NodeSocketShader"

    def __add__(self, other: "Shader") -> "Shader":
        return Shader(node("ShaderNodeAddShader", {0: self, 1: other}).outputs[0])


class ByEngine(NamedTuple):
    """One look, wired twice. Cycles gains from shortcuts that Eevee, which runs every node, would pay for."""

    cycles: Shader
    eevee: Shader


class Geometry(Socket):
    interface_type = "NodeSocketGeometry"
