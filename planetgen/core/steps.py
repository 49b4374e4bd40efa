"""Long work as generators, so that an interface can pause, show and cancel it."""

from collections.abc import Callable, Generator, Sequence
from contextlib import closing
from functools import wraps
from typing import Any, ParamSpec, TypeAlias, TypeVar

P = ParamSpec("P")
T = TypeVar("T")

Steps: TypeAlias = Generator[float, None, T]
"""Yields the share of the work that is done, and returns the result."""


def finish(steps: Steps[T], told: Callable[[float], object] = float) -> T:
    """Run the work to its end. `told` hears each share."""
    with closing(steps):
        while True:
            try:
                done = next(steps)
            except StopIteration as end:
                return end.value
            told(done)


def portion(steps: Steps[T], start: float, end: float) -> Steps[T]:
    """The same work, as the part of a larger job from `start` to `end`."""
    with closing(steps):  # cancelled work must clear up at once, and from the inside out
        while True:
            try:
                done = next(steps)
            except StopIteration as last:
                return last.value
            yield start + (end - start) * done


def in_turn(jobs: Sequence[tuple[Steps[Any], float]]) -> Steps[None]:
    """Several pieces of work, each with its share of the whole in any unit."""
    done, total = 0.0, sum(share for _, share in jobs)
    for steps, share in jobs:
        yield from portion(steps, done / total, (done + share) / total)
        done += share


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
