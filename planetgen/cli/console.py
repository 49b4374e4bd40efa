"""What the commands show, and keep Blender from showing."""

import os
import signal
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from ..core.steps import Steps, T

STDOUT, STDERR = 1, 2

_BAR_LETTERS = 24
_CLEAR_LINE = "\r" + " " * 79 + "\r"


def show_progress(done: int, frames: int) -> None:
    if frames > 1 and sys.stderr.isatty():
        print(f"{_CLEAR_LINE}Frame {done} of {frames}", end="\r" if done < frames else "\n", file=sys.stderr)


class ProgressBar:
    """One line of a terminal, and nothing in a log."""

    def __init__(self, total: int) -> None:
        self._total, self._begun, self._worked, self._start = total, 0, 0, time.monotonic()

    def __enter__(self) -> "ProgressBar":
        return self

    def __exit__(self, *_: object) -> None:
        self.clear()

    def begin(self, label: str, counts: bool) -> None:
        """`counts` is false for an item that will take no time, and so says nothing of the rest."""
        bar = ("#" * (_BAR_LETTERS * self._begun // self._total)).ljust(_BAR_LETTERS, "-")
        left = ""
        if self._worked:
            seconds = (time.monotonic() - self._start) / self._worked * (self._total - self._begun)
            left = f", {timedelta(seconds=round(seconds))} left"
        self._show(f"[{bar}] {self._begun} of {self._total}, {label}{left}")
        self._begun, self._worked = self._begun + 1, self._worked + counts

    def clear(self) -> None:
        self._show("")

    def _show(self, text: str) -> None:
        if sys.stderr.isatty():
            print(_CLEAR_LINE + text, end="", file=sys.stderr, flush=True)


def with_progress(steps: Steps[T]) -> T:
    """Run the work to its end, and show a terminal how far it is. Ctrl+C lets it clear up first."""
    interrupts: list[int] = []
    usual = signal.signal(signal.SIGINT, lambda number, _: interrupts.append(number))
    try:
        while not interrupts:
            done = next(steps)
            if sys.stderr.isatty():
                print(f"{done:4.0%}", end="\r", file=sys.stderr)
    except StopIteration as end:
        return end.value
    finally:
        steps.close()
        signal.signal(signal.SIGINT, usual or signal.SIG_DFL)
    sys.exit(128 + signal.SIGINT)


@contextmanager
def silenced(descriptor: int) -> Iterator[None]:
    """Blender writes hundreds of lines a frame, below the level of Python's streams."""
    sys.stdout.flush()
    original = os.dup(descriptor)
    try:
        with open(os.devnull, "wb") as nowhere:
            os.dup2(nowhere.fileno(), descriptor)
        yield
    finally:
        sys.stdout.flush()
        os.dup2(original, descriptor)
        os.close(original)
