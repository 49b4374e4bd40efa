"""Render settings, and the pictures, films and .blend files that the command line writes."""

import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, TypeAlias

import bpy

from ..compat import ENGINES, set_file_format
from ..core.files import staged_file, staging_folder

Progress: TypeAlias = Callable[[int, int], None]
"""Told how many frames are done, and of how many."""

FORMATS = {".png": "PNG", ".jpg": "JPEG", ".jpeg": "JPEG", ".exr": "OPEN_EXR", ".mp4": "FFMPEG"}


@dataclass(frozen=True)
class Shot:
    engine: str
    size: tuple[int, int]
    samples: int
    frames: tuple[int, int] | None
    transparent: bool


def empty_file() -> None:
    bpy.ops.wm.read_homefile(use_empty=True, use_factory_startup=True)


def empty_scene(shot: Shot) -> None:
    """Replace the open file by an empty scene that is set up for the shot."""
    empty_file()
    set_up(bpy.context.scene, shot)


def set_up(scene: Any, shot: Shot) -> None:
    scene.render.engine = ENGINES[shot.engine]
    scene.render.resolution_x, scene.render.resolution_y = shot.size
    scene.render.film_transparent = shot.transparent
    scene.render.use_persistent_data = bool(shot.frames)
    scene.cycles.samples = scene.eevee.taa_render_samples = shot.samples
    # One lamp and no volume leave little noise; denoising would cost more time and blur the ground.
    scene.cycles.use_denoising = False
    scene.cycles.min_transparent_bounces = 4  # rays that end by chance would speckle what lies behind rings
    scene.cycles.filter_width = scene.render.filter_size = 1.3
    scene.view_settings.view_transform = "Standard"
    scene.frame_start, scene.frame_end = shot.frames or (1, 1)
    scene.frame_current = scene.frame_start


def render(path: Path, shot: Shot, progress: Progress) -> list[Path]:
    """Write a picture or a film. A range of pictures is numbered: name_0001.png and on."""
    scene: Any = bpy.context.scene
    file_format = FORMATS[path.suffix.lower()]
    images = scene.render.image_settings
    set_file_format(images, file_format)
    images.color_mode = "RGBA" if shot.transparent else "RGB"
    if file_format == "OPEN_EXR":
        images.color_depth = "32"
    if file_format == "FFMPEG":
        scene.render.ffmpeg.format, scene.render.ffmpeg.codec = "MPEG4", "H264"
        scene.render.ffmpeg.constant_rate_factor = "PERC_LOSSLESS"
    # Blender reads # and {} in a path as patterns, so it gets a plain name and the files are renamed.
    numbered = bool(shot.frames) and file_format != "FFMPEG"
    with TemporaryDirectory() as folder, _reporting(progress):
        scene.render.filepath = str(Path(folder, "_####" if numbered else f"frame{path.suffix.lower()}"))
        bpy.ops.render.render(animation=numbered or file_format == "FFMPEG", write_still=True)
        destinations = {
            file: path.with_stem(path.stem + file.stem) if numbered else path
            for file in sorted(Path(folder).iterdir())
        }
        with staging_folder(path.parent) as staged:
            for file, destination in destinations.items():
                shutil.move(file, staged / destination.name)
    return list(destinations.values())


def save_blend(path: Path) -> Path:
    with staged_file(path) as staged:
        bpy.ops.wm.save_as_mainfile(filepath=str(staged), compress=True, copy=True)
    return path


@contextmanager
def _reporting(progress: Progress) -> Iterator[None]:
    def rendered(scene: Any, *_: object) -> None:
        progress(scene.frame_current - scene.frame_start + 1, scene.frame_end - scene.frame_start + 1)

    handlers: Any = bpy.app.handlers
    handlers.render_post.append(rendered)
    try:
        yield
    finally:
        handlers.render_post.remove(rendered)
