"""The catalogue's craters within one octave of size, ready to be stamped."""

from collections.abc import Callable

import numpy as np

from ...arrays import Floats, smoothstep
from ...noise.hashing import uniform
from ...settings.schema import Settings
from ..figure import Form
from ..patch import Patch, Strata
from ..specks import visibility
from . import laws, profiles
from .catalogue import AGE_POWER, LAVA_AGE, Impacts, lunar_km_per_radius

EPOCHS, FIRST_LATE_EPOCH = 9, 6
"""Oldest first. The late ones follow the lava."""

_EPOCH_STARTS = np.array([*np.linspace(1, LAVA_AGE**AGE_POWER, 7)[1:] ** (1 / AGE_POWER), 0.2, 0.08])
_SIZES, _AGES = 6, 10  # of the profiles in one band


def wear_of(ages: Floats, lunar_km: Floats, wear: float) -> Floats:
    """From 0 to 1. In the same time, a small crater wears further than a large one."""
    return np.float32(wear) * smoothstep(ages, 0, 1) * (1 - 0.3 * smoothstep(lunar_km, 10, 60))


class Band:
    def __init__(self, settings: Settings, form: Form, impacts: Impacts, level: int, spacing: float) -> None:
        """The craters are up to 2 ** -level radii across, and over half of that."""
        craters = self._craters = settings.craters
        self._level = level
        reach, lunar_km = 1 + craters.rim_width, lunar_km_per_radius(settings)
        self._centres = form.points_toward(impacts.directions)
        extents = np.minimum(impacts.diameters * np.float32(reach / 2), form.greatest_reach(self._centres))
        self._caps = form.caps(self._centres, extents)
        self._per_extent = 1 / extents
        self._epochs = np.searchsorted(-_EPOCH_STARTS, -impacts.ages)

        sizes = (-_SIZES * (np.log2(impacts.diameters) + level)).astype(np.int32).clip(0, _SIZES - 1)
        kinds = sizes * (_AGES + 1) + np.rint(impacts.ages * _AGES).astype(np.int32)
        used, rows = np.unique(kinds, return_inverse=True)
        used_km = (lunar_km * 2 ** (-level - (used // (_AGES + 1) + 0.5) / _SIZES)).astype(np.float32)
        worn = wear_of((used % (_AGES + 1) / _AGES).astype(np.float32), used_km, craters.wear)
        tables = profiles.profiles(craters, used_km, worn, uniform(settings.seed + level, used, 3))
        self._heights = tables.height.ravel()
        self._roughness = tables.roughness.ravel() * np.float32(2 * craters.irregularity)
        self._rows = rows * profiles.STEPS

        diameters_km = extents * np.float32(2 * lunar_km / reach)
        self._shown = visibility(impacts.diameters, spacing)
        fading = 1 - 0.8 * wear_of(impacts.ages, diameters_km, craters.wear) ** 1.5
        metres = 1000 * settings.body.radius / lunar_km * craters.depth / laws.BOWL_DEPTH
        self._depths_m = (
            laws.depth_km(diameters_km) * np.float32(metres) * impacts.depths * fading * self._shown
        )
        self._shown = self._shown * np.minimum(impacts.depths, 1)
        self._darkness = self._shown * np.float32(craters.dark_floors) * (1.6 * impacts.draws).clip(0, 1)

    def stamp(self, patch: Patch, strata: Strata, noise: Callable[[int], Floats]) -> None:
        """`noise` gives fractal noise whose widest features are a fraction of a level's craters."""
        reach = 1 + self._craters.rim_width
        for batch in self._caps.near(patch.samples):
            caps = batch.caps
            outward = patch.distances(batch, self._centres)
            outward *= batch.spread(self._per_extent[caps])
            np.minimum(outward, np.float32(1), out=outward)
            # The bend dies out at the end of the ejecta, which so stay within their cap.
            bend = noise(self._level).take(batch.samples)
            bend *= outward
            bend *= 1 - outward
            bend *= np.float32(0.14 * self._craters.irregularity)
            outward += bend
            kept = smoothstep(outward, 0.7 / reach, min(1.4 / reach, 1))
            kept -= 1
            kept *= batch.spread(self._shown[caps])
            kept += 1
            if self._craters.dark_floors:
                floors = smoothstep(outward, 0.55 / reach, 0.2 / reach) * batch.spread(self._darkness[caps])
                np.maximum.at(patch.marks["stain"], batch.samples, floors)
            outward *= np.float32(profiles.STEPS - 1)
            whole = np.floor(outward)
            outward -= whole
            steps = whole.astype(np.intp)
            steps += batch.spread(self._rows[caps])
            relief = profiles.read(self._roughness, steps, outward)
            relief *= noise(self._level + 2).take(batch.samples)
            relief += profiles.read(self._heights, steps, outward)
            relief *= batch.spread(self._depths_m[caps])
            strata.lay(batch, self._epochs[caps], relief, kept)
