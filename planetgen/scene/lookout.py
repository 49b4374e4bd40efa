"""Where a camera stands on a planet's own mesh to watch the sun set, and where its skyline is."""

import math
from typing import Any

import numpy as np
from bpy.types import Object
from mathutils import Matrix, Vector

from ..core.arrays import Floats
from ..core.settings.schema import Settings
from . import mesh
from .aiming import facing, perpendicular, turned
from .sun import direction_to, distance_to

NEIGHBOURS = 4
_EYE_HEIGHT = 0.0003  # in radii: the maps have no detail to show from lower
_CLEARING = 0.02  # radians around the camera in which no ground is higher


def stand(
    obj: Object, settings: Settings, lamp: Object, radius: float, phase: float
) -> tuple[Vector, float, Matrix, float]:
    """The camera's direction and distance from the centre, rotation and near clip. Lengths are in radii."""
    # The place is found on the planet as it would be without any uneven scale.
    placing: Any = obj.matrix_world
    uneven = placing.to_3x3() @ placing.to_quaternion().inverted().to_matrix() * (settings.body.size / radius)
    sun = (uneven.inverted_safe() @ direction_to(lamp, placing.translation)).normalized()
    # A near lamp sets sooner than a far one.
    outward, ground = _clear_place(
        obj, settings, sun, phase - math.asin(min(radius / distance_to(lamp, obj), 0.9))
    )
    ahead = perpendicular(perpendicular(outward, sun), outward) + perpendicular(outward, sun) * 0.25
    up = (uneven.inverted_safe().transposed() @ outward).normalized()
    ahead, outward = (uneven @ ahead).normalized() * ahead.length, uneven @ outward
    rotation = facing(-(ahead + up * 0.2).normalized(), up)
    return outward, ground + _EYE_HEIGHT, rotation, _EYE_HEIGHT / 2 * outward.dot(up)


def skyline_toward(obj: Object, settings: Settings, sun: Vector, up: Vector) -> float:
    """How far from the centre along `up`, in radii, a ray of sunlight must pass to clear the mesh."""
    return _skyline(obj, _positions_of(obj, settings), sun, up)


def _skyline(obj: Object, positions: Floats, sun: Vector, up: Vector) -> float:
    if not len(positions):
        return 0
    aside = np.abs(_along(obj, positions, perpendicular(up, sun)))
    nearest = aside <= max(_CLEARING, np.quantile(aside, 0.03))
    return float(_along(obj, positions, up)[nearest].max())


def _positions_of(obj: Any, settings: Settings) -> Floats:
    return mesh.vectors(obj.data, "position") / np.float32(settings.body.size)


def _along(obj: Object, positions: Floats, direction: Vector) -> Floats:
    """The direction is in world space."""
    local: Any = obj.matrix_world.to_quaternion().inverted() @ direction
    return np.einsum("ij,j->i", positions, np.array(local, np.float32))


def _clear_place(obj: Object, settings: Settings, sun: Vector, phase: float) -> tuple[Vector, float]:
    """A direction at this angle from the sun that has a clear horizon, and its ground's distance in radii."""
    turn, positions = obj.matrix_world.to_quaternion(), _positions_of(obj, settings)
    radii = np.linalg.norm(positions, axis=1).clip(1e-6, None)

    def cosines_to(direction: Vector) -> Floats:
        return _along(obj, positions, direction) / radii

    off_ring = np.abs(cosines_to(sun) - math.cos(phase))
    candidates = np.flatnonzero(off_ring <= np.quantile(off_ring, 0.02))
    sea = 1 + settings.ocean.level * settings.body.radii_per_metre if settings.ocean.coverage else 0
    # The lowest warm place has all the air above it, and is likely to be far from hills and ice.
    chill = np.abs(positions[candidates, 2]) ** 4 * np.ptp(radii)
    place: Any = turn @ Vector(positions[candidates[(radii[candidates] + chill).argmin()]].tolist())
    outward = turned(sun, perpendicular(perpendicular(sun, place), sun), phase)
    cosines = cosines_to(outward)
    around = radii[cosines >= min(math.cos(_CLEARING), np.partition(cosines, -NEIGHBOURS)[-NEIGHBOURS])]
    # On a lumpy body, high enough to see the sun over whatever lies that way.
    ahead = positions[cosines_to(sun) > math.cos(phase)]
    skyline = _skyline(obj, ahead, sun, perpendicular(perpendicular(sun, outward), sun))
    return outward, max(float(around.max()), skyline, sea)
