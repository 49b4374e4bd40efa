"""Simulates the pull between objects, and keys their paths on a constraint of each."""

from collections.abc import Callable
from typing import Any

import numpy as np
from bpy.types import Object, Scene

from ..core.arrays import Floats
from ..core.gravity import Mover, simulate
from ..core.settings.motion import MASS
from . import clock, motion
from .drivers import own_action


def with_centres(objects: list[Object]) -> list[Object]:
    """And all that they orbit, without which they would fly off."""
    found = list(dict.fromkeys(objects))
    for obj in found:
        if (centre := motion.centre_of(obj)) and centre not in found:
            found.append(centre)
    return found


def bake(scene: Scene, objects: list[Object], get_clock: Callable[[], Object]) -> None:
    """From their places at the first frame, as they are without an earlier bake, to the last."""
    frames = np.arange(scene.frame_start, scene.frame_end + 2)  # one more, for the last one's motion blur
    scale, movers = _at_start(scene, objects)
    places, velocities = simulate(movers, scale, len(frames))
    for index, obj in enumerate(objects):
        remove(obj)
        motion.give_mass(obj)
        motion.follow_clock(obj, get_clock())
        _key(obj, frames, places[:, index], velocities[:, index] * scale)


def remove(obj: Object) -> None:
    motion.remove(obj, (motion.BAKED,))


def _at_start(scene: Scene, objects: list[Object]) -> tuple[float, list[Mover]]:
    """The time scale, and the bodies."""
    earlier = [obj.constraints[motion.BAKED] for obj in objects if motion.BAKED in obj.constraints]
    frame, subframe = scene.frame_current, scene.frame_subframe
    states = [constraint.enabled for constraint in earlier]
    for constraint in earlier:
        constraint.enabled = False
    scene.frame_set(scene.frame_start)
    scale, movers = clock.time_in(scene)["time.scale"], [_mover(obj, objects) for obj in objects]
    for constraint, state in zip(earlier, states, strict=True):
        constraint.enabled = state
    scene.frame_set(frame, subframe=subframe)
    return scale, movers


def _mover(obj: Object, objects: list[Object]) -> Mover:
    settings, centre = motion.read(obj), motion.centre_of(obj)
    body = np.array(obj.matrix_world.translation, float), settings[MASS.key], motion.radius_of(obj)
    return Mover(*body, objects.index(centre), settings) if centre else Mover(*body)


def _key(obj: Any, frames: Any, places: Floats, velocities: Floats) -> None:
    """The handles carry the velocity, so the path is true between frames too."""
    constraint = motion.constrain(obj, motion.BAKED, "TRANSFORM")
    constraint.mix_mode = "REPLACE"
    if obj.animation_data and obj.animation_data.action:
        own_action(obj.animation_data)
    for axis, name in enumerate(("to_min_x", "to_min_y", "to_min_z")):
        constraint.keyframe_insert(name, frame=frames[0], group=motion.BAKED)
        curve = obj.animation_data.action.fcurve_ensure_for_datablock(obj, constraint.path_from_id(name))
        keys = curve.keyframe_points
        keys.add(len(frames) - 1)
        for side in "left", "right":
            keys.foreach_set(f"handle_{side}_type", np.zeros(len(frames), np.int32))  # free
        keys.foreach_set("interpolation", np.full(len(frames), 2, np.int32))  # Bezier
        for field, lead in ("co", 0), ("handle_left", -1 / 3), ("handle_right", 1 / 3):
            points = np.stack([frames + lead, places[:, axis] + velocities[:, axis] * lead], axis=1)
            keys.foreach_set(field, points.astype(np.float32).ravel())
        curve.extrapolation = "LINEAR"
        curve.update()
