"""Varied clouds: deep cloud over low sheets and fields of cumulus, each with forms of its own.

A coarse map says where each kind is favoured. At a texel, the kind that is thickest shows.
"""

from typing import NamedTuple

import numpy as np

from ...arrays import Floats, bell, random_stream, smoothstep
from ...settings.sections.clouds import Clouds
from ...sphere import latlon
from ...sphere.kernels import CUBIC, Span
from ...steps import Steps
from .air_paths import Vortex, cyclones, sheared, stirred, unwound
from .fronts import fronts_of
from .hurricanes import add_hurricane, placed_hurricanes
from .sky import CLEAR, Sky, noise_at
from .tile import TILE_RADIANS, forms_at, rags_at

_TROPICS_END = 0.85  # the sine of a latitude


def _levelled(depth: Floats, top: Floats | float, slope: float) -> Floats:
    """Steep at a cloud's edge, and gentle once it has reached its top."""
    return np.minimum(depth, top + slope * (depth - top))


def _among(heaps: Floats, layers: Floats) -> tuple[Floats, Floats]:
    """The depth of both, and its cells: heaped cloud breaks up far more than layered cloud does."""
    return np.maximum(heaps, layers), 0.08 + 0.67 * smoothstep(heaps - layers, -1, 0.5)


def _enlarged(maps: tuple[Floats, ...], rows: Span) -> list[Floats]:
    return [latlon.resampled(values, rows, CUBIC) for values in maps]


class _Westerlies(NamedTuple):
    young: tuple[Floats, ...]
    """Where small clouds lie on the tile."""
    old: tuple[Floats, ...]
    """Where the air was when its fibres formed."""
    kinds: tuple[Floats, ...]

    def sky(self, rows: Span) -> Sky:
        deep, low, cold, veils, fade = _enlarged(self.kinds, rows)
        across, up = _enlarged(self.young, rows)
        rags, cells, arcs, towers = forms_at(across, up, rows.resolution)
        x, y, latitude = _enlarged(self.old, rows)
        fibres = rags_at(np.arctan2(y, x) * (TILE_RADIANS / (2 * np.pi)), latitude, rows.resolution)
        fibres *= smoothstep(x * x + y * y, 0.005, 0.08)  # they would ring the pole

        torn = smoothstep(deep, -1.5, 1.5)
        high = deep + (0.3 + 0.18 * torn) * fibres + (0.35 + 0.27 * torn) * rags + 0.14 * towers + 0.05 * arcs
        high = _levelled(high, 1.35 + 0.4 * fibres + 0.06 * arcs, 0.6)
        top = 0.5 + 0.3 * low + 0.24 * fibres + 0.04 * cells
        sheets = _levelled(low - 0.6 * rags + 0.45 * fibres + 0.09 * cells, top, 0.15)
        showers = (
            cold * (0.9 + 0.2 * cells + 0.12 * arcs + 0.28 * fibres) + 0.08 * arcs + 0.08 * towers - 0.85
        )
        depth, broken = _among(showers, np.maximum(high, sheets))
        return Sky(depth - fade, broken, veils * (0.55 + 0.35 * fibres))


def storms(seed: int, clouds: Clouds, rows: int) -> Steps[_Westerlies]:
    """Ragged fronts, with cells in the cold air behind them and grey sheets between."""
    random, calm = random_stream(seed, "storms"), 1 - clouds.shear
    points = latlon.directions_at(latlon.whole(rows))
    lows = cyclones(random_stream(seed, "lows"), clouds.storms, (43, 60), 0.215, 4.6)
    vortices = cyclones(random, clouds.storms, (52, 78), 0.07, 4)
    vortices += cyclones(random, 5, (24, 36), 0.3, -1.4 * calm) + lows
    flowing = stirred(random, points.reshape(3, -1), 3, 0.1 * calm)
    origins = unwound(flowing, vortices).reshape(points.shape)
    yield 0.3
    fronts, cold = fronts_of(seed, lows, origins, 1.6 * np.exp(0.35 * noise_at(random, origins, 4.5)))
    yield 0.5
    # The younger a cloud, the less the winds have drawn it out.
    old = unwound(flowing, [vortex._replace(turn=vortex.turn * 0.5) for vortex in vortices])
    old = old.reshape(points.shape)
    drift = 0.3 + 4 * clouds.shear
    young = sheared(points + 0.33 * (old - points), 0.15 * drift)
    origins, old = sheared(origins, 0.6 * drift), sheared(old, 0.33 * drift)
    yield 0.7
    zonal = np.array([1.15 - clouds.shear, 1.15 - clouds.shear, 0.8 + 2 * clouds.shear], np.float32)
    wound, streaks, banks, patches = (
        noise_at(random, path * zonal[:, None, None], frequency)
        for path, frequency in ((origins, 4.5), (origins, 3.2), (old, 3.3), (old, 8))
    )
    away = np.abs(points[2])
    belt = bell(away, 0.86, 0.25)
    kinds = (
        0.7 * belt - 0.8 + 0.48 * wound + 0.3 * patches + fronts * (2.9 + 0.2 * patches) - 1.1 * cold,
        0.8 * belt - 0.7 + 0.8 * banks - 0.35 * patches - 1.6 * cold,
        (cold + 0.55 * smoothstep(banks + wound, 0.5, -1.5)).clip(0, 1),
        smoothstep(0.8 * streaks + 1.3 * fronts + 0.5 * wound, -0.6, 2.4) * smoothstep(away, 0.1, 0.4),
        4 * smoothstep(away + 0.25 * fronts + 0.06 * banks, 0.55, 0.06),
    )
    shift = (random.random((3, 1, 1)) * TILE_RADIANS).astype(np.float32)
    stereographic = young[:2] * (1.85 / (1 + np.abs(young[2]))) + shift[:2]
    latitude = np.arcsin(old[2].clip(-1, 1)) * 1.1 + shift[2]
    return _Westerlies(tuple(stereographic), (old[0], old[1], latitude), kinds)


class _Tropics(NamedTuple):
    places: tuple[Floats, ...]
    """On Mercator's chart, less the longitude: those of small clouds, and then of fibres."""
    kinds: tuple[Floats, ...]
    hurricanes: list[Vortex]

    def sky(self, rows: Span) -> Sky:
        away = np.abs(np.sin(latlon.latitudes(rows)))
        longitude = np.linspace(0, 2 * np.pi, 2 * rows.resolution + 1, dtype=np.float32)
        if away.min() > _TROPICS_END:
            return Sky(np.full((len(away), len(longitude)), CLEAR, np.float32), np.zeros_like(away))
        east, north, blown_east, blown_north = _enlarged(self.places, rows)
        east += longitude
        blown_east += longitude
        # The tile is laid aslant, so that no latitude meets the same part of it twice.
        rags, cells, arcs, towers = forms_at(east - 0.25 * north, north + 0.25 * east, rows.resolution)
        fibres = rags_at(0.5 * blown_east, 1.4 * blown_north + 0.25 * blown_east, rows.resolution)

        rising, low, fair = _enlarged(self.kinds, rows)
        high = rising + (0.6 + 0.17 * rising) * towers + 0.45 * rags + 0.4 * fibres + 0.1 * arcs
        high = _levelled(high, 1.6 + 0.3 * fibres, 0.65)
        top = 0.5 + 0.25 * low + 0.1 * rags + 0.14 * fibres + 0.07 * cells
        sheets = _levelled(low + 0.3 * rags - 0.38 * fibres + 0.15 * cells, top, 0.15)
        cumulus = fair + (0.19 + 0.05 * rags) * arcs + 0.08 * rags - 0.19 * fibres + 0.05 * towers
        depth, broken = _among(cumulus, np.maximum(high, sheets))
        depth -= 6 * smoothstep(away, 0.48, _TROPICS_END)
        gusts = (0.6 * rags + 0.3 * towers).ravel()
        for hurricane in self.hurricanes:
            add_hurricane(hurricane, rows, gusts, depth.ravel(), broken.ravel())
        return Sky(depth, broken)


def trades(seed: int, clouds: Clouds, rows: int, dryness: Floats) -> Steps[_Tropics]:
    """A broken belt of towers, between strings of cumulus and sheets of closed cells."""
    random, calm = random_stream(seed, "trades"), 1 - clouds.shear
    points = latlon.directions_at(latlon.whole(min(rows, 128)))
    flowing = stirred(random, points.reshape(3, -1), 3.2, 0.25 * calm).reshape(points.shape)
    origins = sheared(flowing, 2.5 * clouds.shear)
    origins[:2] *= np.float32(1.1 - 0.85 * clouds.shear)
    yield 0.5
    wander, monsoons, sheets, clusters = (noise_at(random, origins, scale) for scale in (2.2, 2.2, 3, 7))
    belt = bell((points[2] - 0.055 - 0.055 * wander) / np.exp(0.45 * monsoons), 0, 0.15)
    kinds = (
        belt * (2.2 + 0.5 * clusters) + 0.3 * clusters + 0.2 * monsoons - 1.7,
        bell(np.abs(points[2]), 0.36, 0.25) * (1.1 + sheets) + 0.2 * clusters - 1.55,
        0.6 * belt + 0.14 * sheets + 0.16 * clusters - 0.43,
    )
    shift = (random.random(2) * TILE_RADIANS).tolist()
    carried = flowing[1] * points[0] - flowing[0] * points[1] + 2.5 * clouds.shear * bell(points[2], 0, 0.35)
    places: list[Floats] = []
    for age in 0.22, 0.8:
        sine = points[2] + age * (flowing[2] - points[2])
        places += age * carried + shift[0], 1.15 * np.arctanh(0.95 * sine) + shift[1]
    return _Tropics(tuple(places), kinds, placed_hurricanes(seed, clouds.hurricanes, dryness))
