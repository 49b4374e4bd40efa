"""Renders the pictures of gallery.md through the command line: `uv run python docs/make_gallery.py`."""

import re
import shlex
import sys
from pathlib import Path

import bpy
import numpy as np

import planetgen
from planetgen.cli import run

DOCS = Path(__file__).parent

_HEIGHTS_M = (-6000, -3000, -200, -1, 0, 600, 1500, 3000, 5500)
_TINTS = ("001050", "154099", "66b3d9", "99d9e6", "59994d", "99ad61", "bf9e61", "996640", "ffffff")


def relief_map(seed: int, path: Path, width: int = 1600) -> None:
    """An equirectangular map of `earth`, tinted by height and lit from the north-west."""
    longitude, latitude = np.meshgrid(np.linspace(-np.pi, np.pi, width), np.linspace(-1.57, 1.57, width // 2))
    directions = np.stack(
        [np.cos(latitude) * np.sin(longitude), -np.cos(latitude) * np.cos(longitude), np.sin(latitude)],
        axis=-1,
    )
    heights = (
        planetgen.generate("earth", seed)
        .height(directions.reshape(-1, 3), 2 * np.pi / width)
        .reshape(latitude.shape)
    )
    north, east = np.gradient(heights / 2200)
    light = (1 + east - north).clip(0.3, 1.5)
    channels = np.array([list(bytes.fromhex(tint)) for tint in _TINTS]).T / 255
    pixels = np.stack(
        [*(np.interp(heights, _HEIGHTS_M, channel) * light for channel in channels), np.ones_like(light)],
        axis=-1,
    )
    image = bpy.data.images.new("Relief", width, width // 2)
    image.pixels.foreach_set(pixels.astype(np.float32).ravel())
    image.file_format = "JPEG"
    image.save(filepath=str(path))


if __name__ == "__main__":
    relief_map(8, DOCS / "images/earth-relief.jpg")
    page = (DOCS / "gallery.md").read_text(encoding="utf-8")
    for picture, arguments in re.findall(r"\((images/[\w-]+\.jpg)\)<br>`([^`]+)`", page):
        if status := run(["render", *shlex.split(arguments), "-o", str(DOCS / picture)]):
            sys.exit(status)
