"""Renders the menus' pictures of all presets, or those named: `uv run python docs/make_thumbnails.py`."""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import bpy

from planetgen.cli import run
from planetgen.core.settings.preset_files import BUILT_IN
from planetgen.core.sketch.picture import SIZE
from planetgen.ui.thumbnails import PICTURES

OPTIONS = f"--size {SIZE}x{SIZE} --samples 24 --transparent --no-finish --set maps.resolution=256".split()

if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        for preset in sys.argv[1:] or BUILT_IN:
            render = str(Path(folder, f"{preset}.png"))
            if status := run(["render", preset, "-o", render, *OPTIONS]):
                sys.exit(status)
            image = bpy.data.images.load(render)
            image.pixels[0]  # decodes it, or the new format would be overwritten
            image.file_format = "WEBP"
            image.save(filepath=str(PICTURES / f"{preset}.webp"), quality=92)
