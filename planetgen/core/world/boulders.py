"""Angular boulders of every size below the largest, which lie in fields."""

import numpy as np

from ..arrays import dot, norm, random_stream, smoothstep
from ..noise.fractal import Fractal
from ..noise.octaves import Spectrum
from ..settings.sections.figure import Figure
from .patch import Patch
from .sharpness import FINEST_M, least_diameter, visibility
from .specks import specks

_LAYER_RATIO = 0.62
_LARGEST_SHARE = 0.035  # of the cells in the first layer; smaller boulders are commoner
_MOST_LAYERS = 24


class Boulders:
    def __init__(self, seed: int, figure: Figure, radius_km: float) -> None:
        self._seed, self._figure, self._radius_m = seed, figure, 1000 * radius_km
        self._fields = Fractal(Spectrum(2.2, 3), random_stream(seed, "boulder fields"))

    def shape(self, patch: Patch) -> None:
        fields = self._fields(patch.samples).ravel()
        density = smoothstep(fields, -1.2, 1.6) * np.float32(self._figure.boulders)
        heights = patch.zeros()
        for layer in range(_MOST_LAYERS):
            diameter = self._figure.boulder_size * _LAYER_RATIO**layer
            if diameter < max(least_diameter(patch.spacing), FINEST_M / self._radius_m):
                break
            found = specks(patch, self._seed, f"boulders {layer}", diameter)
            share = np.float32(min(_LARGEST_SHARE * 2**layer, 0.5))
            # A ramp and not a threshold, as the density changes across one boulder.
            size = (8 * (density[found.samples] - found.draws[0] / share)).clip(0, 1)
            sides = np.abs(found.offsets * (0.9 + 1.1 * found.draws[1:])).max(axis=0)
            edge = np.maximum(sides, norm(found.offsets))
            top = 0.7 + dot(found.offsets, found.draws[:0:-1] - np.float32(0.5))
            shown = visibility(found.radii, patch.spacing)
            block = np.minimum(2.2 * (1 - edge), top).clip(0, None) * size * shown
            heights[found.samples] = np.maximum(heights[found.samples], block * found.radii)
            patch.marks["frost"][found.samples] += np.float32(0.25) * block * found.draws[1]
        patch.height_m += heights * np.float32(self._radius_m)
