"""Long work as generators, so that an interface can pause, show and cancel it."""

from collections.abc import Callable, Generator
from functools import wraps
from typing import Any, ParamSpec, TypeAlias, TypeVar

P = ParamSpec("P")
T = TypeVar("T")

Steps: TypeAlias = Generator[float, None, T]
"""Yields the share of the work that is done, and returns the result."""


def finish(steps: Steps[T]) -> T:
    """Run the work to its end."""
    while True:
        try:
            next(steps)
        except StopIteration as end:
            return end.value


def portion(steps: Steps[T], start: float, end: float) -> Steps[T]:
    """The same work, as the part of a larger job from `start` to `end`."""
    while True:
        try:
            done = next(steps)
        except StopIteration as last:
            return last.value
        yield start + (end - start) * done


def remembered(stage: Callable[P, Steps[T]]) -> Callable[P, Steps[T]]:
    """Keep a stage's last two results, so that a change to a later stage does not repeat it."""
    results: dict[Any, T] = {}

    @wraps(stage)
    def steps(*args: P.args, **kwargs: P.kwargs) -> Steps[T]:
        key = (args, *kwargs.items())
        result = results.pop(key) if key in results else (yield from stage(*args, **kwargs))
        results[key] = result
        if len(results) > 2:
            del results[next(iter(results))]
        return result

    return steps
