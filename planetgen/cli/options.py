"""The options that commands share, and how their text is read."""

import argparse
import re
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from ..core.errors import SettingError
from ..core.settings.declaration import Kind, Setting
from ..core.settings.finish import FINISH_SETTINGS
from ..core.settings.motion import SPIN_SETTINGS, TIME_SETTINGS
from ..core.settings.schema import SETTINGS
from ..core.settings.sky import SKY_SETTINGS
from ..core.settings.validation import checked_among, setting_among

MAX_SIDE, MAX_SAMPLES, MAX_FRAME = 16_384, 65_536, 1_000_000


def add_planet_command(commands: Any, name: str, summary: str, output: str) -> argparse.ArgumentParser:
    """A command that takes a SOURCE, an output, a seed and changes."""
    command = commands.add_parser(name, help=summary, description=summary)
    option = command.add_argument
    option("source", metavar="SOURCE", help="a preset's name, a TOML file, or random")
    option("-o", "--output", required=True, type=Path, help=output)
    option("--seed", type=int)
    option("--set", action="append", default=[], metavar="KEY=VALUE", help="change a setting; repeatable")
    return command


def assignment(text: str) -> tuple[str, Any]:
    """KEY=VALUE, where the value is written as in TOML and text needs no quotes."""
    key, equals, value = text.partition("=")
    if not equals:
        raise SettingError(f"--set takes KEY=VALUE, not {text!r}")
    setting = setting_among(SETTINGS | SKY_SETTINGS | FINISH_SETTINGS | SPIN_SETTINGS | TIME_SETTINGS, key)
    if setting.kind in {Kind.IMAGE, Kind.CHOICE} or (setting.kind is Kind.COLOR and "[" not in value):
        return setting.key, value.strip("\"'")
    padded = re.sub(r"(?<!\d)\.(?=\d)", "0.", value.lower())  # TOML has no .5
    try:
        return setting.key, tomllib.loads(f"value = {padded}")["value"]
    except tomllib.TOMLDecodeError:
        return setting.key, value


def given_among(declared: Mapping[str, Setting], arguments: argparse.Namespace) -> dict[str, Any]:
    """The checked values that --set gives to these settings."""
    given = {key: value for key, value in map(assignment, arguments.set) if key in declared}
    return checked_among(declared, given)


def require_among(declared: Mapping[str, Setting], arguments: argparse.Namespace, made: str) -> None:
    for key, _ in map(assignment, arguments.set):
        if key not in declared:
            raise SettingError(f"{key} does nothing to {made}; leave it out")


def whole_numbers(pattern: str, text: str, low: int, high: int, form: str) -> list[int]:
    match = re.fullmatch(pattern, text.strip().lower())
    numbers = [int(digits) for digits in match.groups() if digits] if match else []
    if not numbers or not all(low <= number <= high for number in numbers):
        raise argparse.ArgumentTypeError(f"must be {form} from {low} to {high:,}, not {text!r}")
    return numbers


def parse_size(text: str) -> tuple[int, int]:
    width, height = whole_numbers(r"(\d+)x(\d+)", text, 4, MAX_SIDE, "WxH, each")
    return width, height


def parse_samples(text: str) -> int:
    return whole_numbers(r"(\d+)", text, 1, MAX_SAMPLES, "a whole number")[0]


def parse_frames(text: str) -> tuple[int, int]:
    return parse_range(text, MAX_FRAME)


def parse_range(text: str, high: int) -> tuple[int, int]:
    ends = whole_numbers(r"(\d+)(?:-(\d+))?", text, 0, high, "A-B, each")
    if ends[0] > ends[-1]:
        raise argparse.ArgumentTypeError(f"must run forward, not {text!r}")
    return ends[0], ends[-1]
