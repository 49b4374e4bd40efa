"""Finds the samples near each of many centres, at a cost in proportion to the area covered."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np

from ..arrays import Floats, Ints
from .cube import cap_extents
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
        return Batch(self.caps, counts, self.samples.take(pairs, mode="clip"))


class Caps:
    """Discs on the sphere, by their centres and angular radii."""

    def __init__(self, centres: Floats, radii: Floats) -> None:
        self._centres = centres
        self._sines = np.sin(np.minimum(radii, np.float32(np.pi / 2)))
        self._on_face: tuple[tuple[int, int], Ints, Ints] | None = None

    def near(self, samples: Samples) -> Iterator[Batch]:
        """Pair the caps with the samples that they may cover."""
        caps, first, after = self._boxes(samples)
        if not len(caps):
            return
        rows, columns = samples.bins
        widths, heights = after - first
        for part in _batches(widths * heights * (math.prod(samples.shape) / (rows.count * columns.count))):
            (left, top), high = first[:, part], heights[part]
            first_bins = _ranges(top, high) * columns.count + left.repeat(high)
            starts = samples.first_in_bin(first_bins)
            lengths = samples.first_in_bin(first_bins + widths[part].repeat(high)) - starts
            yield Batch(caps[part], np.add.reduceat(lengths, high.cumsum() - high), _ranges(starts, lengths))

    @cached_property
    def _extents(self) -> list[tuple[Ints, Floats]]:
        return cap_extents(self._centres, self._sines)

    def _boxes(self, samples: Samples) -> tuple[Ints, Ints, Ints]:
        """The caps that reach these samples, and the column and row at which each starts and ends."""
        rows, columns = samples.bins
        if self._on_face is None or self._on_face[0] != (samples.face, rows.resolution):
            caps, extents = self._extents[samples.face]
            bins = np.rint(extents * rows.resolution).astype(np.intp)
            self._on_face = (samples.face, rows.resolution), caps, bins
        _, caps, bins = self._on_face
        (left, top), (right, bottom) = bins
        is_beside = (right < columns.start) | (left >= columns.start + columns.count)
        inside = np.flatnonzero(~is_beside & (bottom >= rows.start) & (top < rows.start + rows.count))
        first, last = bins.take(inside, axis=2) - np.array([[columns.start], [rows.start]])
        return caps[inside], np.maximum(first, 0), np.minimum(last + 1, [[columns.count], [rows.count]])


def _ranges(starts: Ints, lengths: Ints) -> Ints:
    """Every range(start, start + length), joined."""
    indices = (starts - lengths.cumsum() + lengths).repeat(lengths)
    indices += np.arange(len(indices))
    return indices


def _batches(costs: Floats) -> list[slice]:
    totals = costs.cumsum()
    starts = totals.searchsorted(np.arange(0, totals[-1], _BATCH)).tolist()
    return [slice(start, end) for start, end in pairwise([*starts, len(costs)]) if start < end]
