"""The nodes of a cube map as one graph, so that a process can cross the cube's edges."""

from functools import lru_cache

import numpy as np

from ..arrays import Floats, norm, normalised, random_stream
from .cube import FACE_ANGLE, NEIGHBOURS, locate, node_areas
from .field import APRON, face_directions, node_directions
from .topology import cube_vertex_ids

_JITTER = 0.42  # in spacings


class Graph:
    """Each node once, with its eight neighbours. Nodes are jittered, so no path favours the grid."""

    def __init__(self, cells: int) -> None:
        self.cells = cells
        self.spacing = FACE_ANGLE / cells
        self._ids = cube_vertex_ids(cells).astype(np.intp)
        self._owners = np.empty(self._ids.max() + 1, np.intp)
        self._owners[self._ids.ravel()] = np.arange(self._ids.size)
        self.areas = np.bincount(self._ids.ravel(), np.tile(node_areas(cells).ravel(), 6)).astype(np.float32)
        """Shares of the sphere."""
        shifts = random_stream(0, "jitter").random((3, len(self._owners)), np.float32) - np.float32(0.5)
        self.positions = normalised(
            self.from_faces(face_directions(cells)) + shifts * np.float32(2 * _JITTER * self.spacing)
        )
        padded = np.pad(self._ids, ((0, 0), (1, 1), (1, 1)), constant_values=-1)
        beyond = padded < 0
        face, u, v = locate(
            node_directions(cells)[..., APRON - 1 : 1 - APRON, APRON - 1 : 1 - APRON][:, beyond]
        )
        padded[beyond] = self._ids[face, np.rint(v * cells).astype(int), np.rint(u * cells).astype(int)]
        shifted = (padded[:, row:, column:][:, : cells + 1, : cells + 1] for row, column in NEIGHBOURS + 1)
        self.neighbours = np.stack([self.from_faces(ids) for ids in shifted]).astype(np.int32)
        """(8, N). A corner of the cube has only six, and lists two of them twice."""

    def from_faces(self, faces: np.ndarray) -> np.ndarray:
        return faces.reshape(*faces.shape[:-3], -1).take(self._owners, axis=-1)

    def to_faces(self, values: np.ndarray) -> np.ndarray:
        return values.take(self._ids, axis=-1)

    def distances(self, first: np.ndarray, second: np.ndarray) -> Floats:
        apart = self.positions.take(first, axis=1) - self.positions.take(second, axis=1)
        return norm(apart)


@lru_cache(maxsize=2)
def graph_of(cells: int) -> Graph:
    return Graph(cells)
