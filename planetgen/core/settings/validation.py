"""Checks a value as a user gave it, and returns it in the one form that the rest reads."""

import os
import re
import reprlib
from collections.abc import Callable, Mapping
from functools import cache
from numbers import Real
from typing import Any

from ..errors import SettingError, unknown
from .declaration import Kind, Setting

MAX_GRADIENT_STOPS = 32  # Blender's limit for a colour ramp


def setting_among(declared: Mapping[str, Setting], key: object) -> Setting:
    setting = declared.get(str(key).strip().lower())
    if setting is None:
        raise unknown("setting", key, declared)
    return setting


def checked_among(declared: Mapping[str, Setting], values: Mapping[str, Any]) -> dict[str, Any]:
    """The same keys and values in canonical form; raises SettingError if any is bad."""
    if not isinstance(values, Mapping):
        raise SettingError(f"Settings must be a dict of keys and values, not {type(values).__name__}")
    result: dict[str, Any] = {}
    for key, value in values.items():
        setting = setting_among(declared, key)
        if setting.key in result:
            raise SettingError(f"{setting.key} is given twice")
        result[setting.key] = validated(setting, value)
    return result


def validated(setting: Setting, value: object) -> Any:
    try:
        return _READERS[setting.kind](setting, value)
    except (TypeError, ValueError, OverflowError):
        shown = " ".join(reprlib.repr(value).split())
        raise SettingError(f"{setting.key} must be {expectation(setting)}, not {shown}") from None


@cache
def former_value(setting: Setting) -> Any:
    """What a setting is to a planet, sky or file that was saved before it existed."""
    return validated(setting, setting.default if setting.formerly is None else setting.formerly)


def expectation(setting: Setting) -> str:
    """What the setting accepts, in words."""
    span = f"from {setting.low:,.10g} to {setting.high:,.10g} {setting.unit}".strip()
    return {
        Kind.INTEGER: f"a whole number {span}",
        Kind.NUMBER: f"a number {span}",
        Kind.SWITCH: "true or false",
        Kind.CHOICE: "one of " + ", ".join(setting.choices),
        Kind.COLOR: 'a colour, as "#rrggbb" or three linear numbers from 0 to 1',
        Kind.OFFSET: f"three numbers {span}",
        Kind.GRADIENT: f"a list of 1 to {MAX_GRADIENT_STOPS} [position from 0 to 1, colour] pairs, "
        "or of hex colours",
        Kind.IMAGE: "the path of an image, or empty",
        Kind.LIST: f"a list of at most {setting.high:,} entries, each ["
        + ", ".join(f"{column.name} from {column.low:g} to {column.high:g}" for column in setting.columns)
        + "]",
    }[setting.kind]


def srgb_to_linear(encoded: float) -> float:
    return encoded / 12.92 if encoded <= 0.04045 else ((encoded + 0.055) / 1.055) ** 2.4


def _require(condition: object) -> None:
    if not condition:
        raise ValueError


def _real(value: Any) -> float:
    # The sidebar reads hundreds at each redraw, and the test for Real alone is slow.
    _require(isinstance(value, (float, int, Real)) and not isinstance(value, bool))
    return float(value)


def _integer(setting: Setting, value: Any) -> int:
    number = _real(value)
    _require(number.is_integer() and setting.low <= number <= setting.high)
    return int(number)


def _number(setting: Setting, value: Any) -> float:
    # Six digits survive Blender's 32-bit floats, so a value reads back as it was given.
    number = float(f"{_real(value):.6g}") + 0.0
    _require(setting.low <= number <= setting.high)
    return number if abs(number) > 1e-30 else 0.0


def _switch(_: Setting, value: Any) -> bool:
    _require(value in (True, False))
    return bool(value)


def _choice(setting: Setting, value: Any) -> str:
    choice = str.lower(value).strip()
    _require(choice in setting.choices)
    return choice


def _triple(setting: Setting, value: Any) -> tuple[float, ...]:
    _require(len(value) == 3)
    return tuple(_number(setting, component) for component in value)


def _color(setting: Setting, value: Any) -> tuple[float, ...]:
    if isinstance(value, str):
        _require(re.fullmatch(r"#?[0-9a-fA-F]{6}", value.strip()))
        value = [srgb_to_linear(byte / 255) for byte in bytes.fromhex(value.strip("# \t\n"))]
    return _triple(setting, value)


def _gradient(setting: Setting, value: Any) -> tuple[tuple[float, tuple[float, ...]], ...]:
    _require(1 <= len(value) <= MAX_GRADIENT_STOPS)
    if all(isinstance(color, str) for color in value):
        value = [(index / len(value), color) for index, color in enumerate(value)]
    stops = [(_number(setting, position), _color(setting, color)) for position, color in value]
    return tuple(sorted(stops, key=lambda stop: stop[0]))


def _image(_: Setting, value: Any) -> str:
    path = os.fspath(value)
    _require("\0" not in path)
    return path


def _rows(setting: Setting, value: Any) -> tuple[tuple[float, ...], ...]:
    _require(not isinstance(value, str | bytes | Mapping) and len(value) <= setting.high)
    return tuple(_row(setting.columns, entry) for entry in value)


def _row(columns: list[Setting], entry: Any) -> tuple[float, ...]:
    """An entry is its numbers in order, or a table of some of them by name."""
    _require(not isinstance(entry, bytes))
    if isinstance(entry, Mapping):
        named = {str.lower(name): number for name, number in entry.items()}
        _require(len(named) == len(entry) and set(named) <= {column.name for column in columns})
        entry = [named.get(column.name, column.default) for column in columns]
    return tuple(_number(column, number) for column, number in zip(columns, entry, strict=True))


_READERS: dict[Kind, Callable[[Setting, Any], Any]] = {
    Kind.INTEGER: _integer,
    Kind.NUMBER: _number,
    Kind.SWITCH: _switch,
    Kind.CHOICE: _choice,
    Kind.COLOR: _color,
    Kind.OFFSET: _triple,
    Kind.GRADIENT: _gradient,
    Kind.IMAGE: _image,
    Kind.LIST: _rows,
}
