"""Renders the pictures of ground.md: `uv run python docs/make_descents.py`."""

from pathlib import Path
from tempfile import TemporaryDirectory

import bpy
import numpy as np
from make_gallery import DOCS, save

import planetgen
from planetgen.exchange import output

_FRAMES = (1, 20, 30, 41, 52, 63, 76, 100)


def rendered(shot: output.Shot, frame: int) -> np.ndarray:
    bpy.context.scene.frame_set(frame)
    with TemporaryDirectory() as folder:
        (path,) = output.render(Path(folder, "frame.png"), shot, lambda _done, _frames: None)
        return np.reshape(bpy.data.images.load(str(path)).pixels[:], (*shot.size[::-1], 4))


def descent(preset: str) -> None:
    shot = output.Shot("cycles", (432, 270), 4, None, False)
    output.empty_scene(shot)
    planetgen.add(preset).descend((1, _FRAMES[-1]))
    frames = [rendered(shot, frame) for frame in _FRAMES]
    save(np.vstack([np.hstack(frames[4:]), np.hstack(frames[:4])]), DOCS / f"images/descent-{preset}.jpg")


def underwater() -> None:
    shot = output.Shot("cycles", (800, 450), 4, None, False)
    output.empty_scene(shot)
    planetgen.add("earth").land(underwater=True)
    save(rendered(shot, 1), DOCS / "images/underwater.jpg")


if __name__ == "__main__":
    for name in "earth", "moon", "mars":
        descent(name)
    underwater()
