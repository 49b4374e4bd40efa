"""Finds the samples near each of many centres, at a cost in proportion to the area covered."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from ..arrays import Floats, Ints
from .cube import cap_extent
from .samples import Samples

_BATCH = 49_152


@dataclass(frozen=True)
class Batch:
    """Pairs of a cap and a sample in its bounding box, in order of cap."""

    caps: Ints
    counts: Ints
    samples: Ints

    def spread(self, per_cap: Floats | Ints) -> np.ndarray:
        """Values whose last axis runs over this batch's caps, repeated for each pair."""
        return per_cap.repeat(self.counts, axis=-1)

    def only(self, pairs: Ints) -> "Batch":
        """The pairs at these indices, which must rise."""
        counts = pairs.searchsorted(self.counts.cumsum())
        counts[1:] -= counts[:-1].copy()
        return Batch(self.caps, counts, self.samples.take(pairs))


class Caps:
    """Discs on the sphere, by their centres and angular radii."""

    def __init__(self, centres: Floats, radii: Floats) -> None:
        self._centres = centres
        self._sines = np.sin(np.minimum(radii, np.float32(np.pi / 2)))
        self._on_face: dict[int, tuple[Ints, Floats, Floats]] = {}

    def near(self, samples: Samples) -> Iterator[Batch]:
        """Pair the caps with the samples that they may cover."""
        caps, low, high = self._extents(samples.face)
        if not len(caps):
            return
        rows, columns = samples.bins
        origin = np.array([[columns.start], [rows.start]], np.float32)
        size = np.array([[columns.count], [rows.count]], np.float32)
        first = (np.rint(low * rows.resolution) - origin).clip(0, size)
        after = (np.rint(high * rows.resolution) + 1 - origin).clip(0, size)
        inside = np.flatnonzero((after > first).all(axis=0))
        caps, first, after = caps[inside], first[:, inside].astype(int), after[:, inside].astype(int)
        density = np.prod(samples.shape) / size.prod()
        for part in _batches((after - first).prod(axis=0) * density):
            (left, top), (right, bottom) = first[:, part], after[:, part]
            heights = bottom - top
            row_starts = _ranges(top, heights) * columns.count
            starts = samples.first_in_bin(row_starts + np.repeat(left, heights))
            lengths = samples.first_in_bin(row_starts + np.repeat(right, heights)) - starts
            counts = np.add.reduceat(lengths, heights.cumsum() - heights)
            yield Batch(caps[part], counts, _ranges(starts, lengths))

    def _extents(self, face: int) -> tuple[Ints, Floats, Floats]:
        if face not in self._on_face:
            low, high = cap_extent(face, self._centres, self._sines)
            caps = np.flatnonzero(((high >= 0) & (low <= 1)).all(axis=0))
            self._on_face = {face: (caps, low[:, caps], high[:, caps])}
        return self._on_face[face]


def _ranges(starts: Ints, lengths: Ints) -> Ints:
    """Every range(start, start + length), joined."""
    indices = (starts - lengths.cumsum() + lengths).repeat(lengths)
    indices += np.arange(len(indices))
    return indices


def _batches(costs: Floats) -> list[slice]:
    totals = costs.cumsum()
    starts = totals.searchsorted(np.arange(0, totals[-1], _BATCH)).tolist() if len(costs) else []
    return [slice(start, end) for start, end in pairwise([*starts, len(costs)]) if start < end]
