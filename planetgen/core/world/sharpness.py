"""What samples of a given spacing can show. Finer things fade out, so that no resolution aliases them."""

import numpy as np

from ..arrays import Floats
from ..sphere.cube import FACE_ANGLE

FINEST_M = 0.2
"""The smallest feature of any world."""
FIRST_SPACING = FACE_ANGLE / 4096
"""That of the finest maps. Close relief begins below it, and is whole at a third of it."""

_SMALLEST_SHOWN = 1.2  # diameter, in sample spacings


def least_diameter(spacing: float) -> float:
    return _SMALLEST_SHOWN * spacing


def visibility(diameters: Floats, spacing: float) -> Floats:
    """Fades from 1 to 0 as things become too small for samples this far apart."""
    return (diameters * np.float32(1 / (least_diameter(spacing) + 1e-20)) - 1).clip(0, 1)


def wave_visibility(wavelength: float, spacing: float) -> float:
    """Fades from 1 to 0 as a wave becomes too short for samples this far apart."""
    return min(max(wavelength / (spacing + 1e-20) / 2 - 1, 0), 1)


def closeness(spacing: float) -> float:
    """From 0 at the spacing of any map to 1 where the close relief is whole."""
    return min(max(1.5 * (1 - spacing / FIRST_SPACING), 0), 1)
