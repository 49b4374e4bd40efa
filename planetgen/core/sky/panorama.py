"""Maps of the whole sky, laid out as Blender's Environment Texture reads them.

The galaxy's core lies along +X, at the middle of the map, and its plane is the equator.
"""

import numpy as np

from ..arrays import Floats


def angles_of(row: Floats, column: Floats, rows: int) -> tuple[Floats, Floats]:
    """Latitude and longitude, in radians, of places whose texels begin at whole numbers."""
    return (row / rows - 0.5) * np.pi, (1 - column / rows) * np.pi


def place_of(latitude: Floats, longitude: Floats, rows: int) -> tuple[Floats, Floats]:
    return (latitude / np.pi + 0.5) * rows, (1 - longitude / np.pi) * rows % (2 * rows)


def texel_angles(rows: int) -> tuple[Floats, Floats]:
    """A column of latitudes and a row of longitudes."""
    centres = np.arange(2 * rows, dtype=np.float32) + np.float32(0.5)
    return angles_of(centres[:rows, None], centres[None, :], rows)
