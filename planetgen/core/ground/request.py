"""What the ground is refined for. Lengths are metres, along the planet's own axes."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..arrays import Floats
from ..settings.declaration import Triple

VIEW_NUMBERS = 16
"""The eye from the site, the focal length in pixels, and the inward normals of the view's four sides."""


@dataclass(frozen=True)
class Request:
    site: Triple
    """The direction of the point that positions are measured from."""
    is_landed: bool
    """At true scale. Otherwise the site is at the datum, and the relief is exaggerated as the planet's is."""
    views: tuple[float, ...]
    sea_levels: tuple[float, float]
    """The lowest and the highest."""
    warmth: float
    moisture: float

    @cached_property
    def _rows(self) -> Floats:
        return np.reshape(self.views, (-1, VIEW_NUMBERS))

    @property
    def eyes(self) -> Floats:
        return self._rows[:, :3]

    @property
    def focal_lengths(self) -> Floats:
        return self._rows[:, 3]

    @property
    def sides(self) -> Floats:
        return self._rows[:, 4:].reshape(-1, 4, 3)
