"""Lava that fills the wide hollows to a nearly level table, and drowns the craters in them."""

import numpy as np

from ..arrays import Floats, dot, random_stream, smooth_max, smoothstep
from ..noise.fractal import Fractal, noise_faces
from ..noise.octaves import Spectrum, make_octaves
from ..settings.sections.maria import Maria
from ..sphere.cube import FRONT, area_quantile
from ..sphere.field import Field, blurred, face_directions, softened, with_aprons
from ..sphere.topology import welded
from .patch import Patch

SURVEY_CELLS = 32
_GHOST_SHARE = 0.08  # lava settles over what it buries, which leaves this much of the relief


class Flood:
    def __init__(self, seed: int, maria: Maria, survey_m: Floats) -> None:
        """`survey_m` is the ground before the lava, on faces of SURVEY_CELLS."""
        self._scale_m = float(survey_m.std()) + 1e-3
        facing = dot(face_directions(SURVEY_CELLS), FRONT.astype(np.float32).reshape(3, 1, 1, 1))
        # A thin crust lies low, and lets the lava through.
        provinces = noise_faces(seed, "thin crust", Spectrum(1.5, 2), SURVEY_CELLS)
        thinning = (
            2.3 * maria.near_side * smoothstep(facing + 0.25 * provinces, -0.25, 1.1) + 0.15 * provinces
        )
        thinning *= np.float32(self._scale_m)
        thinning -= thinning.mean()
        broad = blurred(survey_m) - thinning
        regional = 0.55 * softened(survey_m, 8, 2) - 0.15 * thinning
        above = broad - regional
        table = area_quantile(above, maria.coverage)
        # Away from the wide hollows the table sinks, or every deep crater would hold a lake.
        level = (
            regional + np.float32(table) - 1.2 * smooth_max(above - np.float32(table), 0, 0.3 * self._scale_m)
        )
        # Warm crust beside the lava sags, so that the shores are low and the seas join up.
        sag = 0.55 * smoothstep(above, table + 0.45 * self._scale_m, table - 0.15 * self._scale_m)
        lift = sag * (broad - 0.1 * self._scale_m) - thinning * (1 - sag)
        self._level_m, self._sag, self._lift_m = (
            Field(with_aprons(welded(faces.astype(np.float32)))) for faces in (level, sag, lift)
        )
        random = random_stream(seed, "lava flows")
        self._flows = Fractal(make_octaves(Spectrum(3.5, 7, persistence=0.55, finest_level=32), random))
        self._wrinkles = Fractal(make_octaves(Spectrum(11, 4, persistence=0.4, finest_level=32), random))

    def shape(self, patch: Patch) -> None:
        samples, scale_m = patch.samples, self._scale_m
        patch.height_m *= 1 - samples.read(self._sag).ravel()
        patch.height_m += samples.read(self._lift_m).ravel()
        depth = samples.read(self._level_m).ravel() - patch.height_m
        if depth.max() <= 0:
            return
        np.maximum(depth, 0, out=depth)
        lava = smoothstep(depth, 0, 0.14 * scale_m)
        flows = self._flows(samples).ravel()
        wrinkles = smoothstep(np.abs(self._wrinkles(samples).ravel()), 0.22, 0) * smoothstep(flows, -0.6, 1)
        patch.height_m += depth * np.float32(1 - _GHOST_SHARE) + wrinkles * lava * np.float32(0.07 * scale_m)
        # Flows of different ages meet along sharp fronts.
        units = smoothstep(flows, -0.65, -0.45) + smoothstep(flows, 0.4, 0.6) - 1
        patch.marks["stain"] += lava * (
            0.7 + 0.17 * smoothstep(depth, 0, scale_m) - 0.08 * units - 0.035 * flows
        )
        patch.marks["tone"] += lava * units * np.float32(0.2)
