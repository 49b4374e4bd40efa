"""Hurricanes: where they form, and their eyes and bands."""

import numpy as np

from ...arrays import Floats, bell, dot, random_stream, smoothstep
from ...noise.gradient import gradient_noise
from ...sphere import latlon
from ...sphere.kernels import Span
from .air_paths import Vortex, offsets_from

_RADIANS = 0.055


def placed_hurricanes(seed: int, count: int, dryness: Floats) -> list[Vortex]:
    random = random_stream(seed, "hurricanes")
    hurricanes: list[Vortex] = []
    for index in range(count):
        side = -1 if index % 3 == 2 else 1
        # Of a few places, the one with the dampest air.
        latitudes, longitudes = side * random.uniform(13, 25, 3) / 180, random.uniform(-1, 1, 3)
        row, column = (
            np.rint(turns * (len(dryness) - 1)).astype(int) for turns in (latitudes + 0.5, longitudes + 1)
        )
        chosen = dryness[row, column].argmin()
        centre = latlon.unit_vectors(latitudes[chosen] * np.pi, longitudes[chosen] * np.pi).astype(np.float32)
        hurricanes.append(Vortex(centre, _RADIANS * random.uniform(0.7, 1.3), side * 2.8))
    return hurricanes


def add_hurricane(hurricane: Vortex, rows: Span, gusts: Floats, depth: Floats, cells: Floats) -> None:
    """A dense disc with an eye, and bands that spiral in to it through a moat of clearer air."""
    centre, radius, turn = hurricane
    if np.abs(latlon.latitudes(rows) - np.arcsin(centre[2])).min() > 3 * radius:
        return
    points = latlon.directions_at(rows).reshape(3, -1)
    near = np.flatnonzero(dot(centre[:, None], points) > np.cos(3 * radius))
    east, poleward = offsets_from(centre, points[:, near])
    distance = np.hypot(east, poleward) / np.float32(radius)
    spiral = np.arctan2(poleward, east) + np.float32(abs(turn)) * np.log(distance + np.float32(0.1))
    # Noise that is drawn out along the spiral breaks the bands into lines of towers and feathers the rim.
    wound = np.stack([np.cos(spiral), np.sin(spiral), 0.7 * distance]) + centre[:, None] * 40
    feathers = 0.35 * gradient_noise(wound * np.float32(2.3)) + 0.22 * gradient_noise(wound * np.float32(6))
    bands = 0.7 * np.sin(2 * spiral + 0.5 * gusts[near]) + 0.5 * np.sin(spiral) + feathers
    core = smoothstep(distance - 0.15 * bands - 0.1 * gusts[near], 1.15, 0.3)
    outer = smoothstep(distance, 0.15, 0.9)
    storm = 2.5 * core + (0.5 + 0.55 * bands + 0.5 * gusts[near]) * outer - 4.5 * bell(distance, 0, 0.07)
    share = smoothstep(distance, 3, 1)
    depth[near] += share * (storm - 0.5 * depth[near])
    cells[near] = cells[near] * (1 - share) + (0.85 - 0.5 * core) * share
