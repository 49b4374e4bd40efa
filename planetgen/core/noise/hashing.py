"""Random bits for the nodes of a lattice, from their whole-number positions."""

import numpy as np

AXIS_KEYS = np.array([0x8DA6B343, 0xD8163841, 0xCB1AB31F], np.int64)
"""A node's key is the dot product of its position with these, modulo 2^32."""


def scrambled(keys: np.ndarray) -> np.ndarray:
    """Mix uint32 keys in place. The high bits are the most random."""
    for multiplier in 0x7FEB352D, 0x846CA68B:
        keys ^= keys >> np.uint32(15)
        keys *= np.uint32(multiplier)
    return keys


def signed(bits: np.ndarray) -> np.ndarray:
    """The bits as float32, from -2^31 to 2^31."""
    return bits.view(np.int32).astype(np.float32)
