"""Detail for a camera against its targets: `uv run python -m tests.benchmarks.ground [PRESET...]`."""

import math
import random
import resource
import subprocess
import sys
import time

import bpy
import numpy as np
from mathutils import Vector

import planetgen
from planetgen.core.ground import refine
from planetgen.scene.detail_parts import LAND, SEA
from planetgen.scene.parts import kept
from tests.support import positions_of

from .geometry_nodes_peer import measure


def seconds(work):
    start = time.process_time()
    work()
    bpy.context.view_layer.update()
    return time.process_time() - start


def millions(body):
    return sum(2 * len(kept(body.object, role).data.polygons) for role in (LAND, SEA)) / 1e6


def seconds_after_step(body, degrees):
    """The camera walks 10 m at eye height, to ground that it has not yet stood on."""
    camera, land = bpy.context.scene.camera, kept(body.object, LAND)
    turn = camera.rotation_euler.z + math.radians(degrees)
    camera.location += Vector((math.cos(turn), math.sin(turn), 0)) * 10
    places = positions_of(land) @ np.array(land.matrix_world.to_3x3()).T
    aside = np.linalg.norm((places - camera.location) * (1, 1, 0.01), axis=1)
    camera.location.z = places[aside.argmin(), 2] + 1.7
    return seconds(body.add_detail)


def row(preset, g):
    """In a process of its own, so that its peak of memory is its own."""
    bpy.ops.wm.read_homefile(use_empty=True)
    seed = random.randrange(10**6)
    body, scene = planetgen.add(preset, seed), bpy.context.scene
    scene.render.resolution_x, scene.render.resolution_y = 1920, 1080
    landing, triangles = seconds(body.land), millions(body)
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    move = sum(seconds_after_step(body, turn) for turn in (0, 90, 180)) / 3
    heights = []
    for scene.camera.location.z in 100, 10_000:
        refine.forget()
        heights.append(seconds(body.add_detail) / g)
    refine.forget()
    descent = seconds(lambda: body.descend((1, 250)))
    print(
        f"| `{preset}` {seed} | {landing / g:.2f} G | {triangles:.2f} M | {megabytes:.0f} MB "
        f"| {move / landing:.2f} | {heights[0]:.2f}, {heights[1]:.2f} G "
        f"| {descent / g:.1f} G, {millions(body):.1f} M |",
        flush=True,
    )
    return landing > 3 * g or triangles > 4 or megabytes > 2000 or move > landing / 5 or descent > 15 * g


def main():
    if sys.argv[1:2] == ["--row"]:
        return int(row(sys.argv[2], float(sys.argv[3])))
    g = measure(1_572_866, "planet")[1]
    print(f"Blender {bpy.app.version_string}: G = {g:.2f} s")
    print("| | Landing | Triangles | Memory | 10 m move | From 100 m, 10 km | Descent |")
    print("| Target | 3 G | 4 M | 2,000 MB | 0.2 | | 15 G |", flush=True)
    rows = (
        [sys.executable, "-m", __spec__.name, "--row", preset, str(g)]
        for preset in sys.argv[1:] or ("earth", "moon", "mars")
    )
    return max(subprocess.run(command, check=False).returncode for command in rows)


sys.exit(main())
