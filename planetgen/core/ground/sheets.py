"""The leaves as vertices, of land and of sea, that meet with no crack or seam.

Toward a coarser neighbour a tile blends into its parent. On that edge every second vertex joins the one
before it, and all the copies of a vertex take the values of one.
"""

from typing import NamedTuple

import numpy as np

from ..arrays import Floats, Ints, smoothstep
from ..sphere import quadtree
from ..sphere.cube import NEIGHBOURS
from ..steps import Steps, portion
from .selection import Leaves
from .tiles import (
    COVER,
    HEIGHT,
    NORMAL,
    SEGMENTS,
    SIDE,
    WATER,
    Tiles,
    cut,
    doubled,
    spacing_at,
    vertex_directions,
)

_BLEND_SEGMENTS = 9
_ROWS, _COLUMNS = np.indices((SIDE, SIDE)).reshape(2, -1)
_BORDER = np.flatnonzero((_ROWS % SEGMENTS == 0) | (_COLUMNS % SEGMENTS == 0))


def _segments_to(step: Ints) -> Ints:
    """From each vertex of a tile to a neighbour."""
    apart = [
        (0 * index, SEGMENTS - index, index)[way] for way, index in zip(step, (_ROWS, _COLUMNS), strict=True)
    ]
    return np.maximum(*apart)


_DISTANCES = np.array([_segments_to(step) for step in NEIGHBOURS])
_BLENDS = smoothstep(_DISTANCES.astype(np.float32), _BLEND_SEGMENTS, 0).reshape(8, SIDE, SIDE)


class Sheet(NamedTuple):
    """Tiles of SIDE by SIDE vertices. Each array has a row for each vertex."""

    positions: Floats
    heights: Floats
    """Of the land, which for the sea is its bed."""
    normals: Floats
    cover: Floats
    water: Floats
    spacings: Floats
    """In metres."""


class Sheets(NamedTuple):
    land: Sheet
    sea: Sheet
    layers: list[Floats]
    """Those of each level's leaves, blended."""


def sheets_of(tiles: Tiles, leaves: list[Leaves], site: Floats) -> Steps[Sheets]:
    """Positions are measured from the site. The sea lies at a level of 0."""
    starts = np.cumsum([0, *(len(level.keys) for level in leaves)])
    land, sea, normals, cover, water = np.empty((5, starts[-1], SIDE, SIDE, 3), np.float32)
    heights, spacings = np.empty((2, starts[-1], SIDE, SIDE), np.float32)
    blended = []
    for index, level in enumerate(leaves):
        layers, blends = yield from portion(_blended(tiles, level), index / len(leaves), index / len(leaves))
        blended.append(layers)
        up, own = vertex_directions(level.level, level.keys), slice(starts[index], starts[index + 1])
        radii = tiles.radii_m(layers[:, HEIGHT])
        for axis in range(3):
            land[own, ..., axis] = up[axis] * radii - site[axis]
            sea[own, ..., axis] = up[axis] * tiles.radius_m - site[axis]
        heights[own] = layers[:, HEIGHT]
        spacings[own] = (1 + blends) * np.float32(spacing_at(level.level) * tiles.radius_m)
        normals[own], cover[own], water[own] = (
            np.moveaxis(layers[:, part], 1, -1) for part in (NORMAL, COVER, WATER)
        )
        yield index / len(leaves)
    copies, originals = _welds(leaves)
    for values in land, sea, normals, cover, water, heights, spacings:
        flat = _by_vertex(values)
        flat[copies] = flat.take(originals, axis=0)

    def sheet(positions: Floats, masks: list[np.ndarray]) -> Sheet:
        chosen = np.concatenate(masks)
        chosen = slice(None) if chosen.all() else chosen  # spares a dry world a copy
        return Sheet(
            *(_by_vertex(values[chosen]) for values in (positions, heights, normals, cover, water, spacings))
        )

    return Sheets(
        sheet(land, [level.has_land for level in leaves]),
        sheet(sea, [level.has_sea for level in leaves]),
        blended,
    )


def _by_vertex(values: Floats) -> Floats:
    return values.reshape(-1, *values.shape[3:])


def _blended(tiles: Tiles, leaves: Leaves) -> Steps[tuple[Floats, Floats]]:
    layers = yield from tiles.layers(leaves.level, leaves.keys)
    blends = np.zeros((len(layers), SIDE, SIDE), np.float32)
    for beside, blend in zip(leaves.beside_coarser.T, _BLENDS, strict=True):
        blends[beside] = np.maximum(blends[beside], blend)
    outer = np.flatnonzero(leaves.beside_coarser.any(axis=1))
    if len(outer):
        keys = leaves.keys[outer]
        above = yield from tiles.layers(leaves.level - 1, quadtree.parents(keys))
        _, rows, columns = quadtree.unpacked(keys)
        coarse = doubled(cut(above, SEGMENTS // 2)[np.arange(len(keys)), :, rows % 2, columns % 2])
        fine = layers[outer]
        layers[outer] = fine + (coarse - fine) * blends[outer, None]
    return layers, blends


def _welds(leaves: list[Leaves]) -> tuple[Ints, Ints]:
    """The vertices on the tiles' borders, and the first and coarsest vertex at the place of each."""
    deepest, keys = leaves[-1].level, []
    for level in leaves:
        is_shared = np.einsum("nk,kb->nb", level.beside_coarser, _DISTANCES[:, _BORDER] == 0)
        faces, *corners = quadtree.unpacked(level.keys[:, None])
        rows, columns = (
            (corner * SEGMENTS + index[_BORDER] - index[_BORDER] % 2 * is_shared) << (deepest - level.level)
            for corner, index in zip(corners, (_ROWS, _COLUMNS), strict=True)
        )
        keys.append(quadtree.vertex_keys(faces, rows, columns, SEGMENTS << deepest))
    _, firsts, places = np.unique(np.concatenate(keys), return_index=True, return_inverse=True)
    vertices = (np.arange(len(places) // len(_BORDER))[:, None] * SIDE**2 + _BORDER).ravel()
    return vertices, vertices[firsts[places]]
