"""The sRGB curve, for arrays."""

import numpy as np

from .arrays import Floats


def linear_of(srgb: Floats) -> Floats:
    curved = ((srgb + np.float32(0.055)) / np.float32(1.055)) ** np.float32(2.4)
    return np.where(srgb <= 0.04045, srgb / np.float32(12.92), curved)


def srgb_of(linear: Floats) -> Floats:
    linear = linear.clip(0, 1)
    curved = np.float32(1.055) * linear ** np.float32(1 / 2.4) - np.float32(0.055)
    return np.where(linear < 0.0031308, linear * np.float32(12.92), curved)
