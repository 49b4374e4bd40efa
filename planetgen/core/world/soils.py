"""Bare ground: rock on the heights, sand in the basins between them, and salt where lakes have dried."""

import numpy as np

from ..arrays import Floats, random_stream, smoothstep
from ..noise.fractal import noise_faces
from ..noise.grain import Grain
from ..noise.octaves import Spectrum
from ..settings.schema import Settings
from ..sphere.field import Field, blurred, seamless_field, softened
from ..sphere.graph import graph_of
from ..sphere.samples import Samples
from .dissection import level_for
from .living import Simulation

_DEEPEST_SALT_M = 60
_BEDS, _STEPS_A_BED = 200, 32


class Soils:
    def __init__(self, settings: Settings, simulation: Simulation, wetness: Field) -> None:
        self._has_dunes = bool(settings.landforms.dunes)
        self._wetness = wetness if settings.ocean.coverage else None
        self._levels, self._winds, self._sand = simulation.sculpted.levels, simulation.winds, simulation.sand
        self._grain = Grain(640, int(random_stream(settings.seed, "stones").integers(2**32)))
        eroded, cells = simulation.eroded, self._sand.cells
        domes = noise_faces(
            settings.seed, "domes", Spectrum(3.5, 5, persistence=0.42, finest_level=64), cells
        )
        self._beds = seamless_field(20 + 1.5 * domes + blurred(self._levels[0].height_m.faces, 2) / 900)
        self._bed_tones = _bed_tones(random_stream(settings.seed, "beds"))
        self._rugged_m = simulation.sculpted.rugged_m
        depth = graph_of(cells).to_faces(eroded.dry_depth_m) if eroded else np.zeros_like(self._sand.faces)
        floors = np.minimum(depth / _DEEPEST_SALT_M, 1)
        self._dry_basins = seamless_field(floors * (0.25 + 0.75 * softened(floors, cells // 4, 1)))

    def sandiness(self, samples: Samples) -> Floats:
        """From 0 on rock to 1 on the crests of dunes."""
        sand, rugged = samples.read(self._sand), samples.read(self._rugged_m)
        bare = smoothstep(sand, 1, 0)
        exposure = 0.45 + 0.75 * smoothstep(rugged, 10, 150)
        stones = 0.13 * samples.read(self._grain) - self._prominence(samples) * exposure
        # Tilted beds crop out in bands, each with a tone of its own and a dark scarp.
        beds = samples.read(self._beds) + 0.22 * stones
        outcrops = self._bed_tones.take((beds * _STEPS_A_BED).astype(np.intp), mode="wrap")
        soil = sand + (0.5 * stones + outcrops) * (0.12 + 0.88 * bare)
        # Sand seas end sharply against the stony ground, and so do fields of dark lava.
        tone = 0.47 + 0.34 * np.tanh(0.5 * soil + 0.1) + 0.045 * np.tanh(12 * soil - 6)
        tone += 0.04 * np.tanh(12 * soil + 2) + 0.07 * np.tanh(12 * soil + 13)
        if self._has_dunes:
            # Only here and there do the corridors between dunes go down to darker ground.
            tone += self._dunes_on(sand, samples) * (0.02 + 0.13 * smoothstep(stones + outcrops, 0, -0.7))
        return tone

    def dunes(self, samples: Samples) -> Floats:
        return self._dunes_on(samples.read(self._sand), samples)

    def salt(self, samples: Samples) -> Floats:
        floor = samples.read(self._dry_basins)
        if floor.max() < 0.05:
            return samples.zeros()
        # Each flood leaves a shoreline, sand drifts over the edges, and only the middle stays white.
        floor *= 0.95 - 0.3 * samples.read(self._sand) - 0.1 * self._prominence(samples)
        floor += 0.02 * samples.read(self._grain)
        shores = self._bed_tones.take((floor * (5 * _STEPS_A_BED)).astype(np.intp), mode="wrap")
        salt = 0.08 * smoothstep(floor, 0.15, 0.18) + 0.22 * smoothstep(floor, 0.44, 0.46)
        return (salt + 0.62 * smoothstep(floor, 0.57, 0.6)) * (1 + 0.22 * shores)

    def _dunes_on(self, sand: Floats, samples: Samples) -> Floats:
        seas = smoothstep(sand, 0.35, 0.9)
        if self._wetness:
            seas *= smoothstep(samples.read(self._wetness), 0.45, 0.2)
        return seas * self._winds.dunes(samples) if seas.any() else seas

    def _prominence(self, samples: Samples) -> Floats:
        return samples.read(level_for(self._levels, samples).prominence)


def _bed_tones(random: np.random.Generator) -> Floats:
    """The tone at each step through a pile of beds, of which a few are thick and a few dark."""
    tones = random.standard_normal(_BEDS) * 0.3 - 0.7 * (random.random(_BEDS) < 0.12)
    steps = np.repeat(tones, (_STEPS_A_BED * random.lognormal(-0.8, 0.8, _BEDS)).astype(int) + 2)
    return np.convolve(steps, np.hanning(7) / 3, "same").astype(np.float32)
