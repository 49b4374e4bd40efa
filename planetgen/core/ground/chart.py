"""A square of the ground, for judging places to stand on it."""

import math

import numpy as np

from ..arrays import Floats, normalised
from ..sphere.places import tangents
from ..sphere.samples import Samples, sampled
from ..world.terrain import World
from ..world.waters import MARKS, depth_of

HALF = 64
"""Samples from its middle to its edge."""


class Chart:
    """Heights above the sea on a square around a direction, with east along its rows."""

    def __init__(self, world: World, centre: Floats, spacing: float, sea_m: float) -> None:
        self.centre, self.spacing = centre, spacing
        self.east, self.north = tangents(centre)
        self.step_m = spacing * 1000 * world.settings.body.radius
        rows, columns = np.indices((2 * HALF + 1,) * 2) - HALF

        def ground(samples: Samples) -> Floats:
            patch = world.patch_of(samples)
            return np.stack([patch.height_m, depth_of(np.stack([patch.marks[name] for name in MARKS]))])

        directions = self.direction(rows.ravel(), columns.ravel())
        heights, depths = sampled(ground, directions, spacing, (2,)).reshape(2, *rows.shape)
        self.bed = heights - np.float32(world.sea_level_m + sea_m)
        self.top = self.bed.clip(0, None) if world.settings.ocean.coverage else self.bed
        self.is_water = (self.top > self.bed) | (depths > 0)
        self.slopes = np.hypot(*np.gradient(self.bed, self.step_m))

    def direction(self, rows: np.ndarray, columns: np.ndarray) -> Floats:
        return normalised(
            self.centre[:, None] + (np.outer(self.north, rows) + np.outer(self.east, columns)) * self.spacing
        )

    def heading_of(self, direction: Floats) -> float:
        """From east toward north."""
        return math.atan2(direction @ self.north, direction @ self.east)

    def sightlines(
        self, rows: np.ndarray, columns: np.ndarray, headings: Floats
    ) -> tuple[Floats, np.ndarray]:
        """Degrees above the level, and whether that is water, by stand, heading and distance."""
        steps = np.unique(np.geomspace(1, 1.1 * HALF, 30).round())
        places = tuple(
            np.rint(start[:, None, None] + HALF + along[:, None] * steps).astype(int).clip(0, 2 * HALF)
            for start, along in ((rows, np.sin(headings)), (columns, np.cos(headings)))
        )
        rise = self.top[places] - self.top[rows + HALF, columns + HALF][:, None, None] - 2
        degrees = np.degrees(np.arctan(rise / (steps * self.step_m)) - steps * self.spacing / 2)
        return degrees, self.is_water[places]

    def shade(self, rows: np.ndarray, columns: np.ndarray, sun: Floats) -> Floats:
        """Degrees by which the ground toward the sun leaves it less than well clear."""
        skyline = self.sightlines(rows, columns, np.array([self.heading_of(sun)]))[0].max(axis=(1, 2))
        return (skyline + 10 - math.degrees(math.asin(np.clip(sun @ self.centre, -1, 1)))).clip(0, None)
