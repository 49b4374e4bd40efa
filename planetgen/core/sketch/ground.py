"""The land, sea and ice of a solid body."""

import math
from typing import NamedTuple

import numpy as np

from ..arrays import Floats, dot, normalised, smoothstep
from ..ground.habitat import FOREST_SUMMER_C, GRASS_SUMMER_C, GRASS_WETNESS, heat_of
from ..noise.gradient import gradient_noise
from ..settings.schema import Settings
from ..settings.validation import srgb_to_linear
from ..sphere.field import Bilinear, gradient
from ..sphere.samples import tiles
from ..steps import finish
from ..surface import radii_at
from ..world.climate import LAPSE_C_PER_M
from ..world.living_ground import LivingGround
from ..world.terrain import World
from .view import EYE, SUN, mix, ramp, rgb

_SAND = rgb((0.5, 0.48, 0.42))


class Surface(NamedTuple):
    reflected: Floats
    """The share of the sunlight that the eye gets, where 1 is from white ground under a high sun."""
    glow: Floats


def solid_surface(world: World, heights: Floats, up: Floats) -> Surface:
    settings, read = world.settings, Bilinear.toward(up, heights.shape[-1] - 1)
    region, ejecta, flats = map(read, finish(world.cover_steps(heights)))
    metres, scale = read(heights), settings.body.radii_per_metre
    height = metres - np.float32(settings.ocean.level)
    slope = np.stack(list(map(read, gradient(heights)))) * (scale / radii_at(settings, metres))
    normal = normalised(up - slope * np.float32(settings.body.shading))
    water = smoothstep(height, 0, -settings.ocean.shore_softness) * (settings.ocean.coverage > 0)
    grain = gradient_noise(up * np.float32(22) + np.float32(40))
    if isinstance(world.ground, LivingGround):
        climate = map(read, _climate_faces(world.ground, heights.shape[-1] - 1))
        # A draft has no eroded rock, which is what mottles stony ground.
        stones = (0.6 * grain + 0.5 * gradient_noise(up * np.float32(8))) * smoothstep(region, 0.9, 0.4)
        color, ice = _biomes(settings, *climate, height, region + 0.17 * stones, water)
    else:
        color, ice = _by_height(settings, height, region + 0.03 * grain), _caps(settings, up, water, grain)
    color = _with_features(settings, color, dot(normal, up), region, ejecta, flats)
    color = color * (1 + grain * np.float32(0.05 * settings.detail.color_strength))
    color = mix(mix(color, _sea(settings, -height), water), rgb(settings.ice.color) * 0.9, ice)
    normal, liquid = normalised(mix(normal, up, np.maximum(water, 0.7 * ice))), water * (1 - ice)
    lit, facing = (dot(normal, toward[:, None]).clip(0, None) for toward in (SUN, EYE))
    lit *= smoothstep(dot(up, SUN[:, None]), -0.12 - 0.5 * (not settings.figure.is_round), 0)
    dusty = mix(1, 2 / np.maximum(lit + facing, 0.2), 0.46 * settings.land.dustiness * (1 - liquid))
    glint = dot(up, normalised(SUN + EYE)[:, None]).clip(0, 1) ** 50 * liquid * np.float32(0.07)
    heat = liquid * (0.05 + 0.6 * np.exp(-3 * np.abs(grain)) ** 2)
    glow = rgb(settings.lava.color) * (heat**1.5 * settings.lava.glow) + rgb(settings.ocean.glow) * liquid
    return Surface(color * (lit * dusty) + glint * (not settings.lava.glow), glow)


def _climate_faces(ground: LivingGround, resolution: int) -> Floats:
    faces = np.empty((3, 6, resolution + 1, resolution + 1), np.float32)
    for grid in tiles(resolution):
        faces[:, *grid.window] = ground.life_of(grid)[:3]
    return faces


def _biomes(settings: Settings, *fields: Floats) -> tuple[Floats, Floats]:
    """The colour of the ground, and how much snow or ice covers it."""
    temperature, swing, wetness, height, region, water = fields
    climate, biomes = settings.climate, settings.biomes
    mean = temperature + climate.warmth - height.clip(0, None) * LAPSE_C_PER_M
    summer, today = mean + np.abs(swing), mean - swing * math.cos(climate.season * math.tau)
    wetness, heat = wetness * np.float32(climate.moisture), heat_of(mean)
    color = ramp(biomes.desert_colors, region * mix(0.42, 1, smoothstep(mean, -2, 20)))
    weathered = smoothstep(mean, 15, 26) * smoothstep(wetness, 0.03, 0.3) * smoothstep(region, 0.85, 0.3)
    color = mix(color, rgb(biomes.red_soil), 0.8 * weathered)
    grass = smoothstep(wetness, *GRASS_WETNESS) * smoothstep(summer, *GRASS_SUMMER_C)
    forest = smoothstep(wetness, 0.33, 0.85) * smoothstep(summer, *FOREST_SUMMER_C) * 0.85
    color = mix(mix(color, ramp(biomes.grass_colors, heat), grass), ramp(biomes.forest_colors, heat), forest)
    delay = 5 * smoothstep(wetness, 0.9, 0)
    snow = np.maximum(smoothstep(summer + delay, 4, -7) ** 1.5, 0.7 * smoothstep(today + delay, 1, -10) ** 2)
    pack = 0.85 * smoothstep(region * 7 - mix(today, summer, 0.45), 8, 9)
    ice = mix(snow * min(climate.moisture / 0.15, 1), pack, water)
    return color * mix(1.12, 0.7, smoothstep(wetness, 0.7, 3.2)), ice


def _by_height(settings: Settings, height: Floats, region: Floats) -> Floats:
    land = settings.land
    altitude = (height - land.bottom) / (land.top - land.bottom or 1)
    dry = smoothstep(region + land.dryness * 1.8, 0.8, 1.7) ** 2
    color = mix(ramp(land.colors, altitude), ramp(land.dry_colors, altitude), dry)
    return color * (1 + land.mottling * 0.9 * (region - 0.5))


def _caps(settings: Settings, up: Floats, water: Floats, grain: Floats) -> Floats:
    ice = settings.ice
    inside = ice.extent - np.degrees(np.arccos(np.abs(up[2]).clip(0, 1)))
    inside += (0.3 * grain + 0.6 - water) * (ice.raggedness * min(ice.extent / 2, 14))
    return smoothstep(inside, 0, 1.5) * np.float32((1 - 0.3 * ice.layers) * (ice.extent > 0))


def _with_features(
    settings: Settings, color: Floats, flatness: Floats, region: Floats, ejecta: Floats, flats: Floats
) -> Floats:
    land, rays = settings.land, ejecta * np.float32(settings.craters.ray_brightness)
    dusted = land.mottling * 0.9 * smoothstep(region, 0.3, 1)
    color = mix(color, rgb(land.lowland_color), flats.clip(0, 1) * (1 - dusted) * (1 - 0.6 * rays))
    steepness = np.degrees(np.arccos(flatness.clip(-1, 1))) / land.cliff_angle
    color = mix(color, ramp(land.steep_colors, steepness / 2), smoothstep(steepness, 0.4, 1))
    tint = ramp(land.region_tints, region) / srgb_to_linear(0.5)
    return color * mix(1, tint, land.tinting) * (1 + 2 * rays)


def _sea(settings: Settings, depth: Floats) -> Floats:
    ocean = settings.ocean
    relative, shallow = (depth / ocean.clarity).clip(0, 1000), rgb(ocean.shallow_color)
    scattered = mix(rgb(ocean.deep_color), shallow, 0.8 / (1 + relative) ** 1.25 + 0.02)
    return mix(scattered, _SAND, shallow ** (relative.clip(0, 8) + 0.35))
