"""Leads: the long cracks in sea ice. They are laid over every sea, because any may be frozen live."""

import numpy as np

from ..arrays import Floats, cross, random_stream
from ..noise.fractal import noise_faces
from ..noise.octaves import Spectrum
from ..sphere.field import Bilinear, Field, face_directions, gradient, with_aprons
from ..sphere.kernels import B_SPLINE
from .walks import shaken, tally, traced, walks

_CELLS = 640
_COUNT, _KINKS, _KINK_RADIANS, _PIECES = 1700, 20, 0.011, 6


def leads(seed: int, height_m: Floats) -> Field:
    """About 1 in the widest leads, and 0 between them and on land."""
    random = random_stream(seed, "leads")
    strain = noise_faces(seed, "ice strain", Spectrum(3, 2), 32)
    starts = shaken(random, np.zeros((3, _COUNT), np.float32), 1)
    starts = starts[:, Bilinear.toward(starts, height_m.shape[-1] - 1)(height_m) < -100]
    count = starts.shape[1]
    shear = cross(face_directions(32), gradient(strain))
    strides = _KINK_RADIANS * random.uniform(0.4, 1.3, (_KINKS, count))
    paths = walks(random, starts, shear, strides, 0.42, 0.55)
    at_sea = Bilinear.toward(paths[..., 1:], height_m.shape[-1] - 1)(height_m) < -20
    widths = (
        random.lognormal(-1.1, 0.55, (count, 1)) * np.exp(0.5 * Bilinear.toward(starts, 32)(strain))[:, None]
    )
    widths = widths * np.hanning(_KINKS + 2)[1:-1] * at_sea * strides.T / _KINK_RADIANS
    return Field(with_aprons(tally(traced(paths, _PIECES), widths[..., None], _CELLS)), B_SPLINE)
