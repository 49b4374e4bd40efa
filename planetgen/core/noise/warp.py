"""Domain warp: noise that moves the points at which other noise is read."""

import numpy as np

from ..arrays import Floats
from ..sphere.field import node_directions
from .fractal import Fractal
from .octaves import Spectrum

OCTAVES = 3
_FULL_STRENGTH = 0.22  # in cells of the warp's own noise; more folds space over itself


class Warp:
    """A domain in which each node is pushed aside by three fractal noises."""

    def __init__(self, frequency: float, strength: float, random: np.random.Generator) -> None:
        spectrum = Spectrum(frequency, OCTAVES, persistence=0.45)
        self._pushes = [Fractal(spectrum, random).broad for _ in range(3)]
        self.cells = self._pushes[0].cells
        self._distance = np.float32(strength * _FULL_STRENGTH / max(frequency, 1))
        self._points: dict[int, Floats] = {}

    def __call__(self, cells: int, /) -> Floats:
        if cells not in self._points:
            push = np.stack([field.resampled(cells) for field in self._pushes])
            self._points[cells] = node_directions(cells) + push * self._distance
        return self._points[cells]
