"""The cost and the accuracy of the sky and the finish: `uv run python -m tests.benchmarks.sky [PART ...]`."""

import random
import statistics
import sys
import time

import bpy
import numpy as np

import planetgen
from planetgen.core.sky.stars import catalogue, stars_brighter_than
from tests.shading.pictures import reduced, relative_error
from tests.shading.stars import (
    STARS_ALONE,
    UNTURNED,
    brightest_star,
    look_toward,
    magnitudes_of_the_whole_sky,
)
from tests.support import render_pixels

from .geometry_nodes_peer import measure

SEED = random.randrange(10**9)


def cpu_seconds(work, *arguments, **options):
    start = time.process_time()
    work(*arguments, **options)
    bpy.context.view_layer.update()
    return time.process_time() - start


def empty_file():
    bpy.ops.wm.read_homefile(use_empty=True)


def making():
    g, adding, reseeding = measure(1_572_866, "planet")[1], [], []
    for seed in range(SEED, SEED + 5):
        empty_file()
        adding.append(cpu_seconds(planetgen.add_sky, seed))
        reseeding.append(
            cpu_seconds(planetgen.sky_of(bpy.context.scene.world).update, {"sky.seed": seed + 9})
        )
    yield "Adding a sky", f"G/{g / statistics.median(adding):.0f}", "G/10"
    yield "A new seed", f"G/{g / statistics.median(reseeding):.0f}", ""


def frame():
    def seconds(size):
        """Without the time to load the scene, which would flatter the sky."""
        few, many = (cpu_seconds(render_pixels, size=size, samples=samples) for samples in (1, 5))
        return many - few

    # Wide enough for every layer of stars to be drawn.
    wide, square = (704, 396), (704, 704)
    for preset, size in ("earth", wide), ("moon", wide), ("jupiter", wide), ("jupiter", square):
        empty_file()
        bpy.context.scene.render.resolution_x, bpy.context.scene.render.resolution_y = size
        planetgen.add(preset, SEED, {"maps.resolution": 256}).stage()
        render_pixels(size=4)
        black = seconds(size)
        planetgen.add_sky(SEED)
        name = f"Time that the sky adds to a {'16:9' if size == wide else 'square'} `{preset}` frame"
        yield name, f"{seconds(size) / black - 1:.0%}", "50%"


def finish():
    empty_file()
    look_toward((0, 1, 0))
    plain = min(cpu_seconds(render_pixels, size=1024, samples=1) for _ in range(2))
    for name, flare in ("The finish", 0), ("With a flare", 1):
        planetgen.add_finish({"finish.flare": flare})
        added = cpu_seconds(render_pixels, size=1024, samples=1) - plain
        yield f"{name}, at 1024x1024", f"{added:.1f} s", ""


def stars():
    empty_file()
    planetgen.add_sky(SEED, STARS_ALONE)
    magnitudes = magnitudes_of_the_whole_sky(900, 2)
    for limit in 4, 5, 6:
        count = (magnitudes < limit).sum()
        yield f"Rendered stars brighter than {limit}", f"{count:,}", f"{stars_brighter_than(limit):,.0f}"
    camera, lights = look_toward(catalogue(SEED, np.radians(14)).directions[:, 0], 400), []
    for step in range(40):
        camera.rotation_euler.rotate_axis("XY"[step % 2], 0.37 * 36 / 400 / 32)
        lights.append(brightest_star(render_pixels(size=32, samples=16))[0])
    yield "A moving star's flicker at 16 samples, RMS", f"{np.std(lights) / np.mean(lights):.1%}", ""


def eevee():
    empty_file()
    planetgen.add_sky(SEED, UNTURNED)
    look_toward((0.9, -0.4, 0.05))
    cycles, eevee = (reduced(render_pixels(engine, 256, 16), 4) for engine in ("cycles", "eevee"))
    yield "Eevee against Cycles, at 64 pixels", f"{relative_error(eevee, cycles):.1%}", ""


if __name__ == "__main__":
    planetgen.register()
    parts = [
        one
        for one in (making, frame, finish, stars, eevee)
        if one.__name__ in (sys.argv[1:] or [one.__name__])
    ]
    rows = [f"| {' | '.join(row)} |" for part in parts for row in part()]
    print(f"Blender {bpy.app.version_string}", *rows, sep="\n", flush=True)
