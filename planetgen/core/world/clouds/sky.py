"""What a layer of cloud gives, and the noise that lays one out."""

from typing import NamedTuple, Protocol

import numpy as np

from ...arrays import Floats
from ...noise.gradient import gradient_noise
from ...sphere.kernels import Span

CLEAR = -3.0
"""The depth of a sky that stays clear until the cover is nearly whole."""


class Sky(NamedTuple):
    depth: Floats
    """How cloudy it is, with a deviation of about 1."""
    cells: Floats
    """From 0 for a smooth sheet to 1 for a field of small cells."""
    veils: Floats = np.zeros((1, 1), np.float32)
    """High streaks of ice, from 0 to 1."""


class Layer(Protocol):
    def sky(self, rows: Span) -> Sky: ...


def noise_shift(random: np.random.Generator) -> Floats:
    return (random.random((3, 1, 1)) * 64).astype(np.float32)


def octave_at(origins: Floats, frequency: float, amplitude: float, shift: Floats) -> Floats:
    return gradient_noise(origins * np.float32(frequency) + shift) * np.float32(amplitude)


def noise_at(random: np.random.Generator, points: Floats, frequency: float) -> Floats:
    return octave_at(points, frequency, 1, noise_shift(random))
