"""Bare ground: rock on the heights, sand in the basins between them, and salt where lakes have dried."""

import numpy as np

from ..arrays import Floats, random_stream, smoothstep
from ..noise.fractal import noise_faces
from ..noise.grain import Grain
from ..noise.octaves import Spectrum
from ..settings.schema import Settings
from ..sphere.field import Field
from ..sphere.graph import graph_of
from ..sphere.samples import Samples
from .dissection import level_for
from .living import Simulation
from .sculpting import seamless_field

_DEEPEST_SALT_M = 60


class Soils:
    def __init__(self, settings: Settings, simulation: Simulation, wetness: Field) -> None:
        self._has_dunes, self._wetness = bool(settings.landforms.dunes), wetness
        self._levels, self._winds, self._sand = simulation.sculpted.levels, simulation.winds, simulation.sand
        self._grain = Grain(640, int(random_stream(settings.seed, "stones").integers(2**32)))
        eroded, cells = simulation.eroded, self._sand.cells
        domes = noise_faces(settings.seed, "domes", Spectrum(4, 5, persistence=0.45, finest_level=32), cells)
        self._beds = seamless_field(1.1 * domes + self._levels[0].height_m.faces.clip(0, 1500) / 450)
        depth = graph_of(cells).to_faces(eroded.dry_depth_m) if eroded else np.zeros_like(self._sand.faces)
        self._dry_basins = seamless_field(np.minimum(depth, _DEEPEST_SALT_M))

    def sandiness(self, samples: Samples) -> Floats:
        """From 0 on rock to 1 on the crests of dunes."""
        sand = samples.read(self._sand)
        buried = smoothstep(sand, -0.2, 0.9)
        stones = 0.1 * samples.read(self._grain) - 0.75 * self._prominence(samples)
        soil = sand + stones * (1 - 0.8 * buried)
        # Tilted beds crop out in bands, each ending in a scarp.
        beds = samples.read(self._beds) + 0.3 * stones
        beds -= np.floor(beds)
        soil += (smoothstep(beds, 0.1, 0) + beds * beds - 0.4) * (0.75 * (1 - buried))
        # Sand seas end sharply against the stony ground, and so do outcrops.
        tone = (
            0.5 + 0.35 * np.tanh(0.42 * soil + 0.15) + 0.07 * np.tanh(7 * soil) + 0.08 * np.tanh(6 * soil + 9)
        )
        if self._has_dunes:
            tone += 0.2 * self._dunes_on(sand, samples)
        return tone

    def dunes(self, samples: Samples) -> Floats:
        return self._dunes_on(samples.read(self._sand), samples)

    def salt(self, samples: Samples) -> Floats:
        depth = samples.read(self._dry_basins)
        if depth.max() < 1:
            return samples.zeros()
        # Each flood leaves a shoreline, and only the middle stays white.
        depth *= 1 - 0.35 * self._prominence(samples) + 0.08 * samples.read(self._grain)
        return 0.35 * smoothstep(depth, 9, 14) + 0.65 * smoothstep(depth, 30, 62)

    def _dunes_on(self, sand: Floats, samples: Samples) -> Floats:
        seas = smoothstep(sand, 0, 0.6) * smoothstep(samples.read(self._wetness), 0.45, 0.2)
        return seas * self._winds.dunes(samples) if seas.any() else seas

    def _prominence(self, samples: Samples) -> Floats:
        return samples.read(level_for(self._levels, samples).prominence)
