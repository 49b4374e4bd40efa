"""Output files that appear whole or not at all."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from .errors import PlanetError


@contextmanager
def staging_folder(destination: Path) -> Iterator[Path]:
    """A folder whose files move into `destination` if the block succeeds.

    Entering proves that `destination` is writable, so enter before the work starts.
    """
    try:
        scratch = TemporaryDirectory(prefix=".planetgen-", dir=destination)
    except OSError as error:
        raise PlanetError(f"Cannot write to {str(destination)!r}: {error.strerror}") from error
    with scratch as folder:
        yield Path(folder).absolute()
        for written in sorted(Path(folder).iterdir()):
            os.replace(written, destination / written.name)


@contextmanager
def staged_file(path: Path) -> Iterator[Path]:
    """A path to write to, which becomes `path` if the block succeeds."""
    if path.is_dir():
        raise PlanetError(f"Cannot write to {str(path)!r}: it is a folder")
    with staging_folder(path.parent) as folder:
        yield folder / path.name
