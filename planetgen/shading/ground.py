"""The shader of the terrain and of the sea's shell alike: each pixel decides which it shows."""

from collections.abc import Callable
from typing import NamedTuple

from .biomes import Climate, biome_color, climate, snow_and_ice
from .clouds import cloud_shadow
from .deep_sea import deep_sea
from .detail import Detail, detail
from .ice import Ice, polar_ice
from .illumination import daylight, hazes, needs_march
from .land import ground_features, land_color
from .lava import lava_glow
from .light import close_sheen, lighting, matte, sheen
from .night import city_lights
from .nodes.functions import mix, only_after, smoothstep, to_world
from .nodes.sockets import ByEngine, Float, Rgb, Shader, Vector, fixed
from .regolith import dust_gain
from .sea import OPEN_SHORES, sea_roughness, shore, water_color
from .settings_group import Planet
from .sunlight import sight, sunlight
from .terrain import Terrain, terrain


def ground_shaders(planet: Planet) -> ByEngine:
    """Cycles skips the unused side of a mix of shaders, so the open sea does not pay for the land."""
    ground, view, lamp = terrain(planet), sight(planet), sunlight(planet)
    deep, roughness = deep_sea(planet, ground.up), sea_roughness(planet, ground.up)
    day, shadow = daylight(planet, view.point, view.sun), cloud_shadow(planet, view.point, view.sun)
    far, close = (lighting(day.tint, day.sky, shadow, *haze, lamp.light) for haze in hazes(planet, view, day))

    surface = _surface(planet, ground)
    normal, shine = to_world(surface.normal, "NORMAL"), surface.shine
    body = surface.color, mix(1, dust_gain(normal, lamp.toward), surface.dust), normal, surface.glow
    from_afar = matte(*body, *far) + sheen(
        planet, ground.level, roughness, far.through * shine, far.sky * shine
    )
    from_near = matte(*body, *close) + close_sheen(
        planet,
        ground.level,
        roughness,
        close.through * shine,
        close.sky * shine,
        close.kept * shine,
        day.below,
    )
    level = to_world(ground.level, "NORMAL")

    def water(depth: Float, is_shown: Float) -> Shader:
        color = Rgb(water_color(planet, depth).output)
        # Cycles would merge equal emissions, and then work out both branches to weigh the one.
        mirrored = sheen(planet, ground.level, roughness, far.through, far.sky * is_shown)
        return matte(color, fixed(1), level, planet.vector("ocean.glow"), *far) + mirrored

    near = needs_march(planet, view.point, view.ray, view.length)
    is_open = deep.is_liquid * (near < 1e-6)
    is_shelf = is_open * (ground.height < planet.number("ocean.shore_softness") * -OPEN_SHORES)
    is_deep = is_open * deep.is_deep
    inshore = mix(mix(from_afar, from_near, near), water(-ground.height, is_shelf), is_shelf)
    return ByEngine(mix(inshore, water(deep.depth, is_deep), is_deep), from_near)


class Surface(NamedTuple):
    color: Rgb
    normal: Vector
    dust: Float
    shine: Float
    glow: Vector


def _surface(planet: Planet, ground: Terrain) -> Surface:
    here, living = climate(planet, ground.up, ground.height), planet.number("is_living")
    fine = detail(
        planet,
        only_after(ground.normal * mix(1, here.wetness + here.fresh_water, living), ground.up),
        ground.normal,
    )
    return surface_of(planet, ground, here, fine)


def surface_of(
    planet: Planet,
    ground: Terrain,
    here: Climate,
    fine: Detail,
    dressed: Callable[[Vector], Vector] = lambda bare: bare,
) -> Surface:
    """`dressed` changes the colour of the ground before water and snow cover it."""
    flatness, living = fine.normal.dot(ground.up), planet.number("is_living")
    color = mix(
        land_color(planet, ground.height, ground.region, fine.tint),
        biome_color(planet, here.mean, here.summer, here.today, here.wetness, ground.region, fine.tint),
        living,
    )
    color = ground_features(planet, color, flatness, ground.region, ground.lowland, ground.ejecta, fine.tint)
    color = dressed(color)
    water = shore(planet, ground.height, mix(0, here.fresh_water, living), color, fine.tint)
    caps = polar_ice(planet, only_after(color, ground.up), ground.height, water.cover, fine.tint)
    snow = snow_and_ice(
        planet, ground.region, here.summer, here.today, here.wetness, water.cover, flatness, fine.tint
    )
    ice = Ice(
        mix(caps.cover, snow.cover, living),
        mix(caps.burial, snow.burial, living),
        mix(caps.color, snow.color, living),
    )
    color = mix(mix(color, water.color, water.cover), ice.color, ice.cover)
    normal = mix(mix(fine.normal, ground.level, water.cover), ground.level, ice.burial).normalized()
    lights = mix(0, here.lights * (1 - water.cover) * smoothstep(here.summer, 0, 8), living)
    liquid = water.cover * (1 - ice.cover)
    glow = (
        city_lights(planet, ground.up, lights)
        + lava_glow(
            planet,
            only_after(color, ground.up),
            ground.height,
            water.cover,
            mix(0, here.embers, living),
            fine.tint,
        )
        + planet.vector("ocean.glow") * liquid
    )
    dust = planet.number("land.dustiness") * (1 - liquid)
    return Surface(Rgb(color.output), normal, dust, liquid * (1 - water.foam), glow)
