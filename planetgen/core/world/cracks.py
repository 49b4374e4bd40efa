"""Long cracks: double ridges with stained flanks, or pitted grooves. Younger ones cut older ones.

A crack is a row of nodes. Each draws a straight piece that fades toward its neighbours, so the
pieces add up to one curve, at a cost in proportion to its length.
"""

import numpy as np

from ..arrays import Floats, Ints, cross, dot, norm, normalised, random_stream, smoothstep
from ..noise.fractal import Fractal
from ..noise.hashing import uniform
from ..noise.octaves import Spectrum
from ..settings.sections.cracks import Cracks
from ..sphere.places import evenly_spread, tangents
from .figure import Form
from .patch import Patch, Strata

_EPOCHS, _FAMILIES = 4, 3
_LEAST_STEP = 0.016  # radians between nodes
_FLANK = 2.2  # where the stain ends, in widths from the middle
_CYCLOID_SHARE = 0.12


class Fractures:
    def __init__(self, seed: int, cracks: Cracks, form: Form) -> None:
        self._cracks, self._form = cracks, form
        random = random_stream(seed, "cracks")
        key, families = int(random.integers(2**32)), normalised(random.standard_normal((3, _FAMILIES)))
        self._noise = Fractal(Spectrum(16, 5, persistence=0.7, finest_level=16), random)
        ranks, step = np.arange(cracks.count), max(_LEAST_STEP, cracks.width)
        draws = uniform(key, ranks, 10)
        size = ((ranks + 6) / 6) ** -0.3 * (0.55 + 0.45 * draws[0])
        counts = np.ceil(4 * size**1.3 * (0.45 + 0.55 * draws[1]) / step).astype(np.intp) + 3
        crack = np.repeat(ranks, counts)
        along = np.arange(counts.sum()) - (counts.cumsum() - (counts + 1) / 2)[crack]
        path = _Paths(draws[2:8], families[:, ranks % _FAMILIES], cracks.alignment, crack, size)
        directions = path.at(along * step)
        before, self._centres, after = (
            form.points_toward(nodes)
            for nodes in (path.at((along - 1) * step), directions, path.at((along + 1) * step))
        )
        stride = (after - before) / 2
        self._forward = stride / dot(stride, stride)
        taper = smoothstep(np.abs(along) / (counts[crack] - 1), 0.5, 0.25)
        self._widths = (cracks.width * size[crack] * (0.6 + 0.4 * taper)).astype(np.float32)
        self._sideways = normalised(cross(form.normals_toward(directions), stride))
        self._strides = norm(stride)
        self._strengths = (size[crack] * taper).astype(np.float32)
        stains = 0.1 + 0.7 * draws[8] ** 3 * size**0.3 + 1.1 * size**1.5
        self._stains = (taper * stains[crack]).astype(np.float32)
        self._epochs = (draws[9] * _EPOCHS).astype(np.intp)[crack]
        self._drawn: dict[float, _Drawn] = {}

    def shape(self, patch: Patch) -> None:
        cracks, spacing = self._cracks, patch.spacing
        if spacing not in self._drawn:
            # A crack too thin for the samples is drawn wider and fainter, until it is too faint to matter.
            nodes = np.flatnonzero(self._widths > 0.25 * spacing)
            widths = np.maximum(self._widths[nodes], np.float32(1.7 * spacing))
            self._drawn = {spacing: _Drawn(self._form, nodes, self._centres, self._strides, widths)}
        drawn = self._drawn[spacing]
        noise, stain, strata = self._noise(patch.samples).ravel(), patch.zeros(), Strata(_EPOCHS, patch.size)
        for batch in drawn.caps.near(patch.samples):
            nodes, widths = drawn.nodes[batch.caps], drawn.widths[batch.caps]
            apart = patch.offsets(batch, drawn.centres)
            weight = (1 - np.abs(dot(apart, batch.spread(self._forward[:, nodes])))).clip(0, 1)
            across = np.abs(dot(apart, batch.spread(self._sideways[:, nodes] / widths)))
            outward = dot(apart, apart) * batch.spread(drawn.per_reach_squared[batch.caps])
            weight *= smoothstep(outward, 1, 0.85)
            fading = smoothstep(self._widths[nodes], 0.25 * spacing, 0.5 * spacing + 1e-9)
            faintness = self._widths[nodes] / widths * fading
            core = smoothstep(across, 0.75, 0.2)
            # The trough between the two ridges shows only where the samples can hold it.
            resolved = smoothstep(widths, 2.5 * spacing, 6 * spacing + 1e-9)
            trough = smoothstep(across, 0.26, 0) * batch.spread(resolved)
            relief = core if cracks.height < 0 else core - 0.9 * trough
            strength = weight * batch.spread(self._strengths[nodes] * faintness)
            kept = 1 - core * weight * batch.spread(np.minimum(4 * self._strengths[nodes], 1) * faintness)
            strata.lay(batch, self._epochs[nodes], relief * strength, kept)
            flanks = 0.45 * smoothstep(across, _FLANK, 0) + 0.55 * core - 0.4 * trough
            np.add.at(stain, batch.samples, flanks * weight * batch.spread(self._stains[nodes] * faintness))
        relief = strata.settled()
        if relief is not None:
            patch.height_m *= strata.kept()
            pitting = 0.4 if cracks.height < 0 else 0.16
            patch.height_m += relief * (1 + np.float32(pitting) * noise) * np.float32(cracks.height)
        patch.marks["stain"] += np.tanh(stain * (1.1 + 0.4 * noise).clip(0, None)) * np.float32(cracks.stain)


class _Drawn:
    """The nodes that show at one spacing, and the widths that they are drawn with."""

    def __init__(self, form: Form, nodes: Ints, centres: Floats, strides: Floats, widths: Floats) -> None:
        self.nodes, self.centres, self.widths = nodes, centres[:, nodes], widths
        reach = np.hypot(1.1 * strides[nodes], _FLANK * widths)
        self.caps, self.per_reach_squared = form.caps(self.centres, reach), reach**-2


class _Paths:
    """Arcs of circles that waver. Some are cycloids: chains of scallops, which daily tides crack."""

    def __init__(self, draws: Floats, poles: Floats, alignment: float, crack: Ints, sizes: Floats) -> None:
        first, second, heading, bend, phase, kind = draws
        middles = evenly_spread(first, second)
        east, north = tangents(middles)
        turn = heading * np.float32(2 * np.pi)
        free = normalised(east * np.cos(turn) + north * np.sin(turn) + middles * 3.5 * (bend - 0.5) ** 3 * 4)
        axes = normalised(free * (1 - alignment) * np.sign(dot(free, poles)) + poles * alignment)
        sine = dot(middles, axes)
        outward = middles - axes * sine
        self._axes, self._outward, self._sine = axes[:, crack], outward[:, crack], sine[crack]
        self._onward = cross(axes, outward)[:, crack]
        self._radii = norm(outward).clip(0.2, None)[crack]
        self._phases = phase[crack] * 50
        self._scallops = ((kind < _CYCLOID_SHARE) * (sizes < 0.4) * (1 - alignment))[crack]

    def at(self, along: Floats) -> Floats:
        turn, phase = along / self._radii, self._phases
        waver = 0.01 * np.sin(6 * along + phase) + 0.0018 * np.sin(23 * along + 3 * phase)
        aside = waver + 0.026 * self._scallops * np.abs(np.sin(19 * along + phase))
        points = (
            self._outward * np.cos(turn) + self._onward * np.sin(turn) + self._axes * (self._sine + aside)
        )
        return normalised(points).astype(np.float32)
