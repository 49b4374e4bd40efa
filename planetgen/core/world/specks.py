"""Small round things as a function of position: one to a cell of a lattice, at ever finer scales.

Each cell holds a ball, and a speck is the disc that the surface cuts from it. So specks have
no seams or poles, stay round on any form, and cost the same at every scale.
"""

import math
from functools import lru_cache
from itertools import product
from typing import NamedTuple

import numpy as np

from ..arrays import Floats, Ints, dot, random_stream
from ..noise.hashing import cell_keys, scrambled, signed, uniform
from ..noise.octaves import random_turn
from .patch import Patch

_BALL = 0.36  # radius, in cells
COVERAGE = 4 / 3 * np.pi * _BALL**3
"""The share of the surface that one layer's specks cover."""
_FEW_CELLS = 1.2  # from a patch's middle to its edge
_SLACK = 0.02  # cells, for the rounding of 32-bit points


class Specks(NamedTuple):
    samples: Ints
    offsets: Floats
    """(3, N) from the speck's centre, in its radii and along the lattice's axes."""
    radii: Floats
    draws: Floats
    """(4, N) random numbers that belong to the speck."""


_NONE = Specks(np.empty(0, np.intp), *(np.empty(shape, np.float32) for shape in ((3, 0), 0, (4, 0))))


def specks(patch: Patch, seed: int, layer: str, diameter: float, share: float = 1) -> Specks:
    """The samples that lie in a layer's specks, which are at most `diameter` across.

    Only those whose first draw is below `share` are there.
    """
    (turn, key), cell = _lattice(seed, layer), diameter / (2 * _BALL)
    if _misses(patch, turn / cell, cell, key, share):
        return _NONE
    places = np.einsum("ab,bn->an", (turn / cell).astype(patch.points.dtype), patch.points)
    cells = np.floor(places)
    places -= cells
    bits = _bits(cells, key)
    apart = places.astype(np.float32, copy=False)
    apart -= _centres(bits)
    inside = np.flatnonzero(dot(apart, apart) < _BALL**2)
    if share < 1:
        inside = inside[uniform(key, bits.take(inside), 1)[0] < share]
    apart = apart.take(inside, axis=1)
    normals = np.einsum("ab,bn->an", turn.astype(np.float32), patch.normals.take(inside, axis=1))
    above = dot(apart, normals)
    radii = np.sqrt(np.maximum(np.float32(_BALL**2) - above * above, np.float32(1e-9)))
    return Specks(
        inside, (apart - normals * above) / radii, radii * np.float32(cell), uniform(key, bits[inside], 4)
    )


@lru_cache(maxsize=256)
def _lattice(seed: int, layer: str) -> tuple[Floats, int]:
    random = random_stream(seed, layer)
    return random_turn(random), int(random.integers(2**32))


def _bits(cells: np.ndarray, key: int) -> np.ndarray:
    return scrambled(cell_keys(cells) + np.uint32(key))


def _centres(bits: np.ndarray) -> Floats:
    """Of the balls, within their cells."""
    centres = signed(bits << np.array([[0], [8], [16]], np.uint32))
    centres *= np.float32((0.5 - _BALL) / 2**31)
    centres += np.float32(0.5)
    return centres


def _misses(patch: Patch, to_cells: Floats, cell: float, key: int, share: float) -> bool:
    """A patch of close ground lies within a few cells of most layers, and seldom touches their balls."""
    middle, radius = patch.bounds
    reach = radius / cell + _SLACK
    if reach > _FEW_CELLS:
        return False
    place = (to_cells @ middle).tolist()
    around = tuple(range(math.floor(at - reach), math.floor(at + reach) + 1) for at in place)
    return all(math.dist(place, centre) > reach + _BALL for centre in _balls_in(around, key, share))


@lru_cache(maxsize=1024)
def _balls_in(ranges: tuple[range, ...], key: int, share: float) -> list[list[float]]:
    cells = np.array(list(product(*ranges))).T
    bits = _bits(cells, key)
    return (cells + _centres(bits)).T[uniform(key, bits, 1)[0] < share].tolist()
