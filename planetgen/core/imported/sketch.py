"""A sketch says where the land is, and the world's own processes say how high."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, smoothstep
from ..noise.fractal import Fractal, noise_faces
from ..noise.octaves import Spectrum
from ..sphere.field import Field, blurred, face_directions, rescaled, welded, with_aprons
from ..sphere.samples import Samples
from ..steps import Steps, remembered
from .equirect import Equirect
from .picture import Picture, shore_of

_WANDER = 0.021  # radians
_BROAD_CELLS = 128


@dataclass(frozen=True, eq=False)
class Sketch:
    inland: Floats
    """(6, n + 1, n + 1): 0 on the coast, about 1 deep in a continent and -1 in the open sea."""
    detail: float


@remembered
def traced(picture: Picture, invert: bool, seed: int, detail: float, cells: int) -> Steps[Sketch]:
    """The coast wanders about the line that was drawn, as no hand draws its bays and capes."""
    land = Equirect(((picture.values >= shore_of(picture.values)) != invert).astype(np.float32))
    yield 0.3
    spectrum = Spectrum(5, 5, persistence=0.72, finest_level=64)
    push = np.stack([noise_faces(seed, f"sketch {axis}", spectrum, cells) for axis in "xyz"])
    yield 0.5
    # A small image's coast is a staircase, so the push is never less than its steps.
    directions = face_directions(cells) + push * np.float32(detail * max(_WANDER, 0.4 * land.texel))
    share = np.stack([land.at(directions[:, face], np.pi / 2 / cells) for face in range(6)])
    yield 0.8
    return Sketch(inland_of(share), detail)


def inland_of(share: Floats) -> Floats:
    """From the share of land around each node. Ever wider blurs stand for the distance from the coast."""
    cells, side = share.shape[-1] - 1, 2 * share.clip(0, 1) - 1
    wide, total = side, np.zeros_like(side)
    for weight in 0.2, 0.3, 0.4, 0.5:
        wide = blurred(rescaled(wide, min(max((wide.shape[-1] - 1) // 2, 12), cells)), 2)
        # An island stays land, however much sea lies around it.
        total += np.float32(weight) * (rescaled(wide, cells) * np.sign(side)).clip(0, None)
    return welded(side * (total + np.float32(0.1)))


class SketchedContinents:
    """Stands in for the noise of the continents, and keeps its hills and its finer octaves."""

    def __init__(self, sketch: Sketch, noise: Fractal) -> None:
        self._noise, self._detail = noise, np.float32(sketch.detail)
        self._inland = Field(with_aprons(sketch.inland))
        self.broad = Field(with_aprons(rescaled(sketch.inland, _BROAD_CELLS)))

    def __call__(self, samples: Samples) -> Floats:
        inland, hills = samples.read(self._inland), samples.read(self._noise.broad)
        fine = (self._noise(samples) - hills) * (0.5 + 0.5 * smoothstep(np.abs(inland), 0.1, 0.6))
        return inland * (1 + 0.5 * np.tanh(hills)) + fine * self._detail
