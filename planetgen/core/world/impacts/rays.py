"""The bright haloes of young craters, and the long rays of the youngest."""

from functools import cache

import numpy as np

from ...arrays import Floats, bell, dot, norm, random_stream, smoothstep
from ...settings.sections.craters import Craters
from ...sphere.places import tangents
from ..figure import Form
from ..patch import Discs, Patch
from ..sharpness import visibility
from .catalogue import AGE_POWER, Impacts

_HALO_AGE, _RAY_AGE = 0.36, 0.145
_HALO_REACH, _RAY_REACH = 3.0, 40.0  # in crater radii
_LONGEST_RAYS = 0.95
_LUNAR_LAYERS = 3
_BEARINGS, _DISTANCES, _PATTERNS = 1024, 128, 3


class Rays:
    def __init__(self, impacts: Impacts, craters: Craters, form: Form, spacing: float) -> None:
        young = impacts.chosen(np.flatnonzero(impacts.ages < _HALO_AGE))
        shown = visibility(1.5 * young.diameters, spacing)
        self._halo_discs = Discs(form, young.directions, young.diameters * np.float32(_HALO_REACH / 2))
        self._haloes = shown * (1 - young.ages / np.float32(_HALO_AGE)) ** 0.7 * (0.4 + 0.6 * young.draws**2)
        # A wide crater's floor is melt, which is no brighter than the land around.
        self._bare_floors = smoothstep(young.diameters, 0.008, 0.035)
        self._haloes *= 1 - 0.6 * self._bare_floors * smoothstep(young.ages, 0.1, 0.2)
        self._bare_floors *= np.float32(0.55)

        # Where impacts are more frequent rays are lost sooner, so they never pile up many deep.
        ray_age = _RAY_AGE * max(craters.layers / _LUNAR_LAYERS, 1) ** (-1 / AGE_POWER)
        which = np.flatnonzero(young.ages < ray_age)
        rayed = young.chosen(which)
        freshness = 1 - (rayed.ages / np.float32(ray_age)) ** 2
        lengths = (0.2 + 0.8 * freshness**2) * (0.25 + 0.75 * smoothstep(rayed.diameters, 0.008, 0.04))
        reach = np.minimum(rayed.diameters * (_RAY_REACH / 2) * lengths, _LONGEST_RAYS)
        self._ray_discs = Discs(form, rayed.directions, reach * np.float32(craters.ray_length))
        self._rays = shown[which] * (0.25 + 0.45 * freshness)
        east, north = tangents(form.normals_toward(rayed.directions))
        turn = rayed.draws * np.float32(200)
        self._axes = east * np.cos(turn) + north * np.sin(turn), north * np.cos(turn) - east * np.sin(turn)
        self._patterns = (rayed.draws * _PATTERNS).astype(np.intp) * _DISTANCES

    def brightness(self, patch: Patch, clumps: Floats) -> Floats:
        """From 0 to 1. `clumps` is a fine noise, which breaks the rays up."""
        haloes, rays, discs = patch.zeros(), patch.zeros(), self._ray_discs
        for batch, outward in patch.within(self._halo_discs):
            floor = smoothstep(outward, 0.95 / _HALO_REACH, 0.55 / _HALO_REACH)
            halo = smoothstep(outward, 1, 0.1) ** 2 * batch.spread(self._haloes[batch.caps])
            halo *= 1 - floor * batch.spread(self._bare_floors[batch.caps])
            np.add.at(haloes, batch.samples, halo)
        for batch in discs.caps.near(patch.samples):
            apart = patch.offsets(batch, discs.centres)
            across, along = (dot(apart, batch.spread(axis[:, batch.caps])) for axis in self._axes)
            outward = norm(apart) * batch.spread(_DISTANCES / discs.radii[batch.caps])
            entries = np.minimum(outward, np.float32(_DISTANCES - 1)).astype(np.intp)
            entries += batch.spread(self._patterns[batch.caps])
            entries *= _BEARINGS
            bearings = np.arctan2(along, across)
            bearings *= np.float32(0.9999 * _BEARINGS / (2 * np.pi))
            bearings += np.float32(_BEARINGS / 2)
            entries += bearings.astype(np.intp)
            ray = _patterns().take(entries, mode="clip")
            np.add.at(rays, batch.samples, ray * batch.spread(self._rays[batch.caps]))
        # Countless faded rays leave all the ground mottled.
        mottles = smoothstep(clumps, -2.2, 2.8)
        return np.tanh(haloes * (0.6 + mottles) + rays * (0.15 + 1.8 * mottles) + 0.19 * mottles)


@cache
def _patterns() -> Floats:
    """A few ray systems, by distance and bearing: long narrow rays, and many short feathers."""
    random = random_stream(0, "rays")
    outward = ((np.arange(_DISTANCES, dtype=np.float32) + 0.5) / _DISTANCES)[:, None]
    systems = np.zeros((_PATTERNS, _DISTANCES, _BEARINGS), np.float32)
    window = np.arange(-40, 41, dtype=np.float32)
    for system in systems:
        bundles = random.uniform(0, _BEARINGS, 14)
        for index in range(120):
            is_long = index < len(bundles)
            middle = random.uniform(0.2, 0.6) if is_long else 0.06 + 0.65 * random.random() ** 2.4
            length = random.uniform(0.22, 0.45) if is_long else random.uniform(0.04, 0.13)
            bearing = bundles[index % len(bundles)] + (0 if is_long else random.normal(0, 7 / middle))
            width = (
                random.uniform(0.7, 3.2 if is_long else 2) * (0.5 + 0.5 * middle / outward) / (middle + 0.1)
            )
            across = window - random.normal(0, 9) * (outward - middle)
            streak = bell(outward, middle, length) * bell(across / width.clip(0.9, 17), 0, 1)
            system[:, (int(bearing) + window.astype(int)) % _BEARINGS] += random.uniform(0.2, 0.6) * streak
    veil = 0.9 * np.exp(-outward / 0.13)
    return (np.tanh(systems + veil) * smoothstep(outward, 0.99, 0.6)).astype(np.float32)
