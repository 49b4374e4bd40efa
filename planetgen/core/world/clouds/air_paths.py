"""Where the air has come from: its path traced back through jets, storms and eddies."""

from typing import NamedTuple

import numpy as np

from ...arrays import Floats, bell, cross, dot, normalised
from ...noise.gradient import gradient_noise
from ...sphere.latlon import unit_vectors


class Vortex(NamedTuple):
    centre: Floats
    radius: float
    """Radians."""
    turn: float
    """Radians that the core has turned, anticlockwise from above."""


def cyclones(
    random: np.random.Generator, count: int, degrees: tuple[float, float], radius: float, turn: float
) -> list[Vortex]:
    """A train around each hemisphere. Lows turn anticlockwise in the north, and a negative turn is a high."""
    found: list[Vortex] = []
    for side in 1, -1:
        start = random.random()
        for index in range(count):
            longitude = 2 * np.pi * (start + (index + random.uniform(-0.3, 0.3)) / count)
            centre = unit_vectors(side * np.radians(random.uniform(*degrees)), longitude).astype(np.float32)
            found.append(
                Vortex(centre, radius * random.uniform(0.7, 1.3), side * turn * random.uniform(0.5, 1.3))
            )
    return found


def unwound(points: Floats, vortices: list[Vortex]) -> Floats:
    """Where (3, N) points were before these vortices turned them."""
    points = points.copy()
    for centre, radius, turn in vortices:
        cosines = dot(centre[:, None], points)
        near = np.flatnonzero(cosines > np.cos(3 * radius))
        here, cosine = points[:, near], cosines[near]
        distance = np.sqrt(np.abs(2 - 2 * cosine)) / np.float32(radius)
        # The core winds tightest, and the outskirts only lean.
        angle = (
            np.float32(-turn) * (1 - distance * distance / 9) ** 2 / (1 + 1.2 * distance + 2 * distance**2)
        )
        axial = centre[:, None] * cosine
        points[:, near] = (
            axial + (here - axial) * np.cos(angle) + cross(centre[:, None], here) * np.sin(angle)
        )
    return points


def sheared(points: Floats, radians: float) -> Floats:
    """Where points were before the westerlies and the trades carried them this far."""
    x, y, z = points
    angle = np.float32(-radians) * (bell(np.abs(z), 0.76, 0.3) - 0.55 * bell(z, 0, 0.35))
    cosine, sine = np.cos(angle), np.sin(angle)
    return np.stack([x * cosine - y * sine, x * sine + y * cosine, z])


def stirred(random: np.random.Generator, points: Floats, frequency: float, strength: float) -> Floats:
    """Points moved along the contours of a noise, which swirls them without bunching them."""
    shifted = points * np.float32(frequency) + (random.random((3, 1)) * 64).astype(np.float32)
    level = gradient_noise(shifted)
    slope = np.stack(
        [gradient_noise(shifted + step[:, None]) - level for step in np.eye(3, dtype=np.float32) / 8]
    )
    return normalised(points + cross(points, slope) * np.float32(strength / frequency))


def offsets_from(centre: Floats, points: Floats) -> tuple[Floats, Floats]:
    """How far east of a centre, and how far poleward, points near it lie."""
    east = normalised(np.array([-centre[1], centre[0], 0], np.float32))
    poleward = np.cross(centre, east) * np.sign(centre[2])
    return dot(east[:, None], points), dot(poleward[:, None], points)
