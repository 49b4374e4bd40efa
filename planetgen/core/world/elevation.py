"""A height map as the ground. It keeps its heights, and the world adds what is finer than its texels."""

import copy
from collections.abc import Callable
from functools import lru_cache

import numpy as np

from ..arrays import Floats, random_stream, smoothstep
from ..imported.equirect import Equirect, without_terraces
from ..imported.picture import Picture, thinned
from ..imported.sketch import inland_of
from ..noise.fractal import Fractal
from ..noise.octaves import Spectrum
from ..settings.schema import Settings
from ..settings.sections.terrain import Terrain
from ..sphere.cube import area_quantile
from ..sphere.field import Field, blurred, rescaled, seamless_field
from ..sphere.samples import Samples, sampled_faces
from ..steps import Steps, finish, remembered
from .crust import BROAD_CELLS, Crust
from .noise_ground import NoiseGround
from .patch import Patch

_SURVEY_CELLS = 128
_FLAT_SEA_SHARE = 0.2
_SHORE_M, _FLOOR_M = -25, -4200


class Elevation:
    """Metres above the sea."""

    def __init__(self, picture: Picture, kind: str, terrain: Terrain, coverage: float, cells: int) -> None:
        range_m = picture.range_m or (terrain.lowest, terrain.highest)
        self._image = _smoothed(picture, terrain.invert)
        self._black_m, self._span_m, self._floor_m = range_m[0], range_m[1] - range_m[0], None
        if coverage and (flat := _flat_sea(picture, terrain.invert)) is not None:
            self._dig_sea(picture, kind, terrain, flat)
        elif coverage and kind == "shades":
            survey = finish(sampled_faces(self.height_m, _SURVEY_CELLS))
            self._black_m -= (
                area_quantile(survey, coverage) if coverage < 1 else survey.max() + np.ptp(survey)
            )
        self.base = seamless_field(finish(sampled_faces(self.height_m, cells)))
        """The same on the simulation's nodes, for the world's processes to work on."""
        land = self.base.faces.clip(0, None) if coverage else self.base.faces
        self.rugged_m = blurred(np.abs(land - blurred(land, 2)), 2)
        self.crust = _crust_of(self.base.faces, self.rugged_m)

    def _dig_sea(self, picture: Picture, kind: str, terrain: Terrain, flat: float) -> None:
        """Many maps hold only the land, and one value for all the sea. Such a sea is given a floor."""
        if kind == "metres" and abs(self._black_m + flat * self._span_m) > -_SHORE_M:
            return
        if kind == "shades":
            self._span_m = terrain.highest / max(1 - flat, 0.01)
            self._black_m = -flat * self._span_m
        self._land = Equirect((_upright(picture, terrain.invert) > flat).astype(np.float32))
        inland = inland_of(finish(sampled_faces(self._land, _SURVEY_CELLS)))
        self._floor_m = seamless_field(_SHORE_M + _FLOOR_M * smoothstep(inland, -0.15, -0.8))

    def height_m(self, samples: Samples) -> Floats:
        height = self._image(samples) * np.float32(self._span_m) + np.float32(self._black_m)
        if self._floor_m:
            sea, floor = smoothstep(self._land(samples), 0.8, 0.2), samples.read(self._floor_m)
            height += (np.minimum(floor, _SHORE_M) - height) * sea
        return height

    def joined(self, patch: Patch, ours: Callable[[Samples], Patch], terrain: Terrain) -> Patch:
        """The image, with shares of what the processes add: those finer than its texels, and the rest.

        Each process leaves out what its samples are too far apart to show, which tells the two apart.
        """
        samples = patch.samples
        patch.height_m += self.height_m(samples).ravel()
        detail = terrain.detail if samples.spacing < 0.99 * self._image.texel else 0
        sparse = copy.copy(samples)
        sparse.spacing = max(samples.spacing, self._image.texel)
        for share, places in (detail, samples), (terrain.reshape - detail, sparse):
            if share:
                made = ours(places)
                patch.height_m += made.height_m * np.float32(share)
                for name, values in made.marks.items():
                    patch.marks[name] += values * np.float32(share)
        if terrain.reshape:
            patch.height_m -= samples.read(self.base).ravel() * np.float32(terrain.reshape)
        return patch


@remembered
def elevation_of(
    picture: Picture, kind: str, terrain: Terrain, coverage: float, cells: int
) -> Steps[Elevation]:
    _smoothed(picture, terrain.invert)
    yield 0.5
    return Elevation(picture, kind, terrain, coverage, cells)


class RoughenedGround(NoiseGround):
    """For a world with no erosion: noise, as strong as the image is rugged."""

    def __init__(self, settings: Settings, elevation: Elevation) -> None:
        super().__init__(settings.changed({"mountains.height": 0, "continents.lowlands": 0}))
        self._base, self._rugged_m = elevation.base, Field(seamless_field(elevation.rugged_m).values + 4)
        spectrum = Spectrum(30, 10, persistence=0.62)
        self._noise = Fractal(spectrum, random_stream(settings.seed, "roughening"))

    def height_m(self, samples: Samples) -> Floats:
        return samples.read(self._base) + 2 * samples.read(self._rugged_m) * self._noise(samples)


def _upright(picture: Picture, invert: bool) -> Floats:
    if not invert:
        return picture.values
    return -picture.values if picture.range_m == (0, 1) else 1 - picture.values


@lru_cache(maxsize=1)
def _smoothed(picture: Picture, invert: bool) -> Equirect:
    values = _upright(picture, invert)
    return Equirect(without_terraces(values, picture.step) if picture.step else values)


def _flat_sea(picture: Picture, invert: bool) -> float | None:
    """The lowest value, if much of the image has it."""
    few = thinned(_upright(picture, invert))
    lowest = float(few.min())
    return lowest if np.mean(few == lowest) > _FLAT_SEA_SHARE else None


def _crust_of(height_m: Floats, rugged_m: Floats) -> Crust:
    cells = min(height_m.shape[-1] - 1, BROAD_CELLS)
    unrest = smoothstep(rescaled(rugged_m, cells), 80, 400)
    return Crust(rescaled(height_m, cells), height_m, 6 * rugged_m, unrest, bumpiness=0.15)
