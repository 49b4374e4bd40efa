"""The two built-in detail textures, which tile: broken rock, and soft patchy ground."""

import numpy as np

from ..arrays import Floats, normalised, random_stream
from ..noise.periodic import periodic_noise

SIZE = 512


def rock() -> dict[str, Floats]:
    """An sRGB tint around middle grey and an OpenGL normal map, both (SIZE, SIZE, 3)."""
    random = random_stream(0, "rock")
    creases = sum(
        -np.abs(periodic_noise(random, (SIZE, SIZE), cycles, 3.5)) / cycles**0.8 for cycles in (6, 14, 32, 70)
    )
    return _maps(np.asarray(creases), periodic_noise(random, (SIZE, SIZE), 8, 1.05))


def soil() -> dict[str, Floats]:
    """As `rock`, with rounded hummocks and patches of growth."""
    random = random_stream(0, "soil")
    patches = np.tanh(1.3 * periodic_noise(random, (SIZE, SIZE), 10, 1.15))
    return _maps(periodic_noise(random, (SIZE, SIZE), 12, 1.9), patches)


def _maps(height: Floats, stain: Floats) -> dict[str, Floats]:
    height = (height - height.mean()) / height.std()
    slopes = np.stack([np.roll(height, 1, axis) - np.roll(height, -1, axis) for axis in (1, 0)])
    normal = normalised(np.concatenate([0.35 * slopes / slopes.std(), np.ones((1, SIZE, SIZE))]))
    tone = (0.35 * height + stain / stain.std())[..., None]
    return {
        "color": 0.5 + tone * np.array([0.058, 0.048, 0.042]),
        "normal": np.moveaxis(normal, 0, -1) / 2 + 0.5,
    }
