"""Spot groups: a large leading spot, a broken train behind it, and the plage around both."""

import math
from typing import TypeAlias

import numpy as np

from ..arrays import Floats, normalised, random_stream
from ..settings.sections.star import Star
from ..sphere.cube import FRONT
from ..sphere.places import direction_at, place_of, tangents
from ..sphere.samples import Samples
from .spots import Spots

PLAGE, PENUMBRA, UMBRA = 0.2, 0.27, 0.41
"""The most that each adds to the field, which the shader cuts at levels in between."""

Offsets: TypeAlias = np.ndarray
"""Complex numbers: along a group as the real part, and across it as the imaginary one."""

_FUNNEL = 0.12  # a smooth rise toward each spot, whose slope combs the filaments of its penumbra
_GOLDEN_SHARE = 0.381966


class Sunspots:
    """The strength of the magnetic field, from 0 on the quiet surface to 1 in an umbra."""

    def __init__(self, seed: int, star: Star) -> None:
        groups = [_group(seed, index, star) for index in range(star.spot_groups)]
        self._layers = [
            Spots(blobs[:3], blobs[3], blobs[4]) for blobs in map(np.hstack, zip(*groups, strict=True))
        ]

    def __call__(self, samples: Samples) -> Floats:
        field = samples.zeros()
        for layer, level in zip(self._layers, (PLAGE, PENUMBRA, UMBRA, _FUNNEL), strict=False):
            strength = layer(samples)
            within = strength > 0
            field[within] += np.tanh(strength[within]) * np.float32(level)
        return field


def _group(seed: int, index: int, star: Star) -> list[Floats]:
    """Blobs of plage, penumbra, umbra and funnel, as rows of direction, radius and peak."""
    random = random_stream(seed, f"spot group {index}")
    # Most groups are small. The first is large and young, and on the side that the first picture shows.
    share, youth = (1, 1) if index == 0 else (0.25 + 0.8 * random.random() ** 2, random.random())
    turn = random.uniform(-35, 35) if index == 0 else 360 * index * _GOLDEN_SHARE + random.normal(0, 30)
    longitude = place_of(FRONT.tolist())[1] + turn
    latitude = random.choice([-1, 1]) * min(star.spot_latitude * random.lognormal(0, 0.33), 85)
    size, length = star.spot_size * share, min(random.uniform(2.6, 5) * star.spot_size * share**0.5, 0.9)
    centre, axes = _frame(latitude, longitude)
    places, radii = _train(random, youth, share)
    places, radii = places * length, radii * size
    mature = radii > 0.15 * size  # the rest are pores, which have no penumbra

    def blobs(
        centres: Offsets, widths: Floats, each: int, scatter: float, scale: float, peak: float
    ) -> Floats:
        """Several to a spot, so that none is round."""
        widths = widths.repeat(each)
        offsets = centres.repeat(each) + widths * scatter * _scatter(random, len(widths))
        widths = widths * scale * random.uniform(0.55, 1.25, len(widths))
        return np.vstack([normalised(centre + (axes * offsets).real), widths, np.full(len(widths), peak)])

    spots, pores = (places[mature], radii[mature]), blobs(places[~mature], radii[~mature], 1, 0, 0.65, 4)
    patches = length * (random.normal(-0.25, 0.65, 14) + 1j * random.normal(0, 0.36, 14))
    plage = blobs(patches, np.full(14, 0.04 + size * 0.35), 1, 0, 1, 0.8)
    return [
        np.hstack([plage, blobs(*spots, 1, 0, 2, 2)]),
        np.hstack([pores, blobs(*spots, 2, 0.1, 0.62, 1.6), blobs(*spots, 6, 0.4, 0.4, 0.8)]),
        np.hstack([pores, blobs(*spots, 4, 0.16, 0.24, 0.9), blobs(*spots, 2, 0.42, 0.11, 1.5)]),
        blobs(*spots, 1, 0, 0.8, 1),
    ]


def _train(random: np.random.Generator, youth: float, share: float) -> tuple[Offsets, Floats]:
    """Places in lengths of the group, and radii against its leader's. An old group is down to that leader."""
    count = 3 + round(youth * (10 + 40 * share))
    followers, between = random.normal(-0.5, 0.12, count), random.uniform(-0.6, 0.7, count)
    along = np.where(random.random(count) < 0.35, followers, between)
    across = random.normal(0, 0.085, count) + random.normal(0, 0.1) * np.sin(5 * along)
    places, radii = along + 1j * across, 0.065 + 0.3 * random.random(count) ** 3
    places[:2], radii[:2] = (0.5, -0.5), (0.9, 0.1 + random.uniform(0.2, 0.65) * youth)
    return places, radii


def _scatter(random: np.random.Generator, count: int) -> Offsets:
    return random.normal(size=count) + 1j * random.normal(size=count)


def _frame(latitude: float, longitude: float) -> tuple[Floats, Offsets]:
    """A centre, and axes for offsets from it. Its leader leans to the equator (Joy's law)."""
    centre = np.array(direction_at(latitude, longitude))[:, None]
    east, north = tangents(centre)
    return centre, (east - 1j * north) * np.exp(-0.6j * math.radians(latitude))
