"""Calderas: steep pits floored with lava, the flows and frost around them, and the rings of plumes."""

import numpy as np

from ..arrays import bell, dot, normalised, random_stream, smoothstep
from ..noise.fractal import Fractal
from ..noise.hashing import uniform
from ..noise.octaves import Spectrum
from ..settings.sections.calderas import Calderas
from ..sphere.cube import FRONT
from ..sphere.places import evenly_spread, tangents
from .figure import Form
from .patch import Discs, Patch
from .sharpness import visibility

_REACH = 6.0  # of flows and haloes, in a caldera's radii
_PLUME_REACH = 1.7  # in radii of its ring


class Volcanism:
    def __init__(self, seed: int, calderas: Calderas, form: Form) -> None:
        self._calderas, random = calderas, random_stream(seed, "calderas")
        ranks = np.arange(calderas.count)
        first, second, turn, *self._draws = uniform(int(random.integers(2**32)), ranks, 7)
        directions = evenly_spread(0.5 + (first - 0.5) * 0.97, second)
        directions[:, 0] = normalised(FRONT + random.normal(0, 0.17, 3))
        self._centres = form.points_toward(directions)
        radii = (calderas.size / 2 * ((ranks + 4) / 4) ** -0.36).astype(np.float32)
        self._radii = np.minimum(radii, form.greatest_reach(self._centres) / np.float32(_REACH))
        self._caps = form.caps(self._centres, self._radii * np.float32(_REACH))
        east, north = tangents(form.normals_toward(directions))
        self._long_axes = east * np.cos(7 * turn) + north * np.sin(7 * turn)
        rings = 0.3 * (ranks[: calderas.plumes] + 1.0) ** -0.6
        self._plumes = Discs(form, directions[:, : calderas.plumes], rings * _PLUME_REACH)
        self._massifs = Fractal(Spectrum(7, 2, persistence=0.35), random)
        self._walls, self._lobes, self._plains = (
            Fractal(Spectrum(frequency, 9, persistence=persistence, finest_level=32), random)
            for frequency, persistence in (
                (2.6 / calderas.size, 0.5),
                (1.5 / calderas.size, 0.74),
                (4.5, 0.56),
            )
        )

    def shape(self, patch: Patch) -> None:
        calderas, marks = self._calderas, patch.marks
        walls, lobes, plains = (
            noise(patch.samples).ravel() for noise in (self._walls, self._lobes, self._plains)
        )
        # Old flows and frost lie in layers, which end in scarps.
        layers = (
            smoothstep(plains, 0.55, 0.62) + smoothstep(plains, 1.25, 1.31) - smoothstep(plains, -0.9, -0.97)
        )
        tone = 0.09 * layers + 0.025 * lobes + 0.1 * smoothstep(lobes, 0.55, 0.62)
        tone -= 0.13 * smoothstep(lobes + 0.5 * walls, -1.25, -1.35)
        fields = smoothstep(plains + 0.5 * lobes, 0.9, 1)
        frost = 0.3 * smoothstep(plains + 0.4 * lobes, 0.2, 1.9) + 0.3 * fields
        pits, lava = patch.zeros(), patch.zeros()
        for batch in self._caps.near(patch.samples):
            radii = self._radii[batch.caps]
            shown = batch.spread(visibility(2 * radii, patch.spacing))
            stretch, heat, spill, halo = (batch.spread(draw[batch.caps]) for draw in self._draws)
            apart = patch.offsets(batch, self._centres) / batch.spread(radii)
            along, squares = dot(apart, batch.spread(self._long_axes[:, batch.caps])), dot(apart, apart)
            fade = smoothstep(np.sqrt(squares), _REACH, 0.6 * _REACH) * shown
            wall, lobe = walls.take(batch.samples), lobes.take(batch.samples)
            distance = np.sqrt((squares * (1 + 1.5 * stretch) - along * along * 1.8 * stretch).clip(0, None))
            pit = smoothstep(distance * (1 + 0.2 * wall + 0.12 * lobe), 1.05, 0.85) * fade
            np.maximum.at(pits, batch.samples, pit)
            run = (
                np.float32(3 * calderas.flows) * np.float32(1.3) * spill**2 * (0.8 + 0.7 * lobe)
                + 0.6 * along * spill
                - distance
            )
            flow = smoothstep(run, 0, 0.15) * (0.62 + 0.14 * wall)
            floor = pit * (0.15 + 1.1 * heat + 0.2 * lobe).clip(0, 1)
            soot = 0.4 * heat * bell(distance + 0.3 * lobe, 0, 2.6) * fade
            np.maximum.at(lava, batch.samples, np.maximum(floor, flow * fade) + soot)
            ring = bell(np.minimum(distance - 1, -run) + 0.3 * lobe, 0.7, 1.3) * fade
            np.add.at(frost, batch.samples, 0.6 * ring * smoothstep(halo, 0.55, 1))
            np.add.at(tone, batch.samples, -0.5 * ring * smoothstep(halo, 0.45, 0))
        for batch, outward in patch.within(self._plumes):
            outward *= np.float32(_PLUME_REACH)
            inside = smoothstep(outward, _PLUME_REACH, 1.3)
            ring = bell(outward + 0.02 * lobes.take(batch.samples), 1, 0.17) * inside
            np.add.at(tone, batch.samples, -0.55 * ring)
            frost[batch.samples] *= 1 - 0.7 * ring
            vent = 0.4 * smoothstep(outward + 0.1 * lobes.take(batch.samples).clip(-2, 2), 0.6, 0)
            np.maximum.at(lava, batch.samples, vent)
        massifs = self._massifs(patch.samples).ravel()
        patch.height_m += (0.4 * layers * smoothstep(massifs, -0.2, 1.4) - pits) * np.float32(calderas.depth)
        if calderas.peaks:
            uplift = massifs + 0.14 * walls + 0.05 * lobes
            tops = 0.5 + 0.15 * plains - 0.14 * np.abs(lobes) + 0.4 * (uplift - 1.9)
            block = smoothstep(uplift, 1.75, 2.3) * tops.clip(0.1, 1)
            patch.height_m += block * (1 - pits) * np.float32(calderas.peaks)
            tone -= 0.12 * block
        marks["stain"] += lava + 0.22 * smoothstep(0.7 * lobes - plains, 0.2, 2.4)
        marks["frost"] += frost * (1 - lava).clip(0, 1)
        marks["tone"] += tone
