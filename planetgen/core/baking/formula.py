"""Arithmetic on arrays, recorded once and run on many batches.

Constants are folded and equal terms are one object, so a formula costs only what its results need.
"""

from collections.abc import Callable, Mapping
from typing import Any, TypeAlias
from weakref import WeakValueDictionary

import numpy as np

from ..arrays import Floats

_NEGLIGIBLE = 2e-30  # shaders order their branches with such a factor


class Term:
    """With no function, it is a variable."""

    __slots__ = ("__weakref__", "arguments", "function")

    def __init__(self, function: Any = None, arguments: tuple["Number", ...] = ()) -> None:
        self.function, self.arguments = function, arguments

    def __add__(self, other: "Number") -> "Number":
        return self if other == 0 else applied(np.add, self, other)

    def __sub__(self, other: "Number") -> "Number":
        return 0.0 if other is self else self if other == 0 else applied(np.subtract, self, other)

    def __rsub__(self, other: "Number") -> "Number":
        return applied(np.subtract, other, self)

    def __mul__(self, other: "Number") -> "Number":
        if not isinstance(other, Term) and abs(other) < _NEGLIGIBLE:
            return 0.0
        return self if other == 1 else applied(np.multiply, self, other)

    __radd__, __rmul__ = __add__, __mul__


Number: TypeAlias = Term | float

_terms: "WeakValueDictionary[tuple[Any, ...], Term]" = WeakValueDictionary()


def applied(function: Callable[..., Any], *arguments: Number) -> Number:
    """The function must take arrays and, for any but one of them, plain numbers."""
    if any(isinstance(argument, Term) for argument in arguments):
        return _terms.setdefault((function, *arguments), Term(function, arguments))
    with np.errstate(all="ignore"):
        return float(function(*(np.array([argument], np.float32) for argument in arguments))[0])


class Formula:
    def __init__(self, results: Mapping[str, Number]) -> None:
        self._results, self._order = results, _in_order([*results.values()])
        self.variables = {term for term in self._order if not term.function}
        # Each array is dropped after its last use, so the next is made where the cache is warm.
        last_users = {part: term for term in self._order for part in term.arguments if isinstance(part, Term)}
        self._spent: dict[Term, list[Term]] = {term: [] for term in self._order if term.function}
        for part in last_users.keys() - set(results.values()):
            self._spent[last_users[part]].append(part)

    def __call__(self, given: Mapping[Term, Floats]) -> dict[str, Floats | float]:
        values: dict[Any, Any] = dict(given)
        with np.errstate(all="ignore"):
            for term, spent in self._spent.items():
                values[term] = term.function(*map(values.get, term.arguments, term.arguments))
                for part in spent:
                    del values[part]
        return {name: values.get(result, result) for name, result in self._results.items()}


def _in_order(results: list[Number]) -> list[Term]:
    """Each after its arguments, and depth first, which keeps few arrays alive."""
    order: dict[Term, None] = {}
    waiting = [result for result in results if isinstance(result, Term)]
    while waiting:
        needed = (part for part in waiting[-1].arguments if isinstance(part, Term) and part not in order)
        if part := next(needed, None):
            waiting.append(part)
        else:
            order[waiting.pop()] = None
    return list(order)
