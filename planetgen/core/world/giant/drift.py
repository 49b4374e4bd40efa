"""How the finished clouds move: each belt slides as a whole, and each storm turns as a whole."""

import numpy as np

from ...arrays import Floats, dot, random_stream, smoothstep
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
    latitude = (np.arange(_TABLE_ROWS, dtype=np.float32)[:, None] + 0.5) * np.float32(
        np.pi / _TABLE_ROWS
    ) - np.pi / 2
    longitude = (np.arange(2 * _TABLE_ROWS, dtype=np.float32) + 0.5) * np.float32(np.pi / _TABLE_ROWS) - np.pi
    ring = np.cos(latitude)
    directions = np.stack(
        np.broadcast_arrays(ring * np.cos(longitude), ring * np.sin(longitude), np.sin(latitude))
    )
    table = np.zeros((*directions.shape[1:], 3), np.float32)
    least = np.full(directions.shape[1:], np.inf, np.float32)
    for vortex in vortices:
        near = np.flatnonzero(np.abs(latitude[:, 0] - vortex.latitude) < vortex.radius * COLLAR + 0.03)
        lines, centre = slice(near[0], near[-1] + 1), np.array(vortex.centre, np.float32)[:, None, None]
        (east, north), apart = tangents(centre), directions[:, lines] - centre
        squares = (dot(apart, east) / vortex.aspect) ** 2 + dot(apart, north) ** 2 + dot(apart, centre) ** 2
        gaps = np.sqrt(squares) - vortex.radius
        table[lines][gaps < least[lines]] = (
            vortex.longitude / np.pi,
            vortex.latitude / np.pi,
            vortex.radius * vortex.turn,
        )
        np.minimum(least[lines], gaps, out=least[lines])
    return table
