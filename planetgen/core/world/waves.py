"""The built-in normal map of the sea's waves, which tiles."""

import numpy as np

from ..arrays import Floats, normalised, random_stream
from .textures import SIZE

_LONGEST_CYCLES = 9


def waves() -> dict[str, Floats]:
    """An OpenGL normal map of a wind sea: Phillips' spectrum, spread around a wind along X."""
    down, across = np.meshgrid(np.fft.fftfreq(SIZE, 1 / SIZE), np.arange(SIZE // 2 + 1), indexing="ij")
    cycles = np.hypot(across, down).clip(1, None)
    amplitude = np.exp(-((_LONGEST_CYCLES / cycles) ** 2) / 2 - (6 * cycles / SIZE) ** 2) / cycles**2
    heights = np.fft.rfft2(random_stream(0, "waves").standard_normal((SIZE, SIZE)))
    heights *= amplitude * (0.25 + (across / cycles) ** 2)
    slopes = np.stack([np.fft.irfft2(heights * -1j * axis, (SIZE, SIZE)) for axis in (across, down)])
    normal = normalised(np.concatenate([0.3 * slopes / slopes.std(), np.ones((1, SIZE, SIZE))]))
    return {"normal": np.moveaxis(normal, 0, -1) / 2 + 0.5}
