"""Jagged paths over the sphere, for cracks and flows."""

import numpy as np

from ..arrays import Floats, normalised
from ..sphere.field import Bilinear


def shaken(random: np.random.Generator, vectors: Floats, spread: Floats | float) -> Floats:
    """Unit vectors, each pushed aside at random."""
    pushes = random.standard_normal(vectors.shape, np.float32)
    return normalised(vectors + np.asarray(spread, np.float32) * pushes)


def walks(
    random: np.random.Generator, starts: Floats, pull: Floats, strides: Floats, whim: float, lean: float
) -> Floats:
    """(3, N, steps + 1) places on paths that follow a (3, 6, n + 1, n + 1) field, by (steps, N) strides.

    `whim` turns each step aside, and `lean` each whole path.
    """
    places, leaning = [starts], np.float32(lean) * random.standard_normal(starts.shape, np.float32)
    for stride in strides.astype(np.float32):
        read = Bilinear.toward(places[-1], pull.shape[-1] - 1)
        heading = normalised(np.stack([read(part) for part in pull]) + np.float32(1e-9))
        places.append(normalised(places[-1] + stride * shaken(random, heading + leaning, whim)))
    return np.stack(places, axis=-1)


def traced(paths: Floats, pieces: int) -> Floats:
    """(3, N, steps, pieces) places, close enough along each path to draw it."""
    between = np.arange(pieces, dtype=np.float32) / np.float32(pieces)
    return paths[..., :-1, None] + np.diff(paths)[..., None] * between


def tally(places: Floats, amounts: Floats, cells: int) -> Floats:
    """The amounts, shared among the (6, n + 1, n + 1) nodes around their places."""
    landing = Bilinear.toward(places, cells)
    totals = np.zeros((6, cells + 1, cells + 1), np.float32)
    np.add.at(totals.ravel(), landing.sources.ravel(), (landing.weights * amounts.astype(np.float32)).ravel())
    return totals
