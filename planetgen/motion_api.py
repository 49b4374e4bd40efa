"""The calls for motion: spin, orbits, mutual gravity, and the scene's clock."""

import math
from collections.abc import Iterable, Mapping
from typing import Any

import bpy
import numpy as np
from bpy.types import Object

from .api import Body, add
from .core.errors import PlanetError
from .core.gravity import MAX_BODIES
from .core.orbits import circle_through, period_of
from .core.settings.motion import MASS, MOTION_SETTINGS, ORBIT_SETTINGS, TIME_SETTINGS
from .core.settings.preset_files import Source
from .core.settings.validation import checked_among, setting_among
from .scene import clock, gravity_keys, landing, live, moons, motion, upkeep
from .scene.context import current_scene, editable_scene, update_matrices
from .scene.handles import Handle, refuse
from .scene.properties import IS_LINKED, is_local, is_planet, why_unreadable

_CLEARANCE = 2  # times the two radii, for a first orbit of a body that lies within its centre


class Motion(Handle):
    """How one object moves. It stays valid through undo and renaming."""

    @property
    def object(self) -> Object:
        return self._among(bpy.data.objects, "object")

    @property
    def centre(self) -> Object | None:
        """What it orbits."""
        return motion.centre_of(self.object)

    def settings(self) -> dict[str, Any]:
        """Every key and its value."""
        update_matrices()
        return motion.read(self.object)

    def update(self, changes: Mapping[str, Any]) -> None:
        obj, values = _editable(self.object), checked_among(MOTION_SETTINGS, changes)
        if values.keys() & ORBIT_SETTINGS and not self.centre:
            refuse(obj, "has no orbit; give it a centre with `orbit` first")
        if values.keys() - {MASS.key}:
            motion.follow_clock(_movable(obj), scene_clock())
        motion.write(obj, values)
        upkeep.tidy()

    def keyframe(self, key: str, value: Any, frame: float) -> None:
        """Set a setting and key it on a frame."""
        live.require_frame(frame)
        setting = setting_among(MOTION_SETTINGS, key)
        self.update({key: value})
        self.object.keyframe_insert(live.path_of(setting), frame=frame, group="Motion")

    def orbit(self, centre: Body | Object, settings: Mapping[str, Any] | None = None) -> None:
        """Orbit any object. Without an `orbit.size`, a first orbit is the circle through where it is now."""
        obj, around = _unlanded(_movable(self.object)), _unlanded(_object_of(centre))
        values = checked_among(MOTION_SETTINGS, {} if settings is None else settings)
        if obj in motion.chain_of(around):
            refuse(
                obj,
                "cannot orbit itself" if obj == around else f"cannot orbit {around.name!r}, which follows it",
            )
        update_matrices()
        if not ("orbit.size" in values or "orbit.size" in obj):
            values = checked_among(MOTION_SETTINGS, _first_orbit(obj, around, values)) | values
        motion.follow_clock(obj, scene_clock())
        motion.set_centre(obj, around)
        self.update(values)

    def add_moon(self, source: Source = "moon", seed: int | None = None) -> Body:
        """A small body in orbit beyond the rings and clear of other moons, where the camera sees it."""
        obj = _unlanded(_movable(self.object))
        refuse(obj, why_unreadable(obj) if is_planet(obj) else "")
        update_matrices()
        size, location = moons.next_for(obj, editable_scene())
        moon = add(source, seed, {"body.size": size})
        moon.object.location = location
        motion_of(moon).orbit(obj, {"orbit.locked": True})
        return moon

    def turntable(self) -> None:
        """Turn once in the scene's frame range, and make the whole scene loop in it."""
        obj, scene = _movable(self.object), current_scene()
        frames, scale = scene.frame_end - scene.frame_start + 1, clock.time_in(scene)["time.scale"]
        if not scale:
            raise PlanetError("Nothing turns while time.scale is 0")
        day = math.copysign(frames * scale, motion.read(obj)["spin.day"])
        values = checked_among(MOTION_SETTINGS, {"spin.day": day})
        set_time({"time.loop": frames})
        self.update(values)

    def remove_spin(self) -> None:
        motion.remove_spin(_editable(self.object))

    def remove_orbit(self) -> None:
        motion.remove_orbit(_editable(self.object))
        upkeep.tidy()

    def remove_gravity(self) -> None:
        """Delete the keys that `bake_gravity` gave it."""
        gravity_keys.remove(_editable(self.object))
        upkeep.tidy()


def motion_of(body: Body | Object) -> Motion:
    return Motion(_object_of(body))


def set_time(settings: Mapping[str, Any] | None = None, frame: float | None = None) -> dict[str, Any]:
    values = checked_among(TIME_SETTINGS, {} if settings is None else settings)
    if frame is not None:
        live.require_frame(frame)
    timer = scene_clock()
    clock.write(timer, TIME_SETTINGS, values)
    if frame is not None:
        for key in values:
            timer.keyframe_insert(live.path_of(TIME_SETTINGS[key]), frame=frame, group="Time")
    upkeep.tidy()
    return clock.read(timer, TIME_SETTINGS)


def scene_clock() -> Object:
    """It is added if there is none."""
    scene = editable_scene()
    return clock.clock_in(scene) or clock.add_clock(scene.collection)


def bake_gravity(bodies: Iterable[Body | Object]) -> list[Object]:
    if not isinstance(bodies, Iterable):
        raise PlanetError("Gravity takes a list of bodies")
    objects, scene = gravity_keys.with_centres(list(map(_object_of, bodies))), current_scene()
    if not 2 <= len(objects) <= MAX_BODIES:
        raise PlanetError(f"Gravity takes from 2 to {MAX_BODIES} bodies, not {len(objects)}")
    for obj in map(_unlanded, map(_movable, objects)):
        refuse(
            obj,
            "orbits in its parent's space; clear the parent first"
            * bool(obj.parent and motion.centre_of(obj)),
        )
        refuse(obj, "is not in this scene" * (obj not in scene.objects.values()))
        refuse(obj, "orbits something that orbits it" * _is_in_a_ring(obj))
    gravity_keys.bake(scene, objects, scene_clock)
    upkeep.tidy()
    return objects


def _is_in_a_ring(obj: Object) -> bool:
    centre = motion.centre_of(obj)
    return bool(centre and obj in motion.chain_of(centre))


def _first_orbit(obj: Object, centre: Object, given: Mapping[str, Any]) -> dict[str, float]:
    offset = np.array(obj.matrix_world.translation - centre.matrix_world.translation)
    touching = motion.radius_of(obj) + motion.radius_of(centre)
    if np.linalg.norm(offset) <= max(motion.radius_of(centre), ORBIT_SETTINGS["orbit.size"].low):
        offset = np.array([max(touching * _CLEARANCE, 1), 0, 0])
    circle = circle_through(
        np.linalg.pinv(np.array(obj.parent.matrix_world.to_3x3())) @ offset if obj.parent else offset
    )
    period = given.get("orbit.period") or period_of(circle["orbit.size"], motion.read(centre)[MASS.key])
    return circle | {"orbit.phase": -360 * clock.turns_now(current_scene(), period) % 360}


def _object_of(body: object) -> Object:
    obj = body.object if isinstance(body, Body) else body
    if not isinstance(obj, Object):
        raise PlanetError(f"{getattr(obj, 'name', obj)!r} is not a planet or an object")
    return obj


def _editable(obj: Object) -> Object:
    refuse(obj, "" if is_local(obj) else IS_LINKED)
    return obj


def _movable(obj: Object) -> Object:
    refuse(obj, "is the clock, and cannot move" * clock.is_clock(obj))
    refuse(obj, "has been landed on; take off to move it" * bool(is_planet(obj) and landing.carrier_of(obj)))
    return _editable(obj)


def _unlanded(obj: Object) -> Object:
    """Masses and orbits follow from sizes, which a landing blows up."""
    refuse(obj, "is part of a landing; take off first" * bool(landing.empty_over(obj)))
    return obj
