"""A flight from orbit to a stand. Its distance shrinks by a steady factor, so its pace looks even."""

from typing import NamedTuple

import numpy as np

from ..arrays import Floats, normalised, smoothstep
from ..world.terrain import World
from .scenery import Stand

_START_RADII, _LAST_M = 2.6, 20.0
_GLIDE, _FROM_ORBIT, _STEEPEST = np.radians((24, 80, 89))
_CLEARANCE = np.radians(12)  # above the highest ground behind the stand, as seen from it
_SITE_BELOW_MIDDLE = np.radians(10)
_PROBES = 3000


class Flight(NamedTuple):
    """A row for each frame."""

    behind_m: Floats
    above_m: Floats
    """Both from where the flight ends."""
    pitches: Floats


def descent(world: World, stand: Stand, eye_m: float, frames: int) -> Flight:
    """`eye_m` is the height above the sea at which it ends."""
    radius = 1000 * world.settings.body.radius
    gone = np.linspace(0, 1, frames)
    # Even speed in the middle, as the longest part of a zoom shows any change.
    eased = np.cumsum(np.minimum(smoothstep(gone, 0, 0.1), smoothstep(gone, 1, 0.78)) + 1e-9)
    eased = (eased - eased[0]) / (eased[-1] - eased[0])
    distances = _LAST_M * np.expm1((1 - eased) * np.log1p(_START_RADII * radius / _LAST_M))
    zoom = np.log((distances + 1) / radius)
    in_orbit = smoothstep(zoom, np.log(0.01), np.log(_START_RADII))
    glide = min(max(_GLIDE, _skyline_behind(world, stand, eye_m) + _CLEARANCE), _STEEPEST)
    angles = glide + (max(_FROM_ORBIT, glide) - glide) * in_orbit
    behind, above = distances * np.cos(angles), distances * np.sin(angles)
    at_centre, at_site = -np.arctan2(above + radius, behind), _SITE_BELOW_MIDDLE - angles
    pitches = at_site + (at_centre - at_site) * smoothstep(zoom, np.log(0.4), np.log(_START_RADII))
    arriving = smoothstep(np.log1p(distances / 30), np.log1p(0.001 * radius / 30 + 10), 0)
    return Flight(behind, above, pitches + (stand.pitch - pitches) * arriving)


def _skyline_behind(world: World, stand: Stand, eye_m: float) -> float:
    """In radians above the level."""
    radius = 1000 * world.settings.body.radius
    angles = np.geomspace(0.1 / radius, 1.5, _PROBES)
    directions = normalised(np.outer(stand.site, np.cos(angles)) - np.outer(stand.ahead, np.sin(angles)))
    radii = radius + world.height(directions.T).astype(float)
    return float(np.arctan2(radii * np.cos(angles) - (radius + eye_m), radii * np.sin(angles)).max())
