"""Ridged multifractal noise (Musgrave 1994): octaves folded into crests, finer ones on higher ground."""

import numpy as np

from ..arrays import Floats
from ..sphere.samples import Samples
from .octaves import Octave

_FOOT = 2.2  # deviations of noise from a crest to the valley floor
_MEAN_RIDGE = 0.47
_FIRST_SHARE = 0.7  # at full strength, one long crest would dwarf every spur


def ridged(octaves: list[Octave], power: float, samples: Samples) -> Floats:
    """From 0 in the valleys to about 1 on the highest crests."""
    total = _folded(samples.read(octaves[0].lattice))
    weight = total * np.float32(0.7) + np.float32(0.45)
    total *= np.float32(_FIRST_SHARE)
    for octave in octaves[1:]:
        visibility = octave.visibility(samples.spacing)
        if not visibility:
            break
        ridge = _folded(samples.read(octave.lattice))
        # Each octave adds nothing on average, so leaving it out keeps the ground at its height.
        ridge -= np.float32(_MEAN_RIDGE)
        ridge *= weight
        weight += ridge * np.float32(0.6)
        ridge *= np.float32(octave.amplitude * visibility)
        total += ridge
    total += np.float32(0.4)
    total *= np.float32(1 / 1.65)
    np.clip(total, 1e-6, np.inf, out=total)
    # NumPy has vector code for these on more processors than it has for a power.
    np.log(total, out=total)
    total *= np.float32(power)
    return np.exp(total, out=total)


def _folded(noise: Floats) -> Floats:
    np.abs(noise, out=noise)
    noise *= np.float32(-1 / _FOOT)
    noise += np.float32(1)
    noise *= noise
    return noise
