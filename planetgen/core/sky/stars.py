"""A catalogue of the brighter stars, and a map that says which of them is nearest to each direction."""

from typing import NamedTuple

import numpy as np

from ..arrays import Floats, Ints, random_stream
from ..sphere.latlon import unit_vectors
from .panorama import angles_of, place_of

NAKED_EYE_STARS, NAKED_EYE_LIMIT, GROWTH_A_MAGNITUDE = 4559, 6.0, 3.1
"""Counted in the Hipparcos catalogue."""
MAGNITUDES = (-1.5, 7.5)
COLOR_INDICES = (-0.3, 1.9)
"""B-V, from blue to red."""
ROWS = 512

_POPULATIONS = np.array([(0.33, 0.02, 0.13), (0.22, 0.48, 0.14), (0.33, 1.05, 0.15), (0.12, 1.5, 0.12)])
"""The share, the mean colour index and its spread: hot stars, stars like the Sun, orange and red giants."""
_IN_DISC, _IN_CLUSTERS, _CLUSTERS = 0.42, 0.03, 45
_CLUSTER_RADIANS = (0.008, 0.025)
_PLAY = 0.3  # texels from the middle of its own, so that a neighbour's does not cut a star in two
_REACH = 4  # rows


class Catalogue(NamedTuple):
    """Brightest first, and at most one star to a texel."""

    texels: Ints
    directions: Floats
    magnitudes: Floats
    color_indices: Floats


def stars_brighter_than(magnitude: float) -> float:
    return NAKED_EYE_STARS * GROWTH_A_MAGNITUDE ** (magnitude - NAKED_EYE_LIMIT)


def catalogue(seed: int, band_radians: float) -> Catalogue:
    random = random_stream(seed, "stars")
    count = round(stars_brighter_than(MAGNITUDES[1]))
    drawn = count * 5 // 4  # some will fall on a texel that is taken
    latitude, longitude, is_young = _scattered(random, drawn, band_radians)
    row, column = (np.floor(place) for place in place_of(latitude, longitude, ROWS))
    texels = (row.clip(0, ROWS - 1) * 2 * ROWS + column).astype(np.int32)
    kept = np.sort(np.unique(texels, return_index=True)[1])[:count]
    row, column = np.divmod(texels[kept], 2 * ROWS) + random.uniform(0.5 - _PLAY, 0.5 + _PLAY, (2, count))

    ranks = np.arange(count) + random.random(count)
    magnitudes = NAKED_EYE_LIMIT + np.log(ranks / NAKED_EYE_STARS) / np.log(GROWTH_A_MAGNITUDE)
    shares, means, spreads = _POPULATIONS.T
    population = np.where(is_young[kept], 0, random.choice(len(shares), count, p=shares))
    return Catalogue(
        texels[kept],
        unit_vectors(*angles_of(row, column, ROWS)),
        magnitudes.clip(*MAGNITUDES),
        random.normal(means[population], spreads[population]).clip(*COLOR_INDICES),
    )


def _scattered(
    random: np.random.Generator, count: int, band_radians: float
) -> tuple[Floats, Floats, np.ndarray]:
    """Latitudes and longitudes, and which stars are in clusters."""
    lot = random.random(count)
    in_disc = np.tanh(random.laplace(0, band_radians, count))
    latitude = np.arcsin(np.where(lot < _IN_DISC, in_disc, random.uniform(-1, 1, count)))
    longitude = random.uniform(-np.pi, np.pi, count)
    clustered = lot > 1 - _IN_CLUSTERS
    cluster = random.integers(_CLUSTERS, size=clustered.sum())
    offsets = (
        random.standard_normal((2, len(cluster))) * random.uniform(*_CLUSTER_RADIANS, _CLUSTERS)[cluster]
    )
    latitude[clustered] = np.tanh(random.laplace(0, band_radians / 2, _CLUSTERS))[cluster] + offsets[0]
    longitude[clustered] = random.uniform(-np.pi, np.pi, _CLUSTERS)[cluster] + offsets[1]
    return latitude, longitude, clustered


def nearest_stars(stars: Catalogue) -> Ints:
    """For each texel, the number of its star. A bright star, whose halo shows further, claims more."""
    columns, faintest = 2 * ROWS, len(stars.texels) - 1
    # Stars sorted along their rows, each row continued over the date line both ways.
    row, column = np.divmod(stars.texels, columns)
    places = np.concatenate([(3 * row + lap) * columns + column for lap in range(3)])
    order = np.argsort(places)
    places, numbers = places[order], np.tile(np.arange(faintest + 1, dtype=np.int32), 3)[order]
    starts = np.concatenate([[0], (places[1:] + places[:-1] + 1) // 2, [3 * ROWS * columns]])
    nearest_along = np.repeat(np.arange(len(places), dtype=np.int32), np.diff(starts))
    in_row = nearest_along.reshape(ROWS, 3, columns)[:, 1]

    here = ((3 * np.arange(ROWS)[:, None] + 1) * columns + np.arange(columns)).astype(np.float32)
    narrowing = np.sin((np.arange(ROWS, dtype=np.float32)[:, None] + 0.5) * np.float32(np.pi / ROWS))
    apart = np.abs(places.astype(np.float32)[in_row] - here)
    across = np.where(apart < columns, np.square(apart * narrowing), np.float32(np.inf))
    candidates = numbers[in_row]
    weights = (1.5 ** (stars.magnitudes - MAGNITUDES[1])).astype(np.float32)[candidates]

    nearest, least = np.full((ROWS, columns), faintest, np.int32), np.full_like(across, np.inf)
    for step in range(-_REACH, _REACH + 1):
        to, of = slice(max(step, 0), ROWS + min(step, 0)), slice(max(-step, 0), ROWS + min(-step, 0))
        distance = (across[of] + np.float32(step * step)) * weights[of]
        np.copyto(nearest[to], candidates[of], where=distance < least[to])
        np.minimum(least[to], distance, out=least[to])
    return nearest
