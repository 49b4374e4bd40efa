"""The fronts of the westerlies' lows."""

import numpy as np

from ...arrays import Floats, bell, dot, random_stream, smoothstep
from .air_paths import Vortex, offsets_from


def fronts_of(seed: int, lows: list[Vortex], origins: Floats, widths: Floats | float = 1) -> Floats:
    """Each low's fronts, and the cold air behind them, as they lay before it wound them into a comma."""
    random, flat = random_stream(seed, "fronts"), origins.reshape(3, -1)
    narrowness = np.broadcast_to(np.float32(1) / widths, origins.shape[1:]).ravel()
    fronts, cold = both = np.zeros((2, flat.shape[1]), np.float32)
    for centre, radius, _ in lows:
        near = np.flatnonzero(dot(centre[:, None], flat) > 0.45)
        east, poleward = offsets_from(centre, flat[:, near])
        lean, length, strength = random.uniform((0.4, 3, 0.6), (0.8, 4.4, 1)).tolist()
        cosine, sine = np.float32(np.cos(lean) / radius), np.float32(np.sin(lean) / radius)
        along, behind = -east * cosine - poleward * sine, poleward * cosine - east * sine
        across = behind * narrowness[near]
        taper = smoothstep(along, length, 0.3 * length) * smoothstep(along, -0.5, 0.1)
        # A cold front ends sharply at its back, and a slot of clear air follows it.
        tail = taper * smoothstep(across, 0.1, -0.08) * bell(across / (0.25 + 0.75 * taper), 0, 0.5)
        head = bell(along, -0.75, 0.95) * bell(across, 0.05, 0.5)
        fronts[near] = np.maximum(fronts[near], np.maximum(tail, head) * np.float32(strength))
        cold[near] = np.maximum(
            cold[near], bell(along, 1.3, 1.5) * smoothstep(behind, 0, 0.2) * bell(behind, 0.4, 1.2)
        )
    return both.reshape(2, *origins.shape[1:])
