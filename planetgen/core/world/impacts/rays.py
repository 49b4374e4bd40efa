"""The bright haloes of young craters, and the long rays of the youngest."""

from functools import cache

import numpy as np

from ...arrays import Floats, bell, dot, random_stream, smoothstep
from ...sphere.places import tangents
from ..figure import Form
from ..patch import Patch
from ..specks import visibility
from .catalogue import Impacts

_HALO_AGE, _RAY_AGE = 0.34, 0.17
_HALO_REACH, _RAY_REACH = 3.2, 34.0  # in crater radii
_LONGEST_RAYS = 0.9
_BEARINGS, _DISTANCES, _PATTERNS = 1024, 96, 3


class Rays:
    def __init__(self, impacts: Impacts, ray_length: float, form: Form, spacing: float) -> None:
        young = impacts.chosen(np.flatnonzero(impacts.ages < _HALO_AGE))
        self._centres, self._radii = form.points_toward(young.directions), young.diameters / 2
        shown, farthest = visibility(1.5 * young.diameters, spacing), form.greatest_reach(self._centres)
        self._haloes = shown * (1 - young.ages / np.float32(_HALO_AGE)) ** 0.8 * (0.45 + 0.3 * young.draws)
        # The largest craters are mostly bare floor, which is no brighter than the land around.
        self._haloes *= 1 - 0.6 * smoothstep(young.diameters, 0.015, 0.06) * smoothstep(young.ages, 0.1, 0.2)
        self._halo_reach = np.minimum(self._radii * np.float32(_HALO_REACH), farthest)
        self._halo_caps = form.caps(self._centres, self._halo_reach)

        rayed = np.flatnonzero(young.ages < _RAY_AGE)
        freshness = 1 - (young.ages[rayed] / np.float32(_RAY_AGE)) ** 2
        lengths = (0.2 + 0.8 * freshness**2) * (0.4 + 0.6 * smoothstep(young.diameters[rayed], 0.005, 0.035))
        reach = np.minimum(self._radii[rayed] * _RAY_REACH * lengths, _LONGEST_RAYS) * np.float32(ray_length)
        reach = np.minimum(reach, farthest[rayed])
        self._ray_centres, self._ray_reach = self._centres[:, rayed], reach
        self._ray_caps = form.caps(self._ray_centres, reach)
        self._rays = shown[rayed] * (0.2 + 0.4 * freshness)
        east, north = tangents(form.normals_toward(young.directions[:, rayed]))
        turn = young.draws[rayed] * np.float32(200)
        self._axes = east * np.cos(turn) + north * np.sin(turn), north * np.cos(turn) - east * np.sin(turn)
        self._patterns = (young.draws[rayed] * _PATTERNS).astype(np.intp) * _DISTANCES

    def brightness(self, patch: Patch, clumps: Floats) -> Floats:
        """From 0 to 1. `clumps` is a fine noise, which breaks the rays up."""
        haloes, rays = patch.zeros(), patch.zeros()
        for batch in self._halo_caps.near(patch.samples):
            outward = patch.distances(batch, self._centres) / batch.spread(self._halo_reach[batch.caps])
            halo = smoothstep(outward, 1, 0.1) ** 2 * batch.spread(self._haloes[batch.caps])
            np.add.at(haloes, batch.samples, halo)
        for batch in self._ray_caps.near(patch.samples):
            apart = patch.offsets(batch, self._ray_centres)
            across, along = (dot(apart, batch.spread(axis[:, batch.caps])) for axis in self._axes)
            outward = np.sqrt(dot(apart, apart)) * batch.spread(_DISTANCES / self._ray_reach[batch.caps])
            rows = np.minimum(outward, _DISTANCES - 1).astype(np.intp) + batch.spread(
                self._patterns[batch.caps]
            )
            bearings = (
                np.arctan2(along, across) * np.float32(0.9999 * _BEARINGS / (2 * np.pi)) + _BEARINGS / 2
            )
            ray = _patterns().take(rows * _BEARINGS + bearings.astype(np.intp))
            np.add.at(rays, batch.samples, ray * batch.spread(self._rays[batch.caps]))
        total = haloes * (1 + 0.16 * clumps) + rays * (0.25 + 1.3 * smoothstep(clumps, -1.6, 1.8))
        return np.tanh(total + 0.07 * smoothstep(clumps, -1.5, 3))


@cache
def _patterns() -> Floats:
    """A few ray systems, by distance and bearing: long narrow rays, and many short feathers."""
    random = random_stream(0, "rays")
    outward = ((np.arange(_DISTANCES, dtype=np.float32) + 0.5) / _DISTANCES)[:, None]
    systems = np.zeros((_PATTERNS, _DISTANCES, _BEARINGS), np.float32)
    window = np.arange(-40, 41)
    for system in systems:
        bundles = random.uniform(0, _BEARINGS, 13)
        for index in range(130):
            is_long = index < len(bundles)
            middle = random.uniform(0.2, 0.55) if is_long else 0.06 + 0.6 * random.random() ** 2.2
            length = random.uniform(0.2, 0.4) if is_long else random.uniform(0.04, 0.13)
            bearing = bundles[index % len(bundles)] + (0 if is_long else random.normal(0, 7 / middle))
            width = random.uniform(0.5, 1.7) * (0.4 + 0.6 * middle / outward) / (middle + 0.1)
            across = window - random.normal(0, 12) * (outward - middle)
            streak = bell(outward, middle, length) * bell(across / width.clip(0.8, 16), 0, 1)
            system[:, (int(bearing) + window) % _BEARINGS] += random.uniform(0.25, 0.75) * streak
    veil = 0.8 * np.exp(-outward / 0.11)
    return (np.tanh(systems + veil) * smoothstep(outward, 0.99, 0.6)).astype(np.float32)
