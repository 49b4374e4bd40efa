"""Randomise, Explore and batches: `uv run python -m tests.benchmarks.play`."""

import random
import resource
import statistics
import subprocess
import sys
import tempfile
import time

import bpy

import planetgen
from planetgen.ui import scheduler, thumbnails

from .geometry_nodes_peer import measure

COARSE = {"maps.resolution": 64, "mesh.resolution": 16}  # a sketch does not depend on them


def seconds(work, repeats=3):
    def once():
        start = time.process_time()
        work()
        return time.process_time() - start

    return statistics.median(once() for _ in range(repeats))


def planet(preset):
    bpy.ops.wm.read_homefile(use_empty=True)
    body = planetgen.add(preset, random.randrange(10**9), COARSE)
    bpy.context.view_layer.objects.active = body.object
    return body


def explore():
    bpy.ops.planetgen.explore()
    while thumbnails.tick() is not None:
        pass


def randomise(what):
    bpy.ops.planetgen.randomise(what=what)
    scheduler.tick()
    bpy.context.view_layer.update()


def python(*arguments):
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    subprocess.run([sys.executable, *arguments], capture_output=True, text=True, check=True, timeout=600)
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before


def rows():
    """A name, seconds, and what G is divided by."""
    for preset in "earth", "desert", "moon", "europa", "asteroid", "jupiter":
        planet(preset)
        yield f"Explore `{preset}`", seconds(explore), 2
    yield "`explore()` on `earth`", seconds(planet("earth").explore), 2
    for what in "colors", "everything":
        yield f"Randomise {what} on `earth`, to the preview", seconds(lambda what=what: randomise(what)), None
    with tempfile.TemporaryDirectory() as folder:
        batch = ["render", "earth", "--seeds", "1-4", "--size", "128x128", "--set", "maps.resolution=256"]
        for name in "Four `earth` seeds at 128 pixels, maps at 256", "The same, all finished":
            program = "from planetgen.cli import main; main()"
            yield name, python("-c", program, *batch, "-o", f"{folder}/a.png"), None


def main():
    planetgen.register()
    g, missed = measure(1_572_866, "planet")[1], False
    print(f"Blender {bpy.app.version_string}: G = {g:.2f} s")
    for name, taken, divisor in rows():
        missed |= bool(divisor) and taken > g / divisor
        print(
            f"| {name} | {taken / g:.3f} G | {taken * 1000:.0f} ms | {f'G/{divisor}' if divisor else ''} |",
            flush=True,
        )
    return int(missed)


sys.exit(main())
