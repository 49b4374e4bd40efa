"""Numbers as the samples of image files. Channels come along the first axis, and leave along the last."""

from collections.abc import Iterable

import numpy as np

from .. import png
from ..arrays import Floats
from ..srgb import srgb_of

_BRIGHTEST = 60_000  # that a half float holds


def bytes_of(colors: Iterable[str]) -> np.ndarray:
    """(N, 3) samples of colours written as "#rrggbb"."""
    return np.array([list(bytes.fromhex(color[1:])) for color in colors], np.uint8)


def linear_bytes(channels: Iterable[Floats]) -> np.ndarray:
    return np.stack([png.quantised(channel, 8) for channel in channels], axis=-1)


def srgb_bytes(channels: Iterable[Floats]) -> np.ndarray:
    return linear_bytes(map(srgb_of, channels))


def normal_bytes(axes: Iterable[Floats]) -> np.ndarray:
    return linear_bytes(axis * np.float32(0.5) + np.float32(0.5) for axis in axes)


def light_halves(channels: Floats) -> np.ndarray:
    """Light, to be kept until `exposed` knows the brightest."""
    return np.dstack(list(np.where(channels > 0, np.minimum(channels, _BRIGHTEST), 0))).astype(np.float16)


def layer_bytes(premultiplied: Floats, alpha: Floats) -> np.ndarray:
    """With straight alpha. Clear texels get the layer's mean colour, so that filters draw no dark fringe."""
    faint = np.float32(1e-3)
    mean = (premultiplied.sum(axis=(1, 2), keepdims=True) + faint) / (alpha.sum() + faint)
    return np.dstack([srgb_bytes((premultiplied + mean * faint) / (alpha + faint)), linear_bytes([alpha])])


def ranged(maps: np.ndarray) -> tuple[np.ndarray, float, float]:
    """Maps as 16 bits, and what black and white stand for."""
    lowest, highest = float(maps.min()), float(maps.max())
    highest = highest if highest > lowest else lowest + 1
    samples = np.empty(maps.shape, png.sample_type(16))
    for row in range(maps.shape[1]):
        shares = (maps[:, row].astype(np.float32) - np.float32(lowest)) / np.float32(highest - lowest)
        samples[:, row] = png.quantised(shares, 16)
    return samples, lowest, highest


def exposed(light: np.ndarray, strongest: float = np.inf) -> tuple[np.ndarray, float]:
    """Maps of `light_halves` as sRGB, and the strength that white stands for."""
    # As integers, positive halves keep their order, and NumPy is many times faster with them.
    codes = light.view(np.int16)
    strength = min(max(float(codes.max().view(np.float16)), 1.0), strongest)
    halves = np.arange(codes.max() + 1, dtype=np.int16).view(np.float16).astype(np.float32)
    return srgb_bytes([halves / np.float32(strength)])[:, 0][codes], strength
