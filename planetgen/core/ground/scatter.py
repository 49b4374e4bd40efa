"""Where stones and plants stand. Each has a cell of a fixed lattice, so it stays put as the camera moves."""

import math
from typing import NamedTuple

import numpy as np

from ..arrays import Floats, random_stream
from ..noise.hashing import scrambled, uniform
from ..sphere import quadtree
from ..sphere.cube import FACE_ANGLE
from ..sphere.kernels import between_nodes
from ..steps import Steps
from .props import COARSENESS_STEP, COARSER_UNDER, TREE_M, TUFT_M, Layer, Prop, Spots, layers_for
from .request import Request
from .selection import Leaves
from .tiles import HEIGHT, NORMAL, SEGMENTS, SIDE, Tiles

_MOST_CELLS = 900_000  # of one layer; beyond that, its smallest on screen are left out
_CLEARING_M = 45  # no tree stands this close to a camera


class Props(NamedTuple):
    """A row for each."""

    positions: Floats
    uprights: Floats
    traits: Floats
    """Its kind and coarseness, its scale and a random number."""
    heights: Floats


def scatter(
    tiles: Tiles, request: Request, site: Floats, leaves: list[Leaves], layers: list[Floats]
) -> Steps[Props]:
    parts = [Props._make(np.empty(shape, np.float32) for shape in ((0, 3), (0, 3), (0, 3), 0))]
    kinds = list(layers_for(tiles, request))
    for done, layer in enumerate(kinds):
        yield done / len(kinds)
        spots, crowding = _spots(tiles, layer, leaves, layers)
        if spots is None:
            continue
        chance, kind, scale = layer.choose(spots)
        chosen = np.flatnonzero(spots.draws[0] < chance * crowding)
        kind = np.broadcast_to(kind, scale.shape)[chosen]
        up = spots.up[:, chosen]
        heights = spots.layers[HEIGHT, chosen]
        positions = (up * tiles.radii_m(heights)).T - site
        is_tree = (kind == Prop.CONIFER) | (kind == Prop.BROADLEAF)
        uprights = np.where(is_tree, up, spots.layers[NORMAL, chosen]).T
        size_m = np.select([is_tree, kind == Prop.GRASS], [TREE_M, 2 * TUFT_M], 1)
        pixels = spots.zoom[chosen] * scale[chosen] * size_m
        shapes = kind + COARSENESS_STEP * np.digitize(pixels, COARSER_UNDER)
        traits = np.stack([shapes, scale[chosen], spots.draws[2, chosen]], axis=1)
        room_m = np.where(is_tree, _CLEARING_M, 2.5) * scale[chosen] ** 0.5 * (kind != Prop.GRASS)
        is_clear = _is_clear(positions, request.eyes, room_m)
        parts.append(
            Props(*(values[is_clear].astype(np.float32) for values in (positions, uprights, traits, heights)))
        )
    return Props(*map(np.concatenate, zip(*parts, strict=True)))


def _is_clear(positions: Floats, eyes: Floats, room_m: Floats) -> np.ndarray:
    is_clear, reach = np.ones(len(positions), bool), room_m.max(initial=0)
    order = np.argsort(positions[:, 0])
    for eye, (first, last) in zip(
        eyes, positions[order, 0].searchsorted(eyes[:, :1] + [-reach, reach]), strict=True
    ):
        near = order[first:last]
        is_clear[near] &= np.linalg.norm(positions[near] - eye, axis=1) > room_m[near]
    return is_clear


def _spots(
    tiles: Tiles, layer: Layer, leaves: list[Leaves], layers: list[Floats]
) -> tuple[Spots | None, float]:
    """One in each cell of the leaves that show the layer, and the chance that gives them its density."""
    depth = math.ceil(math.log2(FACE_ANGLE * tiles.radius_m / layer.cell_m) - 0.3)
    key = int(random_stream(tiles.world.settings.seed, layer.name).integers(2**32))
    pixels = [level.zoom * layer.size_m * level.has_land for level in leaves]
    ranked = np.argsort(-np.concatenate(pixels))
    cells = np.concatenate(
        [np.full(len(level.keys), max(4.0 ** (depth - level.level), 1)) for level in leaves]
    )
    least = max(
        layer.pixels, np.concatenate(pixels)[ranked][cells[ranked].cumsum() > _MOST_CELLS].max(initial=0)
    )
    found = [
        _in_leaves(level, values, sizes / least - 1, depth, key)
        for level, values, sizes in zip(leaves, layers, pixels, strict=True)
        if (sizes > least).any()
    ]
    spots = Spots(*(np.concatenate(part, axis=-1) for part in zip(*found, strict=True))) if found else None
    crowding = (FACE_ANGLE * tiles.radius_m / 2**depth / layer.cell_m) ** 2
    return spots if spots and len(spots.u) else None, crowding


def _in_leaves(leaves: Leaves, layers: Floats, shares: Floats, depth: int, key: int) -> Spots:
    shown = np.flatnonzero(shares > 0)
    per_leaf = 2.0 ** (depth - leaves.level)
    down, across = np.indices((max(int(per_leaf), 1),) * 2).reshape(2, -1)
    owners = shown.repeat(len(down))
    faces, leaf_rows, leaf_columns = quadtree.unpacked(leaves.keys[owners])
    rows, columns = (
        (start * per_leaf).astype(np.int64) + np.tile(step, len(shown))
        for start, step in ((leaf_rows, down), (leaf_columns, across))
    )
    draws = uniform(key, scrambled((rows * 6 + faces).astype(np.uint32)) + columns.astype(np.uint32), 6)
    y, x = (rows + draws[0]) / per_leaf - leaf_rows, (columns + draws[1]) / per_leaf - leaf_columns
    kept = np.flatnonzero((np.floor(x) == 0) & (np.floor(y) == 0) & (draws[2] < 1.5 * shares[owners]))
    faces, x, y = faces[kept], x[kept], y[kept]
    u, v = (leaf_columns[kept] + x) / 2**leaves.level, (leaf_rows[kept] + y) / 2**leaves.level
    nodes, firsts = np.moveaxis(layers[shown], 1, 0).reshape(layers.shape[1], -1), kept // len(down) * SIDE**2
    values = between_nodes(
        lambda row, column: nodes.take(firsts + row * SIDE + column, axis=1), y * SEGMENTS, x * SEGMENTS
    )
    return Spots(
        faces, u, v, quadtree.directions_at(faces, u, v), values, draws[3:, kept], leaves.zoom[owners[kept]]
    )
