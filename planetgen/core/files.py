"""Output files that appear whole or not at all."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from .errors import PlanetError


def cannot_write(path: Path, error: OSError) -> PlanetError:
    return PlanetError(f"Cannot write to {str(path)!r}: {error.strerror}")


def made_folder(path: Path) -> Path:
    try:
        path.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise cannot_write(path, error) from error
    return path


@contextmanager
def staging_folder(destination: Path) -> Iterator[Path]:
    """A folder whose files move into `destination` if the block succeeds.

    Entering proves that `destination` is writable, so enter before the work starts.
    """
    try:
        with TemporaryDirectory(prefix=".planetgen-", dir=destination) as folder:
            yield Path(folder).absolute()
            for written in sorted(Path(folder).iterdir()):
                os.replace(written, destination / written.name)
    except OSError as error:
        raise cannot_write(destination, error) from error


@contextmanager
def staged_file(path: Path) -> Iterator[Path]:
    """A path to write to, which becomes `path` if the block succeeds."""
    if path.is_dir():
        raise PlanetError(f"Cannot write to {str(path)!r}: it is a folder")
    with staging_folder(path.parent) as folder:
        yield folder / path.name
