from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Any

from ..declaration import Rows, Section, live, shape


@dataclass(frozen=True)
class PlacedCrater:
    latitude: float = shape(0.0, "Degrees north of the equator", low=-90, high=90, unit="°")
    longitude: float = shape(0.0, "Degrees east of the object's +X axis", low=-180, high=180, unit="°")
    diameter: float = shape(0.12, "Diameter of the crater, in planet radii", low=0.0005, high=1)
    age: float = shape(
        0.1, "At 0 it is sharp and has rays. Older ones wear, and lie under later craters and lava", high=1
    )


@dataclass(frozen=True)
class Craters(Section):
    """Impact craters. Younger ones erase older ones, and those below sea level fill with water."""

    panel = "Craters"
    spread = 1
    only_for = "solid"
    count: int = shape(
        24,
        "Craters large enough to see from orbit",
        low=0,
        high=1_000_000,
        soft_high=100_000,
        headline="Craters",
        spread=2,
    )
    smallest: float = shape(
        0.03,
        "Diameter of the smallest crater, in planet radii",
        low=0.0005,
        high=1,
        soft_high=0.1,
        spread=0.3,
    )
    largest: float = shape(0.2, "Diameter of the largest crater, in planet radii", low=0.0005, high=1)
    small_bias: float = shape(
        1.5,
        "How strongly small craters outnumber large ones. The Moon's is about 2",
        low=0.1,
        high=4,
        spread=0.3,
    )
    basins: int = shape(0, "Ancient giant impacts, from 0.7 radii across downward", low=0, high=60)
    secondaries: float = shape(0.0, "How many chains of small craters the large impacts throw", low=0, high=1)
    saturation: float = shape(
        0.0,
        "Density of the ever smaller craters below the smallest. At 1 it is that of the Moon's soil",
        low=0,
        high=1.5,
    )
    gravity: float = shape(
        1.62,
        "Under stronger gravity, smaller craters slump and grow peaks and rings",
        low=0.001,
        high=30,
        soft_high=10,
        unit="m/s²",
        spread=0,
    )
    crust: str = shape(
        "rock",
        "What the craters are dug in",
        choices={"rock": "Holds deep bowls", "ice": "Slumps at a sixth of the size, into shallow craters"},
    )
    depth: float = shape(0.2, "Depth of a fresh, small bowl against its diameter", low=0, high=0.5)
    floor_height: float = shape(0.1, "How far the flat floor fills the bowl", low=0, high=0.95)
    floor_variation: float = shape(
        0.4, "How much the floor's height differs from crater to crater", low=0, high=1
    )
    rim_width: float = shape(1.1, "Width of the rim and its ejecta, in crater radii", low=0.1, high=1.5)
    rim_steepness: float = shape(
        3.0, "The power of the distance by which the ejecta thin. The Moon's is 3", low=0.5, high=10
    )
    smoothness: float = shape(0.15, "How rounded the joins of floor, wall and rim are", low=0, high=1)
    irregularity: float = shape(0.5, "How ragged the rims are, and how hummocky the ejecta", low=0, high=1)
    wear: float = shape(0.5, "How far the oldest craters have faded", low=0, high=1)
    rubble: float = shape(0.0, "Roughness of the old ground between the craters", low=0, high=1)
    dark_floors: float = shape(0.0, "How far the craters' floors take the colour of the flats", low=0, high=1)
    ray_length: float = shape(1.0, "Length of the rays, against those of the Moon", low=0.1, high=2)
    ray_brightness: float = live(0.0, "Brightness of the rays around young craters", low=0, high=1)
    placed: Rows = shape((), "Craters of your own", row=PlacedCrater, high=200, label="Placed Craters")

    @property
    def span(self) -> tuple[float, float]:
        return min(self.smallest, self.largest), max(self.smallest, self.largest)

    def diameters(self, larger_share: Any, span: tuple[float, float]) -> Any:
        """The diameter that this share of the craters exceeds: a power law, cut off at both ends."""
        low, high = span
        at_high = (low / high) ** self.small_bias
        return low * (at_high + larger_share * (1 - at_high)) ** (-1 / self.small_bias)

    @cached_property
    def layers(self) -> float:
        """How many times over the craters and their rims cover the surface."""
        shares = [(index / 100) ** 4 for index in range(101)]  # crowded toward the rare giants
        mean_square = sum(self.diameters((a + b) / 2, self.span) ** 2 * (b - a) for a, b in pairwise(shares))
        placed = sum(PlacedCrater(*row).diameter ** 2 for row in self.placed)
        return (self.count * mean_square + placed) * (1 + self.rim_width) ** 2 / 16
