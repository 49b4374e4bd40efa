"""The relief that no map is fine enough to hold: eroded hills, cliffs, dunes, beaches and broken ground."""

from functools import partial
from typing import NamedTuple

import numpy as np

from ..arrays import Floats, random_stream, smooth_min, smoothstep
from ..noise.grain import Grain
from ..settings.schema import Settings
from ..sphere.cube import FACE_ANGLE
from .dunes import add_dunes
from .patch import Patch
from .ridges import Ridges
from .sharpness import closeness, wave_visibility
from .waters import Waters, add_brooks, add_valleys, add_waters

HILL = 1.7e-3
"""Radians from one summit to the next."""
STEEPEST = 0.08
"""The tallest hills' height over that distance."""

_FINEST_M = 0.25
_BED_M, _BEDS = 46.0, 256
_BED_ORDERS = (_BED_M * 3.7, 0.9), (_BED_M, 0.75), (_BED_M / 4.3, 0.5)  # thickness, and share of the slope
_BEACH_M = 7.0


class Country(NamedTuple):
    """What the broad world says of each sample, from 0 to 1."""

    rugged: Floats
    dry: Floats
    sandy: Floats
    waters: Waters | None = None


class CloseRelief:
    def __init__(self, settings: Settings, keeps_heights: bool) -> None:
        self._ground, self._radius_m = settings.ground, 1000 * settings.body.radius
        # An elevation model keeps its own valleys.
        self._rivers = settings.ground.rivers * (not keeps_heights)
        self._ridges = Ridges(settings.seed, HILL)
        random = random_stream(settings.seed, "close relief")
        self._key = int(random.integers(2**31))
        self._hardness = (random.random(_BEDS) ** 2).astype(np.float32)

    def shape(self, patch: Patch, country: Country, sea_m: float | None) -> None:
        """Marks `crest`, `floor`, `sand` and the water for the ground's material."""
        before = patch.height_m.copy()
        if country.waters and sea_m is not None:
            country = country._replace(waters=country.waters.down_to_sea(before, sea_m))
        if country.waters:
            add_valleys(patch, country.waters, self._rivers, sea_m)
        broad = patch.height_m.copy()
        tallest = country.rugged * np.float32(STEEPEST * HILL * self._radius_m * self._ground.ridges)
        if sea_m is not None:
            # Hills sink toward the shore, so the coast stays where the maps have it.
            limit = 6 + 0.12 * tallest + 0.9 * (broad - np.float32(sea_m)).clip(0, None)
            tallest = np.maximum(smooth_min(tallest, limit, 0.3 * limit), 0)
        floor, smoothed, noise = np.ones_like(before), patch.zeros(), partial(self._noise, patch)
        if tallest.any():
            relief = self._ridges(patch.samples.exact_directions.reshape(3, -1), patch.spacing)
            patch.height_m += relief.height * tallest
            floor = 1 - (1 - relief.floor) * smoothstep(tallest, 2, 40)
            patch.marks["floor"] += relief.floor
            patch.marks["crest"] += relief.crest * smoothstep(tallest, 0, 150)
            if country.waters and self._rivers:
                off_plain = smoothstep(country.waters.rivers.plain, 1, 0.9)
                flowing = smoothstep(country.sandy, 0.4, 0.2) * off_plain
                from_bed_m = relief.from_bed * np.float32(self._radius_m)
                smoothed = add_brooks(patch, from_bed_m, flowing * np.float32(self._rivers), noise)
        sandy = country.sandy * (0.25 + 0.75 * floor)
        sand = add_dunes(patch, sandy, self._ground, self._radius_m, self._key + 60, noise)
        rocky = (1 - floor) * smoothstep(tallest / np.float32(HILL * self._radius_m), 0.008, 0.06)
        high = smoothstep(patch.height_m - broad, -100, 600)
        patch.height_m += self._crags(patch) * (tallest * (1 - floor) * high)
        self._add_cliffs(patch, rocky * (0.22 + 0.78 * country.dry**2) * (1 - sand))
        if country.waters:
            smoothed = np.maximum(smoothed, add_waters(patch, country.waters, noise, self._rivers, sea_m))
        rough = (0.3 + rocky * (1 + patch.marks["crest"].clip(0, 1))) * (1 - sand) * (1 - 0.97 * smoothed)
        patch.height_m += self._roughness_m(patch) * rough
        if sea_m is not None:
            above = patch.height_m - np.float32(sea_m)
            patch.height_m -= above * smoothstep(np.abs(above), _BEACH_M, 0) * (0.55 - 0.4 * rocky)
        if (share := closeness(patch.spacing)) < 1:
            patch.height_m += (before - patch.height_m) * np.float32(1 - share)

    def glades(self, patch: Patch) -> Floats:
        """From 0 to 1: open ground, where the climate alone would grow forest."""
        clumps = sum(self._noise(patch, 2600 / 2.6**index, 70 + index) * 0.72**index for index in range(6))
        return smoothstep(clumps + 0.9 * patch.marks["crest"] + 0.9 * patch.marks["floor"], 0.35, 0.9)

    def _noise(self, patch: Patch, wavelength_m: float, number: int) -> Floats:
        visibility = self._visibility(patch, wavelength_m)
        if not visibility:
            return patch.zeros()
        grain = Grain(max(round(3 * FACE_ANGLE * self._radius_m / wavelength_m), 4), self._key + number)
        return patch.samples.read(grain).ravel() * np.float32(visibility)

    def _crags(self, patch: Patch) -> Floats:
        """Summits and saddles along the high ridges, as a share of the hills' height."""
        widest = HILL * self._radius_m / 3.5
        folded = (
            self._folded(patch, widest / 2.2**octave, 30 + octave) * np.float32(0.5**octave)
            for octave in range(5)
        )
        return sum(folded, patch.zeros()) * np.float32(-0.075)

    def _folded(self, patch: Patch, wavelength_m: float, number: int) -> Floats:
        """Rounded lumps between sharp creases, with a mean of 0."""
        visibility, layer = self._visibility(patch, wavelength_m), self._noise(patch, wavelength_m, number)
        return np.sqrt(layer * layer + np.float32(0.02 * visibility**2)) - np.float32(0.82 * visibility)

    def _visibility(self, patch: Patch, wavelength_m: float) -> float:
        return wave_visibility(wavelength_m / self._radius_m, patch.spacing * 0.7)

    def _roughness_m(self, patch: Patch) -> Floats:
        total, wavelength, octave = patch.zeros(), min(HILL * self._radius_m / 9, 700), 0
        while wavelength > _FINEST_M and self._visibility(patch, wavelength):
            layer = (self._folded if octave % 2 else self._noise)(patch, wavelength, octave)
            total += layer * np.float32(0.0055 * wavelength * (1 + 0.7 / (1 + wavelength / 25)))
            wavelength, octave = wavelength / 2.1, octave + 1
        return total * np.float32(self._ground.roughness)

    def _add_cliffs(self, patch: Patch, share: Floats) -> None:
        """Hard beds stand as cliffs, each above a slope of its own scree."""
        if not (self._ground.cliffs and share.any()):
            return
        dip = 22 * self._noise(patch, 5000, 40) + 3 * self._noise(patch, 170, 41) + self._noise(patch, 35, 42)
        variety = np.float32(self._ground.cliff_variety)
        if variety:
            dip += 150 * variety * self._noise(patch, 16_000, 43)
        for order, (thickness, weight) in enumerate(_BED_ORDERS):
            visibility = wave_visibility(2.5 * thickness / self._radius_m, patch.spacing)
            if not visibility:
                break
            beds = (patch.height_m + dip) / np.float32(thickness)
            exposed, stretch = share, np.float32(1)
            if variety:
                beds, stretch = _uneven(beds, variety)
                # A cliff dies out along its length, where scree buries it.
                buried = smoothstep(self._noise(patch, 26 * thickness, 44 + order), 0.9, -0.7)
                exposed = share * (1 + variety * (0.25 - 1.2 * buried))
            bed = np.floor(beds)
            within = beds - bed
            stepped = 0.42 * within * (0.55 + 0.45 * within) + 0.58 * smoothstep(within, 0.66, 0.84)
            hardness = self._hardness.take(bed.astype(np.intp), mode="wrap")
            amount = np.minimum(exposed * hardness * np.float32(1.5 * self._ground.cliffs), 1)
            patch.height_m += (
                (stepped - within) * amount * stretch * np.float32(thickness * weight * visibility)
            )


def _uneven(beds: Floats, variety: np.float32) -> tuple[Floats, Floats]:
    """Heights counted in beds of unequal thickness, and that thickness against the usual."""
    slow, quick = beds * np.float32(1.13), beds * np.float32(2.71)
    counted = beds + variety * (
        np.float32(0.42 / 1.13) * np.sin(slow) + np.float32(0.2 / 2.71) * np.sin(quick)
    )
    return counted, 1 / (1 + variety * (np.float32(0.42) * np.cos(slow) + np.float32(0.2) * np.cos(quick)))
