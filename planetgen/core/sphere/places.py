"""Directions from latitude and longitude, and back. Vectors have their components along the first axis."""

import math
from collections.abc import Sequence

import numpy as np

from ..arrays import Floats, cross, normalised


def direction_at(latitude: float, longitude: float) -> tuple[float, float, float]:
    """Degrees north, and east of +X."""
    north, east = math.radians(latitude), math.radians(longitude)
    return math.cos(north) * math.cos(east), math.cos(north) * math.sin(east), math.sin(north)


def place_of(vector: Sequence[float]) -> tuple[float, float]:
    """Latitude and longitude in degrees."""
    x, y, z = vector
    return math.degrees(math.atan2(z, math.hypot(x, y))), math.degrees(math.atan2(y, x))


def evenly_spread(first: Floats, second: Floats) -> Floats:
    """Directions from two numbers between 0 and 1 (Archimedes' projection)."""
    z, longitude = 2 * first - 1, second * np.float32(2 * np.pi)
    ring = np.sqrt(1 - z * z)
    return np.stack([ring * np.cos(longitude), ring * np.sin(longitude), z])


def tangents(normals: Floats) -> tuple[Floats, Floats]:
    """East and north. At a pole, any two directions at right angles."""
    x, y, _ = normals
    east = normalised(np.stack([np.float32(1e-9) - y, x, np.zeros_like(x)]))
    return east, cross(normals, east)
