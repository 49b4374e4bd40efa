"""What nearer ground hides from one eye."""

import numpy as np

from ..arrays import Floats, dot, normalised
from ..sphere.places import tangents

_HEADINGS, _RINGS_AN_OCTAVE, _RINGS = 256, 3, 96
_SPARE = np.radians(0.8)  # the ground that hides is coarse, and may stand lower than it seems to


class Skyline:
    def __init__(self, eye: Floats, ground: Floats) -> None:
        """From (3, N) points of the ground. Both are in metres from the planet's centre."""
        up = normalised(eye[:, None])
        self._eye, self._axes = eye, np.concatenate([*tangents(up), up], axis=1)
        headings, distances, rises = self._bearings(ground)
        highest = np.full(_HEADINGS * _RINGS, -np.pi / 2)
        np.maximum.at(
            highest, self._columns(headings) * _RINGS + self._rings(distances), np.arctan2(rises, distances)
        )
        highest = np.maximum.accumulate(highest.reshape(_HEADINGS, _RINGS), axis=1)
        self._angles = np.minimum.reduce([np.roll(highest, shift, axis=0) for shift in (-1, 0, 1)]) - _SPARE

    def hides(self, tops: Floats, widths: Floats) -> np.ndarray:
        """Whether all is hidden that lies below these (3, N) points, and within these metres to any side."""
        headings, distances, rises = self._bearings(tops)
        nearest = np.maximum(distances - widths, 1e-3)
        angles = np.maximum(np.arctan2(rises, nearest), np.arctan2(rises, distances + widths))
        columns = self._columns(headings + np.linspace(-1, 1, 9)[:, None] * np.minimum(widths / nearest, 1))
        is_narrow = widths < 0.3 * nearest
        return is_narrow & (angles < self._angles[columns, (self._rings(nearest) - 1).clip(0)].min(axis=0))

    def _bearings(self, points: Floats) -> tuple[Floats, Floats, Floats]:
        east, north, up = (dot(points - self._eye[:, None], axis[:, None]) for axis in self._axes.T)
        return np.arctan2(north, east), np.hypot(east, north), up

    @staticmethod
    def _columns(headings: Floats) -> np.ndarray:
        return np.floor(headings * (_HEADINGS / (2 * np.pi))).astype(int) % _HEADINGS

    @staticmethod
    def _rings(distances: Floats) -> np.ndarray:
        return (np.log2(distances + 1) * _RINGS_AN_OCTAVE).astype(int).clip(0, _RINGS - 1)
