"""The ground of each node of the quadtree: sampled a box of them at a time, and kept for next time."""

from collections import OrderedDict
from typing import Any, NamedTuple

import numpy as np

from ..arrays import Floats, Ints, cross, dot, normalised
from ..sphere import quadtree
from ..sphere.cube import FACE_ANGLE, directions_on
from ..sphere.kernels import Span
from ..sphere.samples import Grid
from ..steps import Steps
from ..surface import LOWEST_RADIUS
from ..world.living_ground import LivingGround
from ..world.terrain import World
from ..world.waters import MARKS
from .boxes import boxes_around

SEGMENTS = 16
"""Along one side of a tile."""
SIDE = SEGMENTS + 1
HEIGHT, NORMAL, COVER, WATER = 0, slice(1, 4), slice(4, 7), slice(7, 10)
"""A tile's layers. The cover is its crests, sand and glades, and the water the marks of `world.waters`."""
CACHE_BYTES = 400_000_000


_LAYERS, _FIGURES = 10, 7


def spacing_at(level: int) -> float:
    """In radians."""
    return FACE_ANGLE / SEGMENTS / 2**level


def vertex_directions(level: int, keys: Ints) -> Floats:
    """(3, tiles, rows, columns)."""
    (faces, rows, columns), within = quadtree.unpacked(keys[:, None, None]), np.arange(SIDE) / SEGMENTS
    return quadtree.directions_at(faces, (columns + within) / 2**level, (rows + within[:, None]) / 2**level)


class Summary(NamedTuple):
    """One number for each tile. Heights are above the sea, and not exaggerated."""

    lowest: Floats
    highest: Floats
    error: Floats
    """About how far the true ground lies from the tile's."""
    roughness: Floats
    normal: Floats


def cut(values: Floats, segments: int) -> Floats:
    """The last two axes as rows and columns of squares, which share their edges."""
    windows: Any = np.lib.stride_tricks.sliding_window_view
    return windows(values, (segments + 1,) * 2, axis=(-2, -1))[..., ::segments, ::segments, :, :]


def doubled(values: Floats) -> Floats:
    """Straight lines between the nodes of the last two axes."""
    result = np.empty((*values.shape[:-2], *(2 * side - 1 for side in values.shape[-2:])), values.dtype)
    result[..., ::2, ::2] = values
    result[..., ::2, 1::2] = (values[..., 1:] + values[..., :-1]) / 2
    result[..., 1::2, :] = (result[..., 2::2, :] + result[..., :-2:2, :]) / 2
    return result


class Tiles:
    """Those that have gone unused the longest are forgotten first."""

    def __init__(self, world: World, relief: float, limit_bytes: int = CACHE_BYTES) -> None:
        self.world, self.relief, self.radius_m = world, relief, 1000 * world.settings.body.radius
        self._most = limit_bytes // (4 * (_LAYERS * SIDE * SIDE + _FIGURES))
        self._kept: OrderedDict[tuple[int, int], tuple[Floats, Floats]] = OrderedDict()
        self.sampled = 0
        """How many tiles have been computed."""

    def __len__(self) -> int:
        return len(self._kept)

    def radii_m(self, heights: Floats | float) -> Floats:
        shown = np.asarray(heights, float) * self.relief + self.radius_m
        return np.maximum(shown, LOWEST_RADIUS * self.radius_m)

    def summary(self, level: int, keys: Ints) -> Steps[Summary]:
        figures = np.array([figures for _, figures in (yield from self._entries(level, keys))], float).T
        return Summary(figures[0], figures[1], figures[2], figures[3], figures[4:])

    def layers(self, level: int, keys: Ints) -> Steps[Floats]:
        """(tiles, layers, rows, columns)."""
        return np.array([layers for layers, _ in (yield from self._entries(level, keys))])

    def _entries(self, level: int, keys: Ints) -> Steps[list[tuple[Floats, Floats]]]:
        names = [(level, key) for key in keys.tolist()]
        missing = np.unique(np.array([name[1] for name in names if name not in self._kept], np.int64))
        faces, rows, columns = quadtree.unpacked(missing)
        places = np.stack([rows, columns])
        boxes = [(face, *box) for face in range(6) for box in boxes_around(places[:, faces == face])]
        for done, box in enumerate(boxes):
            yield done / len(boxes)
            self._sample(level, *box)
        for name in names:
            self._kept.move_to_end(name)
        entries = [self._kept[name] for name in names]
        while len(self._kept) > self._most:
            self._kept.popitem(last=False)
        return entries

    def _sample(self, level: int, face: int, rows: range, columns: range) -> None:
        """A box of tiles, from one grid that has a node to spare on each side."""
        spans = (
            Span(index[0] * SEGMENTS - 1, len(index) * SEGMENTS + 3, SEGMENTS << level)
            for index in (rows, columns)
        )
        whole = self._layers_of(Grid(face, *spans))
        tiles = np.moveaxis(cut(whole, SEGMENTS), 0, 2).reshape(-1, _LAYERS, SIDE, SIDE)
        heights, normals = tiles[:, HEIGHT], tiles[:, NORMAL].mean(axis=(2, 3)).T
        # Twice the deviation of what is missed, which each halving of the spacing about halves.
        error = np.sqrt(np.square(heights - doubled(heights[:, ::2, ::2])).mean(axis=(1, 2)))
        roughness = np.sqrt((1 - dot(normals, normals)).clip(0, 1))
        figures = np.stack(
            [heights.min(axis=(1, 2)), heights.max(axis=(1, 2)), error, roughness, *normals], axis=1
        )
        keys = quadtree.packed(np.array(face), np.array(rows)[:, None], np.array(columns)).ravel().tolist()
        self._kept.update(
            ((level, key), (tile.copy(), figure))
            for key, tile, figure in zip(keys, tiles, figures, strict=True)
        )
        self.sampled += len(keys)

    def _layers_of(self, grid: Grid) -> Floats:
        world = self.world
        patch = world.patch_of(grid)
        heights = patch.height_m.reshape(grid.shape) - np.float32(world.sea_level_m)
        points = directions_on(grid.face, *grid.coordinates(), np.float64) * self.radii_m(heights)
        across, up = points[:, 1:-1, 2:] - points[:, 1:-1, :-2], points[:, 2:, 1:-1] - points[:, :-2, 1:-1]
        normals = normalised(
            cross(*((side / (grid.spacing * self.radius_m)).astype(np.float32) for side in (across, up)))
        )
        glades = world.close_relief.glades(patch) if isinstance(world.ground, LivingGround) else patch.zeros()
        marks = patch.marks
        cover = np.stack([marks["crest"], marks["sand"], glades, *(marks[name] for name in MARKS)])
        cover = cover.reshape(-1, *grid.shape)
        return np.concatenate([heights[None, 1:-1, 1:-1], normals, cover[:, 1:-1, 1:-1]])
