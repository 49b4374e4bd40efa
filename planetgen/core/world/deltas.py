"""Where a great river meets a shallow sea it builds a fan of land, and splits into channels across it."""

import numpy as np

from ..arrays import Floats, cross, dot, normalised
from ..sphere.graph import Graph
from .erosion import Eroded

_SMALLEST_FLOW, _GREAT_FLOW = 3e4, 1.5e6
_MOST = 80
_SHELF_M, _TOP_M = 250, 14
_CHANNEL_ANGLES = (-0.75, 0.1, 0.8)


class Deltas:
    def __init__(self, graph: Graph, eroded: Eroded) -> None:
        shallow = (eroded.is_sea & (eroded.height_m > -_SHELF_M))[eroded.receivers]
        mouths = np.flatnonzero(shallow & (eroded.flow > _SMALLEST_FLOW))
        mouths = mouths[np.argsort(-eroded.flow[mouths])[:_MOST]]
        self._graph, self._flows = graph, eroded.flow[mouths]
        self._apexes = graph.positions[:, mouths]
        self._seaward = normalised(graph.positions[:, eroded.receivers[mouths]] - self._apexes)
        sizes = (self._flows / np.float32(_GREAT_FLOW)).clip(0, 1) ** 0.2
        self._lengths = sizes * np.float32(4.6 * graph.spacing)

    def built_on(self, height_m: Floats) -> Floats:
        """The heights of the graph's nodes, with the fans added."""
        shelf = np.flatnonzero((height_m > -_SHELF_M) & (height_m < _TOP_M))
        points, built = self._graph.positions[:, shelf], height_m.copy()
        for centre, length in zip(
            (self._apexes + 0.4 * self._lengths * self._seaward).T, self._lengths, strict=True
        ):
            apart = points - centre[:, None]
            fan = np.minimum(40 * (1 - dot(apart, apart) / (0.6 * length) ** 2), _TOP_M)
            built[shelf] = np.maximum(built[shelf], fan)
        return built

    def channels(self) -> tuple[Floats, Floats, Floats]:
        """The (3, N) starts and ends of the channels, and their flows."""
        side = cross(self._apexes, self._seaward)
        headings = [
            self._seaward * np.float32(np.cos(turn)) + side * np.float32(np.sin(turn))
            for turn in _CHANNEL_ANGLES
        ]
        ends = np.concatenate(
            [normalised(self._apexes + self._lengths * heading) for heading in headings], axis=1
        )
        count = len(headings)
        return np.tile(self._apexes, count), ends, np.tile(self._flows / np.float32(count), count)
