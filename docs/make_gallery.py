"""Renders the pictures of gallery.md through the command line: `uv run python docs/make_gallery.py`."""

import re
import shlex
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import bpy
import numpy as np

import planetgen
from planetgen.cli import run
from planetgen.exchange import output

DOCS = Path(__file__).parent

_SPRITES = "pixel --set style.pixels=64 --set style.detail=22 --frames 12 --columns 12"


def map_heights(preset: str, seed: int | None, width: int) -> np.ndarray:
    """Metres on an equirectangular map, with the planet's -Y side in the middle."""
    longitude, latitude = np.meshgrid(np.linspace(-np.pi, np.pi, width), np.linspace(-1.57, 1.57, width // 2))
    directions = np.stack(
        [np.cos(latitude) * np.sin(longitude), -np.cos(latitude) * np.cos(longitude), np.sin(latitude)],
        axis=-1,
    )
    world = planetgen.generate(preset, seed)
    return world.height(directions.reshape(-1, 3), 2 * np.pi / width).reshape(latitude.shape)


def charts(width: int = 1400) -> None:
    """The two that `planetgen bake` draws of `earth`."""
    with TemporaryDirectory() as folder:
        run(
            [
                "bake",
                "earth",
                "-o",
                folder,
                "--maps=relief_chart,biome_chart",
                f"--width={width}",
                "--samples=2",
            ]
        )
        for chart, name in ("relief_chart", "earth-relief"), ("biome_chart", "earth-biomes"):
            image = bpy.data.images.load(f"{folder}/{chart}.png")
            save(np.reshape(image.pixels[:], (-1, width, 4)), DOCS / f"images/{name}.jpg")


def hillshade(preset: str, path: Path, width: int = 1600) -> None:
    """A grey map, lit from the north-west."""
    north, east = np.gradient(map_heights(preset, None, width) / 2000)
    light = 0.55 + 0.45 * np.tanh(east - north)
    save(np.stack([light, light, light, np.ones_like(light)], axis=-1), path)


def half_lit(preset: str, path: Path) -> None:
    """The orbit view, with the sun turned to the camera's right."""
    shot = output.Shot("cycles", (900, 900), 10, None, False)
    output.empty_scene(shot)
    right = planetgen.add(preset).stage().rotation_euler.to_matrix().col[0]
    bpy.data.objects["Sun"].rotation_euler = right.to_track_quat("Z", "Y").to_euler()
    output.render(path, shot, lambda _done, _frames: None)


def sketched(sketch: Path, path: Path) -> None:
    """`earth` on a sketch, turned so that the sketch's eastern continents show."""
    shot = output.Shot("cycles", (720, 720), 8, None, False)
    output.empty_scene(shot)
    body = planetgen.add("earth", settings={"terrain.image": sketch, "clouds.coverage": 0.35})
    body.stage()
    body.object.rotation_euler.z = np.radians(-140)
    output.render(path, shot, lambda _done, _frames: None)


def save(pixels: np.ndarray, path: Path) -> None:
    image = bpy.data.images.new("Relief", pixels.shape[1], pixels.shape[0])
    image.pixels.foreach_set(pixels.astype(np.float32).ravel())
    image.file_format = "JPEG"
    image.save(filepath=str(path))


if __name__ == "__main__":
    charts()
    hillshade("moon", DOCS / "images/moon-relief.jpg")
    half_lit("moon", DOCS / "images/moon-half.jpg")
    sketched(DOCS / "images/sketch.png", DOCS / "images/sketched.jpg")
    run(["sprites", *shlex.split(_SPRITES), "-o", str(DOCS / "images/pixel-sprites.png")])
    page = "".join((DOCS / name).read_text(encoding="utf-8") for name in ("gallery.md", "randomise.md"))
    for picture, arguments in re.findall(r"\((images/[\w-]+\.\w+)\)<br>`([^`]+)`", page):
        if status := run(["render", *shlex.split(arguments), "-o", str(DOCS / picture)]):
            sys.exit(status)
