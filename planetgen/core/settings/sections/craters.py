from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from ..declaration import Section, live, shape


@dataclass(frozen=True)
class Craters(Section):
    """Impact craters. Those below sea level fill with water."""

    panel = "Craters"
    count: int = shape(
        24,
        "Craters large enough to see from orbit",
        low=0,
        high=1_000_000,
        soft_high=100_000,
        headline="Craters",
    )
    smallest: float = shape(
        0.03, "Diameter of the smallest crater, in planet radii", low=0.0005, high=1, soft_high=0.1
    )
    largest: float = shape(0.2, "Diameter of the largest crater, in planet radii", low=0.0005, high=1)
    small_bias: float = shape(
        1.5, "How strongly small craters outnumber large ones. The Moon's is about 2", low=0.1, high=4
    )
    depth: float = shape(0.2, "Depth of a fresh, small bowl against its diameter", low=0, high=0.5)
    floor_height: float = shape(0.35, "How far the flat floor fills the bowl", low=0, high=0.95)
    floor_variation: float = shape(
        0.4, "How much the floor's height differs from crater to crater", low=0, high=1
    )
    rim_width: float = shape(0.7, "Width of the raised rim, in crater radii", low=0.1, high=1.5)
    rim_steepness: float = shape(0.35, "Steepness of the rim's outer slope", low=0, high=2)
    smoothness: float = shape(0.25, "How rounded the joins of floor, wall and rim are", low=0, high=1)
    wear: float = shape(0.5, "How far the oldest craters have faded", low=0, high=1)
    ray_brightness: float = live(0.0, "Brightness of the rays around young craters", low=0, high=1)

    def diameters(self, larger_share: Any) -> Any:
        """The diameter, in radii, that this share of the craters exceeds: a truncated power law."""
        low, high = sorted((self.smallest, self.largest))
        at_high = (low / high) ** self.small_bias
        return low * (at_high + larger_share * (1 - at_high)) ** (-1 / self.small_bias)

    @property
    def layers(self) -> float:
        """How many times over the craters and their rims cover the surface."""
        shares = [(index / 100) ** 4 for index in range(101)]  # crowded toward the rare giants
        mean_square = sum(self.diameters((a + b) / 2) ** 2 * (b - a) for a, b in pairwise(shares))
        return self.count * mean_square * (1 + self.rim_width) ** 2 / 16
