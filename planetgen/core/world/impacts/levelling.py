"""A placed crater clears the mountains, ridges and stains that stood where it fell."""

from collections.abc import Callable

import numpy as np

from ...arrays import Floats, normalised, smoothstep
from ...sphere.places import tangents
from ...sphere.samples import Samples, sampled
from ..figure import Form
from ..patch import Discs, Patch
from ..sharpness import visibility
from .catalogue import Impacts

_REACH = 1.3  # in crater radii
_PROBES = 12


class Levelling:
    def __init__(self, placed: Impacts, form: Form, ground_m: Callable[[Samples], Floats]) -> None:
        self._diameters = placed.diameters
        self._discs = Discs(form, placed.directions, placed.diameters * np.float32(_REACH / 2))
        east, north = (axis[:, None] for axis in tangents(placed.directions))
        turns = np.linspace(0, 2 * np.pi, _PROBES, endpoint=False)[:, None]
        rims = (
            placed.directions[:, None] + (east * np.cos(turns) + north * np.sin(turns)) * placed.diameters / 2
        )
        heights = sampled(ground_m, normalised(rims).reshape(3, -1), float(placed.diameters.min()) / _PROBES)
        self._levels_m = heights.reshape(_PROBES, -1).mean(axis=0)

    def shape(self, patch: Patch) -> None:
        """Bring the ground inside each crater to the mean height of the ground at its rim."""
        weights, totals_m = patch.zeros(), patch.zeros()
        for batch, outward in patch.within(self._discs):
            shown = visibility(self._diameters[batch.caps], patch.spacing)
            weight = smoothstep(outward, 1, 0.45) * batch.spread(shown)
            np.add.at(weights, batch.samples, weight)
            np.add.at(totals_m, batch.samples, weight * batch.spread(self._levels_m[batch.caps]))
        kept = (1 - weights).clip(0, 1)
        patch.height_m = patch.height_m * kept + totals_m / np.maximum(weights, 1)
        for mark in patch.marks.values():
            mark *= kept
