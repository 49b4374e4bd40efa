"""Rigid plates turning on the sphere, and the borders where they meet."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, Ints, dot, normalised, smoothstep

REACH = 0.42
"""Radians from a border within which it shapes the ground."""

_OVERRUN = 0.09  # how far a border's effects fade on past the junction that ends it


@dataclass(frozen=True)
class Border:
    """The nodes near the border of two plates."""

    plates: tuple[int, int]
    nodes: Ints
    distance: Floats
    """Radians from the border: positive on the first plate, negative on the second."""
    closing: Floats
    """Speed at which the plates meet, about 1 for a fast pair. Negative where they part."""
    presence: Floats
    """1 along the border, fading to 0 beyond its ends."""


def spread_points(random: np.random.Generator, count: int, first: Floats, tries: int) -> Floats:
    """(count, 3) directions, from `first` on, each the furthest of `tries` from those before it."""
    points = normalised(first)[None]
    for _ in range(count - 1):
        candidates = normalised(random.standard_normal((3, tries))).T
        points = np.vstack([points, candidates[(candidates @ points.T).max(axis=1).argmin()]])
    return points.astype(np.float32)


class Tectonics:
    """Plates as a weighted Voronoi diagram. Warped (3, N) points give it irregular edges."""

    def __init__(self, random: np.random.Generator, count: int, points: Floats) -> None:
        self._points = points
        self._centres = spread_points(random, count, random.standard_normal(3), tries=3)
        self._spins = (
            normalised(random.standard_normal((3, count))) * random.uniform(0.5, 1.1, count)
        ).T.astype(np.float32)
        claims = np.einsum("ka,an->kn", self._centres, points) + random.uniform(
            0, 1.2 / count, (count, 1)
        ).astype(np.float32)
        self._claims = claims
        self.owner: Ints = claims.argmax(axis=0)
        self._best = np.full((3, points.shape[1]), -9, np.float32)
        for claim in claims:
            for best in self._best:
                best[:], claim = np.maximum(best, claim), np.minimum(best, claim)

    def velocity_at(self, point: Floats) -> Floats:
        return np.cross(self._spins[(self._centres @ point).argmax()], point)

    def borders(self) -> Iterator[Border]:
        count = len(self._centres)
        runner_up = (self._claims == self._best[1]).argmax(axis=0)
        on_border = self._best[0] - self._best[1] < 0.01
        low, high = np.sort([self.owner[on_border], runner_up[on_border]], axis=0)
        for pair in np.unique((low * count + high)[low != high]):
            yield self._border(*divmod(int(pair), count))

    def _border(self, first: int, second: int) -> Border:
        across = self._centres[first] - self._centres[second]
        length = np.linalg.norm(across)
        distance = (self._claims[first] - self._claims[second]) / length
        stronger = np.maximum(self._claims[first], self._claims[second])
        nodes = np.flatnonzero((np.abs(distance) < REACH) & (stronger > self._best[0] - _OVERRUN))
        weaker = np.minimum(self._claims[first, nodes], self._claims[second, nodes])
        stronger, best = stronger[nodes], self._best[:, nodes]
        rival = np.where(stronger < best[0], best[0], np.where(weaker < best[1], best[1], best[2]))
        # The two plates' relative velocity along the border's normal, as a triple product.
        axis = np.cross(across / length, self._spins[second] - self._spins[first])
        closing = dot(axis[:, None], self._points[:, nodes])
        presence = smoothstep(stronger - rival, -_OVERRUN, _OVERRUN / 3) * smoothstep(
            np.abs(distance[nodes]), REACH, 0.6 * REACH
        )
        return Border((first, second), nodes, distance[nodes], closing, presence)
