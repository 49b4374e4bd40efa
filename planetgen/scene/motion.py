"""Spin and orbits: constraints that drivers work, from custom properties of the same object.

The object's own transform and keys are never touched, and Blender itself copies, appends and deletes it all.
"""

from collections import defaultdict
from collections.abc import Mapping
from functools import partial
from itertools import permutations
from typing import Any

import bpy
from bpy.types import Object, Scene

from ..core.orbits import mass_of_ball
from ..core.settings.motion import MASS, MOTION_SETTINGS, ORBIT_SETTINGS, SPIN_SETTINGS
from . import clock, live
from .clock import HELD, angle_after
from .drivers import Source, drive, remove_keys
from .kepler_drivers import WORKINGS, drive_place, own_settings
from .properties import is_local, is_planet, state_of

CENTRE, ORBIT, BAKED = "Planet Centre", "Planet Orbit", "Planet Gravity"
TILT, SPIN, LOCK = "Planet Tilt", "Planet Spin", "Planet Tidal Lock"
_STACK = CENTRE, ORBIT, BAKED, TILT, SPIN, LOCK


def is_moving(obj: Object) -> bool:
    """Whether a spin, an orbit or baked gravity drives the object's transform."""
    found: Any = map(obj.constraints.get, _STACK)
    return any(constraint and constraint.target and constraint.enabled for constraint in found)


def centre_of(obj: Any) -> Object | None:
    """What it orbits."""
    return obj.constraints[CENTRE].target if CENTRE in obj.constraints else None


def chain_of(obj: Object) -> set[Object]:
    """The object, and all that it follows through parents and constraints."""
    found: set[Object] = set()
    waiting: list[Any] = [obj]
    while waiting:
        if (one := waiting.pop()) and one not in found:
            found.add(one)
            waiting += [one.parent, *(getattr(constraint, "target", None) for constraint in one.constraints)]
    return found


def neighbours_among(objects: list[Object]) -> defaultdict[Object, list[Object]]:
    """For each, its centre and its moons, and what has been baked in the same scene."""
    near: defaultdict[Object, list[Object]] = defaultdict(list)
    for obj in objects:
        if (centre := centre_of(obj)) and centre in objects:
            near[obj].append(centre)
            near[centre].append(obj)
    baked: Any = [obj for obj in objects if BAKED in obj.constraints and not near[obj]]
    for first, second in permutations(baked, 2):
        if set(first.users_scene) & set(second.users_scene):
            near[first].append(second)
    return near


def radius_of(obj: Object) -> float:
    """In the world. Matrices must be up to date."""
    if is_planet(obj):
        return state_of(obj).body.size * obj.matrix_world.median_scale
    return max(obj.dimensions) / 2


def read(obj: Object) -> dict[str, Any]:
    values = clock.read(obj, MOTION_SETTINGS)
    if MASS.key not in obj and is_planet(obj):
        values[MASS.key] = live.within(MASS, [mass_of_ball(radius_of(obj))])[0]
    return values


def write(obj: Object, values: Mapping[str, Any]) -> None:
    """Store checked values. The first of the spin's makes it turn; those of an orbit need `set_centre`."""
    if values.keys() & SPIN_SETTINGS:
        clock.write(obj, SPIN_SETTINGS, values)
        if not (TILT in obj.constraints and SPIN in obj.constraints):
            _add_spin(obj)
    if values.keys() & ORBIT_SETTINGS:
        clock.write(obj, ORBIT_SETTINGS, values)
    if MASS.key in values:
        clock.write(obj, {MASS.key: MASS}, values)


def give_mass(obj: Object) -> None:
    if MASS.key not in obj and obj.is_editable:
        write(obj, {MASS.key: read(obj)[MASS.key]})


def set_centre(obj: Object, centre: Object) -> None:
    give_mass(centre)
    clock.write(obj, ORBIT_SETTINGS, {})
    constrain(obj, CENTRE, "COPY_LOCATION", centre)
    # Through the constraint, so that it follows a copy of the centre, and outlives the centre.
    mass = obj, f'constraints["{CENTRE}"].target{live.path_of(MASS)}', MASS.default
    place = drive_place(obj, mass)
    offset = constrain(obj, ORBIT, "TRANSFORM", centre)
    for row, axis in enumerate("xyz"):
        # A parent turns and scales the orbit, as it does a location.
        parent: dict[str, Source] = {
            name: (obj, f"parent.matrix_world[{column}][{row}]", float(row == column))
            for column, name in enumerate("abc")
        }
        drive(offset, "a * x + b * y + c * z", place | parent, path=f"to_min_{axis}")

    lock = constrain(obj, LOCK, "LOCKED_TRACK", centre)
    lock.track_axis, lock.lock_axis = "TRACK_NEGATIVE_Y", "LOCK_Z"
    drive(lock, "locked", own_settings(obj, "orbit", "locked"), path="influence")


def remove_spin(obj: Object) -> None:
    remove(obj, (TILT, SPIN), tuple(SPIN_SETTINGS))


def remove_orbit(obj: Object) -> None:
    remove(obj, (CENTRE, ORBIT, LOCK), (*ORBIT_SETTINGS, *WORKINGS))


def remove(obj: Any, constraints: tuple[str, ...], properties: tuple[str, ...] = ()) -> None:
    """With their drivers and keys."""
    paths = *(f'constraints["{name}"]' for name in constraints), *(f'["{name}"]' for name in properties)
    remove_keys(obj, paths)
    for constraint in filter(None, map(obj.constraints.get, constraints)):
        obj.constraints.remove(constraint)
    for name in properties:
        obj.pop(name, None)
    if not set(_STACK) & set(obj.constraints.keys()):
        obj.pop(HELD, None)
    obj.update_tag()


def constrain(obj: Any, name: str, kind: str, target: Object | None = None) -> Any:
    """One of ours, which come before the user's own.

    A Transformation gives just its lower limits. The clock serves as the target that it must have.
    """
    constraint = obj.constraints.get(name) or obj.constraints.new(kind)
    constraint.name, constraint.target, constraint.show_expanded = name, target or obj[HELD], False
    for place, other in enumerate(other for other in _STACK if other in obj.constraints):
        obj.constraints.move(obj.constraints.find(other), place)
    return constraint


def carry_along(camera: Any, obj: Object) -> None:
    """Keep a camera at its present offset from a body that travels. Matrices must be up to date."""
    if centre_of(obj) or BAKED in obj.constraints:
        camera.location -= obj.matrix_world.translation
        follow = camera.constraints.new("COPY_LOCATION")
        follow.target, follow.use_offset = obj, True


def follow_clock(obj: Object, timer: Object) -> None:
    """An object needs one before it can be made to move. Writes nothing if it has this one."""
    if obj.get(HELD) == timer:
        return
    obj[HELD] = timer
    if SPIN in obj.constraints:
        _add_spin(obj)
    if BAKED in obj.constraints:
        constrain(obj, BAKED, "TRANSFORM")
    if centre := centre_of(obj):
        set_centre(obj, centre)


def keep_on_clocks(clocks: Mapping[Scene, Object]) -> None:
    """Whatever moves follows the clock of the scene that it is in."""
    for obj in bpy.data.objects if clocks else ():
        if HELD in obj and is_local(obj) and (timer := clock.clock_for(obj, clocks)):
            follow_clock(obj, timer)


def _add_spin(obj: Any) -> None:
    own = partial(own_settings, obj, "spin")
    tilt, spin = (constrain(obj, name, "TRANSFORM") for name in (TILT, SPIN))
    for constraint in tilt, spin:
        constraint.map_to, constraint.mix_mode_rot, constraint.to_euler_order = "ROTATION", "AFTER", "XYZ"
    drive(tilt, "radians(tilt)", own("tilt"), path="to_min_x_rot")
    drive(tilt, "radians(heading)", own("heading"), path="to_min_z_rot")
    drive(
        spin,
        f"{angle_after('day')} - radians(heading)",
        clock.sources(obj[HELD]) | own("day", "heading"),
        path="to_min_z_rot",
    )
