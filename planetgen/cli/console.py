"""What the commands show, and keep Blender from showing."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ..core.errors import PlanetError

STDOUT, STDERR = 1, 2


def show_progress(done: int, frames: int) -> None:
    if frames > 1 and sys.stderr.isatty():
        print(f"Frame {done} of {frames}", end="\r" if done < frames else "\n", file=sys.stderr)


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


def cannot_write(path: Path, error: OSError) -> PlanetError:
    return PlanetError(f"Cannot write to {str(path)!r}: {error.strerror}")
