"""What Blender's shader nodes compute, as terms of a formula. Nothing here knows of planets."""

import math
import operator
from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import Any, TypeAlias

import numpy as np

from ..arrays import Floats
from .formula import Number, Term, applied

Triple: TypeAlias = Sequence[Number]


def _plain(function: Callable[..., Any]) -> Callable[..., Number]:
    return lambda *arguments: applied(function, *arguments)


floor, sine, cosine, arctan2 = map(_plain, (np.floor, np.sin, np.cos, np.arctan2))
absolute, minimum, maximum = map(_plain, (np.abs, np.minimum, np.maximum))
clamp = _plain(lambda x, low, high: np.asarray(x, np.float32).clip(low, high))
is_less = _plain(lambda a, b: np.less(a, b).astype(np.float32))


@_plain
def _reciprocal(x: Floats) -> Floats:
    return 1 / x if x.all() else np.where(x == 0, np.float32(0), 1 / x)


@_plain
def _logarithm(x: Floats) -> Floats:
    return np.log(x) if x.min() > 0 else np.where(x > 0, np.log(x), np.float32(0))


@_plain
def _any_power(base: Floats, exponent: Floats) -> Floats:
    result = np.power(base, exponent)
    result[np.isnan(result)] = 0
    return result


def divide(a: Number, b: Number) -> Number:
    return a * _reciprocal(b)


def power(base: Number, exponent: Number) -> Number:
    if isinstance(exponent, Term):
        if not isinstance(base, Term) and base > 0:
            return applied(np.exp, exponent * math.log(base))
    elif exponent in range(9):
        return math.prod([base] * int(exponent), start=1.0)
    return _any_power(base, exponent)


def root(x: Number) -> Number:
    return applied(np.sqrt, maximum(x, 0))


def mix(a: Number, b: Number, share: Number) -> Number:
    return b if share == 1 else a + (b - a) * share


@_plain
def finite(x: Floats) -> Floats:
    return x if np.isfinite(x.sum()) else np.where(np.isfinite(x), x, np.float32(0))


def smoothstep(x: Number, start: Number, end: Number) -> Number:
    share = clamp(divide(x - start, end - start), 0, 1)
    return share * share * (3 - 2 * share)


def dot(a: Triple, b: Triple) -> Number:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


def cross(a: Triple, b: Triple) -> Triple:
    return [a[axis - 2] * b[axis - 1] - a[axis - 1] * b[axis - 2] for axis in range(3)]


def length(a: Triple) -> Number:
    return applied(np.sqrt, dot(a, a))


def scaled(a: Triple, factor: Number) -> Triple:
    return [part * factor for part in a]


def normalised(a: Triple) -> Triple:
    return scaled(a, _reciprocal(length(a)))


def turned(a: Triple, axis: Triple, angle: Number) -> Triple:
    """By Rodrigues' formula, about a unit axis."""
    along = scaled(axis, dot(a, axis))
    parts = zip(a, along, cross(axis, a), strict=True)
    return [kept + (part - kept) * cosine(angle) + side * sine(angle) for part, kept, side in parts]


OF_NUMBERS: dict[str, Callable[..., Number]] = {
    "ADD": operator.add,
    "SUBTRACT": operator.sub,
    "MULTIPLY": operator.mul,
    "MULTIPLY_ADD": lambda a, b, c: a * b + c,
    "DIVIDE": divide,
    "POWER": power,
    "SQRT": root,
    "EXPONENT": _plain(np.exp),
    "LOGARITHM": lambda x, base: divide(_logarithm(x), _logarithm(base)),
    "ABSOLUTE": absolute,
    "MINIMUM": minimum,
    "MAXIMUM": maximum,
    "LESS_THAN": is_less,
    "GREATER_THAN": lambda a, b: is_less(b, a),
    "FLOOR": floor,
    "FRACT": lambda x: x - floor(x),
    "SINE": sine,
    "COSINE": cosine,
    "TANGENT": _plain(np.tan),
    "ARCSINE": lambda x: applied(np.arcsin, clamp(x, -1, 1)),
    "ARCCOSINE": lambda x: applied(np.arccos, clamp(x, -1, 1)),
    "ARCTAN2": arctan2,
}
"""The Math node's operations. Vector Math does those of the same names to each component."""

OF_VECTORS: dict[str, Callable[..., Any]] = {
    "DOT_PRODUCT": dot,
    "CROSS_PRODUCT": cross,
    "LENGTH": length,
    "SCALE": scaled,
    "NORMALIZE": normalised,
    "PROJECT": lambda a, onto: scaled(onto, divide(dot(a, onto), dot(onto, onto))),
}


class Table:
    """Reads an image. `planes` gives the texels of each channel, and is called only if they are needed."""

    def __init__(self, columns: int, rows: int, planes: Callable[[], Floats]) -> None:
        self._rows, self._columns, planes = rows, columns, cache(planes)
        self._readers = [_plain(partial(_texels, planes, channel)) for channel in range(3)]

    def nearest(self, u: Number, v: Number, repeats: bool) -> Triple:
        return self._at(floor(u * self._columns), floor(v * self._rows), repeats)

    def linear(self, u: Number, v: Number, repeats: bool) -> Triple:
        x, y = u * self._columns - 0.5, v * self._rows - 0.5
        left, low = floor(x), floor(y)
        corners = (self._at(left + column, low + row, repeats) for row in (0, 1) for column in (0, 1))
        return [
            mix(mix(a, b, x - left), mix(c, d, x - left), y - low)
            for a, b, c, d in zip(*corners, strict=True)
        ]

    def _at(self, column: Number, row: Number, repeats: bool) -> Triple:
        def within(place: Number, count: int) -> Number:
            return (
                place - floor((place + 0.5) * (1 / count)) * count if repeats else clamp(place, 0, count - 1)
            )

        index = _index(within(row, self._rows), within(column, self._columns), self._columns)
        return [read(index) for read in self._readers]


@_plain
def _index(row: Any, column: Any, columns: Any) -> Any:
    return (np.asarray(row, np.int32) * np.int32(columns) + np.asarray(column, np.int32)).astype(np.intp)


def _texels(planes: Callable[[], Floats], channel: int, index: Any) -> Floats:
    return planes()[channel].take(index.astype(np.intp, copy=False), mode="clip")
