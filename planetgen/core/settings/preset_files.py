"""Presets: the TOML files that ship with planetgen, and those that users save."""

import json
import os
import tomllib
from collections.abc import Iterator, Mapping
from itertools import groupby
from pathlib import Path
from typing import Any, TypeAlias

from ..errors import SettingError, unknown
from ..files import staged_file
from .declaration import Kind
from .schema import DEFAULTS, FORMAT, SETTINGS, Settings, changed_since, checked, require_affordable

Source: TypeAlias = str | os.PathLike[str]
"""A preset's name or the path of a TOML file."""

DEFAULT_PRESET = "earth"
MAX_FILE_BYTES = 1_000_000
BUILT_IN = {path.stem: path for path in sorted(Path(__file__).with_name("presets").glob("*.toml"))}
RANDOM = "random"
"""A source whose seed chooses a preset and randomises it."""

# Fixed, so that a new preset does not change what a seed gives.
_RANDOM_KINDS = (
    *("earth", "jupiter", "moon", "desert", "ocean", "saturn", "europa", "alien", "mars", "neptune"),
    *("ice", "io", "earth", "asteroid", "lava", "jupiter", "classic", "mercury", "alien", "venus"),
    *("hot-jupiter", "earth", "cyclops"),
)
_RANDOM_AMOUNT = 0.3
_NO_BREAK_SPACE = "\xa0"  # web pages put it for spaces, so one that is meant is written as an escape


def resolve(source: Source, seed: int | None = None, changes: Mapping[str, Any] | None = None) -> Settings:
    """The settings of a preset, with changes and then the seed applied."""
    changes = checked({} if changes is None else changes) | checked({} if seed is None else {"seed": seed})
    settings = (_random(changes.get("seed", 0)) if is_random(source) else load(source)).changed(changes)
    require_affordable(settings)
    return settings


def is_random(source: Source) -> bool:
    return isinstance(source, str) and source.strip().lower() == RANDOM


def preset_of(source: Source, seed: int) -> str:
    """The built-in preset that a source stands for, or nothing for a file."""
    if is_random(source):
        return _RANDOM_KINDS[seed % len(_RANDOM_KINDS)]
    return _locate(source).stem if _locate(source) in BUILT_IN.values() else ""


def _random(seed: int) -> Settings:
    from .variation import varied  # it needs NumPy, which enabling the add-on does not

    start = load(preset_of(RANDOM, seed))
    return start.changed(varied(start, seed, amount=_RANDOM_AMOUNT))


def load(source: Source) -> Settings:
    path = _locate(source)
    try:
        return _settings_in(_read(path), path.absolute().parent, "the file is empty")
    except SettingError as error:
        raise SettingError(f"{path.name}: {error}") from None


def from_text(text: str) -> Settings:
    """The settings in the text of a preset file, which may come in the fences of a forum's code block."""
    try:
        if not isinstance(text, str) or len(text) > MAX_FILE_BYTES:
            raise SettingError(f"it must be text of at most {MAX_FILE_BYTES:,} characters")
        lines = text.lstrip("\ufeff").split("\n")
        bare = "\n".join("" if line.strip().startswith("```") else line.strip() for line in lines)
        return _settings_in(_parsed(bare), Path.cwd(), "it is empty")
    except SettingError as error:
        raise SettingError(f"The pasted text is not a planet: {error}") from None


def _settings_in(values: dict[str, Any], folder: Path, if_empty: str) -> Settings:
    if not values:
        raise SettingError(if_empty)
    values.pop("description", None)
    saved = values.pop("format", FORMAT)
    _require_known_format(saved)
    base = load(_built_in(values.pop("preset"))) if "preset" in values else DEFAULTS
    return base.changed(changed_since(saved) | _with_images_in(folder, checked(values)))


def description_of(name: str) -> str:
    return _read(BUILT_IN[name])["description"]


def save(settings: Settings, path: Path) -> None:
    with staged_file(path) as staged:
        staged.write_text(as_text(settings), encoding="utf-8")


def as_text(settings: Settings) -> str:
    """Every value, so that it does not depend on today's defaults."""
    lines = [f"format = {FORMAT}"]
    for section, members in groupby(SETTINGS.values(), key=lambda setting: setting.section):
        lines += [f"\n[{section}]"] if section else []
        for setting in members:
            # JSON's numbers, strings and arrays are all valid TOML.
            value = json.dumps(settings[setting.key], ensure_ascii=False)
            lines.append(f"{setting.name} = {value}".replace(_NO_BREAK_SPACE, r"\u00a0"))
    return "\n".join(lines) + "\n"


def _locate(source: Source) -> Path:
    if isinstance(source, str | os.PathLike) and str(source).lower() not in BUILT_IN:
        path = Path(source)
        if path.suffix or len(path.parts) > 1 or os.path.isfile(path):
            return path
    return _built_in(source)


def _built_in(name: object) -> Path:
    path = BUILT_IN.get(str(name).strip().lower())
    if path is None:
        raise unknown("preset", name, BUILT_IN)
    return path


def _read(path: Path) -> dict[str, Any]:
    try:
        if path.stat().st_size > MAX_FILE_BYTES:
            raise SettingError(f"a preset file is at most {MAX_FILE_BYTES:,} bytes")
        return _parsed(path.read_text(encoding="utf-8-sig"))
    except OSError as error:
        raise SettingError(f"cannot read it: {error.strerror}") from None
    except UnicodeDecodeError:
        raise SettingError("not UTF-8 text; save it as UTF-8") from None


def _parsed(text: str) -> dict[str, Any]:
    try:
        document = tomllib.loads(text.replace(_NO_BREAK_SPACE, " "))
    except (ValueError, RecursionError) as error:
        raise SettingError(f"not valid TOML: {error}") from None
    values: dict[str, Any] = {}
    for key, value in _flattened(document):
        if key in values:
            raise SettingError(f"{key!r} is given twice")
        values[key] = value
    return values


def _flattened(document: Mapping[str, Any]) -> Iterator[tuple[str, Any]]:
    for name, entry in document.items():
        if isinstance(entry, dict):
            yield from ((f"{name}.{key}".lower(), value) for key, value in entry.items())
        else:
            yield name.lower(), entry


def _require_known_format(version: object) -> None:
    if type(version) is not int or version < 1:
        raise SettingError(f"format must be a whole number from 1 to {FORMAT}, not {version!r}")
    if version > FORMAT:
        raise SettingError(f"saved in format {version} by a newer planetgen; this one reads up to {FORMAT}")


def _with_images_in(folder: Path, values: dict[str, Any]) -> dict[str, Any]:
    """Image paths in a file are relative to that file."""
    return {
        key: str(folder / value) if SETTINGS[key].kind is Kind.IMAGE and value else value
        for key, value in values.items()
    }
