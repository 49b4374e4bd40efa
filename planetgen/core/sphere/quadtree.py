"""A quadtree on each cube face. A node has a level, and a key that packs its face, row and column."""

import numpy as np

from ..arrays import Floats, Ints, normalised
from .cube import FACE_ANGLE, FRAMES, NEIGHBOURS, locate

DEEPEST = 24
ROOTS = np.arange(6, dtype=np.int64) << 60

_MASK = 2**30 - 1


def packed(faces: Ints, rows: Ints, columns: Ints) -> Ints:
    return faces.astype(np.int64) << 60 | rows.astype(np.int64) << 30 | columns.astype(np.int64)


def unpacked(keys: Ints) -> tuple[Ints, Ints, Ints]:
    return keys >> 60, keys >> 30 & _MASK, keys & _MASK


def parents(keys: Ints) -> Ints:
    faces, rows, columns = unpacked(keys)
    return packed(faces, rows >> 1, columns >> 1)


def children(keys: Ints) -> Ints:
    """In rising order."""
    faces, rows, columns = unpacked(keys[:, None])
    return np.sort(
        packed(faces, 2 * rows + np.array([0, 0, 1, 1]), 2 * columns + np.array([0, 1, 0, 1])), None
    )


def directions_at(faces: Ints, u: Floats, v: Floats) -> Floats:
    """(3, ...) unit vectors in 64 bits. The three arrays broadcast."""
    outward, across, up = np.moveaxis(FRAMES, 0, -1).astype(float).take(faces, axis=-1)
    return normalised(outward + across * np.tan((u - 0.5) * FACE_ANGLE) + up * np.tan((v - 0.5) * FACE_ANGLE))


def centres(level: int, keys: Ints) -> Floats:
    faces, rows, columns = unpacked(keys)
    return directions_at(faces, (columns + 0.5) / 2**level, (rows + 0.5) / 2**level)


def neighbours(level: int, keys: Ints) -> Ints:
    """(N, 8) keys of the same level, on whichever face they lie."""
    faces, rows, columns = unpacked(keys[:, None])
    side = 2**level
    # Only just over a rim, where the next face's lines have not yet turned away.
    v, u = (
        (start + 0.5 + step).clip(-0.01, side + 0.01) / side
        for start, step in zip((rows, columns), NEIGHBOURS.T, strict=True)
    )
    faces, u, v = locate(directions_at(faces, u, v).reshape(3, -1))
    return packed(faces, *((t * side).clip(0, side - 1) for t in (v, u))).reshape(-1, 8)


def balanced(split: list[Ints]) -> list[Ints]:
    """The nodes to split on each level, so that these are, and no leaves that touch are two levels apart."""
    split = list(split)
    for level in range(len(split) - 1, 0, -1):
        needed = np.append(neighbours(level, split[level]), split[level])
        split[level - 1] = np.union1d(split[level - 1], parents(needed))
    return split


def vertex_keys(faces: Ints, rows: Ints, columns: Ints, side: int) -> Ints:
    """The same key for a node of a grid of `side` segments, from whichever face it is named."""
    faces, rows, columns = (part.ravel() for part in np.broadcast_arrays(faces, rows, columns))
    keys = packed(faces, rows, columns)
    rim = np.flatnonzero((rows % side == 0) | (columns % side == 0))
    local = np.stack([np.full(len(rim), side), 2 * columns[rim] - side, 2 * rows[rim] - side])
    places = np.einsum("nab,an->bn", FRAMES[faces[rim]], local)
    owners = np.einsum("fb,bn->fn", FRAMES[:, 0], places).argmax(axis=0)
    _, across, up = np.einsum("nab,bn->an", FRAMES[owners], places)
    keys[rim] = packed(owners, (up + side) // 2, (across + side) // 2)
    return keys
