"""Ridged mountains, under a mask of long ranges that leaves the plains alone."""

from functools import lru_cache
from statistics import NormalDist

import numpy as np

from ..arrays import Floats, random_stream, smoothstep
from ..noise.fractal import Fractal
from ..noise.octaves import Octave, Spectrum, make_octaves
from ..noise.ridged import ridged
from ..noise.warp import Warp
from ..settings.sections.mountains import Mountains
from ..sphere.field import Field, node_directions
from ..sphere.samples import Samples
from .continents import spectrum_of

MASK_OCTAVES = 3
MASK_CELLS = 128


class Ranges:
    def __init__(self, seed: int, mountains: Mountains, warp: Warp, inland: Floats | None) -> None:
        """`inland` is the continents' rise above the coast on the mask's nodes, if there is a sea."""
        self._mountains = mountains
        self.octaves = _ridge_octaves(seed, spectrum_of(mountains), warp)
        mask = _belts(seed, mountains, warp)
        if inland is not None:
            mask *= smoothstep(inland, -0.4, 0.5)
        polar = smoothstep(np.abs(node_directions(MASK_CELLS)[2]), 0.8, 0.96)
        self._mask = Field(mask * (1 - np.float32(mountains.polar_wear) * polar))

    def height_m(self, samples: Samples) -> Floats:
        height = samples.read(self._mask)
        if height.any():
            height *= ridged(self.octaves, self._mountains.power, samples)
            height *= np.float32(self._mountains.height * (1 if self._mountains.mode == "add" else -1))
        return height


@lru_cache(maxsize=2)
def _ridge_octaves(seed: int, spectrum: Spectrum, warp: Warp) -> list[Octave]:
    return make_octaves(spectrum, random_stream(seed, "ridges"), warp)


def _belts(seed: int, mountains: Mountains, warp: Warp) -> Floats:
    """Ranges follow the zero line of a noise, which makes them long and curved."""
    spectrum = Spectrum(mountains.range_scale, MASK_OCTAVES, persistence=0.4)
    noise = Fractal(spectrum, random_stream(seed, "ranges"), warp).broad
    half_width = NormalDist().inv_cdf(0.5 + 0.49999 * mountains.coverage) + 1e-6
    return smoothstep(np.abs(noise.resampled(MASK_CELLS)), 1.15 * half_width, 0.1 * half_width)
