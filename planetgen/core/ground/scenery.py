"""Where to stand, and which way to look."""

import math
from collections.abc import Callable
from itertools import chain
from typing import NamedTuple

import numpy as np

from ..arrays import Floats, bell, dot, norm, random_stream, smoothstep
from ..errors import PlanetError
from ..settings.declaration import Triple
from ..sphere.cube import locate
from ..sphere.field import blurred, face_directions, gradient
from ..sphere.places import tangents
from ..sphere.samples import whole_faces
from ..world.climate import LAPSE_C_PER_M
from ..world.close_relief import HILL
from ..world.living_ground import LivingGround
from ..world.terrain import World
from .chart import HALF, Chart

SUN_DEGREES = (16, 30)
"""Good light: low enough to model the ground, and high enough to reach the valleys."""

_CELLS, _REGIONS = 96, 7
_STANDS = 260  # the places tried on a chart
_HEADINGS, _IN_VIEW = 24, 2  # so the view has five headings, 15 degrees apart
_DIVE_M = 4.6
_SMALLEST_M = 3000  # on a smaller body, such a chart would wrap around
_CHARTS = ((30, 12), (700, 2), (4000, 0.5), (20_000, 0.12))
"""Samples to a hill, and the fewest metres between them, which keeps a small body's horizon on the chart."""


class Stand(NamedTuple):
    site: Triple
    ahead: Triple
    """Level, and of length 1."""
    pitch: float
    """Radians above the level."""


def stand_at(world: World, site: Floats, sun: Floats, sea_m: float) -> Stand:
    """Facing the best view from a given place."""
    chart, middle = Chart(world, site, _spacings(world)[0] / 1.2, sea_m), np.zeros(1, int)
    scores, pitches = _views(chart, middle, middle, sun)
    best = int(scores.argmax())
    return _stand(site, math.tau * best / _HEADINGS, pitches[0, best])


def scenic_stand(
    world: World, sun: Floats, sea_m: float, cloudiness: Callable[[Floats], Floats], underwater: bool
) -> Stand:
    """`cloudiness` is from 0 under clear sky to 1, for (3, ...) directions."""
    random, best = random_stream(world.settings.seed, "scenery"), []
    widest, *closer = (HILL / 8, HILL / 160, HILL / 2000) if underwater else _spacings(world)
    for centre in _regions(world, sun, sea_m, cloudiness, underwater):
        chart = Chart(world, centre, widest, sea_m)
        rows, columns = random.integers(-HALF // 2, HALF // 2, (2, _STANDS))
        if underwater:
            row, column = np.unravel_index(
                (np.abs(chart.bed + _DIVE_M) - 300 * chart.slopes.clip(0, 0.02)).argmin(), chart.bed.shape
            )
            score, heading, pitch = -abs(chart.bed[row, column] + _DIVE_M), chart.heading_of(sun) + 0.3, 0.12
            site = chart.direction(np.array([row - HALF]), np.array([column - HALF]))
        else:
            scores, pitches = _views(chart, rows, columns, sun)
            own = rows + HALF, columns + HALF
            is_flooded = chart.is_water[own] | (world.settings.ocean.coverage > 0) & (chart.bed[own] < 8)
            scores -= (5 * chart.slopes[own] + 50 * is_flooded)[:, None]
            stand, way = np.unravel_index(scores.argmax(), scores.shape)
            score, heading, pitch = scores[stand, way], math.tau * way / _HEADINGS, pitches[stand, way]
            site = chart.direction(rows[[stand]], columns[[stand]])
        best.append((score, site[:, 0], heading, pitch))
    stands = (
        _stand(_closer(world, site, heading, closer, sun, sea_m, underwater), heading, pitch)
        for _, site, heading, pitch in sorted(best, key=lambda found: -found[0])
    )
    first = next(stands)
    lit = (stand for stand in chain([first], stands) if underwater or _is_sunlit(world, stand.site, sun))
    return next(lit, first)


def _closer(
    world: World, site: Floats, heading: float, spacings: list[float], sun: Floats, sea_m: float, dives: bool
) -> Floats:
    for spacing in spacings:
        chart = Chart(world, site, spacing, sea_m)
        site = _best_dive(chart) if dives else _best_footing(chart, heading, sun)
    return site


def _spacings(world: World) -> list[float]:
    radius_m = 1000 * world.settings.body.radius
    return [max(HILL / count, metres / max(radius_m, _SMALLEST_M)) for count, metres in _CHARTS]


def _stand(site: Floats, heading: float, pitch: float) -> Stand:
    east, north = tangents(site)
    ahead = east * math.cos(heading) + north * math.sin(heading)
    return Stand(tuple(site.tolist()), tuple(ahead.tolist()), float(pitch))


def _regions(
    world: World, sun: Floats, sea_m: float, cloudiness: Callable[[Floats], Floats], underwater: bool
) -> list[Floats]:
    """The most promising, each well away from the others."""
    directions, grids = face_directions(_CELLS).astype(float), whole_faces(_CELLS)
    heights = np.stack([world.height_of(grid) for grid in grids]) - np.float32(sea_m)
    rugged = np.stack([world.country_of(grid).rugged.reshape(grid.shape) for grid in grids])
    is_sea = (heights < 0) & (world.settings.ocean.coverage > 0)
    wet = blurred(is_sea.astype(np.float32))
    if underwater and not is_sea.any():
        raise PlanetError("This planet has no sea for a camera to go under")
    promise = (
        wet * (1 - wet) * (1 + rugged) + 1e-3 * is_sea
        if underwater
        else (0.05 + rugged) * (1.02 - is_sea) * (1 + 1.2 * wet)
    )
    if isinstance(world.ground, LivingGround):
        life = [world.ground.life_of(grid) for grid in grids]
        warmth = np.stack([part.temperature_c for part in life]) - heights.clip(0, None) * LAPSE_C_PER_M
        if not underwater:
            promise *= 1 + 2.5 * blurred(np.stack([part.valley for part in life]))
        greenness = 0.3 + smoothstep(np.stack([part.wetness for part in life]), 0.3, 0.9)
        promise *= 0.1 + bell(warmth, 25 if underwater else 7, 9) * greenness
    else:
        promise *= 0.1 + smoothstep(np.abs(directions[2]), 0.85, 0.6)
    low, high = SUN_DEGREES
    degrees = np.degrees(np.arcsin(dot(directions, sun.reshape(3, 1, 1, 1)).clip(-1, 1))) - 30 * underwater
    promise = (promise + 1e-6) * (degrees > low) * (degrees < high) * (1.05 - cloudiness(directions))
    promise *= 1e-3 + _is_open_to(sun, heights / (1000 * world.settings.body.radius) + 1)
    regions = []
    for _ in range(_REGIONS):
        regions.append(directions.reshape(3, -1)[:, promise.argmax()])
        promise *= dot(directions, regions[-1].reshape(3, 1, 1, 1)) < math.cos(0.03)
    return regions


def _is_open_to(sun: Floats, radii: Floats) -> Floats:
    """1 where the broad ground is level and unshaded, as much of an irregular body is not."""
    points, slopes = face_directions(_CELLS) * radii, gradient(radii) / radii
    is_lit = np.ones_like(radii)
    for distance in np.geomspace(0.03, 1.5, 8):
        ahead = (points + (sun * distance).reshape(3, 1, 1, 1)).reshape(3, -1)
        faces, u, v = locate(ahead)
        below = radii[faces, np.rint(v * _CELLS).astype(int), np.rint(u * _CELLS).astype(int)]
        is_lit *= (norm(ahead) - below > 0.12 * distance).reshape(radii.shape)
    return is_lit * bell(norm(slopes), 0, 0.2)


def _views(chart: Chart, rows: np.ndarray, columns: np.ndarray, sun: Floats) -> tuple[Floats, Floats]:
    """A score and a pitch by stand and heading, for depth, a bold skyline, water and side light."""
    headings = np.arange(_HEADINGS) * (math.tau / _HEADINGS)
    degrees, is_water = chart.sightlines(rows, columns, headings)
    highest = np.maximum.accumulate(degrees, axis=2)
    shown, third = np.diff(highest.clip(-14, 14), axis=2), degrees.shape[2] // 3

    def across(values: Floats) -> Floats:
        return np.stack([np.roll(values, shift, axis=1) for shift in range(-_IN_VIEW, _IN_VIEW + 1)])

    middle, far = (
        across(part.sum(axis=2)).mean(axis=0) for part in (shown[..., 2 : third + 2], shown[..., third + 2 :])
    )
    water, skyline = across((shown * is_water[..., 1:]).sum(axis=2)).mean(axis=0), across(highest[..., -1])
    side_light = bell(np.cos(headings - chart.heading_of(sun)), -0.3, 0.5)
    scores = 2 * np.sqrt(far) + 0.5 * np.sqrt(middle) + 1.3 * np.sqrt(water.clip(0, 3)) + 2 * side_light
    # Each ridge that hides the ground behind it is a layer in the haze.
    is_seen = degrees >= highest
    layers = across((is_seen[..., third:-1] & ~is_seen[..., third + 1 :]).sum(axis=2)).mean(axis=0)
    scores += (
        0.6 * layers.clip(0, 3) + 0.3 * skyline.max(axis=0).clip(-5, 6) + 0.3 * skyline.std(axis=0).clip(0, 2)
    )
    foreground = across(highest[..., 1]).max(axis=0)
    scores -= 0.5 * (skyline.max(axis=0) - 9).clip(0, None) + 0.35 * (foreground + 4).clip(0, None)
    pitches = np.radians((skyline.mean(axis=0) - 6.5).clip(-10, 15))
    return scores - 0.5 * chart.shade(rows, columns, sun)[:, None], pitches


def _best_footing(chart: Chart, heading: float, sun: Floats) -> Floats:
    """A level, sunlit spot near the middle, from which the ground falls gently away."""
    rows, columns = np.indices((41, 41)).reshape(2, -1) - 20
    highest = chart.sightlines(rows, columns, heading + np.array([-0.45, -0.15, 0.15, 0.45]))[0].max(axis=2)
    own = (rows + HALF, columns + HALF)
    blocking = np.maximum(highest + 10, -0.3 * (highest + 10)).mean(axis=1)
    faults = blocking + 12 * chart.slopes[own] + 99 * chart.is_water[own] + chart.shade(rows, columns, sun)
    return chart.direction(rows[[faults.argmin()]], columns[[faults.argmin()]])[:, 0]


def _is_sunlit(world: World, site: Triple, sun: Floats) -> bool:
    """By the true ground, as a boulder or a far hill may lie between a chart's sightlines or beyond them."""
    radius_m = 1000 * world.settings.body.radius
    start = np.array(site) * (radius_m + world.height([site])[0] + 1)
    ray = start + np.outer(np.geomspace(1, radius_m, 128), sun)
    return bool((np.linalg.norm(ray, axis=1) > radius_m + world.height(ray)).all())


def _best_dive(chart: Chart) -> Floats:
    row, column = np.unravel_index(np.abs(chart.bed + _DIVE_M).argmin(), chart.bed.shape)
    return chart.direction(np.array([row - HALF]), np.array([column - HALF]))[:, 0]
