"""Random bits for the nodes of a lattice, from their whole-number positions."""

from itertools import product

import numpy as np

AXIS_KEYS = np.array([0x8DA6B343, 0xD8163841, 0xCB1AB31F], np.int64)
"""A node's key is the dot product of its position with these, modulo 2^32."""

CORNER_KEYS = (np.array(list(product((0, 1), repeat=3))) @ AXIS_KEYS).astype(np.uint32).reshape(2, 2, 2, 1)
"""What each corner of a cell adds to the cell's key."""


def cell_keys(cells: np.ndarray) -> np.ndarray:
    """The uint32 keys of (3, N) whole-number positions."""
    x, y, z = cells.astype(np.int32).view(np.uint32) * AXIS_KEYS.astype(np.uint32)[:, None]
    return x + y + z


def scrambled(keys: np.ndarray) -> np.ndarray:
    """Mix uint32 keys in place. The high bits are the most random."""
    for multiplier in 0x7FEB352D, 0x846CA68B:
        keys ^= keys >> np.uint32(15)
        keys *= np.uint32(multiplier)
    return keys


def uniform(key: int, numbers: np.ndarray, count: int) -> np.ndarray:
    """(count, N) float32 between 0 and 1 for numbered things. A thing's values depend on no other thing."""
    keys = scrambled(numbers.astype(np.uint32) * np.uint32(AXIS_KEYS[0]) + np.uint32(key))
    bits = scrambled(keys + np.arange(count, dtype=np.uint32)[:, None] * np.uint32(AXIS_KEYS[1]))
    return (signed(bits >> np.uint32(9)) + np.float32(0.5)) * np.float32(2**-23)


def signed(bits: np.ndarray) -> np.ndarray:
    """The bits as float32, from -2^31 to 2^31."""
    return bits.view(np.int32).astype(np.float32)
