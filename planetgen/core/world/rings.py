"""The radial profile of a ring system: broad zones, ringlets within them, and gaps."""

from typing import NamedTuple

import numpy as np

from ..arrays import Floats, bell, random_stream, smoothstep
from ..noise.periodic import periodic_noise
from ..settings.sections.rings import Rings

SAMPLES = 4096
MAX_DEPTH = 6.0

_ACROSS = np.linspace(0, 1, SAMPLES, dtype=np.float32)


class Profile(NamedTuple):
    """From the inner edge to the outer."""

    depth: Floats
    brightness: Floats
    """From 0 to 1."""
    grooves: Floats
    """From 0 to 1: the strength of ringlets finer than the samples."""


class _Plan(NamedTuple):
    ringlets: Floats
    tint: Floats
    borders: Floats
    densities: Floats
    gaps: list[tuple[float, float]]
    """Centres and half widths, the great division first."""


def ring_profile(seed: int, rings: Rings) -> Profile:
    random = random_stream(seed, "rings")
    ringlets, tint = periodic_noise(random, (SAMPLES,), 6, 0.62), periodic_noise(random, (SAMPLES,), 4, 0.8)
    borders = np.append(0, random.uniform(0.4, 1.6, rings.zones).cumsum())
    densities, gaps = random.uniform(0.5, 1.3, rings.zones), []
    for index in range(rings.gaps):
        half_width = (0.022 if index == 0 else 0.005) * random.uniform(0.4, 1.2)
        gaps.append((random.uniform(0.55, 0.8) if index == 0 else random.uniform(0.05, 0.97), half_width))
    plan = _Plan(ringlets, tint, borders / borders[-1], densities, gaps)
    pairs = zip(_even(plan), _sculpted(plan, random_stream(seed, "ring structure")), strict=True)
    depth, brightness, grooves = (even + (sculpted - even) * rings.structure for even, sculpted in pairs)
    return Profile(depth.clip(0, MAX_DEPTH), brightness.clip(0, 1), grooves)


def _even(plan: _Plan) -> Profile:
    middles = (plan.borders[:-1] + plan.borders[1:]) / 2
    zone_depths = (0.1 + 2.2 * bell(middles, 0.52, 0.24)) * plan.densities
    depth = zone_depths[np.searchsorted(plan.borders[1:-1], _ACROSS)] * np.exp(0.45 * plan.ringlets)
    for centre, half_width in plan.gaps:
        depth *= 1 - 0.97 * _within(centre, half_width, 0.3 * half_width)
    depth *= smoothstep(_ACROSS, 0, 0.04) * smoothstep(_ACROSS, 1, 0.997)
    brightness = 0.12 + 0.5 * (1 - np.exp(-depth)) + 0.17 * plan.tint + 0.1 * plan.ringlets
    return Profile(depth, brightness, np.zeros_like(depth))


def _sculpted(plan: _Plan, random: np.random.Generator) -> Profile:
    """As at Saturn: a veil with plateaus, a dense and grooved middle, a division, and a calm outer ring."""
    division, half_width = plan.gaps[0] if plan.gaps else (0.72, 0)
    veil_edge = random.uniform(0.2, 0.3)
    dense, outer = smoothstep(_ACROSS, veil_edge - 0.012, veil_edge + 0.004), division < _ACROSS
    core = smoothstep(_ACROSS, veil_edge + 0.08, veil_edge + 0.24) * ~outer
    zones = plan.densities[np.searchsorted(plan.borders[1:-1], _ACROSS)]
    broad, fine = periodic_noise(random, (SAMPLES,), 14, 1.2), periodic_noise(random, (SAMPLES,), 110, 1.0)
    grooves = dense * np.where(outer, 0.25, 0.35 + 0.65 * smoothstep(plan.tint, -1, 1)) + 0.15 * (1 - dense)

    veil = (0.05 + 0.06 * smoothstep(_ACROSS, 0, veil_edge)) * np.exp(0.15 * broad)
    for centre in random.uniform(0.45, 0.97, 7) * veil_edge:
        veil += random.uniform(0.1, 0.3) * _within(centre, random.uniform(0.0008, 0.003), 0.0004)
    body = np.where(outer, 0.55 + 0.6 * bell(_ACROSS, division + 0.04, 0.05), 1.2 + 2.4 * core)
    depth = veil + dense * body * (0.4 + 0.7 * zones) * np.exp(0.1 * broad)
    waves = sum(_wave(centre, random) for centre in random.uniform(veil_edge, 0.99, 26) ** 0.6)
    depth *= np.exp(0.3 * fine * grooves + 0.4 * waves)

    if half_width:
        thinned = 0.75 * _within(division + half_width, 0.028, 0.02)
        empty = _within(division, 0.012 + half_width, 0.001) + thinned
        bands = 0.11 * smoothstep(fine + broad + 40 * (_ACROSS - division), -1.2, -0.9)
        depth += (bands - depth) * empty.clip(0, 1)
    for index, (centre, narrow) in enumerate(plan.gaps[1:]):
        # Moons keep gaps open only where the ring is thin.
        place = 1 - 0.45 * (1 - division) * centre if index % 2 == 0 else veil_edge * centre
        depth *= 1 - 0.99 * _within(place, narrow * 0.75 / (1 + index / 2), 0.0004)
    depth *= smoothstep(_ACROSS, 0, 0.004) * (_ACROSS < 0.9995)
    brightness = 0.08 + 0.4 * (1 - np.exp(-1.3 * depth)) + 0.14 * core - 0.07 * outer + 0.2 * (zones - 0.9)
    return Profile(
        depth, brightness + dense * (0.055 * broad + 0.065 * fine * grooves + 0.1 * waves), grooves
    )


def _within(centre: float, half_width: float, softness: float) -> Floats:
    return smoothstep(np.abs(_ACROSS - centre), half_width, half_width - softness)


def _wave(resonance: float, random: np.random.Generator) -> Floats:
    """A spiral density wave, whose crests close up and fade outward (Shu's linear theory)."""
    out = ((_ACROSS - resonance) / random.uniform(0.002, 0.006)).clip(0, 4)
    return out * np.exp(-(out**3) / 3) * np.cos(5 * out**2) * random.uniform(0.4, 1.3)
