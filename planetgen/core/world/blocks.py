"""Blocks of crust with troughs between them, from cellular noise."""

from functools import lru_cache

import numpy as np

from ..arrays import random_stream, smoothstep
from ..noise.cellular import PERIOD, cellular_noise
from ..noise.warp import Warp
from ..sphere.field import Field

_CELLS = 128


@lru_cache(maxsize=2)
def troughs(seed: int, scale: float, width: float, warp: Warp) -> Field:
    """1 along the border between two blocks, and 0 on the blocks."""
    shift = random_stream(seed, "blocks").random((3, 1, 1, 1)) * PERIOD
    nearest, second = cellular_noise(warp(_CELLS) * np.float32(scale) + shift.astype(np.float32))
    return Field(smoothstep(second - nearest, width, 0))
