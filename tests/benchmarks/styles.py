"""The styles against the realistic look: `uv run python -m tests.benchmarks.styles`."""

import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import planetgen
from planetgen.exchange import output

from .geometry_nodes_peer import measure

SHOT = output.Shot("cycles", (256, 256), 16, None, False)


def seconds(work, *arguments, **options):
    start = time.process_time()
    work(*arguments, **options)
    return time.process_time() - start


def main(folder):
    """Targets: choosing a style takes under G, and no style renders slower than the realistic planet."""
    g, renders, missed = measure(1_572_866, "planet")[1], {}, False
    print(f"G = {g:.2f} s")
    for mode in "realistic", "toon", "pixel":
        output.empty_scene(SHOT)
        body = planetgen.add("earth")
        choice = seconds(body.update, {"style.mode": mode})
        body.stage()
        renders[mode] = seconds(output.render, folder / "a.png", SHOT, lambda _done, _frames: None)
        sheet = seconds(body.save_sprites, folder / "b.png", frames=4, size=128)
        ratio = renders[mode] / renders["realistic"]
        print(
            f"| {mode} | {choice / g:.2f} G | {renders[mode] / g:.2f} G | {ratio:.2f} | {sheet / g:.2f} G |",
            flush=True,
        )
        missed |= choice > g or ratio > 1
    return int(missed)


with TemporaryDirectory() as scratch:
    sys.exit(main(Path(scratch)))
