"""Speed and size against their targets: `uv run python -m tests.benchmarks`.

G is the CPU time that Geometry Nodes takes to displace 1.57 million vertices with a planet
recipe, measured in the same process. Every figure is the median over seeds drawn afresh.
"""

import itertools
import random
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import bpy

import planetgen
from planetgen.core.noise.octaves import Spectrum
from planetgen.core.settings.schema import DEFAULTS
from planetgen.core.sphere.cube import FACE_ANGLE
from planetgen.ui import scheduler

from . import moons
from .geometry_nodes_peer import measure

REPEATS = 7
PEER_OCTAVES = 8
SEEDS = itertools.count(random.randrange(10**9))

MEMORY_PROBE = """
import resource, sys, bpy, planetgen
planetgen.register()
bpy.ops.wm.read_homefile(use_empty=True)
before = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
planetgen.add(sys.argv[1], int(sys.argv[2]))
bpy.context.view_layer.update()
[image.size[0] for image in bpy.data.images]  # decodes the maps, as drawing them does
print("KB", resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - before)
"""


def cpu_seconds(work):
    start = time.process_time()
    work()
    bpy.context.view_layer.update()
    return time.process_time() - start


def median_seconds(work, repeats=REPEATS):
    return statistics.median(cpu_seconds(work) for _ in range(repeats))


def new_body(preset="classic", **settings):
    bpy.ops.wm.read_homefile(use_empty=True)
    body = planetgen.add(preset, next(SEEDS), settings)
    bpy.context.view_layer.update()
    return body


def terrain(preset, resolution):
    return median_seconds(lambda: planetgen.generate(preset, next(SEEDS)).height_faces(resolution))


def reseed(preset, mesh, maps, topology="cube", repeats=REPEATS):
    body = new_body(preset, **{"mesh.resolution": mesh, "maps.resolution": maps, "mesh.topology": topology})
    return median_seconds(lambda: body.update({"seed": next(SEEDS)}), repeats)


def preview(preset):
    state = new_body(preset).object.planetgen

    def drag():
        state.seed = next(SEEDS)
        scheduler.tick()

    return median_seconds(drag)


def longest_slice(preset):
    state = new_body(preset).object.planetgen

    def longest():
        state.seed = next(SEEDS)
        slices = [cpu_seconds(scheduler.tick)]
        time.sleep(scheduler.REST_SECONDS)
        while scheduler.progress_of(state.id_data) is not None:
            slices.append(cpu_seconds(scheduler.tick))
        return max(slices)

    return statistics.median(longest() for _ in range(3))


def live_edit():
    body = new_body()
    return median_seconds(lambda: body.update({"ice.extent": random.uniform(0, 40)}))


def new_rings(rocks):
    body, gaps = new_body(), itertools.count(5)
    return median_seconds(
        lambda: body.update({"rings.enabled": True, "rings.gaps": next(gaps), "rings.rocks": rocks})
    )


def add_planet(preset):
    bpy.ops.wm.read_homefile(use_empty=True)
    return median_seconds(lambda: bpy.ops.planetgen.add(preset=preset, seed=next(SEEDS)), 3)


def child(*arguments):
    return subprocess.run(
        [sys.executable, *arguments], capture_output=True, text=True, check=True, timeout=600
    )


def command_line(command, name):
    def used():
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    with tempfile.TemporaryDirectory() as folder:
        before, output = used(), str(Path(folder, name))
        program = "from planetgen.cli import main; main()"
        child("-c", program, command, "earth", "--seed", str(next(SEEDS)), "-o", output)
        return used() - before


def megabytes(preset):
    new_body(preset)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "planet.blend")
        bpy.ops.wm.save_as_mainfile(filepath=str(path), compress=True, copy=True)
        return path.stat().st_size / 1e6


def memory_megabytes(preset):
    return int(child("-c", MEMORY_PROBE, preset, str(next(SEEDS))).stdout.split("KB")[1].split()[0]) / 1e3


def octaves_at_512(section):
    spectrum = Spectrum(section.scale, section.octaves, section.lacunarity)
    frequencies = (spectrum.frequency * spectrum.lacunarity**index for index in range(spectrum.octaves))
    return sum(frequency * FACE_ANGLE / 512 < 1 for frequency in frequencies)


def in_g(share):
    return f"G/{1 / share:.3g}" if share < 1 else f"{share:.3g} G"


def main():
    assert min(map(octaves_at_512, (DEFAULTS.continents, DEFAULTS.mountains))) >= PEER_OCTAVES
    # First, because a child's peak memory starts from its parent's.
    memory = {preset: memory_megabytes(preset) for preset in ("earth", "classic", "moon", "jupiter")}
    planetgen.register()
    g = measure(1_572_866, "planet")[1]
    rows = [
        ("`classic` heights, 512", lambda: terrain("classic", 512), 20),
        ("New seed, mesh and maps at 512", lambda: reseed("classic", 512, 512), 6),
        ("Preview of a new seed", lambda: preview("classic"), 60),
        ("Longest slice", lambda: longest_slice("classic"), 25),
        (
            "Plates, climate and erosion",
            lambda: median_seconds(lambda: planetgen.generate("earth", next(SEEDS))),
            2,
        ),
        ("Add > Planet > Earth", lambda: add_planet("earth"), 1 / 1.5),
        ("`earth` preview", lambda: preview("earth"), 10),
        ("`earth` longest slice", lambda: longest_slice("earth"), 25),
        ("`desert` longest slice", lambda: longest_slice("desert"), 25),
        ("Add > Planet > Desert", lambda: add_planet("desert"), None),
        ("`moon` preview", lambda: preview("moon"), 60),
        ("`moon` longest slice", lambda: longest_slice("moon"), 25),
        *moons.rows(g, median_seconds, add_planet, longest_slice, SEEDS),
        ("Add > Planet > Jupiter", lambda: add_planet("jupiter"), 1 / 1.5),
        ("`jupiter` longest slice", lambda: longest_slice("jupiter"), 25),
        ("New rings", lambda: new_rings(0), 10),
        ("New rings with 100,000 rocks", lambda: new_rings(100_000), 10),
        ("Add > Planet > Sun", lambda: add_planet("sun"), 10),
        ("New `jupiter`, maps at 256", lambda: reseed("jupiter", 96, 256), None),
        ("New `jupiter`, maps at 3,240", lambda: reseed("jupiter", 96, 3240, repeats=1), None),
        ("`classic` heights, 64", lambda: terrain("classic", 64), None),
        ("`classic` heights, 2048", lambda: terrain("classic", 2048), None),
        ("New seed, default size", lambda: reseed("classic", 256, 1024), None),
        ("New seed, icosphere", lambda: reseed("classic", 256, 1024, "ico", 3), None),
        ("New seed, ten times the default size", lambda: reseed("classic", 810, 3240, repeats=1), None),
        ("Live edit through the API", live_edit, None),
        ("Add > Planet > Classic", lambda: add_planet("classic"), None),
        ("`planetgen build earth`", lambda: command_line("build", "planet.blend"), None),
        ("`planetgen render earth`", lambda: command_line("render", "planet.png"), None),
    ]
    print(f"Blender {bpy.app.version_string}: G = {g:.2f} s", flush=True)
    missed = False
    for name, benchmark, divisor in rows:
        if sys.argv[1:] == ["--targets"] and not divisor:
            continue
        seconds = benchmark()
        missed |= bool(divisor) and seconds > g / divisor
        target = in_g(1 / divisor) if divisor else ""
        print(f"| {name} | {in_g(seconds / g)} | {seconds * 1000:.0f} ms | {target} |", flush=True)
    for preset, added in memory.items():
        size = megabytes(preset)
        missed |= added > 1000 or size > 60
        print(
            f"| `{preset}` memory | {added:.0f} MB | 1,000 MB |\n"
            f"| `{preset}` .blend | {size:.0f} MB | 60 MB |"
        )
    return int(missed)


sys.exit(main())
