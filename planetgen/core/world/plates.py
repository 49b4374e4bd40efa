"""Rigid plates turning on the sphere, and the borders where they meet."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, Ints, dot, normalised, smoothstep


@dataclass(frozen=True)
class Border:
    """The nodes near the border of two plates."""

    plates: tuple[int, int]
    nodes: Ints
    distance: Floats
    """Radians from the border: positive on the first plate, negative on the second."""
    closing: Floats
    """Speed at which the plates meet, about 1 for a fast pair. Negative where they part."""
    strike: Floats
    """The one direction that the border mostly runs in."""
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

    def __init__(self, random: np.random.Generator, count: int, points: Floats, reach: float) -> None:
        """A border shapes the ground within `reach` radians of it."""
        self._points, self._reach = points, reach
        self._overrun = reach**2 / 2  # how far its effects fade on past the junction that ends it
        self._centres = spread_points(random, count, random.standard_normal(3), tries=3)
        self._spins = (
            normalised(random.standard_normal((3, count))) * random.uniform(0.5, 1.1, count)
        ).T.astype(np.float32)
        head_starts = random.uniform(0, 1.2 / count, (count, 1)).astype(np.float32)
        claims = np.einsum("ka,an->kn", self._centres, points) + head_starts
        self._claims = claims
        self._best = np.full((3, points.shape[1]), -9, np.float32)
        for claim in claims:
            for best in self._best:
                best[:], claim = np.maximum(best, claim), np.minimum(best, claim)
        self._within_overrun = claims > self._best[0] - np.float32(self._overrun)
        self.owner: Ints = np.zeros(points.shape[1], np.intp)
        for plate, claim in enumerate(claims):
            self.owner[claim == self._best[0]] = plate

    def velocity_at(self, point: Floats) -> Floats:
        return np.cross(self._spins[(self._centres @ point).argmax()], point)

    def borders(self) -> Iterator[Border]:
        count = len(self._centres)
        on_border = np.flatnonzero(self._best[0] - self._best[1] < 0.1 * self._overrun)
        runner_up = (self._claims[:, on_border] == self._best[1, on_border]).argmax(axis=0)
        low, high = np.sort([self.owner[on_border], runner_up], axis=0)
        firsts, seconds = np.divmod(np.unique((low * count + high)[low != high]), count)
        across = self._centres[firsts] - self._centres[seconds]
        lengths = np.linalg.norm(across, axis=1)
        # The two plates' relative velocity along the border's normal is a triple product with this.
        closings = np.cross(across / lengths[:, None], self._spins[seconds] - self._spins[firsts])
        strikes = normalised(np.cross(self._centres[firsts], self._centres[seconds]).T).T
        for first, second, *shape in zip(firsts, seconds, lengths, closings, strikes, strict=True):
            yield self._border(int(first), int(second), *shape)

    def _border(self, first: int, second: int, length: float, closing_axis: Floats, strike: Floats) -> Border:
        nodes = np.flatnonzero(self._within_overrun[first] | self._within_overrun[second])
        distance = (self._claims[first].take(nodes) - self._claims[second].take(nodes)) / length
        near = np.abs(distance) < self._reach
        nodes, distance = nodes[near], distance[near]
        claims = self._claims[first].take(nodes), self._claims[second].take(nodes)
        weaker, stronger, best = np.minimum(*claims), np.maximum(*claims), self._best.take(nodes, axis=1)
        rival = np.where(stronger < best[0], best[0], np.where(weaker < best[1], best[1], best[2]))
        presence = smoothstep(stronger - rival, -self._overrun, self._overrun / 3)
        presence *= smoothstep(np.abs(distance), self._reach, 0.6 * self._reach)
        closing = dot(closing_axis[:, None], self._points.take(nodes, axis=1))
        return Border((first, second), nodes, distance, closing, strike, presence)
