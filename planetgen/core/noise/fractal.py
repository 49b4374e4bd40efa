"""Fractal noise: octaves, summed."""

import math

import numpy as np

from ..arrays import Floats
from ..sphere.field import Field
from ..sphere.samples import Samples
from .octaves import Octave


class Fractal:
    """The sum of the octaves, with a deviation of about 1."""

    def __init__(self, octaves: list[Octave]) -> None:
        self._gain = 1 / math.hypot(*(octave.amplitude for octave in octaves))
        self._fine = [octave for octave in octaves if not isinstance(octave.lattice, Field)]
        fields = [
            Field(octave.lattice.values * np.float32(octave.amplitude * self._gain))
            for octave in octaves
            if isinstance(octave.lattice, Field)
        ]
        self.broad = fields[0]
        """The broad octaves alone, summed once so that they cost one reading."""
        for field in fields[1:]:
            self.broad = Field(self.broad.resampled(field.cells) + field.values)

    def __call__(self, samples: Samples) -> Floats:
        total = samples.read(self.broad)
        for octave in self._fine:
            if visibility := octave.visibility(samples.spacing):
                layer = samples.read(octave.lattice)
                layer *= np.float32(octave.amplitude * self._gain * visibility)
                total += layer
        return total
