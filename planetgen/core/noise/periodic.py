"""Noise that tiles, made by shaping the spectrum of white noise."""

import numpy as np

from ..arrays import Floats


def periodic_noise(
    random: np.random.Generator, shape: tuple[int, ...], lowest: float, falloff: float
) -> Floats:
    """Noise of deviation 1, whose amplitude falls as frequency^-falloff from `lowest` cycles up."""
    cycles = np.meshgrid(*(np.fft.fftfreq(size, 1 / size) for size in shape), indexing="ij", sparse=True)
    frequency = np.sqrt(sum(axis**2 for axis in cycles))[..., : shape[-1] // 2 + 1] / lowest
    response = frequency**2 / (1 + frequency**2) ** (1 + falloff / 2)
    spectrum = np.fft.rfftn(random.standard_normal(shape)) * response
    noise = np.fft.irfftn(spectrum, shape, axes=range(len(shape)))
    return (noise / noise.std()).astype(np.float32)
