"""The catalogue's craters within one octave of size, ready to be stamped."""

from collections.abc import Callable
from functools import lru_cache

import numpy as np

from ...arrays import Floats, smoothstep
from ...noise.hashing import uniform
from ...settings.schema import Settings
from ...settings.sections.craters import Craters
from ..figure import Form
from ..patch import Discs, Patch, Strata
from ..sharpness import visibility
from . import laws, profiles
from .catalogue import AGE_POWER, LAVA_AGE, Impacts, lunar_km_per_radius

EPOCHS, FIRST_LATE_EPOCH = 9, 6
"""Oldest first. The late ones follow the lava."""

_EPOCH_STARTS = np.array([*np.linspace(1, LAVA_AGE**AGE_POWER, 7)[1:] ** (1 / AGE_POWER), 0.2, 0.08])
_SIZES, _AGES = 6, 10  # of the profiles in one band
_SCALLOPS = 0.4  # against the broad bends of a rim
_GREATEST_BEND = 0.18  # more would fold a rim over itself


def wear_of(ages: Floats, lunar_km: Floats, wear: float) -> Floats:
    """From 0 to 1. In the same time, a small crater wears further than a large one."""
    return np.float32(wear) * smoothstep(ages, 0, 1) * (1 - 0.35 * smoothstep(lunar_km, 10, 50))


@lru_cache(maxsize=16)
def _kinds(craters: Craters, lunar_km: float, level: int) -> tuple[Floats, profiles.Profiles]:
    """The wear and the profiles of a level's craters, by size and then by age."""
    rows = np.arange(_SIZES * (_AGES + 1))
    sizes, ages = np.divmod(rows, _AGES + 1)
    diameters_km = (lunar_km * 2 ** (-level - (sizes + 0.5) / _SIZES)).astype(np.float32)
    worn = wear_of((ages / _AGES).astype(np.float32), diameters_km, craters.wear)
    return worn, profiles.profiles(craters, diameters_km, worn, uniform(level, rows, 3))


class Band:
    def __init__(self, settings: Settings, form: Form, impacts: Impacts, level: int, spacing: float) -> None:
        """The craters are up to 2 ** -level radii across, and over half of that."""
        craters, lunar_km = settings.craters, lunar_km_per_radius(settings)
        self._level = level
        self._epochs = np.searchsorted(-_EPOCH_STARTS, -impacts.ages)

        sizes = (-_SIZES * (np.log2(impacts.diameters) + level)).astype(np.int32).clip(0, _SIZES - 1)
        rows = sizes * (_AGES + 1) + np.rint(impacts.ages * _AGES).astype(np.intp)
        worn, self._tables = _kinds(craters, lunar_km, level)
        self._rows = rows * profiles.STEPS

        reach = profiles.reach_of(craters, worn)
        self._discs = Discs(form, impacts.directions, impacts.diameters * (reach / 2)[rows])
        bends = np.float32(craters.irregularity) * (0.05 + 0.05 * worn) / (1 - 1 / reach)
        bends = np.minimum(bends, np.float32(_GREATEST_BEND))[rows]

        diameters_km = self._discs.radii * (np.float32(2 * lunar_km) / reach)[rows]
        self._bends = bends * (1 - 0.4 * laws.basin_share(diameters_km))
        shown = visibility(impacts.diameters, spacing)
        fading = 1 - 0.8 * wear_of(impacts.ages, diameters_km, craters.wear) ** 1.5
        metres = np.float32(1000 * settings.body.radius / lunar_km * craters.depth / laws.BOWL_DEPTH)
        self._depths_m = laws.depth_km(diameters_km) * metres * impacts.depths * fading * shown
        self._erasures = shown * np.minimum(impacts.depths, 1)
        self._darkness = shown * (2 * impacts.draws).clip(0, 1)

    def stamp(
        self, patch: Patch, strata: Strata, floors: Strata | None, noise: Callable[[int], Floats]
    ) -> None:
        """`noise` gives fractal noise whose widest features are a fraction of a level's craters."""
        tables = self._tables
        for batch, outward in patch.within(self._discs):
            caps = batch.caps
            # The bend dies out at the end of the ejecta, which so stay within their disc.
            fine = noise(self._level + 2).take(batch.samples, mode="clip")
            along = noise(self._level).take(batch.samples, mode="clip")
            along += fine * np.float32(_SCALLOPS)
            along *= batch.spread(self._bends[caps])
            along *= 1 - outward
            along += 1
            along *= outward
            along *= np.float32(profiles.STEPS - 1)
            entries = along.astype(np.intp)
            entries += batch.spread(self._rows[caps])

            relief = tables.roughness.read(entries, along)
            relief *= fine
            relief += tables.height.read(entries, along)
            relief *= batch.spread(self._depths_m[caps])
            erased = tables.erasure.read(entries, along)
            erased *= batch.spread(self._erasures[caps])
            kept = 1 - erased
            strata.lay(batch, self._epochs[caps], relief, kept)
            if floors:
                darkness = tables.floor.read(entries, along) * batch.spread(self._darkness[caps])
                floors.lay(batch, self._epochs[caps], darkness, kept)
