"""Every impact on a body, laid down from the largest to the smallest and from the oldest to the youngest."""

from functools import cached_property, lru_cache

import numpy as np

from ...arrays import Floats, random_stream
from ...noise.fractal import Fractal
from ...noise.octaves import Octave, Spectrum, make_octaves
from ...settings.schema import Settings
from ...sphere.field import Field
from ..figure import Form
from ..patch import Patch, Strata
from ..sharpness import least_diameter
from .band import EPOCHS, FIRST_LATE_EPOCH, Band
from .catalogue import Catalogue
from .rays import Rays
from .small import add_small_craters

_SPACINGS_KEPT = 16  # enough for the levels of the ground's quadtree
_NOISE_CELLS = 3.1  # across the widest crater of a level
_PERSISTENCE = 0.42  # under a half, or the slopes of the octaves would add up without end
_FINEST_LEVEL = 21  # of the noise
_RUBBLE_SLOPE = 0.005
_WIDEST_RUBBLE, _FINEST_RUBBLE = 4, 7  # as levels
_SOFTENING = 0.6  # of the levels below the finest rubble, where soil smooths the ground


class History:
    def __init__(self, settings: Settings, form: Form, lowlands: Field | None) -> None:
        self._settings, self._form = settings, form
        self.catalogue = Catalogue(settings, form, lowlands)
        self._bands: dict[float, dict[int, Band]] = {}
        self._rays: dict[float, Rays] = {}

    def relief_m(self, patch: Patch) -> tuple[Floats, Floats]:
        """What is left of the craters from before the lava, and of those from after it."""
        settings, craters = self._settings, self._settings.craters
        bands = self._bands_for(patch.spacing)
        noise = _Noise(_octaves(settings.seed), patch)
        strata, early, late = Strata(EPOCHS, patch.size), patch.zeros(), patch.zeros()
        floors = Strata(EPOCHS, patch.size) if craters.dark_floors else None
        rubbly = range(_WIDEST_RUBBLE, noise.levels) if craters.rubble else ()
        for level in sorted({*bands, *rubbly}):
            if level in bands:
                bands[level].stamp(patch, strata, floors, noise.from_level)
            rubble = None
            if level in rubbly:
                slope = _RUBBLE_SLOPE * craters.rubble * (1 if level <= _FINEST_RUBBLE else _SOFTENING)
                rubble = noise.octave(level) * np.float32(1000 * settings.body.radius * 2**-level * slope)
            _add(early, strata.settled(rubble, after=FIRST_LATE_EPOCH))
            _add(late, strata.settled(first=FIRST_LATE_EPOCH))
        if floors and (darkness := floors.settled()) is not None:
            patch.marks["stain"] += np.minimum(darkness, 1) * np.float32(craters.dark_floors)
        if craters.saturation:
            small = patch.zeros()
            add_small_craters(settings, patch, noise.from_level, small, late)
            _add(early, strata.settled(small, first=FIRST_LATE_EPOCH - 1))
        return early, late

    def ejecta(self, patch: Patch) -> Floats:
        """From 0 to 1: the bright haloes and broken rays of young craters."""
        spacing = patch.spacing
        if spacing not in self._rays:
            impacts = self.catalogue.wider_than(spacing)
            self._rays = {spacing: Rays(impacts, self._settings.craters, self._form, spacing)}
        return self._rays[spacing].brightness(patch, self._clumps(patch.samples).ravel())

    def _bands_for(self, spacing: float) -> dict[int, Band]:
        if least_diameter(spacing) < self._settings.craters.span[0]:
            spacing = max(spacing, self._spacing_for_all)
        if spacing not in self._bands:
            impacts = self.catalogue.wider_than(least_diameter(spacing))
            levels = np.floor(-np.log2(impacts.diameters)).clip(0, None).astype(np.int8)
            bands = {}
            for level in np.flatnonzero(np.bincount(levels)).tolist():
                own = impacts.chosen(np.flatnonzero(levels == level))
                bands[level] = Band(self._settings, self._form, own, level, spacing)
            self._bands[spacing] = bands
            if len(self._bands) > _SPACINGS_KEPT:
                del self._bands[next(iter(self._bands))]
        return self._bands[spacing]

    @cached_property
    def _spacing_for_all(self) -> float:
        """It shows the whole catalogue in full, so all closer samples can share its bands."""
        return float(self.catalogue.wider_than(0).diameters.min(initial=1)) / least_diameter(2.01)

    @cached_property
    def _clumps(self) -> Fractal:
        spectrum = Spectrum(5, 5, lacunarity=2.9, persistence=1, finest_level=16)
        return Fractal(spectrum, random_stream(self._settings.seed, "clumps"))


@lru_cache(maxsize=2)
def _octaves(seed: int) -> list[Octave]:
    return make_octaves(
        Spectrum(_NOISE_CELLS, _FINEST_LEVEL + 1, finest_level=16), random_stream(seed, "rims")
    )


class _Noise:
    """One octave for each level of crater size, read only when it is needed and only once."""

    def __init__(self, octaves: list[Octave], patch: Patch) -> None:
        self._octaves, self._patch = octaves, patch
        self.levels = sum(octave.visibility(patch.spacing) > 0 for octave in octaves)
        self._read: dict[int, Floats] = {}
        self._sums: dict[int, Floats] = {}

    def octave(self, level: int) -> Floats:
        if level not in self._read:
            octave = self._octaves[level]
            self._read[level] = self._patch.samples.read(octave.lattice).ravel()
            self._read[level] *= np.float32(octave.visibility(self._patch.spacing))
        return self._read[level]

    def from_level(self, level: int) -> Floats:
        """Fractal noise: this level's octave and all the finer ones."""
        level = min(level, self.levels)
        if level not in self._sums:
            self._sums[level] = (
                self._patch.zeros()
                if level == self.levels
                else self.octave(level) + self.from_level(level + 1) * np.float32(_PERSISTENCE)
            )
        return self._sums[level]


def _add(total: Floats, relief: Floats | None) -> None:
    if relief is not None:
        total += relief
