"""The orbit view, from far away: which place each pixel shows."""

import math
from typing import NamedTuple

import numpy as np

from ..arrays import Floats, dot, norm, normalised
from ..settings.declaration import Gradient
from ..sphere.field import Bilinear
from ..views import FIRST_SUN, VIEWS

_PHASE = math.radians(VIEWS["orbit"].phase_degrees)
_NORTH = np.array([0, 0, 1], np.float32)
_STEPS = 14

SUN = normalised(np.array(FIRST_SUN, np.float32))
EYE = SUN * np.float32(math.cos(_PHASE)) + normalised(np.cross(SUN, _NORTH)) * np.float32(math.sin(_PHASE))
_RIGHT = normalised(np.cross(_NORTH, EYE))
_UP = np.cross(EYE, _RIGHT)


class Disc(NamedTuple):
    """Arrays have one value for each pixel."""

    up: Floats
    """The direction from the centre. Beside the body it is that of the nearest place on the limb."""
    beyond: Floats
    """Radii outside the outline, and negative within it."""
    depth: Floats
    """How far the surface stands toward the eye."""


def screen(size: int, reach: float) -> Floats:
    """(3, size * size) points of the plane through the centre that faces the eye, from the bottom row up."""
    steps = (np.arange(size, dtype=np.float32) * 2 + np.float32(1 - size)) * np.float32(reach / size)
    return (_RIGHT[:, None, None] * steps + _UP[:, None, None] * steps[:, None]).reshape(3, -1)


def spheroid(points: Floats, flattening: float = 0) -> Disc:
    stretch = np.array([1, 1, 1 / (1 - flattening)], np.float32)[:, None]
    ray = normalised(EYE[:, None] * stretch)
    nearest = points * stretch - ray * dot(points * stretch, ray)
    distance = norm(nearest)
    surface = (nearest + ray * np.sqrt((1 - distance**2).clip(0, None))) / stretch
    return Disc(normalised(surface), distance - 1, dot(surface, EYE[:, None]))


def irregular(points: Floats, radii: Floats) -> Disc:
    """Marches each ray to where it first lies under these (6, n + 1, n + 1) radii, or passes nearest."""
    top = float(radii.max())
    chord = np.sqrt((top**2 - dot(points, points)).clip(0, None))
    depth, least = chord.copy(), top - np.full_like(chord, radii.min())
    rays = np.flatnonzero(chord)
    stride = chord * np.float32(1.8 / _STEPS)
    for step in range(1, _STEPS + 1):
        along = chord[rays] - stride[rays] * step
        places = points[:, rays] + EYE[:, None] * along
        gap = norm(places) - Bilinear.toward(places, radii.shape[-1] - 1)(radii)
        is_nearer = gap < least[rays]
        back = np.minimum(gap, 0) / np.minimum(gap - least[rays], -1e-6)
        depth[rays[is_nearer]] = (along + back * stride[rays])[is_nearer]
        least[rays] = np.minimum(least[rays], gap)
        rays = rays[gap > 0]
    return Disc(normalised(points + EYE[:, None] * depth), np.where(least > 0, least, -1), depth)


def on_chart(chart: Floats, up: Floats) -> Floats:
    """A node-centred map by latitude and longitude, blended in these directions."""
    rows = len(chart) - 1
    y = (np.arcsin(up[2].clip(-1, 1)) / np.pi + 0.5) * (rows - 1e-3)
    x = (np.arctan2(up[1], up[0]) / np.pi + 1) * rows
    row, column, width = y.astype(np.intp), x.astype(np.intp), chart.shape[1]
    below, above = (
        mix(chart[line, column % width], chart[line, (column + 1) % width], x % 1) for line in (row, row + 1)
    )
    return mix(below, above, y % 1)


def mix(first: Floats | float, second: Floats | float, share: Floats | float) -> Floats:
    return np.asarray(first + (second - first) * share, np.float32)


def rgb(color: tuple[float, ...]) -> Floats:
    return np.array(color, np.float32)[:, None]


def ramp(gradient: Gradient, places: Floats) -> Floats:
    positions, colors = zip(*gradient, strict=True)
    return np.array([np.interp(places, positions, channel) for channel in np.array(colors).T], np.float32)
