"""Maps by latitude and longitude, for what turns about the poles.

Samples are node-centred: (rows + 1, 2 * rows + 1), from the south pole and from longitude -180.
"""

import numpy as np

from ..arrays import Floats
from .kernels import B_SPLINE, QUINTIC, Kernel, Span, resampler


def latitudes(rows: Span) -> Floats:
    """A column of radians."""
    return ((rows.coordinates() - 0.5) * np.pi).astype(np.float32)[:, None]


def directions_at(rows: Span) -> Floats:
    """(3, rows, columns) unit vectors."""
    return unit_vectors(
        latitudes(rows), np.linspace(-np.pi, np.pi, 2 * rows.resolution + 1, dtype=np.float32)
    )


def unit_vectors(latitude: Floats | float, longitude: Floats | float) -> Floats:
    """From radians, with components along the first axis."""
    ring = np.cos(latitude)
    return np.stack(np.broadcast_arrays(ring * np.cos(longitude), ring * np.sin(longitude), np.sin(latitude)))


def whole(rows: int) -> Span:
    return Span(0, rows + 1, rows)


def resampled(values: Floats, rows: Span, kernel: Kernel = QUINTIC) -> Floats:
    """Some rows of the same quantity, on a map of another size."""
    high, wide = (nodes - 1 for nodes in values.shape)
    if (high, wide) == (rows.resolution, 2 * rows.resolution) and kernel is not B_SPLINE:  # it blurs
        same = values[rows.start : rows.start + rows.count].copy()
        same[:, -1] = same[:, 0]
        return same
    down, across = resampler(rows, high, kernel), resampler(whole(2 * rows.resolution), wide, kernel)
    lines, columns = (np.arange(nodes.start, nodes.stop) for nodes in (down.nodes, across.nodes))
    nodes = values.take(lines, axis=0, mode="clip").T.take(columns % wide, axis=0)
    return down(np.ascontiguousarray(across(nodes).T))
