"""The air of `earth` as a Cycles volume: the reference that the surface shaders are held against."""

import math

import bpy
import numpy as np
from mathutils import Vector as Point

import planetgen
from planetgen.compat import node_tree_of
from planetgen.core.settings import preset_files
from planetgen.shading.medium import EARTH_BLUE_DEPTH, EARTH_OZONE_DEPTH, OZONE_HEIGHT, SCALE_HEIGHTS
from planetgen.shading.nodes.functions import exp, object_position
from planetgen.shading.nodes.graph import building, node
from planetgen.shading.nodes.sockets import Shader
from tests.shading.pictures import look_from
from tests.support import render_pixels

AIR = (
    preset_files.load("earth")
    .changed({"atmosphere.haze_color": (1, 1, 1), "atmosphere.bounce": 0})
    .atmosphere
)
_DARK = [(0, (0.04, 0.04, 0.04))]


def dark_ball_in_air():
    """Nearly black, so that the picture is of the air and not of the ground."""
    settings = {f"atmosphere.{name}": value for name, value in vars(AIR).items()}
    settings |= dict.fromkeys(("land.colors", "land.dry_colors", "land.steep_colors"), _DARK)
    settings |= dict.fromkeys(
        ("ocean.coverage", "ice.extent", "craters.count", "body.exaggeration", "clouds.coverage"), 0
    )
    body = planetgen.add(
        "classic", 1, settings | {"body.size": 1, "maps.resolution": 32, "mesh.resolution": 192}
    )
    cycles = bpy.context.scene.cycles
    cycles.diffuse_bounces = cycles.volume_bounces = 0
    cycles.use_adaptive_sampling = False
    return body


def swap_for_volume(body):
    body.update({"atmosphere.density": 0})
    body.object.modifiers.clear()
    bpy.ops.mesh.primitive_ico_sphere_add(subdivisions=6, radius=1.001 + AIR.thickness)
    material = bpy.data.materials.new("Volume")
    bpy.context.object.data.materials.append(material)
    cycles = bpy.context.scene.cycles
    cycles.volume_step_rate, cycles.volume_max_steps = 0.003, 2048
    if bpy.app.version >= (5, 0):
        cycles.volume_biased = True  # the unbiased method's coarse grid misses so thin a layer


def volume_pixels(size, samples):
    """A channel at a time, as Cycles mixes phase functions by their mean over the channels."""
    channels = []
    for channel in range(3):
        _fill(node_tree_of(bpy.data.materials["Volume"]), channel)
        channels.append(render_pixels(size=size, samples=samples)[..., channel])
    return np.stack(channels, axis=-1)


def _fill(tree, channel):
    tree.nodes.clear()
    height = AIR.thickness / SCALE_HEIGHTS
    with building(tree):
        altitude = object_position().length() - 1

        def thinning(depth, scale_height):
            return exp(altitude / -scale_height) * (depth * AIR.density / scale_height)

        ozone = thinning(AIR.ozone, height * OZONE_HEIGHT)
        haze = {"Color": 1, "Density": thinning(AIR.haze, height * AIR.haze_height), "Anisotropy": AIR.glow}
        gas, dust, absorber = (
            Shader(made.outputs[0])
            for made in (
                node(
                    "ShaderNodeVolumeScatter",
                    {"Color": 1, "Density": thinning(EARTH_BLUE_DEPTH * AIR.color[channel], height)},
                    phase="RAYLEIGH",
                ),
                node("ShaderNodeVolumeScatter", haze),
                node(
                    "ShaderNodeVolumeAbsorption", {"Color": 0, "Density": ozone * EARTH_OZONE_DEPTH[channel]}
                ),
            )
        )
        node("ShaderNodeOutputMaterial", {"Volume": gas + dust + absorber})


def from_orbit(phase_degrees):
    """Across the disc and both limbs, through the point under the sun."""
    look_from((0, -1, 0), 2.06)
    bpy.data.objects["Sun"].rotation_euler = (math.pi / 2, 0, math.radians(phase_degrees))
    bpy.context.scene.cycles.filter_width = 1.5


def from_ground(sun_degrees):
    """A panorama's row that runs from the horizon under the sun, overhead, to the other horizon."""
    camera = bpy.data.objects.new("Eye", bpy.data.cameras.new("Eye"))
    data = camera.data
    data.type, data.panorama_type, data.clip_start = "PANO", "EQUIRECTANGULAR", 1e-6
    data.latitude_min, data.latitude_max = 0.1, 0.12  # beside the sun's disc
    data.longitude_min, data.longitude_max = -1.6, 1.6
    camera.location, camera.rotation_euler = (0, 0, 1.0001), (math.pi, 0, 0)
    bpy.context.scene.collection.objects.link(camera)
    bpy.context.scene.camera = camera
    toward = Point((np.cos(np.radians(sun_degrees)), 0, np.sin(np.radians(sun_degrees))))
    bpy.data.objects["Sun"].rotation_euler = toward.to_track_quat("Z", "Y").to_euler()
