"""Which nodes of the quadtree the cameras need: each is split while its error on screen is too large."""

from typing import NamedTuple

import numpy as np

from ..arrays import Floats, Ints, dot
from ..sphere import quadtree
from ..steps import Steps, portion
from .request import Request
from .tiles import SEGMENTS, Summary, Tiles, spacing_at

TRIANGLES = 4_000_000
"""For one view. A range of frames may have three times as many."""
FINEST_M = 0.1
WADING_M = 45
"""From above, the bed of a deeper sea does not show."""

_QUAD_PIXELS, _ERROR_PIXELS = 3.2, 0.7
_UNSEEN = 1 / 22  # of the detail, for ground that only casts shadows and shows in reflections
_COARSEST = 2
_FLOAT_STEPS = 4e-6  # radians: the closest vertices that stay apart when the site is not at the origin
_OPEN_SEA = 0.3  # of the detail, as its waves are mostly shading
_HIDDEN_SLOPE = 2  # ground that a tile misses can rise by this many of its spacings


class Leaves(NamedTuple):
    """Those of one level."""

    level: int
    keys: Ints
    beside_coarser: np.ndarray
    """(N, 8), in the order of `quadtree.STEPS`."""
    has_land: np.ndarray
    has_sea: np.ndarray
    zoom: Floats
    """The most pixels that a metre of each takes."""


class Cameras:
    """The views of a request, as the judges of tiles."""

    def __init__(self, tiles: Tiles, request: Request, site: Floats) -> None:
        self._tiles, self._request, self._eyes = tiles, request, request.eyes + site
        self._heights = np.linalg.norm(self._eyes, axis=1, keepdims=True)
        self._has_sea = tiles.world.settings.ocean.coverage > 0
        self._low_water, self._high_water = request.sea_levels
        self._is_diving = self._has_sea and bool((self._heights < tiles.radii_m(self._high_water + 2)).any())
        lowest, highest = tiles.world.limits_m
        self._highest = highest
        # Nothing shows through a sphere that lies wholly inside the planet.
        self._core = tiles.radii_m(self._low_water if self._has_sea and not self._is_diving else lowest)

    def has_land(self, summary: Summary) -> np.ndarray:
        return (summary.highest > self._low_water - WADING_M) | self._is_diving | (not self._has_sea)

    def has_sea(self, summary: Summary) -> np.ndarray:
        return (summary.lowest < self._high_water + 1) & self._has_sea

    def judge(self, level: int, keys: Ints, summary: Summary) -> tuple[Floats, Floats]:
        """Each tile's error over what is allowed, and its zoom."""
        tiles, has_land = self._tiles, self.has_land(summary)
        up, spacing = quadtree.centres(level, keys), spacing_at(level)
        lowest = np.where(has_land, summary.lowest, self._low_water)
        highest = np.maximum(summary.highest, np.where(self.has_sea(summary), self._high_water, -np.inf))
        low, high = tiles.radii_m(lowest), tiles.radii_m(highest)
        hidden = np.minimum(_HIDDEN_SLOPE * spacing * tiles.radius_m, np.maximum(self._highest - highest, 0))
        peak, half_width = tiles.radii_m(highest + hidden), 0.75 * SEGMENTS * spacing

        # From each eye to the nearest point of the tile's plumb line, less the tile's width.
        along = np.einsum("va,an->vn", self._eyes, up)
        toward = self._eyes.T[:, :, None] - up[:, None] * along.clip(low, high)
        distance = np.sqrt(dot(toward, toward))
        zoom = self._request.focal_lengths[:, None] / np.maximum(distance - 0.7 * half_width * high, 0.3)

        angle = np.arccos((along / self._heights).clip(-1, 1))
        horizon = np.arccos(np.minimum(self._core / self._heights, 1)) + np.arccos(
            np.minimum(self._core / peak, 1)
        )
        offsets = up[None] * ((low + peak) / 2) - self._eyes[:, :, None]
        reach = np.hypot(half_width * peak, (peak - low) / 2 + half_width**2 * peak)
        is_framed = (np.einsum("vsa,van->vsn", self._request.sides, offsets) > -reach).all(axis=1)
        zoom *= (angle - half_width < horizon) * np.where(is_framed, 1, _UNSEEN)

        facing = dot(toward, np.where(has_land, summary.normal, up)[:, None]) / (distance + 1e-9)
        facing = (facing + np.hypot(facing, 0.04 + summary.roughness * has_land)) / 2
        quads = np.sqrt(facing) * (spacing * high / _QUAD_PIXELS) * np.where(has_land, 1, _OPEN_SEA)
        missed = summary.error * tiles.relief * has_land + spacing**2 * high / 4
        return (zoom * np.maximum(quads, missed / _ERROR_PIXELS)).max(axis=0), zoom.max(axis=0)


def select(tiles: Tiles, request: Request, site: Floats) -> Steps[list[Leaves]]:
    """From the coarsest level to the finest."""
    cameras, tolerance, done = Cameras(tiles, request, site), 1.0, 0.0
    finest = FINEST_M / tiles.radius_m if request.is_landed else 2 * _FLOAT_STEPS
    deepest = next(
        (level for level in range(quadtree.DEEPEST) if spacing_at(level) <= finest), quadtree.DEEPEST
    )
    budget = TRIANGLES * min(len(request.eyes) ** 0.25, 3)
    while True:
        split = yield from portion(_split(tiles, cameras, deepest, tolerance, budget), done, max(done, 0.85))
        leaves = yield from portion(_leaves(tiles, cameras, quadtree.balanced(split)), 0.85, 1)
        excess = triangles_in(leaves) / budget
        if excess <= 1:
            return leaves
        tolerance, done = tolerance * 1.02 * excess**0.5, 0.85


def triangles_in(leaves: list[Leaves]) -> int:
    return 2 * SEGMENTS**2 * sum(int(level.has_land.sum() + level.has_sea.sum()) for level in leaves)


def _split(
    tiles: Tiles, cameras: Cameras, deepest: int, tolerance: float, budget: float
) -> Steps[list[Ints]]:
    split, keys = [], quadtree.ROOTS
    most = int(budget / (2 * SEGMENTS**2) / 10)  # so that a huge picture is never sampled at its own fineness
    for level in range(deepest):
        summary = yield from portion(tiles.summary(level, keys), level / deepest, (level + 1) / deepest)
        errors, _ = cameras.judge(level, keys, summary)
        limit = max(tolerance, np.sort(errors)[-most] if len(errors) > most else 0)
        split.append(keys[(errors > limit) | (level < _COARSEST)])
        keys = quadtree.children(split[-1])
        if not len(keys):
            return split[:-1]
    return split


def _leaves(tiles: Tiles, cameras: Cameras, split: list[Ints]) -> Steps[list[Leaves]]:
    leaves = []
    for level, (above, further) in enumerate(zip(split, [*split[1:], ()], strict=True), start=1):
        nodes = quadtree.children(above)
        keys = np.setdiff1d(nodes, np.array(further, np.int64), assume_unique=True)
        if len(keys):
            summary = yield from portion(
                tiles.summary(level, keys), (level - 1) / len(split), level / len(split)
            )
            beside_coarser = ~np.isin(quadtree.neighbours(level, keys), nodes)
            _, zoom = cameras.judge(level, keys, summary)
            leaves.append(
                Leaves(level, keys, beside_coarser, cameras.has_land(summary), cameras.has_sea(summary), zoom)
            )
    return leaves
