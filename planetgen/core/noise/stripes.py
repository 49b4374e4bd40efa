"""Waves that run wherever they are steered: phasor noise (Tricard and others, 2019)."""

from itertools import product

import numpy as np

from ..arrays import Floats, dot
from .hashing import AXIS_KEYS, scrambled, signed

_CORNERS = np.array(list(product((0, 1), repeat=3)))
_CORNER_KEYS = (_CORNERS @ AXIS_KEYS).astype(np.uint32)[:, None]


def stripes(points: Floats, side: Floats, key: int) -> tuple[Floats, Floats]:
    """The cosine and the sine of waves, blended from each corner of a cell. Both shrink where those disagree.

    The (3, N) points are in cells, and `side` is in waves a cell.
    """
    cells = np.floor(points)
    within = (points - cells).astype(np.float32, copy=False)
    x, y, z = cells.astype(np.int32).view(np.uint32) * AXIS_KEYS.astype(np.uint32)[:, None]
    phases = signed(scrambled(x + y + z + (_CORNER_KEYS + np.uint32(key))))
    phases *= np.float32(2**-32)
    phases += dot(within, side)
    corners = phases.reshape(2, 2, 2, -1)
    corners[1] -= side[0]
    corners[:, 1] -= side[1]
    corners[:, :, 1] -= side[2]
    phases *= np.float32(2 * np.pi)
    fade = within * within * (3 - 2 * within)
    x, y, z = np.stack([1 - fade, fade], axis=1)
    weights = (x[:, None, None] * y[:, None] * z).reshape(8, -1)
    return dot(weights, np.cos(phases)), dot(weights, np.sin(phases))
