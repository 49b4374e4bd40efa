"""The octaves of a noise, each held on the coarsest lattice that can carry it."""

from dataclasses import dataclass
from typing import Protocol

import numpy as np

from ..arrays import Floats
from ..sphere.cube import FACE_ANGLE
from ..sphere.field import Field, node_directions
from .gradient import gradient_noise
from .grain import Grain

LEVELS = (16, 32, 64, 128)
"""The cube maps that hold broad octaves. They are the same whatever resolution is asked for."""

_NODES_PER_CELL = 3.2
_GRAIN_PER_CELL = 1.5  # gives grain features the size of gradient noise's
_FINEST_FREQUENCY = 1e7
_SEED_SPREAD = 256  # cells; further out, float32 would show steps


class Domain(Protocol):
    """Where the nodes of a cube map lie in noise space."""

    cells: int
    """The coarsest cube map that can carry the domain itself."""

    def __call__(self, cells: int, /) -> Floats: ...


@dataclass(frozen=True)
class Spectrum:
    frequency: float
    octaves: int
    lacunarity: float = 2.0
    persistence: float = 0.5
    offset: tuple[float, float, float] = (0, 0, 0)
    finest_level: int = LEVELS[-1]


@dataclass(frozen=True)
class Octave:
    lattice: Field | Grain
    frequency: float
    amplitude: float

    def visibility(self, spacing: float) -> float:
        """Fades from 1 to 0 as the octave becomes too fine for samples this far apart."""
        if isinstance(self.lattice, Field) or spacing == 0:
            return 1.0
        return min(max((1 / (self.frequency * spacing) - 1) / 0.5, 0.0), 1.0)


def make_octaves(
    spectrum: Spectrum, random: np.random.Generator, domain: Domain | None = None
) -> list[Octave]:
    """Broad octaves are warped 3D gradient noise; those too fine for any level are grain."""
    octaves: list[Octave] = []
    for index in range(spectrum.octaves):
        frequency = min(spectrum.frequency * spectrum.lacunarity**index, _FINEST_FREQUENCY)
        # Every octave draws the same numbers, so that a slider never reshuffles the others.
        axis, shift = random.standard_normal(3), random.random(3) * _SEED_SPREAD
        key = int(random.integers(2**32))
        cells = frequency * FACE_ANGLE
        level = next((level for level in LEVELS if level >= cells * _NODES_PER_CELL), None)
        if level is None or level > spectrum.finest_level:
            lattice = Grain(round(cells * _GRAIN_PER_CELL), key)
        else:
            positions = domain(max(level, domain.cells)) if domain else node_directions(level)
            matrix = _mirror(axis) * frequency
            shift = shift + matrix @ spectrum.offset
            points = np.einsum("ab,b...->a...", matrix.astype(np.float32), positions)
            points += shift.astype(np.float32).reshape(3, 1, 1, 1)
            lattice = Field(gradient_noise(points))
        octaves.append(Octave(lattice, frequency, spectrum.persistence**index))
    return octaves


def random_turn(random: np.random.Generator) -> Floats:
    return _mirror(random.standard_normal(3))


def _mirror(axis: Floats) -> Floats:
    # A mirror in a random plane hides the lattice's axes as well as a turn does.
    return np.eye(3) - 2 * np.outer(axis, axis) / (axis @ axis)
