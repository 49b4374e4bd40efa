"""Array types and the few curves that every process uses."""

import zlib
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.floating[Any]]
Ints: TypeAlias = NDArray[np.integer[Any]]

LUMINANCE = (0.2126, 0.7152, 0.0722)
_ONE_THREAD = 250_000  # multiplications; for more, OpenBLAS wakes threads that then spin


def random_stream(seed: int, purpose: str) -> np.random.Generator:
    """Random numbers for one purpose, so that changing one process leaves the others alone."""
    return np.random.default_rng([seed, zlib.crc32(purpose.encode())])


def share_of(values: Floats, limits: tuple[float, float]) -> Floats:
    """0 at the first limit and 1 at the second."""
    return (values - limits[0]) / (limits[1] - limits[0])


def smoothstep(x: Floats, start: float, end: float) -> Floats:
    """0 at `start`, 1 at `end`, and level at both. `end` may be the lower."""
    t = x - np.float32(start)
    t *= np.float32(1 / (end - start))
    np.clip(t, 0, 1, out=t)
    rise = t * np.float32(-2)
    rise += np.float32(3)
    rise *= t
    rise *= t
    return rise


def smooth_min(a: Floats, b: Floats | float, width: Floats | float) -> Floats:
    """The minimum, rounded where the two are within `width` of each other."""
    return np.minimum(a, b) - _fillet(a, b, width)


def smooth_max(a: Floats, b: Floats | float, width: Floats | float) -> Floats:
    """The maximum, rounded where the two are within `width` of each other."""
    return np.maximum(a, b) + _fillet(a, b, width)


def _fillet(a: Floats, b: Floats | float, width: Floats | float) -> Floats:
    overlap = np.abs(a - b)
    np.subtract(width, overlap, out=overlap)
    np.clip(overlap, 0, np.inf, out=overlap)
    overlap *= overlap
    overlap /= 4 * width + 1e-12
    return overlap


def bell(x: Floats, centre: float, width: float) -> Floats:
    """1 at the centre, and 1/e at `width` from it."""
    power = x - np.float32(centre)
    power *= np.float32(1 / width)
    power *= -power
    return np.exp(power.clip(-60, 0))


def dot(a: Floats, b: Floats) -> Floats:
    """For components along the first axis."""
    return np.einsum("i...,i...->...", a, b)


def cross(a: Floats, b: Floats) -> Floats:
    """For components along the first axis. It is several times quicker than np.cross."""
    return np.stack([a[i] * b[j] - a[j] * b[i] for i, j in ((1, 2), (2, 0), (0, 1))])


def norm(vectors: Floats) -> Floats:
    """Lengths, for components along the first axis."""
    return np.sqrt(dot(vectors, vectors))


def normalised(vectors: Floats) -> Floats:
    """Unit vectors, for components along the first axis."""
    return vectors / norm(vectors)


def matmul(matrices: Floats, rows: Floats) -> Floats:
    """The product, a few columns at a time so that it stays on one thread."""
    step = max(_ONE_THREAD // (matrices.shape[-2] * matrices.shape[-1]), 1)
    if rows.shape[-1] <= step:
        return matrices @ rows
    result = np.empty((*matrices.shape[:-1], rows.shape[-1]), np.result_type(matrices, rows))
    for start in range(0, rows.shape[-1], step):
        columns = np.s_[..., start : start + step]
        np.matmul(matrices, rows[columns], out=result[columns])
    return result
