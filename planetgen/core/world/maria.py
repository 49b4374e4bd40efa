"""Lava that fills the wide hollows to a nearly level table, and drowns the craters in them."""

from functools import cached_property

import numpy as np

from ..arrays import Floats, dot, random_stream, smooth_max, smoothstep
from ..noise.fractal import Fractal, noise_faces
from ..noise.octaves import Spectrum
from ..settings.sections.maria import Maria
from ..sphere.cube import FRONT, area_quantile
from ..sphere.field import blurred, face_directions, seamless_field, softened
from .patch import Patch
from .sharpness import closeness

SURVEY_CELLS = 32
_GHOST_SHARE = 0.12  # lava settles over what it buries, which leaves this much of the relief
_FARTHEST_SOIL = 0.02  # the least share of sea around a place that darkens it


class Flood:
    def __init__(self, seed: int, maria: Maria, survey_m: Floats) -> None:
        """`survey_m` is the ground before the lava, on faces of SURVEY_CELLS."""
        self._scale_m = float(survey_m.std()) + 1e-3
        facing = dot(face_directions(SURVEY_CELLS), FRONT.astype(np.float32).reshape(3, 1, 1, 1))
        # A thin crust lies low, and lets the lava through.
        provinces = noise_faces(seed, "thin crust", Spectrum(1.2, 2, persistence=0.6), SURVEY_CELLS)
        thinning = 2.6 * maria.near_side * smoothstep(facing + 0.3 * provinces, 0, 1.15) + 0.2 * provinces
        thinning *= np.float32(self._scale_m)
        thinning -= thinning.mean()
        broad = blurred(survey_m) - thinning
        regional = 0.7 * softened(survey_m, 8, 2) - 0.05 * thinning
        above = broad - regional
        table = area_quantile(above, maria.coverage)
        # Away from the wide hollows the table sinks, or every deep crater would hold a lake.
        level = (
            regional + np.float32(table) - 1.2 * smooth_max(above - np.float32(table), 0, 0.3 * self._scale_m)
        )
        # Warm crust beside the lava sags, so that the shores are low and the seas join up.
        sag = 0.55 * smoothstep(above, table + 0.45 * self._scale_m, table - 0.15 * self._scale_m)
        lift = sag * (broad - 0.1 * self._scale_m) - thinning * (1 - sag)
        openness = blurred(smoothstep(above, table + 0.3 * self._scale_m, table - 0.3 * self._scale_m), 2)
        self._level_m, self._sag, self._lift_m, self._openness = (
            seamless_field(faces) for faces in (level, sag, lift, openness)
        )
        random = random_stream(seed, "lava flows")
        self._flows = Fractal(Spectrum(3, 6, 2.5, persistence=0.62, finest_level=16), random)
        self._wrinkles = Fractal(Spectrum(9, 4, 2.6, persistence=0.42, finest_level=16), random)
        self._seed, self._mingling = seed, np.float32(maria.mingling)

    @cached_property
    def _shades(self) -> list[Fractal]:
        """For the frays of the shores, and for the kinds of lava."""
        random = random_stream(self._seed, "mingled shores")
        spectra = Spectrum(7, 6, 2.3, 0.78, finest_level=16), Spectrum(2.1, 3, 2, 0.45, finest_level=16)
        return [Fractal(spectrum, random) for spectrum in spectra]

    def shape(self, patch: Patch) -> None:
        samples, scale_m = patch.samples, self._scale_m
        patch.height_m *= 1 - samples.read(self._sag).ravel()
        patch.height_m += samples.read(self._lift_m).ravel()
        depth = samples.read(self._level_m).ravel() - patch.height_m
        openness = samples.read(self._openness).ravel()
        if depth.max() <= 0 and openness.max() <= _FARTHEST_SOIL:
            return
        flows = self._flows(samples).ravel()
        # Impacts stir the shores: dark soil is thrown onto the land, and pale soil onto narrow bays.
        shore = smoothstep(openness, _FARTHEST_SOIL, 0.75)
        near = smoothstep(depth + np.float32(0.2 * scale_m) * flows, -0.8 * scale_m, 0.3 * scale_m)
        stain = shore * (0.08 + 0.36 * near)
        clearance = depth / np.float32(scale_m)
        np.maximum(depth, 0, out=depth)
        lava = smoothstep(depth, 0, 0.16 * scale_m)
        wrinkles = smoothstep(np.abs(self._wrinkles(samples).ravel()), 0.2, 0) * smoothstep(flows, -0.6, 1)
        crust = wrinkles + 0.35 * flows
        patch.height_m += depth * np.float32(1 - _GHOST_SHARE) + crust * lava * np.float32(0.06 * scale_m)
        # Flows of different ages meet along sharp fronts.
        units = smoothstep(flows, -0.7, -0.4) + smoothstep(flows, 0.35, 0.65) - 1
        dark = 0.25 + shore * (0.1 + 0.06 * units + 0.035 * flows)
        patch.marks["stain"] += stain + lava * dark
        patch.marks["tone"] -= lava * units * np.float32(0.2)
        if self._mingling and not closeness(patch.spacing):  # close ground takes its colour from the maps
            self._mingle(patch, clearance, shore, lava, flows)

    def _mingle(self, patch: Patch, clearance: Floats, shore: Floats, lava: Floats, flows: Floats) -> None:
        """`clearance` is how far the lava's table lies above the ground, in deviations of the relief."""
        frays, lavas = (noise(patch.samples).ravel() for noise in self._shades)
        # Ponds lie in the hollows beyond a shore, and ejecta hides the shallow lava within it.
        ponds = smoothstep(clearance + 0.34 * frays, -0.08, 0.1) * smoothstep(shore, 0, 0.25) * (1 - lava)
        veils = smoothstep(0.3 * clearance.clip(0, 1.6) + 0.3 * shore - 0.3 * frays, 0.3, -0.25) * lava
        # Lava that is rich in titanium is darker and bluer.
        titanium = smoothstep(lavas + 0.2 * frays + 0.15 * flows, -0.05, 0.45) - np.float32(0.55)
        patch.marks["stain"] += (0.3 * ponds - 0.34 * veils + 0.11 * titanium * lava) * self._mingling
        patch.marks["tone"] -= titanium * lava * np.float32(0.4) * self._mingling
