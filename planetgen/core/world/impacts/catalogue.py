"""Where, how large and how old each crater is. Lengths are in radii of the body.

A crater's numbers are hashed from its rank by size, so coarse samples list only the largest.
"""

import math
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ...arrays import Floats, Ints, normalised, random_stream
from ...noise.hashing import uniform
from ...settings.schema import Settings
from ...settings.sections.craters import PlacedCrater
from ...sphere.cube import FRONT
from ...sphere.field import Field
from ...sphere.places import direction_at, evenly_spread, tangents
from ..figure import Form
from . import laws

AGE_POWER = 2.2
"""The share of craters younger than an age is this power of it: most impacts came early."""
LAVA_AGE = 0.29

_GOLDEN = (math.sqrt(5) - 1) / 2
_LOWLAND_SURVIVORS = 0.1
_LARGEST_YOUNG = 0.075
_PLACE_TRIES, _DENSEST = 4, 2.5
_PARENTS, _CHAINS, _LINKS = 160, 20, 7
_LARGEST_SECONDARY = 0.075  # of its parent


class Impacts(NamedTuple):
    directions: Floats
    diameters: Floats
    ages: Floats
    """From 0, today, to 1."""
    depths: Floats
    """Against the depth that the laws give."""
    draws: Floats
    """One random number a crater, for its variety."""

    def chosen(self, indices: Ints) -> "Impacts":
        return Impacts(*(values.take(indices, axis=-1) for values in self))


def lunar_km_per_radius(settings: Settings) -> float:
    """Takes a diameter to that of the lunar crater of the same shape."""
    return settings.body.radius * laws.LUNAR_TRANSITION_KM / laws.transition_km(settings.craters)


class Catalogue:
    def __init__(self, settings: Settings, form: Form, lowlands: Field | None) -> None:
        self._settings, self._form, self._lowlands = settings, form, lowlands
        self._key = int(random_stream(settings.seed, "craters").integers(2**32))
        self._lunar_km = lunar_km_per_radius(settings)
        self.basins, self.placed = self._basins(), self._placed()

    def wider_than(self, diameter: float) -> Impacts:
        found = [self.basins, self.placed, self._primaries(self._count_wider_than(diameter))]
        if self._settings.craters.secondaries:
            found.append(self._secondaries(self._parents, diameter))
        every = _joined(*found)
        return every.chosen(np.flatnonzero(every.diameters > diameter))

    def _diameters(self, ranks: Floats) -> Floats:
        """The cavities follow one power law. Slumping widens the larger, which puts a step in it."""
        craters = self._settings.craters
        drawn = craters.diameters(ranks / max(craters.count, 1), self._cavity_span)
        return drawn * laws.widening(drawn * self._lunar_km)

    @cached_property
    def _cavity_span(self) -> tuple[float, float]:
        span = self._settings.craters.span
        cavities = np.geomspace(span[0] / 2, span[1], 256)
        low, high = np.interp(span, cavities * laws.widening(cavities * self._lunar_km), cavities)
        return low, high

    @cached_property
    def _parents(self) -> Impacts:
        """The placed come last, so that adding one leaves every other crater's chains alone."""
        largest = self._primaries(min(_PARENTS, self._settings.craters.count))
        return _joined(self.basins, largest, self.placed)

    def _count_wider_than(self, diameter: float) -> int:
        """Or a few more."""
        count = self._settings.craters.count
        ranks = np.geomspace(1, count + 1, 200) - 1
        too_small = ranks[self._diameters(ranks) <= diameter]
        return min(math.ceil(too_small[0]), count) if len(too_small) else count

    def _primaries(self, count: int) -> Impacts:
        ranks = np.arange(count)
        between, depth_draw, draws = uniform(self._key, ranks, 3)
        diameters = self._diameters(ranks + between).astype(np.float32)
        # Evenly spread over the ranks, so that every seed has its few large rayed craters.
        later_share = ((ranks * _GOLDEN + self._key / 2**32) % 1).astype(np.float32)
        ages = later_share ** np.float32(1 / AGE_POWER)
        ages = np.where(diameters > _LARGEST_YOUNG, 0.2 + 0.8 * ages, ages)
        depths = 1 + np.float32(self._settings.craters.floor_variation) * (depth_draw - 0.5) * 0.6
        found = Impacts(self._places(ranks), diameters, ages, depths, draws)
        if self._lowlands is None:
            return found
        buried = self._lowlands.at(found.directions) * (1 - _LOWLAND_SURVIVORS)
        return found.chosen(np.flatnonzero(later_share <= 1 - buried))

    def _places(self, ranks: Ints) -> Floats:
        """Evenly over the form's surface: a place is drawn again where little of it lies."""
        directions, open_ranks = np.empty((3, len(ranks)), np.float32), ranks
        for attempt in range(1 if self._form.is_round else _PLACE_TRIES):
            first, second, chance = uniform((self._key + 1 + attempt) % 2**32, open_ranks, 3)
            directions[:, open_ranks] = drawn = evenly_spread(first, second)
            open_ranks = open_ranks[chance * _DENSEST > self._form.area_toward(drawn)]
        return directions

    def _basins(self) -> Impacts:
        count, maria = self._settings.craters.basins, self._settings.maria
        pull = maria.near_side if maria.coverage else 0
        directions, diameters, ages = np.zeros((3, count)), np.zeros(count), np.zeros(count)
        random = random_stream(self._settings.seed, "basins")
        for index in range(count):
            diameters[index] = random.uniform(0.56, 0.7) * (index / 2 + 1) ** -0.48
            toward = FRONT[:, None] * (3.2 * pull if index % 4 != 3 and index < 11 else 0)
            tries = normalised(random.standard_normal((3, 4)) + toward)
            apart = np.linalg.norm(tries[:, :, None] - directions[:, None, :index], axis=0)
            # Basins that touch make a chain of seas; those that coincide would waste each other.
            room = (2 * apart / (diameters[:index] + diameters[index])).min(axis=1, initial=1)
            directions[:, index] = tries[:, room.argmax()]
            ages[index] = random.uniform(*((0.4, 0.55) if index % 5 < 2 and index < 10 else (0.7, 1)))
        return _impacts(directions, diameters, ages, np.ones(count), np.arange(count) * _GOLDEN % 1)

    def _placed(self) -> Impacts:
        placed = [PlacedCrater(*row) for row in self._settings.craters.placed]
        return _impacts(
            np.reshape([direction_at(crater.latitude, crater.longitude) for crater in placed], (-1, 3)).T,
            [crater.diameter for crater in placed],
            [crater.age for crater in placed],
            np.ones(len(placed)),
            np.full(len(placed), 0.5),
        )

    def _secondaries(self, parents: Impacts, least_diameter: float) -> Impacts:
        """Chains that point back at their parent, and shrink away from it."""
        throwing = np.flatnonzero(parents.diameters * _LARGEST_SECONDARY > least_diameter)
        chains = (throwing[:, None] * _CHAINS + np.arange(_CHAINS)).ravel()
        chance, *chain_draws = uniform(self._key ^ 0x5EC0, chains, 5)
        thrown = np.flatnonzero(chance < self._settings.craters.secondaries)
        bearing, start, size, veer = (np.repeat(draw[thrown], _LINKS) for draw in chain_draws)
        links = (chains[thrown, None] * _LINKS + np.arange(_LINKS)).ravel()
        parent, link = parents.chosen(links // (_CHAINS * _LINKS)), (links % _LINKS).astype(np.float32)
        aside, shrink, draws = uniform(self._key ^ 0x11CC, links, 3)
        width = _LARGEST_SECONDARY * (0.4 + 0.6 * size) * np.minimum((0.1 / parent.diameters) ** 0.3, 1)
        outward = 0.75 + 0.8 * start + 0.7 * width * link
        bearing = (
            bearing * np.float32(2 * np.pi) + (0.5 * (veer - 0.5) * link + 0.5 * aside) * width / outward
        )
        east, north = tangents(parent.directions)
        angle = outward * parent.diameters
        heading = east * np.cos(bearing) + north * np.sin(bearing)
        return _impacts(
            parent.directions * np.cos(angle) + heading * np.sin(angle),
            parent.diameters * width * (1 - 0.06 * link) * (1 - 0.35 * shrink),
            np.maximum(parent.ages, 0.3),  # thrown too slowly to dig up anything bright
            np.full(len(links), 0.5),
            draws,
        )


def _impacts(*columns: object) -> Impacts:
    return Impacts(*(np.asarray(column, np.float32) for column in columns))


def _joined(*parts: Impacts) -> Impacts:
    return _impacts(*(np.concatenate(column, axis=-1) for column in zip(*parts, strict=True)))
