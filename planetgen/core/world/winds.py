"""What steady winds do to dry ground: streaks behind obstacles, and seas of long dunes."""

import numpy as np

from ..arrays import Floats, cross, norm, normalised, random_stream, smoothstep
from ..noise.fractal import noise_faces
from ..noise.grain import Grain
from ..noise.octaves import Spectrum
from ..sphere.cube import FACE_ANGLE
from ..sphere.field import Bilinear, Field, face_directions, gradient, with_aprons
from ..sphere.samples import Samples, whole_faces
from ..steps import Steps

_CELLS = 64
_DUNES_A_RADIAN = (118, 147)  # two sets, whose crests fork where one gives way to the other
_STEP_NODES = 1.6


class Winds:
    """They wander along the parallels, following the contours of a stream function."""

    def __init__(self, seed: int) -> None:
        points = face_directions(_CELLS)
        wander = noise_faces(seed, "winds", Spectrum(2.2, 3, persistence=0.36), _CELLS)
        stream = np.arcsin(0.97 * points[2]) + np.float32(0.065) * wander
        self._stream = Field(with_aprons(stream))
        self._wind = [Field(with_aprons(part)) for part in cross(points, gradient(stream))]
        self._keys = [int(key) for key in random_stream(seed, "dunes").integers(2**32, size=3)]

    def streaked(self, faces: Floats, steps: int) -> Steps[Floats]:
        """(6, n + 1, n + 1) values, each drawn out downwind into a fading tail."""
        cells, readers = faces.shape[-1] - 1, []
        for grid in whole_faces(cells):
            wind = np.stack([grid.read(part) for part in self._wind])
            wind *= np.float32(_STEP_NODES * FACE_ANGLE / cells) / (norm(wind) + np.float32(0.1))
            readers.append(Bilinear.toward(normalised(grid.directions - wind), cells))
            yield grid.face / 12
        tails, kept = faces, np.float32(1 - 1.8 / steps)
        for step in range(steps):
            tails = faces + (np.stack([upwind(tails) for upwind in readers]) - faces) * kept
            yield 0.5 + step / steps / 2
        return tails

    def dunes(self, samples: Samples) -> Floats:
        """From about -0.5 in the corridors to 0.5 on the crests, which run with the wind."""
        visibility = min(1 / (max(_DUNES_A_RADIAN) * samples.spacing + 1e-9) - 2, 1)
        if visibility <= 0:
            return samples.zeros()
        sway, kinks, choice = (
            samples.read(Grain(cells, key)) for cells, key in zip((60, 330, 90), self._keys, strict=True)
        )
        stream = samples.read(self._stream) + np.float32(0.0035) * sway + np.float32(0.0008) * kinks
        first, second = (np.abs(np.sin(stream * np.float32(np.pi * count))) for count in _DUNES_A_RADIAN)
        troughs = first + (second - first) * smoothstep(choice, -0.5, 0.5)
        return (np.float32(0.6) - troughs) * np.float32(visibility)
