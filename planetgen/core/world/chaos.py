"""Chaos: icy crust broken into rafts that stand in stained rubble, with freckles around it."""

from statistics import NormalDist

import numpy as np

from ..arrays import random_stream, smoothstep
from ..noise.cellular import cellular_noise
from ..noise.fractal import Fractal
from ..noise.octaves import Spectrum
from ..settings.sections.cracks import Cracks
from .patch import Patch

_RAFT_WIDTHS = 1.1  # a raft's width, in widths of the widest crack


class Chaos:
    def __init__(self, seed: int, cracks: Cracks) -> None:
        self._cracks, random = cracks, random_stream(seed, "chaos")
        self._provinces = Fractal(Spectrum(1.1, 7, persistence=0.74, finest_level=32), random)
        self._rubble = Fractal(Spectrum(60, 11, persistence=0.62), random)
        self._edge = NormalDist().inv_cdf(1 - max(cracks.chaos, 1e-6))

    def shape(self, patch: Patch) -> None:
        """Level the ridges made so far, except on the rafts."""
        cracks = self._cracks
        rubble = self._rubble(patch.samples).ravel()
        province = self._provinces(patch.samples).ravel() - np.float32(self._edge)
        broken = smoothstep(province + 0.25 * rubble, -0.1, 0.25)
        raft = _RAFT_WIDTHS * cracks.width
        if shown := min(max(raft / (2 * patch.spacing + 1e-9) - 1, 0), 1):
            inside = np.flatnonzero(broken)
            nearest, second = cellular_noise(
                patch.points.take(inside, axis=1).astype(np.float32) / np.float32(raft)
            )
            # Rafts are packed at the shore, and small and far apart in the middle.
            gap = 0.02 + 0.33 * smoothstep(province[inside], -0.1, 1.1) + 0.05 * rubble[inside]
            broken[inside] *= 1 - np.float32(shown) * smoothstep(second - nearest - gap, 0, 0.14)
        freckles = smoothstep(rubble + 0.6 * np.minimum(province, 0), 0.9, 1.9)
        broken = np.maximum(broken, freckles)
        height_m = np.float32(abs(cracks.height))
        patch.height_m += broken * ((0.08 * rubble - 0.3) * height_m - patch.height_m)
        stain = patch.marks["stain"]
        stain += broken * (np.float32(cracks.stain) * (0.27 + 0.07 * rubble) - 0.6 * stain)
        stain += np.float32(cracks.stain) * (0.36 + 0.04 * rubble) * smoothstep(province, -1.9, 1.1)
