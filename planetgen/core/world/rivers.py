"""Rivers as smooth lines that widen downstream, drawn at any resolution."""

from typing import NamedTuple

import numpy as np

from ..arrays import Floats, cross, dot, norm, normalised, random_stream, smoothstep
from ..noise.grain import Grain
from ..sphere.caps import Caps
from ..sphere.field import face_directions
from ..sphere.graph import Graph
from ..sphere.samples import Samples
from .deltas import Deltas
from .erosion import Eroded

RIVER_BANK = 0.03
"""A sample stores which side of a river it is on, and how far. That blends into a line finer than a texel."""

RIVER_WETNESS = 0.6
"""What a great river adds to its valley."""

SMALLEST_FLOW = 4000.0
_GREAT_FLOW = 1.5e6  # about the Amazon's
_HALF_WIDTH_SPACINGS, _VALLEY_SPACINGS = (0.018, 0.13), (0.34, 0.8)
_MEANDER_SPACINGS = 0.15
_PLAIN_SPACINGS = 0.17


class Floors(NamedTuple):
    """Flat arrays without steps."""

    plain: Floats
    """1 across each river, and falling to 0 at the sides of its valley."""
    apart: Floats
    """From the middle of the nearest, in its half widths."""
    offside: Floats
    """The same within the banks, but negative on one side."""
    half_width: Floats
    """In radians."""
    level_m: Floats


class Rivers:
    def __init__(self, seed: int, graph: Graph, eroded: Eroded) -> None:
        nodes = np.flatnonzero((eroded.flow > SMALLEST_FLOW) & (eroded.lake_depth_m < 25))
        nodes = nodes[np.argsort(eroded.flow[nodes])]
        below = eroded.receivers[nodes]
        main_source = np.arange(len(eroded.flow))
        main_source[below] = nodes  # the largest is written last
        # Pull each node toward the line of its main stream, which rounds the grid's corners.
        positions = graph.from_faces(face_directions(graph.cells))
        positions[:, nodes] = normalised(
            2.5 * positions[:, nodes] + positions[:, below] + positions[:, main_source[nodes]]
        )
        starts, ends = positions[:, nodes], positions[:, below]
        # The coast lies somewhere short of the first node at sea, or a little past it.
        ends = ends + 0.5 * (ends - starts) * eroded.is_sea[below]
        starts, ends, flows = (
            np.concatenate(parts, axis=-1)
            for parts in zip(
                (starts, ends, eroded.flow[nodes]), Deltas(graph, eroded).channels(), strict=True
            )
        )
        self._starts, self._runs = starts, ends - starts
        self._nodes, self._eroded = nodes, eroded
        self._banks = cross(starts, self._runs)
        self._sizes = np.sqrt(flows / np.float32(_GREAT_FLOW)).clip(0, 1)
        self._spacing = graph.spacing
        self._meanders = [
            Grain(560, int(key)) for key in random_stream(seed, "meanders").integers(2**32, size=2)
        ]
        self._caps: dict[float, Caps] = {}

    def draw(self, samples: Samples) -> tuple[Floats, Floats]:
        """The place across the nearest river, and how far each sample lies in a valley, from 0 to 1."""
        across, valley = samples.zeros(), samples.zeros()
        batches = list(self._caps_for(samples.spacing).near(samples))
        if not batches:
            return across, valley
        points = self._swayed(samples, samples.directions)
        nearest = np.full(points.shape[1], np.iinfo(np.int64).max)
        for batch in batches:
            reaches = batch.spread(batch.caps)
            offset, _ = self._offsets(points.take(batch.samples, axis=1), reaches)
            # Positive floats sort as their bits do, so one minimum finds the distance and its reach.
            np.minimum.at(
                nearest, batch.samples, dot(offset, offset).view(np.int32).astype(np.int64) << 32 | reaches
            )
        near = np.flatnonzero(nearest != np.iinfo(np.int64).max)
        reaches, points = nearest[near] & 0xFFFFFFFF, points.take(near, axis=1)
        offset, _ = self._offsets(points, reaches)
        side = dot(offset, self._banks.take(reaches, axis=1))
        distance, size = norm(offset), self._sizes[reaches]
        place = np.copysign(distance, side) / self._widths(_HALF_WIDTH_SPACINGS, size)
        across.ravel()[near] = 0.5 + RIVER_BANK * place
        floor = smoothstep(distance / self._widths(_VALLEY_SPACINGS, size), 1, 0.2)
        valley.ravel()[near] = floor * np.sqrt(size)
        return across.clip(0, 1), valley

    def levels_m(self, ground_m: Floats) -> Floats:
        """The water at the start and at the end of each reach. It never runs uphill."""
        nodes, receivers = self._nodes, self._eroded.receivers
        level = ground_m.copy()
        for node in nodes[np.argsort(self._eroded.catchment[nodes])].tolist():
            level[receivers[node]] = min(level[receivers[node]], level[node])
        in_deltas = self._starts.shape[1] - len(nodes)
        return np.pad(level[[nodes, receivers[nodes]]], ((0, 0), (0, in_deltas)))

    def floors(self, samples: Samples, levels_m: Floats) -> Floors:
        size = int(np.prod(samples.shape))
        plain, apart, sums = np.zeros(size, np.float32), np.full(size, 9, np.float32), np.zeros((4, size))
        batches = list(self._caps_for(0).near(samples))
        points = self._swayed(samples, samples.exact_directions) if batches else plain
        for batch in batches:
            reaches = batch.spread(batch.caps)
            offset, along = self._offsets(points.take(batch.samples, axis=1), reaches)
            bank = self._widths(_HALF_WIDTH_SPACINGS, self._sizes[reaches])
            distance = norm(offset)
            share = smoothstep(((distance - bank) / self._spacing).astype(np.float32), _PLAIN_SPACINGS, 0)
            np.maximum.at(plain, batch.samples, share)
            np.minimum.at(apart, batch.samples, (distance / bank).astype(np.float32))
            start, end = levels_m[:, reaches]
            side = dot(offset, self._banks.take(reaches, axis=1))
            # The nearest reach counts far the most, but others blend in where two meet.
            weight = share / (0.3 + (distance / bank) ** 2) ** 4
            values = 1, np.copysign(distance, side) / bank, bank, start + (end - start) * along
            sums += [np.bincount(batch.samples, weight * value, size) for value in values]
        offside, half_width, level = (sums[1:] / (sums[0] + 1e-30)).astype(np.float32)
        return Floors(plain, apart, offside, half_width, level)

    def _swayed(self, samples: Samples, directions: Floats) -> Floats:
        first, second = (
            samples.read(grain) * np.float32(_MEANDER_SPACINGS * self._spacing) for grain in self._meanders
        )
        return normalised(directions + np.stack([first, second, 0.7 * (first - second)])).reshape(3, -1)

    def _offsets(self, points: Floats, reaches: np.ndarray) -> tuple[Floats, Floats]:
        """From the nearest place on each reach to its point, and how far along the reach that place is."""
        run, offset = self._runs.take(reaches, axis=1), points - self._starts.take(reaches, axis=1)
        along = (dot(offset, run) / (dot(run, run) + np.float32(1e-12))).clip(0, 1)
        offset -= run * along
        return offset, along

    def _widths(self, limits: tuple[float, float], sizes: Floats) -> Floats:
        return (limits[0] + (limits[1] - limits[0]) * sizes) * np.float32(self._spacing)

    def _caps_for(self, spacing: float) -> Caps:
        if spacing not in self._caps:
            reach = norm(self._runs) / 2 + self._widths(_VALLEY_SPACINGS, self._sizes)
            reach += np.float32(_MEANDER_SPACINGS * self._spacing + spacing)
            self._caps = {spacing: Caps(normalised(self._starts + self._runs / 2), reach)}
        return self._caps[spacing]
