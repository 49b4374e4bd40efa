"""A small, staged body of every kind."""

from pathlib import Path
from tempfile import TemporaryDirectory

import bpy
import numpy as np

import planetgen
from planetgen.core import png
from tests.support import select, set_up_render, write_image

TINY = {"maps.resolution": 16, "mesh.resolution": 4, "craters.count": 5}


def _imported():
    with TemporaryDirectory() as folder:
        heights, shades = Path(folder, "heights.png"), np.random.default_rng(1).random((8, 16, 3), np.float32)
        heights.write_bytes(png.encode(png.quantised(shades[..., :1].repeat(3, axis=2), 8)))
        maps = {
            f"own_maps.{name}": write_image(Path(folder, f"{name}.png"), (0.6, 0.3, 0.1))
            for name in ("color", "clouds", "night")
        }
        return planetgen.add("classic", 1, TINY | maps | {"terrain.image": str(heights)})


def _moving():
    body = planetgen.add("jupiter", 1, TINY)
    moon = planetgen.add("neptune", 2, TINY | {"body.size": 0.5})
    planetgen.motion_of(body).update({"spin.day": 30})
    planetgen.motion_of(moon).orbit(body, {"orbit.size": 3, "orbit.period": 40})
    return body


def _plain(preset, changes=None):
    return lambda: planetgen.add(preset, 1, TINY | (changes or {}))


KINDS = {
    "solid": _plain("classic", {"rings.enabled": True, "clouds.coverage": 0.3}),
    "living": _plain("earth"),
    "giant": _plain("saturn"),
    "star": _plain("sun"),
    "toon": _plain("classic", {"style.mode": "toon"}),
    "pixel": _plain("classic", {"style.mode": "pixel"}),
    "imported": _imported,
    "moving": _moving,
    "landed": _plain("classic", {"ocean.coverage": 0.5}),
}


def save_kind(kind, path):
    """The body is named "Body" and is active."""
    bpy.ops.wm.read_homefile(use_empty=True, use_factory_startup=True)
    body = KINDS[kind]()
    body.object.name = "Body"
    select(body.object)
    set_up_render(size=16)
    planetgen.add_sky(1)
    body.stage()
    if kind == "landed":
        body.land(10, 20)
    bpy.ops.wm.save_as_mainfile(filepath=str(path), compress=False)
