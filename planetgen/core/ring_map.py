"""Rings as the PNG map that their material reads."""

import numpy as np

from . import png
from .settings.schema import Settings
from .world.rings import MAX_DEPTH, ring_profile


def ring_png(settings: Settings) -> bytes:
    """One row: red is optical depth over MAX_DEPTH, green is brightness and blue is the finest grooves."""
    depth, brightness, grooves = ring_profile(settings.seed, settings.rings)
    pixels = np.stack([depth / MAX_DEPTH, brightness, grooves], axis=-1)
    return png.encode(png.quantised(pixels[None], 16))
