"""Waves that run wherever they are steered: phasor noise (Tricard and others, 2019)."""

import numpy as np

from ..arrays import Floats, dot
from .hashing import CORNER_KEYS, cell_keys, scrambled, signed


def stripes(points: Floats, side: Floats, key: int) -> tuple[Floats, Floats]:
    """The cosine and the sine of waves, blended from each corner of a cell. Both shrink where those disagree.

    The (3, N) points are in cells, and `side` is in waves a cell.
    """
    cells = np.floor(points)
    within = (points - cells).astype(np.float32, copy=False)
    phases = signed(scrambled(cell_keys(cells) + (CORNER_KEYS + np.uint32(key)))).reshape(8, -1)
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
