"""What a batch has finished, in a hidden file beside its output.

A file counts as finished only if the same code made it from the same input, and it has not changed since.
"""

import hashlib
import json
import os
from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from ..core.files import cannot_write
from ..core.imported.range_file import range_beside
from ..core.settings.declaration import Kind
from ..core.settings.schema import SETTINGS, Settings


class Ledger:
    def __init__(self, output: Path) -> None:
        self._path = output.parent / f".{output.name}.finished"
        self._entries: dict[str, dict[str, str]] = {}
        with suppress(OSError):
            for line in self._path.read_bytes().splitlines():
                with suppress(ValueError, TypeError):  # a run may have been stopped in mid-line
                    recipe, digests = json.loads(line)
                    self._entries[recipe] = dict(digests)

    def finished(self, recipe: str) -> list[Path]:
        """The files of this recipe, if all are as it left them."""
        files = {self._path.parent / name: digest for name, digest in self._entries.get(recipe, {}).items()}
        return list(files) if all(_digest(file) == digest for file, digest in files.items()) else []

    def record(self, recipe: str, files: list[Path]) -> None:
        digests = {os.path.relpath(file, self._path.parent): _digest(file) for file in files}
        # Appended, so that runs over different seeds can share a folder.
        try:
            with self._path.open("a", encoding="utf-8") as lines:
                lines.write("\n" + json.dumps([recipe, digests]))
        except OSError as error:
            raise cannot_write(self._path, error) from error


def recipe_of(options: Mapping[Any, Any], settings: Settings | None = None) -> str:
    """A digest of all that decides an output."""
    values = settings.as_dict() if settings else {}
    images: list[Any] = [
        _digest(Path(path)) for key, path in values.items() if SETTINGS[key].kind is Kind.IMAGE and path
    ]
    if settings and os.path.isfile(settings.terrain.image):
        images.append(range_beside(Path(settings.terrain.image).absolute()))
    return hashlib.sha256(json.dumps([_program(), options, values, images], default=str).encode()).hexdigest()


@cache
def _program() -> list[str]:
    import bpy

    return [bpy.app.version_string, *map(_digest, sorted(Path(__file__).parents[1].rglob("*.py")))]


def _digest(path: Path) -> str:
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError:
        return ""
