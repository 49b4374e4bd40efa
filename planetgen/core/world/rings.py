"""The radial profile of a ring system: broad zones, ringlets within them, and gaps."""

import numpy as np

from ..arrays import Floats, random_stream, smoothstep
from ..noise.periodic import periodic_noise

SAMPLES = 4096
MAX_DEPTH = 6.0


def ring_profile(seed: int, zones: int, gaps: int) -> tuple[Floats, Floats]:
    """Optical depth, and brightness from 0 to 1, from the inner edge to the outer."""
    random = random_stream(seed, "rings")
    across = np.linspace(0, 1, SAMPLES, dtype=np.float32)
    ringlets = periodic_noise(random, (SAMPLES,), 6, 0.62)
    tint = periodic_noise(random, (SAMPLES,), 4, 0.8)
    borders = np.append(0, random.uniform(0.4, 1.6, zones).cumsum())
    borders /= borders[-1]
    # As at Saturn, the densest zones lie midway and the innermost is a veil.
    middles = (borders[:-1] + borders[1:]) / 2
    zone_depths = (0.1 + 2.2 * np.exp(-(((middles - 0.52) / 0.24) ** 2))) * random.uniform(0.5, 1.3, zones)
    depth = zone_depths[np.searchsorted(borders[1:-1], across)] * np.exp(0.45 * ringlets)
    for index in range(gaps):
        half_width = (0.022 if index == 0 else 0.005) * random.uniform(0.4, 1.2)
        centre = random.uniform(0.55, 0.8) if index == 0 else random.uniform(0.05, 0.97)
        depth *= 0.03 + 0.97 * smoothstep(np.abs(across - centre), 0.7 * half_width, half_width)
    depth *= smoothstep(across, 0, 0.04) * smoothstep(across, 1, 0.997)
    brightness = 0.12 + 0.5 * (1 - np.exp(-depth)) + 0.17 * tint + 0.1 * ringlets
    return depth.clip(0, MAX_DEPTH), brightness.clip(0, 1)
