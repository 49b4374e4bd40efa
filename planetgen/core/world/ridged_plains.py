"""The plains of an icy shell: swathes of parallel ridges, woven over one another at ever finer scales."""

import numpy as np

from ..arrays import Floats, dot, normalised, random_stream, smoothstep
from ..noise.grain import Grain
from ..settings.sections.cracks import Cracks
from .patch import Patch
from .sharpness import FINEST_M, visibility

_FIRST_WIDTH, _TIER_RATIO = 0.45, 0.4  # the first is against the widest crack
_FAMILIES, _RIDGES = 6, 1024
_SWATHE = 26  # ridges across
_FINEST_CELLS = 2**24


class RidgedPlains:
    def __init__(self, seed: int, cracks: Cracks, radius_km: float) -> None:
        self._seed, self._cracks, self._finest = seed, cracks, FINEST_M / (1000 * radius_km)
        self._crests = (random_stream(seed, "ridge heights").random(_RIDGES) ** 3).astype(np.float32)

    def shape(self, patch: Patch) -> None:
        cracks, tier = self._cracks, 0
        width = _FIRST_WIDTH * cracks.width
        while width > self._finest and (
            shown := float(visibility(np.array([width / 1.5]), patch.spacing)[0])
        ):
            ridges = self._woven(patch, tier, width) * np.float32(shown * cracks.plains)
            patch.height_m += ridges * np.float32(1.3 * cracks.height * width / cracks.width)
            patch.marks["stain"] += ridges * np.float32(0.3 * cracks.stain * 0.7**tier)
            tier, width = tier + 1, width * _TIER_RATIO

    def _woven(self, patch: Patch, tier: int, width: float) -> Floats:
        """From 0 to 1. Each family follows the parallels of an axis, and covers those before it."""
        random = random_stream(self._seed, f"ridged plains {tier}")
        cells = int(np.clip(np.pi / 2 / (_SWATHE * width), 6, _FINEST_CELLS))
        first, second = (
            patch.samples.read(Grain(cells, int(key))).ravel() for key in random.integers(2**32, size=2)
        )
        woven = patch.zeros()
        for family in range(_FAMILIES):
            axis = normalised(random.standard_normal((3, 1))).astype(patch.points.dtype)
            turn = np.float32(family * 2.4)
            swathe = first * np.cos(turn) + second * np.sin(turn)
            sine = dot(patch.points, axis)
            # Near its axis a family would close into rings.
            cover = smoothstep(swathe - 3 * (sine * sine).astype(np.float32) ** 2, -0.5, 0.3)
            across = sine / np.float32(width) + swathe * np.float32(0.7)
            whole = np.floor(across)
            within = (across - whole).astype(np.float32)
            crests = self._crests.take(whole.astype(np.intp) & (_RIDGES - 1))
            woven += (crests * np.square(4 * within * (1 - within)) - woven * np.float32(0.75)) * cover
        return woven
