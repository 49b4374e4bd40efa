"""Every feature through each interface, at three sizes: `python -m tests.benchmarks.table [FEATURE...]`.

Each cell is a process of its own, on a fresh seed: its CPU time in G, and the peak memory of the process.
"""

import os
import random
import resource
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import bpy

import planetgen
from planetgen import cli
from planetgen.api import Body
from planetgen.ui import scheduler, thumbnails

from .geometry_nodes_peer import measure
from .imports import height_map

INTERFACES = "sidebar", "api", "command"
SEED = random.randrange(10**9)
ops = bpy.ops.planetgen


class Ways(NamedTuple):
    sidebar: Callable | None
    api: Callable | None
    command: str | None
    needs: str | None = None
    """The preset that must be in the scene first. A command's time includes making it."""


def adding(preset, changes):
    lines = [f'preset = "{preset}"', *(f"{key} = {value!r}" for key, value in changes.items())]
    Path("planet.toml").write_text("\n".join(lines))
    return Ways(
        lambda _: ops.add(preset="planet.toml", seed=SEED),
        lambda _: planetgen.add("planet.toml", SEED),
        "build planet.toml -o a.blend",
    )


def body(preset, maps):
    return adding(preset, {"maps.resolution": maps, "mesh.resolution": maps // 4})


def imported(width):
    return adding("earth", {key: str(path) for key, path in height_map(".", width, 16).items()})


def frame(width):
    render = bpy.context.scene.render
    render.resolution_x, render.resolution_y = width, width * 9 // 16
    return f"--size {width}x{width * 9 // 16}"


def landing(width):
    command = f"build earth --view ground {frame(width)} -o a.blend"
    return Ways(lambda _: ops.land(), Body.land, command, "earth")


def descent(frames):
    bpy.context.scene.frame_end = frames
    command = f"build earth --view ground {frame(1920)} --frames 1-{frames} -o a.blend"
    return Ways(lambda _: ops.descend(), Body.descend, command, "earth")


def bake(width):
    return Ways(
        lambda _: ops.bake(directory="maps", width=width),
        lambda body: body.bake("maps", width=width),
        f"bake earth --width {width} -o maps",
        "earth",
    )


def export(width):
    return Ways(
        lambda _: ops.export(filepath="a.glb", width=width, resolution=width // 16),
        lambda body: body.export("a.glb", width=width, resolution=width // 16),
        f"export earth --width {width} --resolution {width // 16} -o a.glb",
        "earth",
    )


def sprites(frames):
    return Ways(
        lambda _: ops.save_sprites(filepath="a.png", frames=frames),
        lambda body: body.save_sprites("a.png", frames=frames),
        f"sprites pixel --frames {frames} -o a.png",
        "pixel",
    )


def system(bodies):
    return Ways(
        lambda _: ops.add_system(seed=SEED, bodies=bodies),
        lambda _: planetgen.add_system(SEED, bodies),
        f"build sun --system {bodies} -o a.blend",
    )


def explore(_count):
    def in_sidebar(_):
        ops.explore()
        while thumbnails.tick() is not None:
            pass

    return Ways(in_sidebar, Body.explore, None, "earth")


def randomise(_count):
    return Ways(lambda _: ops.randomise(), Body.randomise, "build earth --randomise -o a.blend", "earth")


def sky(_count):
    return Ways(lambda _: ops.add_sky(seed=SEED), lambda _: planetgen.add_sky(SEED), None)


def style(mode):
    def in_sidebar(body):
        body.object.planetgen.style.mode = mode

    command = f"build earth --set style.mode={mode} -o a.blend"
    return Ways(in_sidebar, lambda body: body.update({"style.mode": mode}), command, "earth")


MAPS, WIDTHS = (128, 1024, 3240), (512, 4096, 12_960)
FEATURES = {
    **{preset: (partial(body, preset), MAPS) for preset in ("earth", "moon", "jupiter", "sun")},
    "import": (imported, WIDTHS),
    "landing": (landing, (320, 1920, 6080)),
    "descent": (descent, (25, 250, 2500)),
    "bake": (bake, WIDTHS),
    "export": (export, WIDTHS),
    "sprites": (sprites, (2, 16, 160)),
    "system": (system, (2, 12, 20)),
    "style": (style, ("toon", "pixel")),
    "randomise": (randomise, (1,)),
    "explore": (explore, (9,)),
    "sky": (sky, (1,)),
}


def cell(feature, index, interface):
    planetgen.register()
    bpy.ops.wm.read_homefile(use_empty=True)
    make, sizes = FEATURES[feature]
    ways, body = make(sizes[int(index)]), None
    if not (work := getattr(ways, interface)):
        return
    if ways.needs and interface != "command":
        body = planetgen.add(ways.needs, SEED)
        bpy.context.view_layer.objects.active = body.object
    start = time.process_time()
    if interface == "command":
        assert cli.run([*work.split(), "--seed", str(SEED)]) == 0
    else:
        work(body)
        scheduler.finish_all()
        bpy.context.view_layer.update()
    print("CELL", time.process_time() - start, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6)


def measured(*arguments):
    """Seconds and gigabytes, or nothing where the interface lacks the feature."""
    command = [sys.executable, "-m", __spec__.name, *map(str, arguments)]
    output = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout
    return [float(number) for number in output.partition("CELL")[2].split()[:2]]


def main(arguments):
    if arguments[:1] == ["--cell"]:
        with TemporaryDirectory() as folder:
            os.chdir(folder)
            return cell(*arguments[1:])
    if arguments[:1] == ["--peer"]:
        return print("CELL", measure(1_572_866, "planet")[1])
    (g,) = measured("--peer")  # in a child, whose peak of memory the others do not inherit
    print(f"Blender {bpy.app.version_string}: G = {g:.2f} s")
    for feature in arguments or FEATURES:
        for index, size in enumerate(FEATURES[feature][1]):
            cells = (measured("--cell", feature, index, interface) for interface in INTERFACES)
            texts = (f"{found[0] / g:.2f} G, {found[1]:.1f} GB" if found else "" for found in cells)
            print(f"| {feature} | {size} |", " | ".join(texts), "|", flush=True)
    return None


main(sys.argv[1:])
