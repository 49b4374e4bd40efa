"""A giant's belts, zones and jets, as functions of latitude."""

from typing import NamedTuple

import numpy as np

from ...arrays import Floats, bell, random_stream, smoothstep
from ...noise.periodic import periodic_noise

SAMPLES = 4096
LATITUDES = np.linspace(-np.pi / 2, np.pi / 2, SAMPLES + 1, dtype=np.float32)

_LAST_EDGE = 1.12  # radians; beyond it lie the poles' own clouds


class Belt(NamedTuple):
    south: float
    north: float

    @property
    def middle(self) -> float:
        return (self.south + self.north) / 2

    @property
    def width(self) -> float:
        return self.north - self.south


class Bands:
    """Each profile has a value at each of LATITUDES."""

    def __init__(self, seed: int, count: int, calm: float = 0) -> None:
        random = random_stream(seed, "bands")
        southern, northern = _edges(random, count // 2), _edges(random, count - count // 2)
        edges = np.concatenate([-southern[::-1], northern])
        self.belts = [Belt(*pair) for pair in edges.reshape(-1, 2).tolist()]
        self.equator = Belt(-float(southern[0]), float(northern[0]))
        band = np.searchsorted(edges, LATITUDES)
        middles = np.concatenate([[-1.3], (edges[:-1] + edges[1:]) / 2, [1.3]]).astype(np.float32)
        is_belt = np.arange(len(middles)) % 2 == 1
        is_equator = np.arange(len(middles)) == len(southern)

        # Contrast is greatest in the tropics, and one band is never quite like the next.
        boldness = (0.15 + 0.85 * bell(middles, 0, 0.47)) * random.uniform(0.6, 1.15, len(middles))
        # Beyond the two great belts, some have faded into the zones around them.
        fading, sleep = random_stream(seed, "calm").random((2, len(middles)))
        from_equator = np.abs(np.arange(len(middles)) - len(southern))
        faded = calm * is_belt * (from_equator > 1) * smoothstep(fading, 0.1, 0.8) * bell(middles, 0, 0.95)
        tones = 0.44 + 0.15 * bell(middles, 0, 0.85) + boldness * np.where(is_belt, 0.6 * faded - 0.42, 0.24)
        tones += random.normal(0, 0.025, len(middles)) - (0.07 + 0.08 * calm) * is_equator
        stripes, tints = (
            periodic_noise(random, (SAMPLES + 1,), 2 * count, falloff) for falloff in (0.85, 1.3)
        )
        unlined = 1 - 0.7 * calm * bell(LATITUDES, 0, 0.12)  # no jet shears the equator, so lines would last
        self.tone = _blurred(tones[band], (0.1 + 0.07 * calm) / count) + stripes * np.float32(0.05) * unlined
        """From 0 in the deepest belts to 1 on the highest clouds."""
        hues = random.normal(0, 0.06, len(middles))
        hues += is_belt * boldness * random.uniform(0, 0.2, len(middles))
        hues *= 1 - 0.45 * calm * (from_equator > 1)
        self.hue = (
            _blurred(hues[band], 0.012) + tints * np.float32(0.06) * unlined + 0.12 * bell(LATITUDES, 0, 0.04)
        )
        """Above 0 for the storm colour, and below it for clearings."""
        vigour = np.where(
            is_belt, random.uniform(0.3, 1.0, len(middles)), random.uniform(0.08, 0.3, len(middles))
        )
        vigour *= 1 - calm * np.where(is_belt, 0.7 * sleep * (from_equator > 1), 0.75 * ~is_equator)
        polar = smoothstep(np.abs(LATITUDES), 0.6 + 0.1 * calm, 1.0 + 0.1 * calm)
        self.unrest = _blurred(vigour[band], 0.018) * (1 - polar) + polar
        self.polar = smoothstep(np.abs(LATITUDES), 0.55, 1.0)
        self.in_belt = _blurred(is_belt[band], 0.01)

        # A belt has its eastward jet on the side of the equator.
        eastward = np.where(np.arange(len(edges)) % 2 == (edges < 0), 1, -0.6)
        reach = np.minimum(np.gradient(edges), 0.2) * random.uniform(0.6, 1.3, len(edges))
        jets = np.interp(LATITUDES, [-1.4, *edges, 1.4], [0, *(eastward * reach), 0])
        self.wind = _blurred(jets * (1 - 0.7 * calm * polar), 0.012)
        """Radians along a parallel in unit time, which shears a band by about its own width."""


def at(profile: Floats, latitudes: Floats) -> Floats:
    return profile.take(
        (latitudes * np.float32(SAMPLES / np.pi) + (SAMPLES + 1) / 2).astype(np.intp), mode="clip"
    )


def _edges(random: np.random.Generator, belts: int) -> Floats:
    """Of one hemisphere's belts, from the equator on. Those of the tropics are the widest."""
    along = np.linspace(0, 1, 2 * belts)
    widths = (1 + 1.9 * np.exp(-np.square((along - 0.06) / 0.12))) * np.exp(random.normal(0, 0.28, 2 * belts))
    widths[0] *= 0.7
    return widths.cumsum() * (_LAST_EDGE / widths.sum())


def _blurred(profile: np.ndarray, radians: float) -> Floats:
    reach = round(3 * radians * SAMPLES / np.pi)
    weights = np.exp(-np.square(np.linspace(-3, 3, 2 * reach + 1)))
    padded = np.pad(profile.astype(np.float64), reach, "edge")
    return np.convolve(padded, weights / weights.sum(), "valid").astype(np.float32)
