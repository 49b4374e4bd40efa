"""The cost and the accuracy of the light: `uv run python -m tests.benchmarks.rendering [PART ...]`."""

import random
import sys
import time

import bpy
import numpy as np

import planetgen
from planetgen.compat import node_tree_of
from tests.shading import volume
from tests.shading.pictures import reduced, relative_error
from tests.support import render_pixels

SEED = random.randrange(10**9)
STRIP = 32, 4


def timed(render, *arguments, **options):
    start = time.process_time()
    return render(*arguments, **options), time.process_time() - start


def staged_earth():
    bpy.ops.wm.read_homefile(use_empty=True)
    bpy.context.scene.render.resolution_x = bpy.context.scene.render.resolution_y  # the disc fills the frame
    body = planetgen.add("earth", SEED)
    body.stage()
    return body


def plain_sphere(body):
    """In the planet's place: Blender's default material, with an image for its colour."""
    bpy.data.objects.remove(body.object)
    bpy.ops.mesh.primitive_uv_sphere_add(segments=256, ring_count=128, radius=2)
    mesh, material = bpy.context.object.data, bpy.data.materials.new("Plain")
    mesh.shade_smooth()
    mesh.materials.append(material)
    tree = node_tree_of(material)
    texture = tree.nodes.new("ShaderNodeTexImage")
    texture.image = bpy.data.images.new("Grid", 4096, 2048)
    texture.image.generated_type = "COLOR_GRID"
    tree.links.new(texture.outputs["Color"], tree.nodes["Principled BSDF"].inputs["Base Color"])


def frame():
    body = staged_earth()
    picture, seconds = timed(render_pixels, size=384, samples=16)
    bpy.context.scene.cycles.seed = 1
    noise = relative_error(render_pixels(size=384, samples=16), picture) / np.sqrt(2)
    plain_sphere(body)
    plain = timed(render_pixels, size=384, samples=16)[1]
    yield "`earth` frame over a plain sphere's", f"{seconds / plain:.1f}", "6"
    yield "Noise at 16 samples, RMS", f"{noise:.1%}", ""


def against_volume():
    views = [(volume.from_orbit, 60, "5%"), (volume.from_ground, 70, "8%"), (volume.from_ground, 1, "8%")]
    for view, degrees, target in views:
        bpy.ops.wm.read_homefile(use_empty=True)
        body = volume.dark_ball_in_air()
        view(degrees)
        ours, our_cost = render_pixels(size=STRIP, samples=16), sample_cost(render_pixels)
        volume.swap_for_volume(body)
        truth = volume.volume_pixels(STRIP, 2048)
        bpy.context.scene.cycles.seed = 1
        error, noise = relative_error(ours, truth), relative_error(volume.volume_pixels(STRIP, 64), truth)
        # Noise falls as the root of the samples.
        volume_cost = sample_cost(render_pixels) * 64 * (noise / error) ** 2
        name = f"{view.__name__.replace('_', ' ')}, sun at {degrees}°"
        yield f"Error {name}", f"{error:.1%}", target
        yield (
            f"The volume's CPU for that error over ours, {name}",
            f"{volume_cost / (16 * our_cost):.0f}",
            "20",
        )


def sample_cost(render):
    """Without the time to load the scene, which a strip of a few pixels would be nearly all of."""
    few, many = (timed(render, size=(128, 16), samples=samples)[1] for samples in (1, 65))
    return (many - few) / 64


def eevee():
    body = staged_earth()
    first, again = (timed(render_pixels, "eevee", 32, 1)[1] for _ in range(2))
    body.update({"atmosphere.density": 0.6, "clouds.coverage": 0.6, "ocean.roughness": 0.4})
    yield "Eevee's compiling", f"{first - again:.0f} s", ""
    yield (
        "A frame after three sliders over one without",
        f"{timed(render_pixels, 'eevee', 32, 1)[1] / again:.1f}",
        "1",
    )
    cycles, eevee = (reduced(render_pixels(engine, 256, 4), 8) for engine in ("cycles", "eevee"))
    yield "Eevee against Cycles, at 32 pixels", f"{relative_error(eevee, cycles):.1%}", "8%"


if __name__ == "__main__":
    chosen = [
        one for one in (frame, against_volume, eevee) if one.__name__ in (sys.argv[1:] or [one.__name__])
    ]
    rows = [row for benchmark in chosen for row in benchmark()]
    print(
        f"Blender {bpy.app.version_string}", *(f"| {' | '.join(row)} |" for row in rows), sep="\n", flush=True
    )
