"""Fractal noise: octaves, summed."""

import math

import numpy as np

from ..arrays import Floats, random_stream
from ..sphere.field import Field, node_directions
from ..sphere.samples import Samples, sampled_faces
from ..steps import finish
from .octaves import Domain, Spectrum, make_octaves


class Fractal:
    """The sum of the octaves, with a deviation of about 1."""

    def __init__(self, spectrum: Spectrum, random: np.random.Generator, domain: Domain | None = None) -> None:
        octaves = make_octaves(spectrum, random, domain)
        self._gain = 1 / math.hypot(*(octave.amplitude for octave in octaves))
        self._fine = [octave for octave in octaves if not isinstance(octave.lattice, Field)]
        fields = [
            Field(octave.lattice.values * np.float32(octave.amplitude * self._gain))
            for octave in octaves
            if isinstance(octave.lattice, Field)
        ]
        self.broad = fields[0] if fields else Field(np.zeros_like(node_directions(16)[0]))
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


def noise_faces(
    seed: int, purpose: str, spectrum: Spectrum, cells: int, domain: Domain | None = None
) -> Floats:
    """Fractal noise at the (6, n + 1, n + 1) nodes of a simulation."""
    noise = Fractal(spectrum, random_stream(seed, purpose), domain)
    return finish(sampled_faces(noise, cells))
