"""The small forms of cloud, on a square that tiles, so that one look-up gives every octave."""

from functools import cache
from typing import NamedTuple

import numpy as np

from ...arrays import Floats, random_stream, smoothstep
from ...noise.periodic import periodic_noise

TILE_RADIANS = np.pi / 2
_SIZE = 512
_STEPS = 24  # of a stored byte, to one deviation


class Forms(NamedTuple):
    """Each has a deviation of about 1."""

    rags: Floats
    """A fractal that is calm in places and torn in others."""
    cells: Floats
    """The honeycomb of a convecting layer."""
    arcs: Floats
    """Strings of cumulus, along the rims of pools of cold air."""
    towers: Floats
    """Round anvils: many small ones and a few great ones."""


def forms_at(across: Floats, up: Floats, rows: int) -> Forms:
    """At places in radians, as sharply as a map of this many rows can show them."""
    texels = _texels_at(across, up, rows)
    return Forms(*(_unpacked(texels, channel) for channel in range(4)))


def rags_at(across: Floats, up: Floats, rows: int) -> Floats:
    return _unpacked(_texels_at(across, up, rows), 0)


def _unpacked(texels: np.ndarray, channel: int) -> Floats:
    return texels[..., channel] * np.float32(1 / _STEPS)


def _texels_at(across: Floats, up: Floats, rows: int) -> np.ndarray:
    # With two texels or more to each of the map's, the nearest will do.
    size = min(1 << (rows - 1).bit_length(), 2 * _SIZE)
    row, column = (
        (place * np.float32(size / TILE_RADIANS) + np.float32(16 * size)).astype(np.int32) & (size - 1)
        for place in (up, across)
    )
    return _packed(size).take(row * size + column, mode="clip")[..., None].view(np.int8)


@cache
def _packed(size: int) -> np.ndarray:
    """The four forms of a texel share 32 bits."""
    forms = _forms()
    while forms.shape[1] > size // 2:
        forms = (forms[:, ::2, ::2] + forms[:, 1::2, ::2] + forms[:, ::2, 1::2] + forms[:, 1::2, 1::2]) / 4
    packed = np.empty((size, size, 4), np.int8)
    for channel, form in enumerate(forms):
        packed[..., channel] = np.rint(_doubled(_doubled(form * _STEPS).T).T).clip(-127, 127)
    return packed.view(np.int32).ravel()


def _doubled(rows: Floats) -> Floats:
    near = rows + np.roll(rows, -1, 0)
    between = near * 0.6875 - (np.roll(near, 1, 0) + np.roll(near, -1, 0)) * 0.09375
    return np.stack([rows, between], 1).reshape(-1, rows.shape[1])


@cache
def _forms() -> Floats:
    random = random_stream(0, "cloud forms")

    def noise(cycles: float, falloff: float) -> Floats:
        return periodic_noise(random, (_SIZE, _SIZE), cycles, falloff)

    broad, middle, fine = noise(7, 2.2), noise(26, 2.4), noise(70, 1.7)
    unrest = np.exp(0.4 * np.roll(broad, 200, 0) + 0.25 * np.roll(middle, 100, 1))
    rags = 0.75 * broad + unrest * (0.5 * middle + 0.36 * fine)

    small, large = (_ring_noise(random, cycles) for cycles in (165, 105))
    cells = small + (large - small) * smoothstep(np.roll(broad, 256, 1), -0.6, 1)
    pools = np.roll(middle, 256, 0) + 0.6 * broad.T
    arcs = (0.25 + np.exp(-4 * pools**2)) * np.exp(0.55 * small + 0.45 * middle.T + 0.25 * fine)
    towers = _anvils(random, broad.T[::-1], middle.T + 0.6 * fine, middle[::-1] + 0.6 * fine.T)
    return np.stack([(form - form.mean()) / form.std() for form in (rags, cells, np.sqrt(arcs), towers)])


def _ring_noise(random: np.random.Generator, cycles: float) -> Floats:
    """Of nearly one wavelength, so that its blobs are evenly spaced."""
    frequency = np.hypot(np.fft.fftfreq(_SIZE)[:, None], np.fft.rfftfreq(_SIZE)) * (_SIZE / cycles)
    phases = random.standard_normal((*frequency.shape, 2)).view(complex)[..., 0]
    noise = np.fft.irfft2(phases * np.exp(-(((frequency - 1) / 0.36) ** 2)))
    return (noise / noise.std()).astype(np.float32)


def _anvils(random: np.random.Generator, damp: Floats, east: Floats, north: Floats) -> Floats:
    """Domes that crowd where the air is damp, with rims that two noises have frayed."""
    total = np.zeros((_SIZE, _SIZE), np.float32)
    for radius, count in (13, 50), (8, 170), (5, 520), (3, 1500), (1.7, 4200):
        row, column = random.integers(_SIZE, size=(2, count))
        heights = (random.uniform(0.2, 1, count) * smoothstep(damp[row, column], -1.2, 0.8)).astype(
            np.float32
        )
        reach = np.arange(-round(1.8 * radius), round(1.8 * radius) + 1)
        rows, columns = (row[:, None, None] + reach[:, None]) % _SIZE, (column[:, None, None] + reach) % _SIZE
        fray = 0.17 * radius**0.85
        across = reach + fray * east[rows, columns]
        square = across**2 + (reach[:, None] + fray * north[rows, columns]) ** 2
        domes = heights[:, None, None] ** 2 * np.exp(-((square / radius**2) ** 1.3)) * radius**0.3
        total += np.bincount((rows * _SIZE + columns).ravel(), domes.ravel(), total.size).reshape(total.shape)
    return total**0.7
