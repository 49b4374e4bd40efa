"""A world: its processes joined into one height, which any resolution samples."""

from collections.abc import Mapping
from functools import cached_property
from numbers import Integral
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Floats, random_stream, smoothstep
from ..errors import SettingError
from ..noise.fractal import Fractal
from ..noise.octaves import Spectrum, make_octaves
from ..settings.preset_files import DEFAULT_PRESET, Source, resolve
from ..settings.schema import Settings
from ..sphere.cube import area_quantile
from ..sphere.samples import Samples, sampled, sampled_faces
from ..steps import Steps, finish
from . import blocks, continents
from .craters import Catalogue
from .landforms import GreatLandforms
from .living import simulate
from .living_ground import LivingGround
from .noise_ground import NoiseGround

MAX_FACE_RESOLUTION = 8192
SURVEY_RESOLUTION = 80
"""The coarse pass that levels the sea. A preview at this resolution reuses it."""


class World:
    """The terrain that a set of settings describes. It needs no Blender."""

    def __init__(self, settings: Settings, ground: NoiseGround | LivingGround) -> None:
        self.settings, self.ground = settings, ground
        self._catalogues: dict[float, Catalogue] = {}

    def height(self, directions: ArrayLike, spacing: float = 0.0) -> Floats:
        """Metres above sea level, or above the datum, for (N, 3) directions with +Z north.

        Detail finer than `spacing`, in radians, is left out.
        """
        return sampled(self.height_of, _unit_columns(directions), spacing)

    def height_faces(self, resolution: int) -> Floats:
        """Metres at the (6, resolution + 1, resolution + 1) nodes of the cube's faces."""
        if not isinstance(resolution, Integral) or not 1 <= resolution <= MAX_FACE_RESOLUTION:
            raise SettingError(
                f"resolution must be a whole number from 1 to {MAX_FACE_RESOLUTION:,}, not {resolution!r}"
            )
        return finish(self.height_steps(int(resolution)))

    def height_steps(self, resolution: int) -> Steps[Floats]:
        if resolution == SURVEY_RESOLUTION:
            return self._survey - np.float32(self._sea_level_m)
        return (yield from sampled_faces(self.height_of, resolution))

    def height_of(self, samples: Samples) -> Floats:
        height = self._ground_m(samples)
        height -= np.float32(self._sea_level_m)
        return height

    def craters(self, spacing: float = 0.0) -> Catalogue:
        """The craters that samples this far apart can show."""
        if spacing not in self._catalogues:
            settings = self.settings
            self._catalogues[spacing] = Catalogue(
                settings.seed, settings.craters, settings.body.radius, self.ground.lowlands, spacing
            )
        return self._catalogues[spacing]

    def ejecta_of(self, samples: Samples) -> Floats:
        """From 0 to about 1: the bright blankets and broken rays of young craters."""
        blankets, rays = self.craters(samples.spacing).ejecta(samples)
        if rays.any():
            blankets += rays * smoothstep(self._clump_noise(samples), -1.3, 1.5)
        return blankets

    def _ground_m(self, samples: Samples) -> Floats:
        settings = self.settings
        height = self.ground.height_m(samples)
        if settings.cells.depth:
            warp = continents.land_warp(
                settings.seed, settings.continents.warp_scale, settings.continents.warp
            )
            troughs = blocks.troughs(settings.seed, settings.cells.scale, settings.cells.width, warp)
            height -= samples.read(troughs) * np.float32(settings.cells.depth)
        if settings.landforms.volcanoes or settings.landforms.canyons:
            height += self._landforms.height_m(samples)
        if settings.craters.count:
            height += self.craters(samples.spacing).height_m(samples)
        return height

    @cached_property
    def _landforms(self) -> GreatLandforms:
        return GreatLandforms(self.settings.seed, self.settings.landforms)

    @cached_property
    def _survey(self) -> Floats:
        return finish(sampled_faces(self._ground_m, SURVEY_RESOLUTION))

    @cached_property
    def _sea_level_m(self) -> float:
        """Ranges and craters move the coast, so the sea is levelled on the finished ground."""
        coverage = self.settings.ocean.coverage
        if not coverage:
            return 0.0
        survey = self._survey
        if coverage == 1:
            # The survey is coarse, and misses the very tops of the peaks.
            return float(survey.max() + 0.5 * np.ptp(survey)) + 1
        return area_quantile(survey, coverage)

    @cached_property
    def _clump_noise(self) -> Fractal:
        spectrum = Spectrum(6, 4, lacunarity=2.9, persistence=0.95, finest_level=32)
        return Fractal(make_octaves(spectrum, random_stream(self.settings.seed, "clumps")))


def _unit_columns(directions: ArrayLike) -> Floats:
    try:
        vectors = np.asarray(directions, np.float64)
    except (TypeError, ValueError):
        vectors = np.empty((0, 0))
    if (
        vectors.ndim != 2
        or vectors.shape[1] != 3
        or not (np.isfinite(vectors).all() and vectors.any(axis=1).all())
    ):
        raise SettingError("directions must be an (N, 3) array of finite, non-zero vectors")
    return vectors.T


def generate(
    source: Source = DEFAULT_PRESET, seed: int | None = None, settings: Mapping[str, Any] | None = None
) -> World:
    """The world of a preset or a TOML file, with these settings changed."""
    return finish(make_world(resolve(source, seed, settings)))


def make_world(settings: Settings, draft: bool = False) -> Steps[World]:
    """A draft is for previews: it leaves out the slow processes."""
    if settings.terrain.source == "noise":
        return World(settings, NoiseGround(settings))
    return World(settings, LivingGround(settings, (yield from simulate(settings, draft))))
