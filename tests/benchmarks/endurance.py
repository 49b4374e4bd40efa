"""Enabling, 200 rebuilds, 50 planets and random sessions: `uv run python -m tests.benchmarks.endurance`.

Name `enabling`, `rebuilds`, `crowd` or `sessions` to run only those. A kind of body limits the rebuilds.
"""

import gc
import random
import resource
import statistics
import sys
import time
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory

import bpy

import planetgen
from planetgen.scene.properties import editable_planets
from planetgen.ui import scheduler
from tests.audit import audit, failing_on_callbacks, leftovers
from tests.kinds import KINDS, TINY, save_kind
from tests.support import coarsely_eroded, datablocks, render_pixels, run_python, select
from tests.wander import Wanderer

ENABLING = """
import time, bpy
start = time.process_time()
import planetgen
planetgen.register()
print(time.process_time() - start)
"""


def enabling(_folder):
    """With compiled files at hand, as at every start but the first."""
    first, *later = (1000 * float(run_python("-c", ENABLING).stdout) for _ in range(8))
    print(f"| Enabling | {statistics.median(later):.0f} ms | {first:.0f} ms at first |")
    return statistics.median(later) < 100


def file_of(kind, folder):
    path = folder / f"{kind}.blend"
    if not path.exists():
        save_kind(kind, path)
    return path


def footprint(folder):
    """Megabytes of memory and of the saved file."""
    bpy.ops.wm.save_as_mainfile(filepath=str(folder / "size.blend"), compress=False, copy=True)
    gc.collect()
    pages = int(Path("/proc/self/statm").read_text().split()[1])
    return pages * resource.getpagesize() / 1e6, (folder / "size.blend").stat().st_size / 1e6


def rebuilds(folder):
    """Through the API and the sidebar in turn. Caches fill in the first 20, and 200 more follow."""
    steady = True
    for kind in [kind for kind in KINDS if kind in sys.argv] or KINDS:
        bpy.ops.wm.open_mainfile(filepath=str(file_of(kind, folder)))
        body, sizes = planetgen.body_of(bpy.context.object), []
        for count in 20, 200:
            for seed in range(count, 0, -1):
                if seed % 2:
                    body.update({"seed": seed})
                else:
                    body.object.planetgen.seed = seed
                    scheduler.finish_all()
                bpy.context.view_layer.update()
            sizes.append((*footprint(folder), len(datablocks())))
        memory, file, blocks = (after - before for before, after in zip(*sizes, strict=True))
        print(f"| 200 rebuilds, {kind} | {memory:+.1f} MB | file {file:+.3f} MB | {blocks:+} datablocks |")
        steady &= memory < 30 and file < 0.01 and not blocks
    return steady


def milliseconds(work):
    def once():
        start = time.process_time()
        work()
        bpy.context.view_layer.update()
        return 1000 * (time.process_time() - start)

    return statistics.median(once() for _ in range(5))


def crowd(folder):
    bpy.ops.wm.read_homefile(use_empty=True)
    scene, presets = bpy.context.scene, ["classic", "moon", "jupiter", "toon", "saturn", "pixel", "europa"]
    for seed, preset in enumerate(islice(cycle(presets), 50)):
        start = time.process_time()
        body = planetgen.add(preset, seed, TINY)
        body.object.location = 0, seed % 8 * 6, seed // 8 * 6
        bpy.context.view_layer.update()
        if seed in {0, 49}:
            print(f"| Adding planet {seed + 1} | {1000 * (time.process_time() - start):.0f} ms |")
    planets, obj = editable_planets(), body.object

    def drag():
        obj.planetgen.seed += 1
        scheduler.tick()

    def refine():
        drag()
        while scheduler.tick() is not None:
            pass

    scheduler.finish_all()
    scheduler.REST_SECONDS = 0
    for name, work in {
        "A click on another": lambda: select(random.choice(planets)),
        "A live setting, by the API": lambda: body.update({"ocean.level": random.random()}),
        "A new seed, to the preview": drag,
        "A new seed, to the end": refine,
        "A frame": lambda: scene.frame_set(scene.frame_current + 1),
    }.items():
        print(f"| {name} | {milliseconds(work):.0f} ms |")
    body.stage()
    is_seen = render_pixels(size=16)[..., :3].mean() > 0.01
    print("| 50 planets | {:.0f} MB | file {:.0f} MB |".format(*footprint(folder)))
    with failing_on_callbacks():
        audit()
        return is_seen and len(planets) == 50 and not leftovers()


def sessions(folder):
    files = [file_of(kind, folder) for kind in KINDS]
    for seed in range(60):
        Wanderer(seed, random.Random(seed).sample(files, 4), folder).wander(20)
    print("| 60 sessions of 20 steps | no fault |")
    return True


def main():
    planetgen.register()
    parts = [
        part
        for part in (enabling, rebuilds, crowd, sessions)
        if part.__name__ in sys.argv or not sys.argv[1:]
    ]
    with TemporaryDirectory() as folder, coarsely_eroded():
        return int(not all([part(Path(folder)) for part in parts]))  # noqa: C419


sys.exit(main())
