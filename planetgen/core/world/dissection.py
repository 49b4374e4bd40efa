"""Valleys finer than the erosion's graph.

The ground is doubled in resolution and roughened, water is run down it, and each node is cut by how much
passes. The next doubling finds these valleys' flanks, and gives them tributaries.
"""

from dataclasses import dataclass
from functools import cache

import numpy as np

from ..arrays import Floats, Ints, random_stream, smoothstep
from ..noise.grain import Grain
from ..sphere.cube import NEIGHBOURS
from ..sphere.field import Field, padded_span, seamless_field
from ..sphere.kernels import B_SPLINE
from ..sphere.samples import Grid, Samples
from ..steps import Steps

_SHELF_M = -60  # ground below this is left as it is
_STRIP = 32_768  # nodes that stay in the processor's cache
_MEAN_CUT = 0.9  # the mean logarithm of a catchment


@dataclass(frozen=True)
class _Doubling:
    storms: int
    """How many times the water is run. A second lets the deeper valleys capture their neighbours."""
    reach: int
    """Water is followed for 2 to this power nodes."""
    depth: float
    roughness: float
    prominence: float
    shore_m: float


_DOUBLINGS = (_Doubling(2, 5, 0.19, 0.33, 0.2, 17), _Doubling(1, 4, 0.4, 0.27, 0.42, 10))


@dataclass(frozen=True, eq=False)
class Level:
    height_m: Field
    prominence: Field
    """About 1 on divides and -1 in valleys, however high or low the country."""


def level_for(levels: list[Level], samples: Samples) -> Level:
    """The coarsest level that is still finer than the samples."""
    return next((level for level in levels if level.height_m.cells * samples.spacing > 2.3), levels[-1])


def dissect(seed: int, base: Level, rugged_m: Field, drowned: Field, sea_m: float) -> Steps[list[Level]]:
    """Valleys are about `rugged_m` deep. On `drowned` coasts they go below the sea, as fjords and rias."""
    levels, random = [base], random_stream(seed, "dissection")
    for index, doubling in enumerate(_DOUBLINGS):
        coarse, cells = levels[-1], 2 * levels[-1].height_m.cells
        span = padded_span(cells)
        bumps = Grain(round(0.55 * cells), int(random.integers(2**32)))
        heights, prominences = np.empty((2, 6, span.count, span.count), np.float32)
        for face in range(6):
            grid = Grid(face, span, span)
            heights[face], prominences[face] = grid.read(coarse.height_m), grid.read(coarse.prominence)
            if index == 0:
                # Interpolation overshoots at the shelf's edge, and would line it with false islands.
                rounded = grid.read(Field(coarse.height_m.values, B_SPLINE))
                heights[face] += (rounded - heights[face]) * smoothstep(rounded - np.float32(sea_m), 0, -120)
            yield (index + face / 6) / len(_DOUBLINGS)
            land = _inner_nodes(heights[face] > sea_m + _SHELF_M)
            rugged, drowning, bump = (grid.read(lattice).take(land) for lattice in (rugged_m, drowned, bumps))
            yield (index + face / 6) / len(_DOUBLINGS)
            prominences[face].ravel()[land] += _carve(
                heights[face], land, rugged, drowning, bump, doubling, sea_m
            )
        yield (index + 1) / len(_DOUBLINGS)
        height = seamless_field(Field(heights).faces)
        yield (index + 1) / len(_DOUBLINGS)
        levels.append(Level(height, seamless_field(Field(prominences).faces)))
    return levels


def _inner_nodes(mask: np.ndarray) -> Ints:
    mask[[0, -1]] = mask[:, [0, -1]] = False
    return np.flatnonzero(mask)


def _carve(
    face_m: Floats,
    land: Ints,
    rugged_m: Floats,
    drowning: Floats,
    bumps: Floats,
    doubling: _Doubling,
    sea_m: float,
) -> Floats:
    """Cut the valleys into one face's land, in place. Returns the prominence that each node gains."""
    heights = face_m.ravel()
    height = heights.take(land)
    # Skerries, spits and coves: even a flat coast is ragged.
    shallow = smoothstep(height - np.float32(sea_m), _SHELF_M, 0)
    height += bumps * shallow * np.sqrt(drowning.clip(0, 1)) * np.float32(doubling.shore_m)
    above = height - np.float32(sea_m)
    rugged_m = rugged_m.clip(0, np.inf) * smoothstep(above + 130 * drowning, 0, 120)
    deepest = 0.85 * above.clip(0, np.inf) + drowning * (60 + 2 * rugged_m)
    rugged_m *= 1 + 1.6 * drowning * smoothstep(above, 1400, 200)
    shape = bumps * np.float32(doubling.roughness)
    numbers = np.full(len(heights), len(land), np.int32)  # the last number is for water that has left
    numbers[land] = np.arange(len(land), dtype=np.int32)
    for _ in range(doubling.storms):
        heights[land] = height + shape * rugged_m
        catchment = _catchments(numbers.take(_downhill(face_m, land)), doubling.reach)
        shape -= (np.log(catchment) - np.float32(_MEAN_CUT)) * np.float32(doubling.depth)
    heights[land] = height + np.maximum(shape * rugged_m, -deepest)
    return shape * np.float32(doubling.prominence / doubling.depth / doubling.storms)


def _downhill(face_m: Floats, nodes: Ints) -> Ints:
    """The neighbour down the steepest slope from each node, or node 0 from a pit."""
    heights, offsets = face_m.ravel(), NEIGHBOURS[:, 0] * face_m.shape[1] + NEIGHBOURS[:, 1]
    steepest = np.zeros(len(heights), np.int32)
    for first, last in _runs(nodes):
        best = steepest[first:last]
        for index, offset in enumerate(offsets):
            slope = heights[first:last] - heights[first + offset : last + offset]
            slope *= _whims()[index, : last - first]
            # Positive floats sort as their bits do, so the lowest three can carry the direction.
            bits = slope.view(np.int32)
            bits &= np.int32(~7)
            bits |= np.int32(index)
            np.maximum(best, bits, out=best)
    steepest = steepest.take(nodes)
    return (nodes + offsets.take(steepest & np.int32(7))) * (steepest > 7)


@cache
def _whims() -> Floats:
    """Weights of the eight directions. Chance in them keeps valleys from running along the grid."""
    chances = random_stream(0, "whims").uniform(0.3, 1, (len(NEIGHBOURS), _STRIP))
    return (chances / np.hypot(*NEIGHBOURS.T)[:, None]).astype(np.float32)


def _runs(nodes: Ints) -> list[tuple[int, int]]:
    """Short ranges that together hold all of these sorted nodes."""
    if not len(nodes):
        return []
    return [(first, min(first + _STRIP, nodes[-1] + 1)) for first in range(nodes[0], nodes[-1] + 1, _STRIP)]


def _catchments(receivers: Ints, reach: int) -> Floats:
    """How many nodes drain through each, from up to 2 ** reach steps away."""
    receivers = np.append(receivers, len(receivers)).astype(np.intp)
    counts = np.bincount(receivers, minlength=len(receivers)) + 1.0
    for _ in range(reach - 1):
        receivers = receivers.take(receivers)
        counts += np.bincount(receivers, counts, len(receivers))
    return counts[:-1].astype(np.float32)
