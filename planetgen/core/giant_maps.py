"""A giant as the PNG maps that its material reads."""

import numpy as np

from . import png
from .arrays import Floats, bell, smoothstep
from .settings.schema import Settings
from .settings.sections.giant import Giant
from .sphere import latlon
from .steps import Steps, portion
from .world.giant import drift
from .world.giant.bands import Bands
from .world.giant.charts import Mercator, Poles, blocks, read
from .world.giant.flow import cloud_tops
from .world.giant.vortices import Vortex, all_vortices

BAND_MAP = "band_map"
"""Tone, hue and polar haze, by latitude and longitude."""
LANE_MAP, VORTEX_MAP = "lane_map", "vortex_map"
"""The tables of `drift`. The signed numbers in all three run from -1 to 1."""
GIANT_MAPS = (BAND_MAP, LANE_MAP, VORTEX_MAP)

MOST_ROWS = 4096

_SEAM = 1.04, 1.13  # the latitudes between which Mercator's chart gives way to the poles'
_HEXAGON = 0.23  # radians from the pole to its sides


def band_rows(settings: Settings) -> int:
    return min(2 * settings.maps.resolution, MOST_ROWS)


def giant_pngs(settings: Settings) -> Steps[dict[str, bytes]]:
    seed, giant, rows = settings.seed, settings.giant, band_rows(settings)
    bands = Bands(seed, giant.bands, giant.calm)
    vortices = all_vortices(seed, giant, bands)
    pixels = yield from band_pixels(seed, giant, bands, vortices, rows)
    tables = {LANE_MAP: drift.lanes(seed, bands, vortices)[None], VORTEX_MAP: drift.nearest_storms(vortices)}
    return {BAND_MAP: png.encode(pixels)} | {
        role: png.encode(png.quantised(table / 2 + 0.5, 16)) for role, table in tables.items()
    }


def band_pixels(
    seed: int, giant: Giant, bands: Bands, vortices: list[Vortex], rows: int
) -> Steps[np.ndarray]:
    tropics = yield from portion(cloud_tops(seed, giant, bands, vortices, Mercator(), rows), 0, 0.7)
    poles = yield from portion(cloud_tops(seed, giant, bands, vortices, Poles(), rows), 0.7, 0.85)
    pixels = np.empty((rows + 1, 2 * rows, 3), np.uint8)
    for lines, span in blocks(rows):
        layers = _layers(tropics, poles, latlon.latitudes(span), giant.hexagon)
        for channel, values in enumerate(layers):
            pixels[lines, :, channel] = png.quantised(values[:, : 2 * rows], 8)
        yield 0.85 + 0.15 * span.start / rows
    yield 1
    return pixels


def _layers(tropics: Floats, poles: Floats, latitudes: Floats, hexagon: bool) -> list[Floats]:
    """Some rows of the map, from the two charts."""
    rows = tropics.shape[1] - 1
    place = (np.arcsinh(np.tan(latitudes[:, 0].clip(-1.2, 1.2))) / np.pi + 0.5).clip(0, 1) * (rows - 1e-3)
    below, share = place.astype(np.intp), (place % 1).astype(np.float32)[:, None]
    clouds = tropics[:, below] * (1 - share) + tropics[:, below + 1] * share
    haze = smoothstep(np.abs(latitudes), 0.62, 1.25)
    clearing = 0.55 * hexagon * smoothstep(latitudes, 0.7, 1.2)  # around the hexagon, so that it stands out
    if np.abs(latitudes).max() > _SEAM[0]:
        longitudes = np.linspace(-np.pi, np.pi, 2 * rows + 1, dtype=np.float32)
        inside = np.float32(0)
        if hexagon:
            latitudes, inside = _hexagonal(latitudes, longitudes)
            clearing = clearing * (1 - inside)
        polar = read(poles, Poles.height, *Poles().places(latitudes, longitudes))
        polar[0] -= 0.12 * inside + 0.9 * inside * (1 - inside)
        clouds += (polar - clouds) * smoothstep(np.abs(latitudes), *_SEAM)
    return [clouds[0], clouds[1] / 2 + 0.5, haze * (1 - clearing)]


def _hexagonal(latitudes: Floats, longitudes: Floats) -> tuple[Floats, Floats]:
    """Latitudes under a standing wave that makes six straight sides of one jet, and what lies within."""
    from_pole = np.float32(np.pi / 2) - latitudes
    straight = np.cos(np.arcsin(0.97 * np.sin(3 * longitudes)) / 3)
    from_pole = from_pole * (1 + (straight - 1) * bell(from_pole, _HEXAGON * 1.08, 0.15))
    return np.float32(np.pi / 2) - from_pole, smoothstep(from_pole, _HEXAGON + 0.012, _HEXAGON - 0.012)
