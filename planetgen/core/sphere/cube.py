"""The equi-angular cube: six faces, each with coordinates u and v from 0 to 1.

Faces are +X, -X, +Y, -Y, +Z, -Z. Samples are node-centred, so the rim of one face is also
the rim of its neighbour. Vectors have their components along the first axis.
"""

import math
from itertools import pairwise, product

import numpy as np

from ..arrays import Floats, Ints, matmul, normalised

FACE_ANGLE = math.pi / 2

FRONT = np.array([0.1, -0.97, 0.22])
"""The side that the first picture shows, where a world keeps something worth seeing."""

FRAMES = np.array([np.roll(np.diag([sign, 1, sign]), axis, axis=1) for axis in range(3) for sign in (1, -1)])
"""For each face, its outward axis and the axes that u and v run along. All are right-handed."""

NEIGHBOURS = np.array([step for step in product((-1, 0, 1), repeat=2) if any(step)])
"""The rows and the columns from a node to the eight around it."""


def directions_on(face: int, u: Floats, v: Floats, dtype: type = np.float32) -> Floats:
    """Unit vectors for face coordinates, which broadcast and may lie beyond the rim."""
    across, up = (np.tan((t - 0.5) * FACE_ANGLE).astype(dtype) for t in (u, v))
    local = np.empty((3, *np.broadcast_shapes(u.shape, v.shape)), dtype)
    for axis, component in zip(FRAMES[face], (np.float32(1), across, up), strict=True):
        local[np.abs(axis).argmax()] = np.float32(axis.sum()) * component
    return normalised(local)


def locate(directions: Floats) -> tuple[Ints, Floats, Floats]:
    """The face, u and v of each of (3, N) directions."""
    (x, y, z), count = np.abs(directions), directions.shape[1]
    axis = np.where(z > np.maximum(x, y), 2, y > x)
    cycle, index = np.concatenate([directions, directions[:2]]).ravel(), axis * count + np.arange(count)
    outward, across, up = (cycle[shift * count :].take(index).astype(np.float64) for shift in range(3))
    u = np.arctan(across / np.abs(outward)) / FACE_ANGLE + 0.5
    v = np.arctan(up / outward) / FACE_ANGLE + 0.5
    return 2 * axis + (outward < 0), u, v


def node_areas(resolution: int) -> Floats:
    """The share of the sphere that each node of one face stands for."""
    slope = np.tan(np.linspace(-0.5, 0.5, resolution + 1) * FACE_ANGLE) ** 2
    stretch = 1 + slope
    stretch[[0, -1]] /= 2  # rim nodes are shared with the next face
    areas = np.outer(stretch, stretch) / (1 + slope[:, None] + slope) ** 1.5
    return areas / (6 * areas.sum())


def area_quantile(faces: Floats, share: float) -> float:
    """The value that this share of the sphere's area lies below."""
    areas = np.broadcast_to(node_areas(faces.shape[-1] - 1), faces.shape)
    totals, edges = np.histogram(faces.astype(np.float64), bins=8192, weights=areas)
    return float(np.interp(share, np.append(0, totals.cumsum()), edges))


def area_share(faces: np.ndarray) -> float:
    """The mean over the sphere. For a mask, the share of the sphere that it covers."""
    return float((faces * node_areas(faces.shape[-1] - 1)).sum())


def cap_extents(centres: Floats, sines: Floats) -> list[tuple[Ints, Floats]]:
    """For each face, the caps that reach it and their lowest and highest (u, v).

    `sines` are those of the caps' angular radii.
    """
    local = matmul(FRAMES.swapaxes(0, 1).reshape(-1, 3).astype(np.float32), centres)
    local = local.reshape(3, 6, centres.shape[1])
    # Most lie wholly beyond the plane of one of a face's rims, which takes no trigonometry to tell.
    pairs = np.flatnonzero(np.maximum(*np.abs(local[1:])) - local[0] < sines * np.float32(1.42) + 1e-5)
    local, sines = local.reshape(3, -1).take(pairs, axis=1), sines.take(pairs, mode="wrap")
    # A line of constant u is a great circle through the v axis, as a meridian is through a pole.
    middle = np.arctan2(local[1:], local[0]) / FACE_ANGLE + 0.5
    ratio = sines / np.maximum(np.hypot(local[1:], local[0]), 1e-9)
    half = np.where(ratio < 1, np.arcsin(np.minimum(ratio, 1)) / FACE_ANGLE, 4)
    low, high = extents = np.array([middle - half, middle + half])
    reaching = np.flatnonzero(((high >= 0) & (low <= 1)).all(axis=0))
    pairs, extents, count = pairs[reaching], extents.take(reaching, axis=2), centres.shape[1]
    runs = (slice(*ends) for ends in pairwise(pairs.searchsorted(np.arange(7) * count)))
    return [(pairs[run] - face * count, extents[..., run]) for face, run in enumerate(runs)]
