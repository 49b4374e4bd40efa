"""Planets made from images, against one without: `uv run python -m tests.benchmarks.imports`."""

import itertools
import statistics
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import bpy
import numpy as np

import planetgen
from planetgen.core import png

SKETCH = Path(__file__).parents[2] / "docs/images/sketch.png"
SEEDS = itertools.count(1)


def height_map(folder, width, bits):
    """Each is new, so that nothing of it is remembered."""
    phase, across = next(SEEDS), np.linspace(0, 2 * np.pi, width, dtype=np.float32)
    shades = sum(np.outer(np.sin(n * across[::2] + phase), np.cos(n * across)) / n for n in (2, 9, 40, 170))
    path = Path(folder, "height.png")
    path.write_bytes(png.encode(png.quantised(0.5 + 0.7 * shades[..., None], bits)))
    return {"terrain.image": path}


def add_earth(changes, repeats=3):
    def seconds():
        settings = changes()
        bpy.ops.wm.read_homefile(use_empty=True)
        start = time.process_time()
        planetgen.add("earth", next(SEEDS), settings)
        return time.process_time() - start

    return statistics.median(seconds() for _ in range(repeats))


def main(folder):
    plain, missed = add_earth(dict), False
    print(f"Blender {bpy.app.version_string}: earth takes {plain:.1f} s", flush=True)
    for name, changes, repeats, target in (
        ("A sketch", lambda: {"terrain.image": SKETCH}, 3, 1.25),
        ("8 bits, 1,024 wide", lambda: height_map(folder, 1024, 8), 3, 1.5),
        ("16 bits, 4,096 wide", lambda: height_map(folder, 4096, 16), 3, 1.5),
        ("8 bits, 8,192 wide", lambda: height_map(folder, 8192, 8), 1, 2.5),
        (
            "Colour, cloud and night maps",
            lambda: {f"own_maps.{key}": SKETCH for key in ("color", "clouds", "night")},
            3,
            1.25,
        ),
    ):
        ratio = add_earth(changes, repeats) / plain
        missed |= ratio > target
        print(f"| {name} | {ratio:.2f} | {target} |", flush=True)
    return int(missed)


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        sys.exit(main(scratch))
