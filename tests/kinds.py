"""A small, staged body of every kind."""

from pathlib import Path
from tempfile import TemporaryDirectory

import bpy
import numpy as np

import planetgen
from planetgen.core import png
from tests.support import miniature, select, set_up_render

TINY = {"maps.resolution": 16, "mesh.resolution": 4, "craters.count": 5}
SITE = 10, 20


def _imported(changes):
    latitude, longitude = np.mgrid[-1.5:1.5:16j, -3.04:3.04:32j]
    across = np.cos(latitude)
    smooth = 0.5 + 0.2 * np.dstack([across * np.cos(longitude), across * np.sin(longitude), np.sin(latitude)])
    # No step between these pixels lies along an edge of the cube, where it would pass for a seam.
    shades = np.random.default_rng(1).random((9, 18, 1)).repeat(3, axis=2)
    shades[[0, -1]] = 0.5  # as in any true map, the pixels around a pole agree
    images = {f"own_maps.{name}": smooth for name in ("color", "clouds", "night")} | {"terrain.image": shades}
    with TemporaryDirectory() as folder:
        paths = {key: str(Path(folder, f"{key}.png")) for key in images}
        for key, pixels in images.items():
            Path(paths[key]).write_bytes(png.encode(png.quantised(pixels.astype(np.float32), 8)))
        return planetgen.add("classic", 1, TINY | miniature("classic") | paths | changes)


def _moving(changes):
    body = planetgen.add("jupiter", 1, TINY | changes)
    moon = planetgen.add("neptune", 2, TINY | {"body.size": 0.5})
    planetgen.motion_of(body).update({"spin.day": 30})
    planetgen.motion_of(moon).orbit(body, {"orbit.size": 3, "orbit.period": 40})
    return body


def _plain(preset, own=None):
    start = TINY | miniature(preset) | (own or {})
    return lambda changes: planetgen.add(preset, 1, start | changes)


KINDS = {
    "solid": _plain("classic", {"rings.enabled": True, "clouds.coverage": 0.3}),
    "living": _plain("earth"),
    "asteroid": _plain("asteroid", {"craters.count": 20, "maria.coverage": 0.1}),
    "giant": _plain("saturn"),
    "star": _plain("sun"),
    "toon": _plain("classic", {"style.mode": "toon"}),
    "pixel": _plain("classic", {"style.mode": "pixel"}),
    "imported": _imported,
    "moving": _moving,
    "landed": _plain("classic", {"ocean.coverage": 0.5}),
}


def save_kind(kind, path, changes=None):
    """Alone in a new file, named "Body" and active."""
    bpy.ops.wm.read_homefile(use_empty=True, use_factory_startup=True)
    body = KINDS[kind](changes or {})
    body.object.name = "Body"
    select(body.object)
    set_up_render(size=16)
    planetgen.add_sky(1)
    body.stage()
    if kind == "landed":
        body.land(*SITE)
    bpy.ops.wm.save_as_mainfile(filepath=str(path), compress=False)
