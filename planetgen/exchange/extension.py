"""Builds the extension's zip with Blender's own builder."""

import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import bpy

from ..core.errors import PlanetError
from ..core.files import staging_folder

_MANIFEST = "blender_manifest.toml"
_PACKAGE = Path(__file__).parents[1]


def builder() -> Path:
    scripts = bpy.utils.system_resource("SCRIPTS")  # pyright: ignore[reportAttributeAccessIssue]
    return Path(scripts, "addons_core/bl_pkg/cli/blender_ext.py")


def package(folder: Path) -> Path:
    # A wheel or an installed extension holds the manifest; a checkout has it one level up.
    root = _PACKAGE if (_PACKAGE / _MANIFEST).exists() else _PACKAGE.parent
    with staging_folder(folder) as staged, TemporaryDirectory() as scratch:
        source = shutil.copytree(
            _PACKAGE, Path(scratch, "source"), ignore=shutil.ignore_patterns("__pycache__")
        )
        for name in _MANIFEST, "LICENSE":
            shutil.copy(root / name, source)
        command = [sys.executable, builder(), "build", "--source-dir", source, "--output-dir", staged]
        result = subprocess.run(command, capture_output=True, text=True, check=False)
        if result.returncode:
            raise PlanetError(
                "Blender's builder failed: " + " ".join((result.stdout + result.stderr).split())
            )
        return folder / next(staged.glob("*.zip")).name
