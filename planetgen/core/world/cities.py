"""City lights: a few great cities, their towns, and villages strung along the roads between them."""

import numpy as np

from ..arrays import Floats, bell, dot, normalised, smoothstep
from ..noise.fractal import noise_faces
from ..noise.octaves import Spectrum
from ..sphere.caps import Caps
from ..sphere.field import blurred, rescaled
from ..sphere.graph import Graph
from ..sphere.samples import Samples
from .erosion import Eroded

_CITIES, _TOWNS, _SUBURBS, _ROADS, _VILLAGES_A_ROAD = 1100, 45_000, 14, 3, 14
_LONGEST_ROAD = 0.07


def appeal(seed: int, graph: Graph, eroded: Eroded, temperature_c: Floats, wetness: Floats) -> Floats:
    """People settle mild, watered lowlands, by the sea and on rivers, and some regions far more."""
    wealth = noise_faces(seed, "wealth", Spectrum(2.5, 4, persistence=0.6), wetness.shape[-1] - 1)
    mild = bell(temperature_c, 15, 10.5) * np.exp(0.95 * wealth)
    watered = smoothstep(wetness, 0.15, 0.7) * smoothstep(wetness, 3.2, 1.2)
    mild, watered = (
        graph.from_faces(rescaled(faces, graph.cells)).clip(0, None) for faces in (mild, watered)
    )
    shore = graph.from_faces(blurred(graph.to_faces(eroded.is_sea.astype(np.float32))))
    site = (watered + 0.02) * (1 + 14 * shore) + 2.5 * smoothstep(eroded.flow, 5e3, 2e5)
    is_dry = ~eroded.is_sea & (eroded.lake_depth_m == 0)
    return mild * site * np.exp(eroded.height_m.clip(0, None) / -1100) * is_dry * graph.areas


class Cities:
    def __init__(self, random: np.random.Generator, sites: Floats, weights: Floats, spacing: float) -> None:
        """`sites` are (3, N) directions `spacing` apart, and `weights` their chance of being settled."""
        chances = weights.cumsum(dtype=np.float64)

        def scattered(points: Floats, spread: Floats | float) -> Floats:
            return normalised(points + spread * random.standard_normal(points.shape, np.float32))

        def settled(count: int) -> Floats:
            chosen = np.searchsorted(chances, random.random(count) * chances[-1])
            return scattered(sites[:, chosen], 0.4 * spacing)

        cities = settled(_CITIES)
        sizes = np.arange(1, _CITIES + 1, dtype=np.float32) ** np.float32(-0.33)  # Zipf's law, in radius
        suburbs = scattered(np.repeat(cities, _SUBURBS, axis=1), np.repeat(0.002 + 0.012 * sizes, _SUBURBS))
        nearness = np.einsum("an,am->nm", cities, cities)
        nearest = np.argsort(-nearness, axis=1)[:, 1 : _ROADS + 1]
        start, which = np.nonzero(np.take_along_axis(nearness, nearest, axis=1) > np.cos(_LONGEST_ROAD))
        along = random.random((len(start), _VILLAGES_A_ROAD), np.float32)
        roads = cities[:, start, None] * along + cities[:, nearest[start, which], None] * (1 - along)
        small = np.concatenate([suburbs, scattered(roads.reshape(3, -1), 0.0004), settled(_TOWNS)], axis=1)
        self._centres = np.concatenate([cities, small], axis=1)
        self._radii = np.concatenate(
            [0.0055 * sizes, 0.00022 * np.exp(0.45 * random.standard_normal(small.shape[1]))]
        ).astype(np.float32)
        self._caps: dict[float, Caps] = {}

    def light(self, samples: Samples) -> Floats:
        """1 in the heart of a city. A town smaller than a sample is spread over it, and dimmed."""
        radii = np.hypot(self._radii, np.float32(0.5 * samples.spacing))
        if samples.spacing not in self._caps:
            self._caps = {samples.spacing: Caps(self._centres, 2 * radii)}
        light = samples.zeros()
        for batch in self._caps[samples.spacing].near(samples):
            offset = samples.directions.reshape(3, -1).take(batch.samples, axis=1) - batch.spread(
                self._centres[:, batch.caps]
            )
            glow = (
                np.exp(-dot(offset, offset) / batch.spread(radii[batch.caps] ** 2)) - np.float32(0.02)
            ).clip(0, 1)
            np.add.at(
                light.ravel(),
                batch.samples,
                glow * batch.spread((self._radii[batch.caps] / radii[batch.caps]) ** 2),
            )
        return light
