"""What the commands show, and keep Blender from showing."""

import os
import signal
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from functools import reduce
from typing import ClassVar

from ..core.steps import Steps, T

STDOUT, STDERR = 1, 2

_BAR_LETTERS, _LINE = 20, 79


class ProgressBar:
    """One line of a terminal, and nothing in a log. A bar opened within another fills that one's item."""

    _open: ClassVar[list["ProgressBar"]] = []

    def __enter__(self) -> "ProgressBar":
        self._start, self._skipped, self._done, self._item, self._label = time.monotonic(), 0.0, 0.0, 0.0, ""
        self._open.append(self)
        return self

    def __exit__(self, *_: object) -> None:
        self._open.remove(self)
        self.clear()

    def show(self, done: float, label: str = "", item: float = 0) -> None:
        """`done` is a share of the whole, and `item` the share of the work that now begins."""
        self._done, self._label, self._item = done, label, item
        whole = reduce(lambda inner, bar: bar._done + bar._item * inner, reversed(self._open), 0.0)
        parts = [f"[{'#' * int(_BAR_LETTERS * whole):-<{_BAR_LETTERS}}] {whole:.0%}"]
        parts += [bar._label for bar in self._open if bar._label]
        if (worked := whole - self._open[0]._skipped) > 1e-9:
            seconds = (time.monotonic() - self._open[0]._start) / worked * (1 - whole)
            parts.append(f"{timedelta(seconds=round(seconds))} left")
        self._write(", ".join(parts))

    def show_frames(self, done: int, frames: int) -> None:
        if frames > 1:
            self.show(done / frames, f"frame {done} of {frames}")

    def skip(self) -> None:
        """The item took no time, and so says nothing of the rest."""
        self._skipped += self._item

    def clear(self) -> None:
        self._write("")

    def _write(self, text: str) -> None:
        if sys.stderr.isatty():
            print(f"\r{text:{_LINE}.{_LINE}}\r", end="", file=sys.stderr, flush=True)


def with_progress(steps: Steps[T]) -> T:
    """Run the work to its end, and show a terminal how far it is. Ctrl+C lets it clear up first."""
    interrupts: list[int] = []
    usual = signal.signal(signal.SIGINT, lambda number, _: interrupts.append(number))
    try:
        with ProgressBar() as bar:
            while not interrupts:
                bar.show(next(steps))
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
