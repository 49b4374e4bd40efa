"""How the finished clouds move: each belt slides as a whole, and each storm turns as a whole."""

import numpy as np

from ...arrays import Floats, dot, random_stream, smoothstep
from ...sphere.latlon import unit_vectors
from ...sphere.places import tangents
from .bands import LATITUDES, Bands
from .vortices import COLLAR, Vortex

_TABLE_ROWS = 192
_BORDER = 0.014  # radians, to each side, over which one lane fades into the next


def lanes(seed: int, bands: Bands, vortices: list[Vortex]) -> Floats:
    """By latitude: the speed of its lane, that of the nearest other, and the share of that other.

    Lanes meet in the middle of zones, where there is least to see, and never across a storm.
    """
    borders = [
        (first.north + second.south) / 2 for first, second in zip(bands.belts, bands.belts[1:], strict=False)
    ]
    free = [
        border
        for border in borders
        if all(abs(border - vortex.latitude) > vortex.radius * COLLAR + _BORDER / 2 for vortex in vortices)
    ]
    speeds = random_stream(seed, "lanes").uniform(0.3, 1, len(free) + 1) * (-1.0) ** np.arange(len(free) + 1)
    lane = np.searchsorted(free, LATITUDES)
    limits = np.array([-9, *free, 9], np.float32)
    south, north = LATITUDES - limits[lane], limits[lane + 1] - LATITUDES
    other = (lane + np.where(south < north, -1, 1)).clip(0, len(free))
    share = smoothstep(np.minimum(south, north), _BORDER, -_BORDER)
    speeds /= np.abs(speeds).max()
    return np.stack([speeds[lane], speeds[other], share], axis=-1).astype(np.float32)


def nearest_storms(vortices: list[Vortex]) -> Floats:
    """A map of the nearest storm's longitude and latitude in half turns, and its radius times its turn."""
    angles = (np.arange(2 * _TABLE_ROWS, dtype=np.float32) + 0.5) * np.float32(np.pi / _TABLE_ROWS)
    latitudes = angles[:_TABLE_ROWS] - np.pi / 2
    directions = unit_vectors(latitudes[:, None], angles - np.pi)
    centres = np.array([vortex.centre for vortex in vortices], np.float32).T[..., None, None]
    frames = np.stack([*tangents(centres), centres]).transpose(2, 0, 1, 3, 4)
    nearest = np.zeros(directions.shape[1:], np.intp)  # 0 is for none
    least = np.full(nearest.shape, np.inf, np.float32)
    for number, (vortex, (east, north, centre)) in enumerate(zip(vortices, frames, strict=True), start=1):
        near = np.flatnonzero(np.abs(latitudes - vortex.latitude) < vortex.radius * COLLAR + 0.03)
        lines = slice(near[0], near[-1] + 1)
        apart = directions[:, lines] - centre
        squares = (dot(apart, east) / vortex.aspect) ** 2 + dot(apart, north) ** 2 + dot(apart, centre) ** 2
        gaps = np.sqrt(squares) - vortex.radius
        np.copyto(nearest[lines], number, where=gaps < least[lines])
        np.minimum(least[lines], gaps, out=least[lines])
    rows = [(each.longitude / np.pi, each.latitude / np.pi, each.radius * each.turn) for each in vortices]
    return np.array([(0, 0, 0), *rows], np.float32).take(nearest, axis=0)
