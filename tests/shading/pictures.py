"""Renders whose pixels can be compared with what NumPy says they should be."""

import bpy
import numpy as np

from planetgen.shading.nodes.functions import emission
from planetgen.shading.nodes.graph import building, node
from tests.support import render_pixels


def look_from(direction, width):
    """An orthographic camera on the origin. Returns its axes: right, up and backward."""
    from mathutils import Vector

    camera = bpy.data.objects.new("Probe", bpy.data.cameras.new("Probe"))
    camera.data.type, camera.data.ortho_scale = "ORTHO", width
    rotation = Vector(direction).to_track_quat("Z", "Y")
    camera.location, camera.rotation_euler = Vector(direction).normalized() * 20, rotation.to_euler()
    bpy.context.scene.collection.objects.link(camera)
    bpy.context.scene.camera = camera
    bpy.context.scene.cycles.filter_width = 0.01
    return np.array(rotation.to_matrix()).T


def show(material, formula):
    """Make the material emit a vector's value. It is lifted by 2, as light cannot be negative."""
    material.node_tree.nodes.clear()
    with building(material.node_tree):
        node("ShaderNodeOutputMaterial", {"Surface": emission(formula() + 2)})


def shown_values(size):
    return render_pixels(size=size, samples=1)[..., :3] - 2


def relative_error(image, reference):
    return np.sqrt(np.mean((image[..., :3] - reference[..., :3]) ** 2) / np.mean(reference[..., :3] ** 2))


def reduced(image, factor):
    side = len(image) // factor
    return image.reshape(side, factor, side, factor, -1).mean(axis=(1, 3))


def aim_sun(toward):
    from mathutils import Vector

    bpy.data.objects["Sun"].rotation_euler = Vector(toward).to_track_quat("Z", "Y").to_euler()
