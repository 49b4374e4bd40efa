"""A world: its processes joined into one height, which any resolution samples."""

from collections import defaultdict
from dataclasses import replace
from functools import cached_property

import numpy as np

from ..arrays import Floats, norm, smoothstep
from ..settings.schema import Settings
from ..sphere.cube import area_quantile
from ..sphere.field import Field, blurred, gradient, seamless_field
from ..sphere.samples import Samples, sampled_faces, tiles
from ..steps import Steps, finish, portion
from . import blocks, continents
from .bases import base_of
from .boulders import Boulders
from .calderas import Volcanism
from .chaos import Chaos
from .close_relief import HILL, STEEPEST, CloseRelief, Country
from .cracks import Fractures
from .dust import swept
from .elevation import Elevation, RoughenedGround
from .figure import Form
from .globe import Globe, Spheroid
from .impacts.history import History
from .impacts.levelling import Levelling
from .impacts.small import close_craters_m
from .landforms import GreatLandforms
from .living import DRAFT_CELLS, EROSION_CELLS, simulate
from .living_ground import LivingGround
from .maria import SURVEY_CELLS, Flood
from .noise_ground import NoiseGround
from .patch import Patch
from .ridged_plains import RidgedPlains
from .sharpness import closeness

SURVEY_RESOLUTION = 80
"""The coarse pass that levels the sea. A preview at this resolution reuses it."""

_MARK_STEPS = 1024


class World(Globe):
    """The terrain that a set of settings describes."""

    def __init__(
        self,
        settings: Settings,
        ground: NoiseGround | LivingGround,
        draft: bool = False,
        elevation: Elevation | None = None,
    ) -> None:
        self.settings, self.ground, self._elevation = settings, ground, elevation
        self._is_draft = draft
        # Their brightness is live, so a finished map needs the rays even while they are off.
        self._has_rays = not draft or settings.craters.ray_brightness > 0
        self._has_rays &= not elevation or settings.terrain.reshape > 0
        self.form = Form(settings.seed, settings.figure)
        self._marks: dict[int, dict[str, np.ndarray]] = {}

    def height_steps(self, resolution: int) -> Steps[Floats]:
        sea_level_m, is_survey = self.sea_level_m, resolution == SURVEY_RESOLUTION
        heights = self._survey.copy() if is_survey else (yield from self._shaped_faces(resolution))
        heights -= np.float32(sea_level_m)
        return heights

    def height_of(self, samples: Samples) -> Floats:
        return self.patch_of(samples).height_m.reshape(samples.shape) - np.float32(self.sea_level_m)

    def cover_steps(self, heights: Floats) -> Steps[list[Floats]]:
        """Regions, bright deposits and flats, each from 0 to 1 at the nodes of these face heights."""
        resolution, streaks = heights.shape[-1] - 1, self.settings.landforms.wind_streaks
        if resolution not in self._marks:
            yield from portion(self._shaped_faces(resolution), 0, 0.1)
        marks = self._marks.pop(resolution)
        layers = [np.zeros((6, resolution + 1, resolution + 1), np.float32) for _ in range(3)]
        grids = tiles(resolution)
        for done, grid in enumerate(grids, start=1):
            region, bright, flats = (layer[grid.window] for layer in layers)
            region += self.ground.regions_of(grid)
            flats += self.ground.lowlands_of(grid)
            if self.impacts and self._has_rays:
                bright += self.impacts.ejecta(Patch(grid, self.form)).reshape(grid.shape)
            if "tone" in marks:
                # Scaling the odds, unlike adding, never flattens a region against 0 or 1.
                odds = region * np.exp(marks["tone"][grid.window] * np.float32(4 / _MARK_STEPS))
                region[:] = odds / (odds + 1 - region)
            for name, layer in ("frost", bright), ("stain", flats):
                if name in marks:
                    layer += marks[name][grid.window] * np.float32(1 / _MARK_STEPS)
            yield 0.1 + 0.9 * done / len(grids)
        if streaks and isinstance(self.ground, NoiseGround):
            layers[0] = yield from portion(swept(self.settings.seed, streaks, layers[0], heights), 1, 1)
        return layers

    def patch_of(self, samples: Samples) -> Patch:
        """The samples after every process, in the order of their ages. Heights are above the datum."""
        if not self._elevation:
            return self._processed(samples)
        patch = self._elevation.joined(Patch(samples, self.form), self._processed, self.settings.terrain)
        if closeness(samples.spacing) and self.settings.terrain.detail:
            self._shape_closely(patch)  # last, as it must know where the image's coast is
        return patch

    def _processed(self, samples: Samples) -> Patch:
        settings, patch = self.settings, Patch(samples, self.form)
        for process in self._crust_processes:
            process.shape(patch)
        patch.height_m += self._ground_m(samples).ravel()
        if self._levelling:
            self._levelling.shape(patch)
        if self.impacts:
            early_m, late_m = self.impacts.relief_m(patch)
            patch.height_m += early_m
            if self._flood:
                self._flood.shape(patch)
            patch.height_m += late_m
        elif self._flood:
            self._flood.shape(patch)
        if settings.figure.boulders:
            self._boulders.shape(patch)
        if closeness(samples.spacing) and not self._elevation:
            self._shape_closely(patch)
        self.form.carry(patch.height_m, samples, settings.body.radius)
        return patch

    @cached_property
    def impacts(self) -> History | None:
        craters = self.settings.craters
        if craters.count or craters.basins or craters.placed or craters.saturation or craters.rubble:
            return History(self.settings, self.form, self.ground.lowlands)
        return None

    def _shaped_faces(self, resolution: int) -> Steps[Floats]:
        """Heights above the datum. What the processes mark on the way is kept for `cover_steps`."""
        heights = np.empty((6, resolution + 1, resolution + 1), np.float32)
        marks: dict[str, np.ndarray] = defaultdict(lambda: np.zeros(heights.shape, np.int16))
        grids = tiles(resolution)
        for done, grid in enumerate(grids, start=1):
            patch = self.patch_of(grid)
            heights[grid.window] = patch.height_m.reshape(grid.shape)
            for name, values in patch.marks.items():
                marks[name][grid.window] = values.reshape(grid.shape) * np.float32(_MARK_STEPS)
            yield done / len(grids)
        self._marks = {resolution: marks}
        return heights

    def country_of(self, samples: Samples) -> Country:
        if isinstance(self.ground, LivingGround):
            return self.ground.country_of(samples)
        rugged = samples.read(self._rugged).ravel().clip(0, 1)
        if self.settings.ocean.coverage:
            return Country(rugged, np.full_like(rugged, 0.4), np.zeros_like(rugged))
        return Country(
            rugged, np.ones_like(rugged), np.float32(0.3) + np.float32(0.3) * smoothstep(rugged, 0.9, 0)
        )

    def _shape_closely(self, patch: Patch) -> None:
        ground, samples = self.settings.ground, patch.samples
        if ground.craters and not self.settings.craters.saturation:
            patch.height_m += close_craters_m(self.settings, patch) * np.float32(closeness(patch.spacing))
        if ground.ridges or ground.dunes or ground.roughness or isinstance(self.ground, LivingGround):
            self.close_relief.shape(
                patch, self.country_of(samples), self.sea_level_m if self.settings.ocean.coverage else None
            )

    @cached_property
    def limits_m(self) -> tuple[float, float]:
        """No ground is lower or higher. The survey is coarse, so its range is widened."""
        survey = self._survey - np.float32(self.sea_level_m)
        hills = 3 * STEEPEST * HILL * 1000 * self.settings.body.radius * self.settings.ground.ridges
        spare = 0.6 * float(np.ptp(survey)) + hills + 10
        return float(survey.min()) - spare, float(survey.max()) + spare

    @cached_property
    def close_relief(self) -> CloseRelief:
        return CloseRelief(self.settings, keeps_heights=self._elevation is not None)

    @cached_property
    def _rugged(self) -> Field:
        """From 0 to 1, by how steep the broad ground is against the body's steepest."""
        slopes = gradient(self._survey)
        steepness = blurred(norm(slopes))
        return seamless_field(0.07 + 0.93 * smoothstep(steepness, 0, area_quantile(steepness, 0.97) + 1))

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
        return height

    @cached_property
    def _crust_processes(self) -> list[RidgedPlains | Fractures | Chaos | Volcanism]:
        seed, cracks, calderas = self.settings.seed, self.settings.cracks, self.settings.calderas
        return [
            *([RidgedPlains(seed, cracks, self.settings.body.radius)] if cracks.plains else []),
            *([Fractures(seed, cracks, self.form)] if cracks.count else []),
            *([Chaos(seed, cracks)] if cracks.chaos else []),
            *([Volcanism(seed, calderas, self.form)] if calderas.count else []),
        ]

    @cached_property
    def _flood(self) -> Flood | None:
        def before_lava_m(samples: Samples) -> Floats:
            height = self._ground_m(samples)
            if self.impacts:
                height += self.impacts.relief_m(Patch(samples, self.form))[0].reshape(samples.shape)
            return height

        if not self.settings.maria.coverage:
            return None
        maria = replace(self.settings.maria, mingling=0) if self._is_draft else self.settings.maria
        return Flood(self.settings.seed, maria, finish(sampled_faces(before_lava_m, SURVEY_CELLS)))

    @cached_property
    def _levelling(self) -> Levelling | None:
        if not (self.impacts and self.settings.craters.placed):
            return None
        return Levelling(self.impacts.catalogue.placed, self.form, self._ground_m)

    @cached_property
    def _boulders(self) -> Boulders:
        return Boulders(self.settings.seed, self.settings.figure, self.settings.body.radius)

    @cached_property
    def _landforms(self) -> GreatLandforms:
        return GreatLandforms(self.settings.seed, self.settings.landforms)

    @cached_property
    def _survey(self) -> Floats:
        return finish(self._shaped_faces(SURVEY_RESOLUTION))

    @cached_property
    def sea_level_m(self) -> float:
        """Ranges and craters move the coast, so the sea is levelled on the finished ground."""
        coverage = self.settings.ocean.coverage
        if not coverage or self.settings.terrain.image:
            return 0.0
        survey = self._survey
        if coverage == 1:
            # The survey is coarse, and misses the very tops of the peaks.
            return float(survey.max() + 0.5 * np.ptp(survey)) + 1
        return area_quantile(survey, coverage)


def make_world(settings: Settings, draft: bool = False) -> Steps[Globe]:
    """A draft is for previews: it leaves out the slow processes."""
    if settings.terrain.family != "solid":
        return Spheroid(settings)
    base = yield from portion(base_of(settings, DRAFT_CELLS if draft else EROSION_CELLS), 0, 0)
    elevation = base if isinstance(base, Elevation) else None
    if settings.terrain.source == "plates":
        simulation = yield from simulate(settings, draft, base.crust if isinstance(base, Elevation) else base)
        ground = LivingGround(settings, simulation)
    else:
        ground = (
            RoughenedGround(settings, base) if isinstance(base, Elevation) else NoiseGround(settings, base)
        )
    return World(settings, ground, draft, elevation)
