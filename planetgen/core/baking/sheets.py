"""Flat pictures of a sphere. Rows run bottom to top, and texel centres lie at half steps."""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, dot, norm, normalised
from ..sphere.cube import directions_on

_X, _Y, _Z = np.eye(3)[[0, 2, 1]] * [[1], [1], [-1]]  # the axes of glTF and of most engines: Y is north
_CUBE_MAP = {
    "px": (_X, -_Z, _Y),
    "nx": (-_X, _Z, _Y),
    "py": (_Y, _X, -_Z),
    "ny": (-_Y, _X, _Z),
    "pz": (_Z, _X, _Y),
    "nz": (-_Z, -_X, _Y),
}
"""OpenGL's faces: outward, to the right, and up."""
_INNER, _AFTER, _BEFORE = np.s_[1:-1], np.s_[2:], np.s_[:-2]
_NARROWEST, _WIDEST = 1 / 16, 0.85  # shares of a row; above the second, the saving is not worth a blend
_ATLAS_MARGIN = 1 / 64  # of a cell, so that filters and mipmaps find the neighbouring ground there


@dataclass(frozen=True)
class Sheet(ABC):
    width: int
    height: int
    suffix: str = ""
    """Of its file's name."""

    @property
    def around(self) -> int:
        """How many of its texels would go around the equator."""
        return self.width * (4 if self.width == self.height else 1)

    @abstractmethod
    def directions(self, u: Floats, v: Floats) -> Floats:
        """(3, ...) unit vectors for places that broadcast, from 0 to 1 across the sheet and up it."""

    def bands(self, texels: int) -> Iterator[slice]:
        """Runs of rows with about this many texels."""
        step = max(texels // self.width, 1)
        return (slice(start, min(start + step, self.height)) for start in range(0, self.height, step))

    def centres(self, rows: slice, margin: int = 0) -> Floats:
        """The directions of these rows' texels, and of a margin beyond them on every side."""
        u = (np.arange(-margin, self.width + margin) + 0.5) / self.width
        v = (np.arange(rows.start - margin, rows.stop + margin) + 0.5) / self.height
        return self.directions(u[None], v[:, None])

    def columns_in(self, rows: slice) -> int:
        """How many samples across these rows lie as close on the sphere as the texels of the equator."""
        return self.width

    def slopes(self, values: Floats, rows: slice) -> tuple[Floats, Floats]:
        """The change a radian to the right, and at right angles to that, of rows with a margin of 1."""
        places = self.centres(rows, 1)
        (across, right), (along, up) = (
            [grid[..., a, b] - grid[..., c, d] for grid in (values, places)]
            for a, b, c, d in ((_INNER, _AFTER, _INNER, _BEFORE), (_AFTER, _INNER, _BEFORE, _INNER))
        )
        length = norm(right)
        across, skew = across / length, dot(up, right) / length
        return across, (along - across * skew) / np.sqrt(dot(up, up) - skew * skew)

    def rays(self, u: Floats, v: Floats) -> tuple[Floats, Floats]:
        """Where a look at each place starts, in units of the body's reach, and its heading."""
        up = self.directions(u, v)
        return up, -up


class Equirectangular(Sheet):
    """+X in the middle, east to the right and north at the top."""

    def directions(self, u: Floats, v: Floats) -> Floats:
        longitude, latitude = (u - 0.5) * (2 * np.pi), (v - 0.5) * np.pi
        x, y, ring, z = (
            f(angle).astype(np.float32) for angle in (longitude, latitude) for f in (np.cos, np.sin)
        )
        return np.stack(np.broadcast_arrays(ring * x, ring * y, z))

    def columns_in(self, rows: slice) -> int:
        from_pole = min(rows.stop, self.height - rows.start, self.height / 2) * (math.pi / self.height)
        share = max(math.sin(from_pole), _NARROWEST)
        return math.ceil(self.width * share) if share < _WIDEST else self.width

    def slopes(self, values: Floats, rows: slice) -> tuple[Floats, Floats]:
        """Toward a pole the texels compared lie more columns apart, so that slopes are alike every way."""
        step = np.pi / self.height
        ring = np.sin((np.arange(rows.start, rows.stop) + 0.5) * np.pi / self.height)
        east = np.empty((len(ring), self.width), np.float32)
        for line, heights, radius in zip(east, values[_INNER, _INNER], ring, strict=True):
            apart = min(round(1 / radius), self.width // 4)
            np.subtract(np.roll(heights, -apart), np.roll(heights, apart), out=line)
            line /= np.float32(2 * radius * math.sin(apart * step))
        return east, (values[_AFTER, _INNER] - values[_BEFORE, _INNER]) / np.float32(2 * step)


class CubeFace(Sheet):
    def directions(self, u: Floats, v: Floats) -> Floats:
        outward, right, up = np.reshape(_CUBE_MAP[self.suffix[1:]], (3, 3, *[1] * u.ndim))
        return normalised(np.add(outward + right * (2 * u - 1), up * (2 * v - 1), dtype=np.float32))


@dataclass(frozen=True)
class AtlasCell(Sheet):
    """One face of the equi-angular cube in a model's textures, which have three by two of them."""

    face: int = 0

    def directions(self, u: Floats, v: Floats) -> Floats:
        u, v = ((place - _ATLAS_MARGIN) / (1 - 2 * _ATLAS_MARGIN) for place in (u, v))
        return directions_on(self.face, u, v)

    @staticmethod
    def uv(face: Floats, u: Floats, v: Floats) -> Floats:
        """(..., 2) texture coordinates of places on the cube's faces."""
        u, v = (_ATLAS_MARGIN + place * (1 - 2 * _ATLAS_MARGIN) for place in (u, v))
        return np.stack([(face % 3 + u) / 3, (face // 3 + v) / 2], axis=-1)

    @staticmethod
    def joined(cells: np.ndarray) -> np.ndarray:
        return np.vstack([np.hstack(list(row)) for row in np.split(cells, 2)])


@dataclass(frozen=True)
class RingStrip(Sheet):
    """The rings from their inner edge on the left to their outer, which lies at the body's reach."""

    inner: float = 0
    view: tuple[float, float, float] = (0, 0, 1)
    """Toward the eye."""

    def directions(self, u: Floats, v: Floats) -> Floats:
        return np.multiply.outer(self.view, np.ones_like(u + v))

    def rays(self, u: Floats, v: Floats) -> tuple[Floats, Floats]:
        view = self.directions(u, v)
        return np.multiply.outer(_X, self.inner + u * (1 - self.inner) + 0 * v) + view / 2, -view


def sheets_of(layout: str, width: int) -> list[Sheet]:
    """Sheets with `width` texels around the equator."""
    side = width // 4
    if layout == "cube":
        return [CubeFace(side, side, f"_{name}") for name in _CUBE_MAP]
    return [Equirectangular(width, width // 2)]


def atlas_cells(width: int) -> list[AtlasCell]:
    return [AtlasCell(width // 4, width // 4, face=face) for face in range(6)]


def blank(sheets: Sequence[Sheet], channels: int, kind: type | np.dtype) -> np.ndarray:
    return np.empty((len(sheets), sheets[0].height, sheets[0].width, channels), kind)
