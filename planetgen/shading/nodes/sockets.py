"""Typed sockets whose operators make Math and Vector Math nodes. A product and a sum share one."""

from functools import cached_property
from typing import Any, NamedTuple, TypeAlias, cast, overload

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
        if isinstance(other, _Product):
            return math("MULTIPLY_ADD", *other.factors, self)
        return math("ADD", self, other)

    def __sub__(self, other: FloatLike) -> "Float":
        return self + -other if _is_scaled(other) else math("SUBTRACT", self, other)

    def __rsub__(self, other: float) -> "Float":
        return -self + other if _is_scaled(self) else math("SUBTRACT", other, self)

    @overload
    def __mul__(self, other: FloatLike) -> "Float": ...
    @overload
    def __mul__(self, other: VectorLike) -> "Vector": ...
    def __mul__(self, other: "FloatLike | VectorLike") -> "Float | Vector":
        if isinstance(other, Vector):
            return other * self
        return _VectorProduct(self, other) if isinstance(other, tuple) else _Product(self, other)

    def __truediv__(self, other: FloatLike) -> "Float":
        return math("DIVIDE", self, other) if isinstance(other, Float) else self * (1 / other)

    def __rtruediv__(self, other: float) -> "Float":
        return math("DIVIDE", other, self)

    def __pow__(self, other: FloatLike) -> "Float":
        return self * self if other == 2 else math("POWER", self, other)

    def __rpow__(self, other: float) -> "Float":
        return math("POWER", other, self)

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

    def __radd__(self, other: float) -> "Float":
        return self + other

    def __rmul__(self, other: float) -> "Float":
        return self * other


class _Product(Float):
    """It gets a node of its own only if something other than a sum reads it."""

    def __init__(self, first: Float, second: FloatLike) -> None:
        if isinstance(first, _Product) and _is_scaled(first) and not isinstance(second, Float):
            first, second = first.factors[0], first.factors[1] * second
        self.factors: tuple[Float, Any] = first, second

    @cached_property
    def output(self) -> Any:
        return math("MULTIPLY", *self.factors).output

    def __add__(self, other: FloatLike) -> Float:
        return math("MULTIPLY_ADD", *self.factors, other)

    def __sub__(self, other: FloatLike) -> Float:
        return super().__sub__(other) if isinstance(other, Float) else self + -other


def _is_scaled(value: FloatLike) -> bool:
    """Whether it is a product with a plain number, which can change its sign for nothing."""
    return isinstance(value, _Product) and not isinstance(value.factors[1], Float)


class Vector(Socket):
    interface_type = "NodeSocketVector"

    def __add__(self, other: "VectorLike | FloatLike") -> "Vector":
        if isinstance(other, _VectorProduct):
            return vector_math("MULTIPLY_ADD", *other.factors, self)
        return vector_math("ADD", self, other)

    def __sub__(self, other: "VectorLike | FloatLike") -> "Vector":
        return vector_math("SUBTRACT", self, other)

    def __rsub__(self, other: float) -> "Vector":
        return vector_math("SUBTRACT", other, self)

    def __mul__(self, other: "VectorLike | FloatLike") -> "Vector":
        return _VectorProduct(self, other)

    def __truediv__(self, other: "VectorLike | FloatLike") -> "Vector":
        return vector_math("DIVIDE", self, other)

    def __rtruediv__(self, other: "VectorLike | float") -> "Vector":
        return vector_math("DIVIDE", other, self)

    def __pow__(self, other: "VectorLike | FloatLike") -> "Vector":
        return self * self if other == 2 else vector_math("POWER", self, other)

    def __neg__(self) -> "Vector":
        return self * -1

    def __abs__(self) -> "Vector":
        return vector_math("ABSOLUTE", self)

    def __radd__(self, other: "VectorLike | float") -> "Vector":
        return self + other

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

    def mirrored(self, normal: "Vector") -> "Vector":
        return normal * (-2 * self.dot(normal)) + self

    @cached_property
    def xyz(self) -> tuple[Float, Float, Float]:
        x, y, z = node("ShaderNodeSeparateXYZ", {0: self}).outputs
        return Float(x), Float(y), Float(z)


class _VectorProduct(Vector):
    def __init__(self, first: Vector | Float, second: "VectorLike | FloatLike") -> None:
        self.factors = first, second

    @cached_property
    def output(self) -> Any:
        first, second = self.factors
        if isinstance(second, Vector | tuple):
            return vector_math("MULTIPLY", first, second).output
        return node("ShaderNodeVectorMath", {0: first, "Scale": second}, operation="SCALE").outputs["Vector"]

    def __add__(self, other: "VectorLike | FloatLike") -> Vector:
        return vector_math("MULTIPLY_ADD", *self.factors, other)

    def __sub__(self, other: "VectorLike | FloatLike") -> Vector:
        return self + -other if isinstance(other, float | int) else super().__sub__(other)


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
