"""What lies over the surface: clouds, air and rings."""

import math

import numpy as np

from ..arrays import Floats, dot, norm, smoothstep
from ..cloud_maps import dryness_of
from ..noise.gradient import gradient_noise
from ..settings.schema import Settings
from ..sphere import latlon
from ..steps import finish
from ..world.clouds.layers import cloud_layers
from ..world.rings import ring_profile
from ..world.terrain import World
from .view import EYE, SUN, Disc, mix, on_chart, ramp, rgb

_WEATHER_ROWS, _CLOUD_ROWS = 64, 112
_BLUE_DEPTH, _SCALE_HEIGHTS = 0.265, 7.5


def under_clouds(world: World, up: Floats, reflected: Floats) -> Floats:
    seed, clouds = world.settings.seed, world.settings.clouds
    dry_chart = dryness_of(world, _WEATHER_ROWS)
    layers = finish(cloud_layers(seed, clouds, _WEATHER_ROWS, dry_chart))
    high, low = (layer.sky(latlon.whole(_CLOUD_ROWS)) for layer in layers)
    depth = on_chart(np.maximum(high.depth, low.depth), up)
    depth += gradient_noise(up * np.float32(45) + np.float32(50)) * np.float32(0.1 + 0.5 * clouds.puffiness)
    share, dryness = min(max(clouds.coverage, 1e-4), 1 - 1e-4), on_chart(dry_chart, up)
    excess = depth + 0.55 + 0.58 * math.log(share / (1 - share)) - 1.2 * dryness
    excess -= 1.3 * smoothstep(dryness, 0.65, 1)
    veil = on_chart(high.veils, up) ** 2 * (0.5 * clouds.veils) * smoothstep(excess, -2.2, -0.2)
    thickness = (
        0.27 * excess.clip(0, None) ** 2 + 0.16 * smoothstep(excess, -0.3, 0.8) + veil
    ) * clouds.density
    cover = 1 - np.exp(-thickness / (0.4 + 0.6 * np.abs(dot(up, EYE[:, None]))))
    tops = ramp(clouds.colors, thickness / (1 + thickness)) * dot(up, SUN[:, None]).clip(0, None)
    return mix(reflected * (1 - 0.4 * cover), tops, cover)


def through_air(settings: Settings, disc: Disc, pixel: float) -> tuple[Floats, Floats]:
    """What the air adds, and the share of the surface's light that it lets through."""
    air, clouds = settings.atmosphere, settings.in_effect.clouds
    height = air.thickness / _SCALE_HEIGHTS
    lit, facing = (dot(disc.up, toward[:, None]) for toward in (SUN, EYE))
    grazing = math.sqrt(height)
    # A thick deck of cloud stands above most of the air.
    above = math.exp(-clouds.height / height) if clouds.coverage > 0.95 else 1
    columns = air.density * above * np.exp(-disc.beyond.clip(0, None) / max(height, pixel / 10))
    seen = columns / (np.abs(facing) + grazing)
    gas, haze = rgb(air.color) * np.float32(_BLUE_DEPTH), np.float32(air.haze)
    scattered = gas * 0.42 + haze * 0.3 + np.float32(1e-9)
    color = (gas * 0.42 * 0.62 + haze * 0.3 * rgb(air.haze_color)) / scattered
    kept = np.exp(-scattered * (seen + columns / (lit.clip(0, None) + 0.15)))
    daylight = np.logaddexp(0, lit / (0.5 * grazing)) * (0.5 * grazing)
    return color * (1 - kept) * daylight / (daylight + np.abs(facing) + grazing) * 1.5, kept


def rings(settings: Settings, points: Floats, pixel: float) -> tuple[Floats, Floats, Floats]:
    """Their light, their opacity, and how far they stand toward the eye."""
    depth = -points[2] / EYE[2]
    places = points + EYE[:, None] * depth
    opacity, brightness = _ring_at(settings, places, EYE, pixel)
    sunward = dot(places, SUN[:, None])
    shaded = (sunward < 0) * smoothstep(dot(places, places) - sunward**2, 1.05, 0.95)
    return ramp(settings.rings.colors, brightness) * (0.5 * opacity * (1 - shaded)), opacity, depth


def ring_shadow(settings: Settings, up: Floats, pixel: float) -> Floats:
    return _ring_at(settings, up - SUN[:, None] * (up[2] / SUN[2]), SUN, pixel)[0] * (up[2] < 0)


def _ring_at(settings: Settings, places: Floats, toward: Floats, pixel: float) -> tuple[Floats, Floats]:
    shape = settings.rings
    depth, brightness, _ = ring_profile(settings.seed, shape)
    across = (norm(places) - shape.inner_radius) / shape.width
    # Seen at a slant, a pixel spans many ringlets.
    bands = max(round(shape.width / pixel / 4), 1)
    middles = (np.arange(-1, bands + 1) + 0.5) / bands
    opacity, brightness = (
        np.interp(across, middles, np.pad([part.mean() for part in np.array_split(values, bands)], 1, edge))
        for values, edge in (
            (1 - np.exp(-depth * shape.density / toward[2]), "constant"),
            (brightness, "edge"),
        )
    )
    return opacity, brightness
