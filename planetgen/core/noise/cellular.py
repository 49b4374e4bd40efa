"""Cellular noise (Worley 1996): distances to the nearest of points scattered one to a cell."""

from functools import cache
from itertools import product

import numpy as np

from ..arrays import Floats, random_stream

PERIOD = 32
"""Cells before the sites repeat: more than any planet spans."""

_BATCH = 16_384


@cache
def _neighbour_sites() -> Floats:
    """(27, 3, cells): the sites in and around each cell, measured from its low corner."""
    sites = random_stream(0, "sites").uniform(0.1, 0.9, (3, PERIOD, PERIOD, PERIOD)).astype(np.float32)
    steps = np.array(list(product((-1, 0, 1), repeat=3)))
    around = np.stack([np.roll(sites, -step, axis=(1, 2, 3)).reshape(3, -1) for step in steps])
    return around + steps[:, :, None].astype(np.float32)


def cellular_noise(points: Floats) -> Floats:
    """Distances to the nearest and the second nearest site, along a new first axis."""
    flat = points.reshape(3, -1)
    squares = np.full((2, flat.shape[1]), np.inf, np.float32)
    for start in range(0, flat.shape[1], _BATCH):
        batch = flat[:, start : start + _BATCH]
        nearest, second = squares[:, start : start + _BATCH]
        cells = np.floor(batch)
        index = np.ravel_multi_index(tuple(cells.astype(np.intp)), (PERIOD,) * 3, mode="wrap")
        within = batch - cells
        for sites in _neighbour_sites():
            apart = sites.take(index, axis=1, mode="clip") - within
            square = np.einsum("an,an->n", apart, apart)
            np.minimum(second, np.maximum(nearest, square), out=second)
            np.minimum(nearest, square, out=nearest)
    return np.sqrt(squares).reshape(2, *points.shape[1:])
