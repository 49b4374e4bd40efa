"""Rivers as smooth lines that widen downstream, drawn at any resolution."""

import numpy as np

from ..arrays import Floats, dot, normalised, smoothstep
from ..sphere.caps import Caps
from ..sphere.graph import Graph
from ..sphere.samples import Samples
from .erosion import Eroded

SMALLEST_FLOW = 3000.0
_GREAT_FLOW = 1.5e6  # about the Amazon's
_VALLEY_SPACINGS = 0.8
_WIDEST_SPACINGS = 0.11


class Rivers:
    def __init__(self, graph: Graph, eroded: Eroded) -> None:
        nodes = np.flatnonzero(eroded.flow > SMALLEST_FLOW)
        nodes = nodes[np.argsort(eroded.flow[nodes])]
        below = eroded.receivers[nodes]
        main_source = np.arange(len(eroded.flow))
        main_source[below] = nodes  # the largest is written last
        # Pull each node toward the line of its main stream, which rounds the grid's corners.
        positions = graph.positions.copy()
        positions[:, nodes] = normalised(
            2 * positions[:, nodes] + positions[:, below] + positions[:, main_source[nodes]]
        )
        self._starts, ends = positions[:, nodes], positions[:, below]
        self._runs = ends - self._starts
        self._sizes = np.sqrt(eroded.flow[nodes] / np.float32(_GREAT_FLOW)).clip(0, 1)
        self._spacing = graph.spacing
        reach = np.sqrt(dot(self._runs, self._runs)) / 2 + np.float32(1.5 * _VALLEY_SPACINGS * graph.spacing)
        self._caps = Caps(normalised(self._starts + ends), reach)

    def draw(self, samples: Samples, meanders: Floats) -> tuple[Floats, Floats]:
        """The share of each sample that is water, and how far it lies in a valley, from 0 to 1.

        `meanders` moves each sample by up to about one unit, which bends the straight reaches.
        """
        water, valley = samples.zeros(), samples.zeros()
        points = (samples.directions + meanders * np.float32(0.13 * self._spacing)).reshape(3, -1)
        blur = np.float32(max(samples.spacing, 1e-5))
        for batch in self._caps.near(samples):
            run, size = batch.spread(self._runs[:, batch.caps]), batch.spread(self._sizes[batch.caps])
            offset = points.take(batch.samples, axis=1) - batch.spread(self._starts[:, batch.caps])
            offset -= run * (dot(offset, run) / (dot(run, run) + np.float32(1e-12))).clip(0, 1)
            distance = np.sqrt(dot(offset, offset))
            half_width = size * np.float32(_WIDEST_SPACINGS * self._spacing)
            cover = np.minimum((half_width - distance) / blur + 0.75, 2 * half_width / blur)
            np.maximum.at(water.ravel(), batch.samples, cover.clip(0, 1))
            width = (0.4 + 0.6 * size) * np.float32(_VALLEY_SPACINGS * self._spacing)
            np.maximum.at(valley.ravel(), batch.samples, smoothstep(distance / width, 1, 0) * np.sqrt(size))
        return water, valley
