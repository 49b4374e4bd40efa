"""Where a giant's storms, eddies and whirls lie."""

import math
from itertools import compress
from typing import NamedTuple

import numpy as np

from ...arrays import random_stream, smoothstep
from ...settings.sections.giant import Giant
from ...sphere.places import direction_at
from .bands import Bands, at

ELONGATION = 0.55
"""A storm is longer than wide by this times the cosine of its latitude."""

COLLAR = 1.32
"""Its outer edge, in the storm's radii."""

_EDDIES = 1100
_CYCLONE_RING = 0.135  # radians from the pole


class Vortex(NamedTuple):
    latitude: float
    longitude: float
    radius: float
    """Radians from its centre to its northern edge."""
    tone: float
    hue: float
    collar: float = 0.0
    """The tone of the ring around it, if it has one."""
    is_cyclone: bool = False
    calm: float = 0.0
    """At 1 it is a smooth oval with a crisp rim."""
    fraying: float = 0.0
    torn_side: float = 0.0
    """Radians around it."""
    opacity: float = 1.0

    @property
    def aspect(self) -> float:
        return 1 + ELONGATION * math.cos(self.latitude)

    @property
    def turn(self) -> float:
        """1 if it turns anticlockwise, seen from above, and else -1."""
        return 1 if (self.latitude > 0) == self.is_cyclone else -1

    @property
    def centre(self) -> tuple[float, float, float]:
        return direction_at(math.degrees(self.latitude), math.degrees(self.longitude))


def great_storms(giant: Giant) -> list[Vortex]:
    storms = (
        Vortex(math.radians(latitude), math.radians(longitude), diameter / 2, 0.86 - 0.36 * tint, tint, 0.86)
        for latitude, longitude, diameter, tint in giant.storms
    )
    return [storm._replace(radius=storm.radius / storm.aspect, calm=giant.calm) for storm in storms]


def all_vortices(seed: int, giant: Giant, bands: Bands) -> list[Vortex]:
    """An oval that would overlap another storm is left out, so that each can turn by itself."""
    kept = great_storms(giant)
    taken = [(storm.centre, _length(storm)) for storm in kept]
    for vortex in *_cyclones(seed, giant), *_ovals(seed, giant.ovals, bands):
        centre, length = vortex.centre, _length(vortex)
        if vortex.is_cyclone or all(math.dist(centre, other) - room > length for other, room in taken):
            kept.append(vortex)
            taken.append((centre, length))
    random = random_stream(seed, "fraying")
    return [
        _frayed(vortex, giant.fraying, index < len(giant.storms), random) for index, vortex in enumerate(kept)
    ]


def _frayed(vortex: Vortex, amount: float, is_placed: bool, random: np.random.Generator) -> Vortex:
    """An oval only shrinks, so that it stays clear of the others."""
    if vortex.is_cyclone:
        return vortex
    side, shrinking, fading = random.random(3).tolist()
    wear = 0 if is_placed else amount
    return vortex._replace(
        radius=vortex.radius * (1 - 0.45 * wear * shrinking),
        fraying=amount,
        torn_side=math.tau * side,
        opacity=1 - 0.65 * wear * fading,
    )


def eddies(seed: int, giant: Giant, bands: Bands) -> list[Vortex]:
    """Short-lived whirls where the air is restless. The jets have begun to shear them."""
    random = random_stream(seed, "eddies")
    draws = random.random((round(_EDDIES * giant.turbulence * (1 - 0.2 * giant.calm)), 5), np.float32)
    latitudes = np.arcsin(2 * draws[:, 0] - 1)
    likely = at(bands.unrest, latitudes) * (0.35 + 0.65 * smoothstep(np.abs(latitudes), 0.5, 0.9))
    return [
        Vortex(
            latitude,
            math.tau * (east - 0.5),
            0.006 + 0.016 * size**3,
            tone * (0.7 + 0.7 * shade),
            0,
            is_cyclone=True,
        )
        for latitude, tone, (_, east, size, shade, _) in compress(
            zip(latitudes.tolist(), at(bands.tone, latitudes).tolist(), draws.tolist(), strict=True),
            draws[:, 4] < likely,
        )
    ]


def wake_whirls(seed: int, giant: Giant) -> list[Vortex]:
    """Bright billows that each great storm sheds to its west, by turns to one side and the other."""
    random, found = random_stream(seed, "wakes"), []
    for storm in great_storms(giant):
        for index in range(round(7 * giant.filaments)):
            side, behind, size = random.uniform((0.1, -0.25, 0.3), (0.4, 0.25, 0.5)).tolist()
            inward = math.copysign(storm.radius, storm.latitude) * (0.85 + side * (-1) ** index)
            longitude = storm.longitude - (2 + 0.8 * index + behind) * storm.radius * storm.aspect
            radius = size * storm.radius * 0.92**index
            found.append(
                Vortex(storm.latitude - inward, longitude, radius, 0.95 - 0.03 * index, 0, is_cyclone=True)
            )
    return found


def _length(vortex: Vortex) -> float:
    return vortex.radius * vortex.aspect * COLLAR


def _cyclones(seed: int, giant: Giant) -> list[Vortex]:
    """One on each pole, in a ring of others, as Juno found them."""
    random, found = random_stream(seed, "cyclones"), []
    for side, count in (1, giant.north_cyclones), (-1, giant.south_cyclones):
        radius = min(_CYCLONE_RING * math.sin(math.pi / max(count, 6)) * 0.85, 0.06)
        found.append(Vortex(side * math.pi / 2, 0, radius, 0.36, 0, is_cyclone=True))
        start = random.uniform(0, math.tau)
        for index in range(count):
            latitude = side * (math.pi / 2 - _CYCLONE_RING * random.uniform(0.92, 1.12))
            longitude = math.remainder(
                start + math.tau * (index + random.uniform(-0.06, 0.06)) / count, math.tau
            )
            size, tone = radius * random.uniform(0.8, 1), random.uniform(0.36, 0.52)
            found.append(Vortex(latitude, longitude, size, tone, random.normal(0.1, 0.1), is_cyclone=True))
    return found


def _ovals(seed: int, count: int, bands: Bands) -> list[Vortex]:
    """Trains of white ovals along the temperate belts, and strays of any colour."""
    random, found = random_stream(seed, "ovals"), []
    liking = np.array([0.03 + math.exp(-(((abs(belt.middle) - 0.75) / 0.3) ** 2)) for belt in bands.belts])
    while len(found) < count:
        belt = bands.belts[random.choice(len(liking), p=liking / liking.sum())]
        is_train = not found or random.random() < 0.1
        latitude = belt.middle + belt.width * random.uniform(-0.3, 0.3)
        radius = min(0.017 if is_train else 0.005 + 0.017 * random.random() ** 2, 0.4 * belt.width)
        longitude, kind = random.uniform(0, math.tau), 0 if is_train else random.random()
        tone, hue, collar = (
            (0.86, 0, 0.42) if kind < 0.5 else (0.74, 0.3, 0.4) if kind < 0.75 else (0.22, 0.3, 0.6)
        )
        if kind and random.random() < 0.35:
            latitude = math.copysign(random.uniform(1.0, 1.3), latitude)
        for _ in range(random.integers(5, 9) if is_train else 1):
            longitude += random.uniform(0.2, 0.6)
            place = latitude + random.normal(0, 0.003), math.remainder(longitude, math.tau)
            found.append(Vortex(*place, radius * random.uniform(0.7, 1.15), tone, hue, collar))
    return found[:count]
