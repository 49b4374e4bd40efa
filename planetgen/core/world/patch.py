"""Samples on a body's surface, with what the processes have made of them so far."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cached_property

import numpy as np

from ..arrays import Floats, Ints, dot
from ..sphere.caps import Batch
from ..sphere.samples import Samples
from .figure import Form

Noise = Callable[[float, int], Floats]
"""At a patch's samples, by wavelength in metres and a number of its own."""


class Patch:
    """Every array is flat, with one value a sample."""

    def __init__(self, samples: Samples, form: Form) -> None:
        self.samples, self.form, self.spacing = samples, form, samples.spacing
        self.size = math.prod(samples.shape)
        self.height_m = self.zeros()
        size = self.size  # a reference to the patch would keep its arrays until the next collection
        self.marks: dict[str, Floats] = defaultdict(lambda: np.zeros(size, np.float32))
        """Added to the cover map: `tone` to the regions, `frost` to the ejecta and `stain` to the flats."""

    def zeros(self) -> Floats:
        return np.zeros(self.size, np.float32)

    @cached_property
    def points(self) -> Floats:
        """(3, N) positions on the form, in radii. Distances between them are true on any shape."""
        return self.form.points(self.samples.exact_directions, self.samples).reshape(3, -1)

    @cached_property
    def normals(self) -> Floats:
        return self.form.normals(self.samples).reshape(3, -1)

    @cached_property
    def bounds(self) -> tuple[Floats, float]:
        """The centre and the radius of a ball that holds every point."""
        low, high = self.points.min(axis=1).astype(float), self.points.max(axis=1)
        return (low + high) / 2, math.dist(low, high) / 2

    def offsets(self, batch: Batch, centres: Floats) -> Floats:
        """From each pair's centre, among (3, caps) of them, to its sample."""
        apart = self.points.take(batch.samples, axis=1, mode="clip")
        apart -= batch.spread(centres.take(batch.caps, axis=1))
        return apart.astype(np.float32, copy=False)

    def within(self, discs: "Discs") -> Iterator[tuple[Batch, Floats]]:
        """The samples in each disc, and how far out they lie: 0 at its centre and 1 at its edge."""
        for batch in discs.caps.near(self.samples):
            apart = self.offsets(batch, discs.centres)
            squares = dot(apart, apart)
            squares *= batch.spread(discs.per_square[batch.caps])
            inside = np.flatnonzero(squares < 1)
            yield batch.only(inside), np.sqrt(squares.take(inside, mode="clip"))


class Discs:
    """Round areas of a form's surface. One too wide for the form is made smaller."""

    def __init__(self, form: Form, directions: Floats, radii: Floats) -> None:
        self.centres = form.points_toward(directions)
        self.radii = np.minimum(radii, form.greatest_reach(self.centres)).astype(np.float32)
        self.per_square = 1 / (self.radii * self.radii)
        self.caps = form.caps(self.centres, self.radii)


class Strata:
    """Relief laid down in epochs, of which each erases the earlier ones where it covers them.

    Erasure outlasts `settled`, so features that are laid large first erase the smaller, and
    never the larger.
    """

    def __init__(self, epochs: int, size: int) -> None:
        self._size = size
        self._relief = np.zeros((epochs, size), np.float32)
        self._kept = np.ones((epochs, size), np.float32)
        self._laid: set[int] = set()
        self._erasing: set[int] = set()

    def lay(self, batch: Batch, epochs: Ints, relief: Floats, kept: Floats) -> None:
        """`epochs` has one value a cap; `kept` is the share of older relief that each pair leaves."""
        places = batch.samples + batch.spread(epochs.astype(np.intp) * self._size)
        np.add.at(self._relief.ravel(), places, relief)
        np.multiply.at(self._kept.ravel(), places, kept)
        self._laid.update(np.flatnonzero(np.bincount(epochs)).tolist())
        self._erasing |= self._laid

    def kept(self) -> Floats:
        """The share that is left of ground older than every epoch."""
        return self._kept.prod(axis=0)

    def settled(self, below: Floats | None = None, first: int = 0, after: int | None = None) -> Floats | None:
        """What is left today of `below` and of the relief laid in these epochs since the last call."""
        for epoch in range(first, len(self._relief)):
            if below is not None and epoch in self._erasing:
                below *= self._kept[epoch]
            if epoch in self._laid and (after is None or epoch < after):
                self._laid.remove(epoch)
                relief = self._relief[epoch]
                below = relief.copy() if below is None else np.add(below, relief, out=below)
                relief.fill(0)
        return below
