"""Where stones and plants stand. Each has a cell of a fixed lattice, so it stays put as the camera moves."""

import math
from collections.abc import Callable, Iterator
from enum import IntEnum
from typing import NamedTuple

import numpy as np

from ..arrays import Floats, Ints, dot, normalised, random_stream, smoothstep
from ..noise.gradient import gradient_noise
from ..noise.hashing import scrambled, uniform
from ..sphere import quadtree
from ..sphere.cube import FACE_ANGLE
from ..sphere.kernels import between_nodes
from ..steps import Steps
from ..world.living_ground import LivingGround
from ..world.waters import BANK_M, depth_of
from .habitat import Habitat, habitat_at
from .request import Request
from .selection import Leaves
from .tiles import COVER, HEIGHT, NORMAL, SEGMENTS, SIDE, WATER, Tiles

TREE_M, TUFT_M = 15.0, 0.3
"""The heights of the shapes at a scale of 1. A rock is 1 m across."""

COARSER_UNDER = (100, 16)
"""Heights in pixels under which a coarser shape serves. Eevee draws every triangle of every one."""
COARSENESS_STEP = 0.2
"""What each step adds to the number of its kind."""

_MOST_CELLS = 900_000  # of one layer; beyond that, its smallest on screen are left out
_NOISE_CELLS = 256
_CLEARING_M = 45  # no tree stands this close to a camera


class Prop(IntEnum):
    ROCK = 0
    CONIFER = 1
    BROADLEAF = 2
    GRASS = 3


class Props(NamedTuple):
    """A row for each."""

    positions: Floats
    uprights: Floats
    traits: Floats
    """Its kind and coarseness, its scale and a random number."""
    heights: Floats


class _Spots(NamedTuple):
    faces: Ints
    u: Floats
    v: Floats
    up: Floats
    layers: Floats
    draws: Floats
    """(3, N): for whether it is there, for its size and for its look."""
    zoom: Floats

    @property
    def slope(self) -> Floats:
        """As a sine."""
        return np.sqrt((1 - dot(self.up, normalised(self.layers[NORMAL])) ** 2).clip(0, 1)).astype(np.float32)

    @property
    def depth_m(self) -> Floats:
        """Of fresh water."""
        return depth_of(self.layers[WATER])

    def clumps(self, radians: float) -> Floats:
        """From 0 to 1, in patches about this wide."""
        return smoothstep(gradient_noise((self.up / radians % _NOISE_CELLS).astype(np.float32)), -1.1, 1.3)


class _Layer(NamedTuple):
    name: str
    size_m: float
    cell_m: float
    pixels: float
    """Below this size on screen it thins out."""
    choose: Callable[[_Spots], tuple[Floats, Ints | Prop, Floats]]
    """Each spot's chance, kind and scale."""


def scatter(
    tiles: Tiles, request: Request, site: Floats, leaves: list[Leaves], layers: list[Floats]
) -> Steps[Props]:
    parts = [Props._make(np.empty(shape, np.float32) for shape in ((0, 3), (0, 3), (0, 3), 0))]
    kinds = list(_layers(tiles, request))
    for done, layer in enumerate(kinds):
        yield done / len(kinds)
        spots, crowding = _spots(tiles, layer, leaves, layers)
        if spots is None:
            continue
        chance, kind, scale = layer.choose(spots)
        chosen = np.flatnonzero(spots.draws[0] < chance * crowding)
        kind, up, heights = (
            np.broadcast_to(kind, scale.shape)[chosen],
            spots.up[:, chosen],
            spots.layers[HEIGHT, chosen],
        )
        positions = (up * tiles.radii_m(heights)).T - site
        is_tree = (kind == Prop.CONIFER) | (kind == Prop.BROADLEAF)
        uprights = np.where(is_tree, up, spots.layers[NORMAL, chosen]).T
        pixels = (
            spots.zoom[chosen]
            * scale[chosen]
            * np.select([is_tree, kind == Prop.GRASS], [TREE_M, 2 * TUFT_M], 1)
        )
        traits = np.stack(
            [
                kind + COARSENESS_STEP * np.digitize(pixels, COARSER_UNDER),
                scale[chosen],
                spots.draws[2, chosen],
            ],
            axis=1,
        )
        is_clear = _is_clear(
            positions,
            request.eyes,
            np.where(is_tree, _CLEARING_M, 2.5) * scale[chosen] ** 0.5 * (kind != Prop.GRASS),
        )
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


def _layers(tiles: Tiles, request: Request) -> Iterator[_Layer]:
    settings, ground = tiles.world.settings, tiles.world.ground
    water = request.sea_levels[1] if settings.ocean.coverage else -math.inf

    def habitat(spots: _Spots) -> Habitat:
        return habitat_at(
            tiles.world, request, spots.faces, spots.u, spots.v, spots.layers[HEIGHT], spots.layers[COVER]
        )

    def rooted(spots: _Spots, steepest: float) -> Floats:
        above = spots.layers[HEIGHT] - np.float32(max(water, -1e9))
        bare = smoothstep(spots.slope, steepest - 0.1, steepest)
        is_dry = smoothstep(above, 1.6, 3) * smoothstep(spots.depth_m, -0.5 * BANK_M, -BANK_M)
        return is_dry * (1 - bare) * (1 - spots.layers[COVER][1]) * settings.ground.plants

    def rocks(size_m: float) -> _Layer:
        def choose(spots: _Spots) -> tuple[Floats, Prop, Floats]:
            crest, sand, _ = spots.layers[COVER]
            # They gather on the scree below cliffs and in gullies, and roll off what is steeper.
            gathered = 0.3 + smoothstep(spots.slope, 0.15, 0.55) * (1.3 - crest.clip(-1, 1))
            chance = settings.ground.rocks**2 * gathered * smoothstep(spots.slope, 0.75, 0.62) * (1 - sand)
            chance *= 0.25 + 2.2 * spots.clumps(35 * size_m**0.6 / tiles.radius_m) ** 2
            if isinstance(ground, LivingGround):
                depth = spots.depth_m
                is_covered = (spots.layers[HEIGHT] > water + 2) * (depth < -BANK_M)
                chance *= (1 - 0.85 * habitat(spots).grass * is_covered) * (depth < 0.6 * size_m)
            return (
                chance * min(0.9 * size_m**-0.75, 3),
                Prop.ROCK,
                size_m * 2.5 ** (spots.draws[1] ** 2 - 0.5),
            )

        return _Layer(f"rocks {size_m}", size_m, 4 * size_m, 1.6, choose)

    def trees(spots: _Spots) -> tuple[Floats, Ints, Floats]:
        here = habitat(spots)
        kinds = np.where(spots.draws[2] * 7 % 1 < here.conifers, Prop.CONIFER, Prop.BROADLEAF)
        scales = (0.6 + 0.65 * spots.draws[1]) * (0.45 + 0.55 * smoothstep(here.forest, 0, 0.6))
        return here.forest**1.5 * rooted(spots, 0.72), kinds, scales

    def shrubs(spots: _Spots) -> tuple[Floats, Prop, Floats]:
        return (
            0.5 * spots.clumps(60 / tiles.radius_m) ** 2 * habitat(spots).scrub * rooted(spots, 0.66),
            Prop.BROADLEAF,
            0.04 + 0.1 * spots.draws[1] ** 2,
        )

    def grass(spots: _Spots) -> tuple[Floats, Prop, Floats]:
        lush = spots.clumps(2.7 / tiles.radius_m) * spots.clumps(11 / tiles.radius_m) ** 0.5
        chance = habitat(spots).grass * rooted(spots, 0.62) * (0.6 + lush)
        return chance, Prop.GRASS, (0.4 + 0.9 * lush) * (0.75 + 0.7 * spots.draws[1] ** 3)

    if settings.ground.rocks:
        yield from map(rocks, (0.05, 0.125, 0.3, 0.8, 2.0, 5.0))
    if settings.ground.plants and isinstance(ground, LivingGround) and settings.ocean.coverage:
        yield _Layer("trees", TREE_M, 7.5, 2.2, trees)
        yield _Layer("shrubs", 1.2, 3.5, 2.2, shrubs)
        yield _Layer("grass", TUFT_M, 0.36, 3.5, grass)


def _spots(
    tiles: Tiles, layer: _Layer, leaves: list[Leaves], layers: list[Floats]
) -> tuple[_Spots | None, float]:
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
    spots = _Spots(*(np.concatenate(part, axis=-1) for part in zip(*found, strict=True))) if found else None
    crowding = (FACE_ANGLE * tiles.radius_m / 2**depth / layer.cell_m) ** 2
    return spots if spots and len(spots.u) else None, crowding


def _in_leaves(leaves: Leaves, layers: Floats, shares: Floats, depth: int, key: int) -> _Spots:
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
    return _Spots(
        faces, u, v, quadtree.directions_at(faces, u, v), values, draws[3:, kept], leaves.zoom[owners[kept]]
    )
