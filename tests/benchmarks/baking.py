"""Baking and export against their targets: `uv run python -m tests.benchmarks.baking [PRESET]`.

Times are CPU time in G, on a planet that has just been added.
"""

import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import bpy

import planetgen
from planetgen.cli.console import STDOUT, silenced

from .geometry_nodes_peer import measure

MOST_MEGABYTES = 4000
COMMAND = "from planetgen.cli import main; main()"


def seconds_of(work):
    with tempfile.TemporaryDirectory() as folder, silenced(STDOUT):
        start = time.process_time()
        work(Path(folder))
        return time.process_time() - start


def peak_megabytes(preset):
    """Of the whole command, with Blender and the planet in it."""
    with tempfile.TemporaryDirectory() as folder:
        arguments = ["bake", preset, "-o", folder, "--maps", "height", "--width", "16384"]
        subprocess.run([sys.executable, "-c", COMMAND, *arguments], check=True, capture_output=True)
    return resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024


def rows_of(body):
    return [
        ("height and normal", lambda folder: body.bake(folder, ["height", "normal"]), 1),
        ("the whole set", body.bake, 6),
        ("height, 4,096", lambda folder: body.bake(folder, ["height"]), None),
        ("height, 16,384", lambda folder: body.bake(folder, ["height"], width=16_384), None),
        (".glb", lambda folder: body.export(folder / "planet.glb"), None),
        (".stl", lambda folder: body.export(folder / "planet.stl"), None),
    ]


def main(preset="earth"):
    # First, because a child's peak memory starts from its parent's.
    megabytes = peak_megabytes(preset)
    lines = [f"| Memory for height, 16,384 | {megabytes:.0f} MB | {MOST_MEGABYTES} MB |"]
    g, missed = measure(1_572_866, "planet")[1], megabytes > MOST_MEGABYTES
    bpy.ops.wm.read_homefile(use_empty=True)
    for name, work, target in rows_of(planetgen.add(preset)):
        share = seconds_of(work) / g
        missed |= bool(target) and share > target
        lines.append(f"| {name} | {share:.2f} G | {f'{target} G' if target else ''} |")
    print(f"Blender {bpy.app.version_string}: G = {g:.2f} s", *lines, sep="\n")
    return int(missed)


sys.exit(main(*sys.argv[1:]))
