"""Directions and rotations for placing a camera."""

import math
from typing import Any

from mathutils import Matrix, Vector


def facing(backward: Vector, up: Vector) -> Matrix:
    """The rotation of a camera whose back points along `backward`."""
    right = perpendicular(up, backward)
    return Matrix(
        [axis.to_tuple() for axis in (right, perpendicular(backward, right), backward)]
    ).transposed()


def turned(start: Vector, toward: Vector, angle: float) -> Vector:
    return start * math.cos(angle) + toward * math.sin(angle)


def perpendicular(first: Vector, second: Vector) -> Vector:
    """The unit cross product, or any perpendicular if the two are parallel."""
    product: Any = first.cross(second)
    return (product if product.length > 1e-3 else second.orthogonal()).normalized()
