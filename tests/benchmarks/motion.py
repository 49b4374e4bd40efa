"""Motion and solar systems against their targets: `uv run python -m tests.benchmarks.motion [eclipse]`."""

import random
import resource
import statistics
import sys
import tempfile
from functools import partial

import bpy

import planetgen
from planetgen.cli import run
from tests.shading.pictures import look_from
from tests.support import render_pixels

from .geometry_nodes_peer import measure
from .sky import cpu_seconds, empty_file

TARGET_G, TARGET_MB = 4, 2000


def system(add):
    """CPU seconds for a seed drawn afresh."""
    empty_file()
    return cpu_seconds(add, seed=random.randrange(10**9))


def command_line(seed):
    with tempfile.TemporaryDirectory() as folder:
        run(["build", "sun", "--system", "--seed", str(seed), "-o", f"{folder}/system.blend"])


def playback():
    scene = bpy.context.scene
    return statistics.median(cpu_seconds(scene.frame_set, frame) for frame in range(2, 40))


def eclipse():
    """The share of the light that is left under a moon, in each engine. Giants compile quickest."""
    empty_file()
    star, planet, moon = (
        planetgen.add(preset, 1, {"body.size": size, "maps.resolution": 64, "mesh.resolution": 24})
        for preset, size in (("sun", 3), ("neptune", 1.8), ("neptune", 0.6))
    )
    star.object.location.x, moon.object.location.x = 30, 4
    planetgen.motion_of(moon).orbit(planet)
    look_from((1, 0, 1), 4)
    for engine in "cycles", "eevee":
        light = []
        for moon.object.hide_render in False, True:
            light.append(render_pixels(engine, 48, 6)[8:10, 23:25, :3].mean())
        print(f"| Light left in an eclipse, in {engine} | {light[0] / light[1]:.1%} |", flush=True)
    return 0


def main():
    planetgen.register()
    times = [system(bpy.ops.planetgen.add_system)]
    [image.size[0] for image in bpy.data.images]  # decodes the maps, as drawing them does
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e3
    times += [system(planetgen.add_system) for _ in range(2)]
    planets = [obj for obj in bpy.context.scene.objects if "orbit.size" in obj]
    rows = {
        "Twelve bodies": statistics.median(times),
        "A frame of their playback": playback(),
        "Their gravity for 250 frames": cpu_seconds(planetgen.bake_gravity, planets),
        "Two bodies": system(partial(planetgen.add_system, bodies=2)),
        "Twenty bodies": system(partial(planetgen.add_system, bodies=20)),
        "`planetgen build sun --system`": system(command_line),
    }
    empty_file()
    twins = [planetgen.add("classic", seed, {"maps.resolution": 64}) for seed in range(2)]
    twins[1].object.location.x = 10
    bpy.context.view_layer.update()
    rows["The gravity of twins for 250 frames"] = cpu_seconds(planetgen.bake_gravity, twins)
    rows["A turntable, in a scene of two planets"] = cpu_seconds(planetgen.motion_of(twins[0]).turntable)
    empty_file()
    g = measure(1_572_866, "planet")[1]
    print(f"Blender {bpy.app.version_string}: G = {g:.2f} s")
    for name, seconds in rows.items():
        print(f"| {name} | {seconds / g:.3g} G | {seconds * 1000:.0f} ms |")
    print(f"| Peak memory with twelve, Blender's own included | {megabytes:.0f} MB |")
    return int(rows["Twelve bodies"] > TARGET_G * g or megabytes > TARGET_MB)


if __name__ == "__main__":
    sys.exit(eclipse() if sys.argv[1:] == ["eclipse"] else main())
