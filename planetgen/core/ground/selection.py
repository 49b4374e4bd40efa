"""Which nodes of the quadtree the cameras need: each is split while its error on screen is too large."""

from typing import NamedTuple

import numpy as np

from ..arrays import Floats, Ints, dot, norm
from ..sphere import quadtree
from ..steps import Steps, portion
from ..world.sharpness import closeness
from .request import Request
from .skyline import Skyline
from .tiles import HEIGHT, SEGMENTS, Summary, Tiles, spacing_at, vertex_directions

TRIANGLES = 4_000_000
"""For one view. A range of frames may have three times as many."""
FINEST_M = 0.1
WADING_M = 45
"""From above, the bed of a deeper sea does not show."""

_QUAD_PIXELS, _ERROR_PIXELS = 3.2, 0.7
_UNSEEN = 1 / 22  # of the detail, for ground that only casts shadows and shows in reflections
_HIDDEN = 1 / 8  # for ground behind a ridge
_COARSEST = 2
_VIEWS_AT_ONCE = 50
_ROUGH, _USUAL_FOCAL, _TOLERANCE_STEP = 5, 1500, 1.12
_FLOAT_STEPS = 4e-6  # radians: the closest vertices that stay apart when the site is not at the origin
_STEEPEST_MISS = 1  # in spacings
_OPEN_SEA = 0.3  # of the detail, as its waves are mostly shading
_HIDDEN_SLOPE = 2  # ground that a tile misses can rise by this many of its spacings


class Leaves(NamedTuple):
    """Those of one level."""

    level: int
    keys: Ints
    beside_coarser: np.ndarray
    """(N, 8), in the order of `cube.NEIGHBOURS`."""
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
        self._highest, self._skyline = highest, None
        # Nothing shows through a sphere that lies wholly inside the planet.
        self._core = tiles.radii_m(self._low_water if self._has_sea and not self._is_diving else lowest)

    def has_land(self, summary: Summary) -> np.ndarray:
        return (summary.highest > self._low_water - WADING_M) | self._is_diving | (not self._has_sea)

    def has_sea(self, summary: Summary) -> np.ndarray:
        return (summary.lowest < self._high_water + 1) & self._has_sea

    def find_skyline(self, leaves: list[Leaves]) -> Steps[None]:
        points = []
        for level in leaves:
            heights = (yield from self._tiles.layers(level.level, level.keys))[:, HEIGHT]
            points.append(
                (vertex_directions(level.level, level.keys) * self._tiles.radii_m(heights)).reshape(3, -1)
            )
        self._skyline = Skyline(self._eyes[0], np.concatenate(points, axis=1))

    def judge(self, level: int, keys: Ints, summary: Summary) -> tuple[Floats, Floats]:
        """Each tile's error over what is allowed, and its zoom."""
        batches = (
            slice(start, start + _VIEWS_AT_ONCE) for start in range(0, len(self._eyes), _VIEWS_AT_ONCE)
        )
        errors, zooms = np.max([self._judge(views, level, keys, summary) for views in batches], axis=0)
        return errors, zooms

    def _judge(self, views: slice, level: int, keys: Ints, summary: Summary) -> tuple[Floats, Floats]:
        eyes, heights = self._eyes[views], self._heights[views]
        tiles, has_land = self._tiles, self.has_land(summary)
        up, spacing = quadtree.centres(level, keys), spacing_at(level)
        lowest = np.where(has_land, summary.lowest, self._low_water)
        highest = np.maximum(summary.highest, np.where(self.has_sea(summary), self._high_water, -np.inf))
        low, high = tiles.radii_m(lowest), tiles.radii_m(highest)
        hidden = np.minimum(_HIDDEN_SLOPE * spacing * tiles.radius_m, np.maximum(self._highest - highest, 0))
        peak, half_width = tiles.radii_m(highest + hidden), 0.75 * SEGMENTS * spacing

        # From each eye to the nearest point of the tile's plumb line, less the tile's width.
        along = np.einsum("va,an->vn", eyes, up)
        toward = eyes.T[:, :, None] - up[:, None] * along.clip(low, high)
        distance = norm(toward)
        zoom = self._request.focal_lengths[views, None] / np.maximum(distance - 0.7 * half_width * high, 0.3)

        angle = np.arccos((along / heights).clip(-1, 1))
        horizon = np.arccos(np.minimum(self._core / heights, 1)) + np.arccos(np.minimum(self._core / peak, 1))
        offsets = up[None] * ((low + peak) / 2) - eyes[:, :, None]
        reach = np.hypot(half_width * peak, (peak - low) / 2 + half_width**2 * peak)
        is_framed = (np.einsum("vsa,van->vsn", self._request.sides[views], offsets) > -reach).all(axis=1)
        zoom *= (angle - half_width < horizon) * np.where(is_framed, 1, _UNSEEN)
        largest = zoom.max(axis=0)  # trees show over a ridge that hides their ground
        if self._skyline:
            tops = up * (high + 4 * summary.error * tiles.relief + hidden * (closeness(spacing) < 1))
            zoom *= np.where(self._skyline.hides(tops, half_width * high) & is_framed, _HIDDEN, 1)

        facing = dot(toward, np.where(has_land, summary.normal, up)[:, None]) / (distance + 1e-9)
        facing = (facing + np.hypot(facing, 0.04 + summary.roughness * has_land)) / 2
        quads = np.sqrt(facing) * (spacing * high / _QUAD_PIXELS) * np.where(has_land, 1, _OPEN_SEA)
        # A sheer step misses as much at any spacing, and would be split without end.
        missed = np.minimum(summary.error * tiles.relief, _STEEPEST_MISS * spacing * high) * has_land
        missed += spacing**2 * high / 4
        return (zoom * np.maximum(quads, missed / _ERROR_PIXELS)).max(axis=0), largest


def select(tiles: Tiles, request: Request, site: Floats) -> Steps[list[Leaves]]:
    """From the coarsest level to the finest."""
    cameras = Cameras(tiles, request, site)
    finest = FINEST_M / tiles.radius_m if request.is_landed else 2 * _FLOAT_STEPS
    deepest = next(
        (level for level in range(quadtree.DEEPEST) if spacing_at(level) <= finest), quadtree.DEEPEST
    )
    budget = TRIANGLES * min(len(request.eyes) ** 0.25, 3)
    # A rough pass, whose tiles are needed anyway, shows what is hidden and what the budget allows.
    tolerance = _ROUGH * max(request.focal_lengths.max() / _USUAL_FOCAL, 1)
    leaves = yield from portion(_leaves(tiles, cameras, deepest, tolerance), 0, 0.2)
    if len(request.eyes) == 1:
        yield from portion(cameras.find_skyline(leaves), 0.2, 0.2)
    tolerance = yield from portion(_affordable(tiles, cameras, leaves, deepest, budget), 0.2, 0.2)
    leaves = yield from portion(_leaves(tiles, cameras, deepest, tolerance), 0.2, 1)
    while (excess := triangles_in(leaves) / budget) > 1:
        tolerance *= _TOLERANCE_STEP ** np.ceil(0.6 * np.log(excess) / np.log(_TOLERANCE_STEP))
        leaves = yield from portion(_leaves(tiles, cameras, deepest, tolerance), 1, 1)
    return leaves


def triangles_in(leaves: list[Leaves]) -> int:
    return 2 * SEGMENTS**2 * sum(int(level.has_land.sum() + level.has_sea.sum()) for level in leaves)


def _affordable(
    tiles: Tiles, cameras: Cameras, rough: list[Leaves], deepest: int, budget: float
) -> Steps[float]:
    """The least tolerance that should keep within the budget, if each split halves a tile's error."""
    tolerances, counts = _TOLERANCE_STEP ** np.arange(80)[:, None], 0
    for leaves in rough:
        errors, _ = cameras.judge(
            leaves.level, leaves.keys, (yield from tiles.summary(leaves.level, leaves.keys))
        )
        splits = np.ceil(np.log2(np.maximum(errors / tolerances, 1))).clip(0, deepest - leaves.level)
        counts += (4**splits).sum(axis=1)
    return float(tolerances[np.argmax(counts * 2 * SEGMENTS**2 < budget), 0])


def _leaves(tiles: Tiles, cameras: Cameras, deepest: int, tolerance: float) -> Steps[list[Leaves]]:
    split, keys, leaves = [], quadtree.ROOTS, []
    for level in range(deepest):
        summary = yield from portion(tiles.summary(level, keys), level / deepest, (level + 1) / deepest)
        keys = keys[(cameras.judge(level, keys, summary)[0] > tolerance) | (level < _COARSEST)]
        if not len(keys):
            break
        split.append(keys)
        keys = quadtree.children(keys)
    split = quadtree.balanced(split)
    for level, (above, further) in enumerate(zip(split, [*split[1:], ()], strict=True), start=1):
        nodes = quadtree.children(above)
        keys = np.setdiff1d(nodes, np.array(further, np.int64), assume_unique=True)
        if len(keys):
            summary = yield from portion(tiles.summary(level, keys), 1, 1)
            beside_coarser = ~np.isin(quadtree.neighbours(level, keys), nodes)
            _, zoom = cameras.judge(level, keys, summary)
            leaves.append(
                Leaves(level, keys, beside_coarser, cameras.has_land(summary), cameras.has_sea(summary), zoom)
            )
    return leaves
