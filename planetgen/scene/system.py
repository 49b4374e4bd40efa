"""The parts of a solar system that are no planets: its belt, and a camera for the whole."""

import math
from typing import Any

import bpy
from bpy.types import Collection, Object, Scene
from mathutils import Vector

from ..core.orbits import period_of
from ..core.settings.motion import MASS
from ..core.system import Plan
from ..shading.belt import new_belt_group
from . import motion
from .properties import is_planet
from .store import read

_LENS, _ELEVATION, _MARGIN = 60.0, math.radians(20), 1.04


def family_of(centre: Object) -> list[Object]:
    """It, and then the families of the planets that orbit it, from the inside out."""
    around = (obj for obj in bpy.data.objects if is_planet(obj) and motion.centre_of(obj) == centre)
    moons = sorted(
        (obj for obj in around if obj not in motion.chain_of(centre)),
        key=lambda obj: motion.read(obj)["orbit.size"],
    )
    return [centre, *(obj for moon in moons for obj in family_of(moon))]


def new_belt(plan: Plan, star: Object, clock: Object) -> Object:
    """It turns as one piece, at the pace of its middle, so that playback need not scatter it anew."""
    name = f"{plan.star.name} Belt"
    belt = bpy.data.objects.new(name, bpy.data.meshes.new(name))
    modifier: Any = belt.modifiers.new("Asteroid Belt", "NODES")
    modifier.node_group = new_belt_group(plan.belt_radius, plan.belt_width, plan.seed)
    belt.visible_shadow = False  # rocks this large and close would speckle every planet beyond
    belt.location = star.location
    motion.follow_clock(belt, clock)
    motion.write(belt, {"spin.day": round(period_of(plan.belt_radius, plan.star.motion[MASS.key]))})
    follow: Any = belt.constraints.new("COPY_LOCATION")
    follow.target = star
    return belt


def add_camera(scene: Scene, collection: Collection, bodies: list[Object]) -> Object:
    """Make the scene's a camera that holds every body where it is now. Matrices must be up to date."""
    data = bpy.data.cameras.new("System Camera")
    data.lens = _LENS
    corner = data.view_frame(scene=scene)[0]
    across, up = abs(corner[0] / corner[2]), abs(corner[1] / corner[2])
    rotation: Any = Vector((0, -math.cos(_ELEVATION), math.sin(_ELEVATION))).to_track_quat("Z", "Y")
    points = [(rotation.inverted() @ obj.matrix_world.translation, _extent_of(obj)) for obj in bodies]
    # The nearest place from which each side of the view just clears them all.
    sides = [
        [
            max(
                sign * point[axis] + point.z * slope + extent * math.hypot(1, slope)
                for point, extent in points
            )
            for sign in (1, -1)
        ]
        for axis, slope in enumerate((across / _MARGIN, up / _MARGIN))
    ]
    distance = _MARGIN * max(sum(sides[0]) / across, sum(sides[1]) / up) / 2
    camera = bpy.data.objects.new(data.name, data)
    camera.location = rotation @ Vector((*((high - low) / 2 for high, low in sides), distance))
    camera.rotation_euler = rotation.to_euler()
    data.clip_start, data.clip_end = distance / 1000, max(distance * 10, 1000)
    collection.objects.link(camera)
    scene.camera = camera
    return camera


def _extent_of(obj: Object) -> float:
    """With its rings, and some room."""
    rings = read(obj).rings
    return motion.radius_of(obj) * (1 + (rings.inner_radius + rings.width if rings.enabled else 1))
