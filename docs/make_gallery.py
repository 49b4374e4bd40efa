"""Renders the pictures of the docs: `uv run python docs/make_gallery.py [NAME...]`."""

import re
import shlex
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import bpy
import numpy as np

import planetgen
from planetgen.cli import run
from planetgen.exchange import output

DOCS = Path(__file__).parent

_DESCENT_FRAMES = (1, 20, 30, 41, 52, 63, 76, 100)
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


def chart(name: str, path: Path, width: int = 1400) -> None:
    """One that `planetgen bake` draws of `earth`."""
    with TemporaryDirectory() as folder:
        command(f"bake earth --maps={name} --width={width} --samples=2", Path(folder))
        image = bpy.data.images.load(f"{folder}/{name}.png")
        save(np.reshape(image.pixels[:], (-1, width, 4)), path)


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


def rendered(shot: output.Shot, frame: int) -> np.ndarray:
    bpy.context.scene.frame_set(frame)
    with TemporaryDirectory() as folder:
        (path,) = output.render(Path(folder, "frame.png"), shot, lambda _done, _frames: None)
        return np.reshape(bpy.data.images.load(str(path)).pixels[:], (*shot.size[::-1], 4))


def descent(preset: str, path: Path) -> None:
    shot = output.Shot("cycles", (432, 270), 4, None, False)
    output.empty_scene(shot)
    planetgen.add(preset).descend((1, _DESCENT_FRAMES[-1]))
    frames = [rendered(shot, frame) for frame in _DESCENT_FRAMES]
    save(np.vstack([np.hstack(frames[4:]), np.hstack(frames[:4])]), path)


def underwater(path: Path) -> None:
    shot = output.Shot("cycles", (800, 450), 4, None, False)
    output.empty_scene(shot)
    planetgen.add("earth").land(underwater=True)
    save(rendered(shot, 1), path)


def command(line: str, path: Path) -> None:
    if status := run([*shlex.split(line), "-o", str(path)]):
        sys.exit(status)


def makers() -> dict[str, Callable[[Path], None]]:
    """By the name of the file."""
    pages = "".join((DOCS / name).read_text(encoding="utf-8") for name in ("gallery.md", "randomise.md"))
    captioned = re.findall(r"\(images/([\w-]+\.\w+)\)<br>`([^`]+)`", pages)
    return {
        "earth-relief.jpg": partial(chart, "relief_chart"),
        "earth-biomes.jpg": partial(chart, "biome_chart"),
        "moon-relief.jpg": partial(hillshade, "moon"),
        "moon-half.jpg": partial(half_lit, "moon"),
        "sketched.jpg": partial(sketched, DOCS / "images/sketch.png"),
        "pixel-sprites.png": partial(command, f"sprites {_SPRITES}"),
        "underwater.jpg": underwater,
        **{f"descent-{preset}.jpg": partial(descent, preset) for preset in ("earth", "moon", "mars")},
        **{name: partial(command, f"render {arguments}") for name, arguments in captioned},
    }


if __name__ == "__main__":
    for name, make in makers().items():
        if Path(name).stem in sys.argv or not sys.argv[1:]:
            make(DOCS / "images" / name)
