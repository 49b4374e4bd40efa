"""Small round things as a function of position: one to a cell of a lattice, at ever finer scales.

Each cell holds a ball, and a speck is the disc that the surface cuts from it. So specks have
no seams or poles, stay round on any form, and cost the same at every scale.
"""

from typing import NamedTuple

import numpy as np

from ..arrays import Floats, Ints, dot, random_stream
from ..noise.hashing import cell_keys, scrambled, signed, uniform
from ..noise.octaves import random_turn
from .patch import Patch

_BALL = 0.36  # radius, in cells
COVERAGE = 4 / 3 * np.pi * _BALL**3
"""The share of the surface that one layer's specks cover."""


class Specks(NamedTuple):
    samples: Ints
    offsets: Floats
    """(3, N) from the speck's centre, in its radii and along the lattice's axes."""
    radii: Floats
    draws: Floats
    """(4, N) random numbers that belong to the speck."""


def specks(patch: Patch, seed: int, layer: str, diameter: float, share: float = 1) -> Specks:
    """The samples that lie in a layer's specks, which are at most `diameter` across.

    Only those whose first draw is below `share` are there.
    """
    random, cell = random_stream(seed, layer), diameter / (2 * _BALL)
    turn, key = random_turn(random), int(random.integers(2**32))
    places = np.einsum("ab,bn->an", (turn / cell).astype(patch.points.dtype), patch.points)
    cells = np.floor(places)
    places -= cells
    apart = places.astype(np.float32, copy=False)
    bits = scrambled(cell_keys(cells) + np.uint32(key))
    for axis in range(3):
        apart[axis] -= signed(bits << np.uint32(8 * axis)) * np.float32((0.5 - _BALL) / 2**31) + np.float32(
            0.5
        )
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
