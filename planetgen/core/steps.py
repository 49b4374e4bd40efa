"""Long work as generators, so that an interface can pause, show and cancel it."""

from collections.abc import Generator
from typing import TypeAlias, TypeVar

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
