"""How large a new moon is, and where it starts."""

import math
from itertools import count

from bpy.types import Object, Scene
from mathutils import Vector

from ..core.settings.schema import SETTINGS
from . import live, motion, store
from .properties import is_planet

# Lengths are in radii of the centre.
_FIRST_SIZE = 0.2
_LEAST_REACH, _SPACING = 2, 0.7
_ASIDE = 1.55


def next_for(centre: Object, scene: Scene) -> tuple[float, Vector]:
    """Its size and its location. Matrices must be up to date."""
    radius, middle = motion.radius_of(centre) or 1, centre.matrix_world.translation
    others = (obj for obj in scene.objects if motion.centre_of(obj) == centre)
    taken = [(obj.matrix_world.translation - middle).length / radius for obj in others]
    first = _reach_of(centre) + _SPACING
    # Once a moon has been deleted, the count alone would give the orbit of another.
    rank = next(
        rank
        for rank in count(len(taken))
        if all(abs(first + _SPACING * rank - other) > _SPACING / 2 for other in taken)
    )
    (size,) = live.within(SETTINGS["body.size"], [radius * _FIRST_SIZE / (1 + rank) ** 0.6])
    return size, middle + _offset(first + _SPACING * rank, rank, scene.camera) * radius


def _reach_of(centre: Object) -> float:
    rings = store.read(centre).rings if is_planet(centre) else None
    return max(rings.inner_radius + rings.width if rings and rings.enabled else 0, _LEAST_REACH)


def _offset(distance: float, rank: int, camera: Object | None) -> Vector:
    """Behind the centre, and by turns to the right of it and to the left."""
    across, above = _ASIDE * (-1) ** rank, 1 + 0.3 * (rank * 0.6 % 1)
    behind = math.sqrt(distance**2 - across**2 - above**2)
    if not camera:
        return Vector((across, behind, above))
    offset = Vector((across, above, -behind))
    offset.rotate(camera.matrix_world.to_quaternion())
    return offset
