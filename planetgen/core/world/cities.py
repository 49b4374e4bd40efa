"""City lights: a few great cities, their towns, and villages strung along the roads between them."""

import numpy as np

from ..arrays import Floats, bell, norm, smoothstep
from ..noise.fractal import noise_faces
from ..noise.octaves import Spectrum
from ..sphere.field import blurred, rescaled
from ..sphere.graph import Graph
from .erosion import Eroded
from .spots import Spots
from .walks import shaken

_CITIES, _TOWNS, _SUBURBS, _ROADS = 1100, 42_000, 700, 2
_LONGEST_ROAD, _VILLAGE_GAP = 0.06, 0.0035


def appeal(seed: int, graph: Graph, eroded: Eroded, temperature_c: Floats, wetness: Floats) -> Floats:
    """People settle mild, watered lowlands, by the sea and on rivers, and some regions far more."""
    wealth = noise_faces(seed, "wealth", Spectrum(2.5, 4, persistence=0.6), wetness.shape[-1] - 1)
    mild = bell(temperature_c, 15, 10.5) * np.exp(0.95 * wealth)
    watered = smoothstep(wetness, 0.15, 0.7) * smoothstep(wetness, 3.2, 1.2)
    mild, watered = (
        graph.from_faces(rescaled(faces, graph.cells)).clip(0, None) for faces in (mild, watered)
    )
    shore = graph.from_faces(blurred(graph.to_faces(eroded.is_sea.astype(np.float32))))
    site = (watered + 0.02) * (1 + 6 * shore) + (9 - 7 * watered) * smoothstep(eroded.flow, 3e3, 6e4)
    is_dry = ~eroded.is_sea & (eroded.lake_depth_m == 0)
    return mild * site * np.exp(eroded.height_m.clip(0, None) / -1100) * is_dry * graph.areas


def cities(random: np.random.Generator, sites: Floats, weights: Floats, spacing: float) -> Spots:
    """`sites` are (3, N) directions `spacing` apart, and `weights` their chance of being settled."""
    chances = weights.cumsum(dtype=np.float64)

    def settled(count: int) -> Floats:
        chosen = np.searchsorted(chances, random.random(count) * chances[-1])
        return shaken(random, sites[:, chosen], 0.4 * spacing)

    centres, towns = settled(_CITIES), settled(_TOWNS)
    sizes = np.arange(2, _CITIES + 2, dtype=np.float32) ** np.float32(-0.36)  # Zipf's law, in radius
    homes = np.repeat(np.arange(_CITIES), (_SUBURBS * sizes**2 + 3).astype(int))
    sprawl = 0.011 * sizes[homes] * random.uniform(0.5, 1.6, len(homes))
    suburbs = shaken(random, centres[:, homes], sprawl)
    villages = shaken(random, _along_roads(random, centres), 0.0007)
    small = np.concatenate([suburbs, towns, villages], axis=1)
    radii = np.concatenate([0.006 * sizes, 0.00019 * np.exp(0.55 * random.standard_normal(small.shape[1]))])
    return Spots(np.concatenate([centres, small], axis=1), radii, np.ones_like(radii))


def _along_roads(random: np.random.Generator, centres: Floats) -> Floats:
    """Places on the roads from each city to its nearest neighbours, the same distance apart on all."""
    nearness = np.einsum("an,am->nm", centres, centres)
    np.fill_diagonal(nearness, -1)
    starts = np.repeat(np.arange(len(nearness)), _ROADS)
    ends = np.sort(np.argpartition(-nearness, _ROADS, axis=1)[:, :_ROADS]).ravel()
    runs = centres[:, ends] - centres[:, starts]
    lengths = norm(runs)
    roads = np.repeat(np.arange(len(ends)), (lengths * (lengths < _LONGEST_ROAD) / _VILLAGE_GAP).astype(int))
    return centres[:, starts[roads]] + runs[:, roads] * random.random(len(roads), np.float32)
