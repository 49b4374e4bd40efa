"""The folder of presets that the menus list after the built-in ones."""

from pathlib import Path

import bpy

from ..core.settings.preset_files import BUILT_IN, RANDOM, Source


def folder(create: bool = False) -> Path:
    return Path(bpy.utils.user_resource("SCRIPTS", path="presets/planetgen", create=create))


def all_presets() -> dict[str, Source]:
    """By the name that the menus show."""
    own = sorted(path for path in folder().glob("*") if path.suffix.lower() == ".toml")
    named = {path.name if path.stem.lower() in (*BUILT_IN, RANDOM) else path.stem: path for path in own}
    return {**{name: name for name in BUILT_IN}, **named}


def source_of(name: str) -> Source:
    return all_presets().get(name, name)
