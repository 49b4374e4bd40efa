"""The land's material. From afar it is the planet's own; close to, the mesh and finer textures take over."""

from typing import NamedTuple

from ...core.ground.habitat import CREST_DRYING, FOREST_SUMMER_C, GLADE_WETNESS, GRASS_WETNESS
from ..biomes import Climate, climate
from ..detail import Detail, textures
from ..ground import surface_of
from ..light import matte, sheen
from ..nodes.functions import (
    acos,
    attribute,
    clamp,
    diffuse,
    exp,
    geometry,
    log,
    maximum,
    minimum,
    mix,
    object_position,
    only_after,
    ray_is,
    saturate,
    sin,
    smoothstep,
    to_object,
    to_world,
    vector,
)
from ..nodes.groups import node_group
from ..nodes.sockets import ByEngine, Float, Rgb, Shader, Vector, fixed
from ..regolith import dust_gain
from ..settings_group import Planet
from ..small_craters import craters_under
from ..sunlight import sunlight
from ..terrain import Terrain, mapped_terrain
from .fresh_water import FreshWater, fresh_water, mirror, seen_through
from .grain import ground_noise, slope_of
from .view import CloseSight, close_light, close_sight, sea_depth
from .waves import caustics, seconds

HEIGHT, COVER = "planet_height", "planet_cover"
"""Attributes: metres above a sea level of 0, and the crests, sand and glades."""

_TEXTURE_M, _LEDGES_M = 4.0, 14.0
_RIPPLES = 0.06  # of the ground's own bumps
_BEACH = (0.42, 0.35, 0.24)


def height_above_sea(planet: Planet, owner: str = "GEOMETRY") -> Float:
    return attribute(HEIGHT, owner).xyz[0] - planet.number("ocean.level")


def kept_dry(planet: Planet, height: Float) -> Float:
    """For colouring what lies under the sea, whose own mesh draws the water."""
    return mix(height, maximum(height, 0.01), planet.number("has_sea"))


@node_group
def close_terrain(planet: Planet, height: Float, normal: Vector) -> Terrain:
    """The maps' ground, with the mesh's height and slope as the camera nears."""
    view = close_sight(planet)
    up = view.point.normalized()
    mapped = mapped_terrain(planet, up, up, 1)
    # The maps' slopes are steepened, and some of that stays until the camera is close.
    steepened = mix(mapped.normal, up, mix(view.meshed * 0.6, 1, view.close))
    tilt = (normal - up) * (view.meshed * mix(1.5, 1, view.close))
    return mapped._replace(height=height, normal=(steepened + tilt).normalized())


class Bare(NamedTuple):
    rock: Float
    scree: Float


@node_group
def _bare_ground(flatness: Float, crest: Float, patches: Float, wetness: Float) -> Bare:
    """Rock shows on what is steep and on crests. Its scree lies below it, and in the gullies."""
    slope = acos(flatness) + patches * 0.1 - smoothstep(wetness, 0.2, 1.2) * 0.11
    return Bare(smoothstep(slope + crest * 0.1, 0.56, 0.66), smoothstep(slope - crest * 0.14, 0.42, 0.58))


@node_group
def _bumps(position: Vector, up: Vector, pixel: Float, rock: Float, sand: Float) -> Float:
    """Lumps, ledges where rock is bare, and ripples on sand. In metres."""
    lumps = ground_noise(position, fixed(260), pixel, fixed(0.45))
    # One noise makes the ledges, and from further off than they show, the hills that the mesh misses.
    is_far = pixel > _LEDGES_M
    flattened = position + up * (position.dot(up) * 1.6)
    broken = ground_noise(flattened, mix(90, 9000, is_far), pixel, fixed(0.45))
    depth = mix(rock * 9, 330, is_far) * smoothstep(abs(log(pixel / _LEDGES_M)), 0, 0.9)
    ripples = sin(position.dot((31, 17, 23)) + lumps * 1500) * (1 - smoothstep(pixel, 0.01, 0.06))
    return mix(lumps * 5.5 + abs(broken) * depth, ripples * 0.004, sand)


@node_group
def bedrock_color(planet: Planet, soil: Vector) -> Vector:
    """That of the slopes where plants hide the soil, and mostly the soil's own elsewhere."""
    steep = planet.gradient("land.steep_colors", planet.number("is_living") * 0.3 + 0.3)
    return mix(soil * 0.85, steep, mix(0.12, 0.85, planet.number("is_living")))


def _local_climate(here: Climate, view: CloseSight, crest: Float, glade: Float, water: FreshWater) -> Climate:
    """Crests are dry and lose their snow to the hollows. Ground under real trees is as light as a glade."""
    wetness = (here.wetness + water.moist * 0.12 * view.close) * exp(crest * -CREST_DRYING)
    glade = maximum(glade, 0.8 - smoothstep(view.pixel, 0.05, 0.6) * 0.8)
    return here._replace(
        summer=here.summer + crest * 2,
        today=here.today + crest * 6,
        wetness=mix(wetness, minimum(wetness, GLADE_WETNESS + water.moist * 0.15), glade),
        fresh_water=mix(here.fresh_water, water.cover, view.close),
        lights=here.lights * (1 - view.close),
    )


@node_group
def _fine_texture(planet: Planet, position: Vector, normal: Vector, sand: Float, mottles: Float) -> Detail:
    """One reading of the textures serves from orbit and underfoot. Between the two they would only repeat."""
    view = close_sight(planet)
    is_far = view.metres > 300
    place = mix(position / (planet.number("detail.scale") * _TEXTURE_M), view.point, is_far)
    shown = mix(1 - smoothstep(view.metres, 20, 250), 1 - view.close, is_far) * (1 - sand)
    textured = textures(planet, only_after(normal, place), normal)
    mottling = mix(mix(0.15, 0.05, planet.number("land.dustiness")), 0.04, sand)
    tint = mix((1, 1, 1), textured.tint, shown) * exp(mottles * mottling)
    bumped = mix(normal, textured.normal, shown)
    # Craters too small on screen for the mesh to hold.
    depth = planet.number("detail.craters")
    pits = craters_under(only_after(tint + bumped, position), normal, view.pixel * 75, 5)
    return Detail(
        mix(tint, tint * (1 + pits.brightness * depth), depth > 0),
        mix(
            bumped, bumped - pits.slope * (depth * 0.7 * smoothstep(view.pixel, 0, 0.1)), depth > 0
        ).normalized(),
    )


def land_shaders(planet: Planet) -> ByEngine:
    view, position, height = close_sight(planet), object_position(), height_above_sea(planet)
    ground = close_terrain(planet, height, to_object(geometry("Normal"), "NORMAL").normalized())
    up, close, living, depth = ground.up, view.close, planet.number("is_living"), sea_depth(planet, height)
    crest, sand, glade = (attribute(COVER) * close).xyz
    flatness, here = ground.normal.dot(up), climate(planet, up, height)
    water = fresh_water(planet, here.summer, here.wetness, here.fresh_water, flatness)
    here = _local_climate(here, view, crest, glade, water)
    wetness, afloat = mix(0, here.wetness, living), mix(0, water.cover * close * (depth < 0), living)

    position = only_after(ground.normal * (wetness + here.fresh_water), position)
    patches = ground_noise(position, fixed(900), view.pixel, fixed(0.8)) * close
    mottles = ground_noise(position + 5000, fixed(2600), view.pixel, fixed(0.86)) * close
    rock, scree = (share * close * (1 - sand) for share in _bare_ground(flatness, crest, patches, wetness))
    beach = smoothstep(depth + patches * 0.5, -2.2, -1.5) * smoothstep(flatness, 0.9, 0.97) * close
    is_water = planet.number("lava.glow") < 1e-6  # melt washes up no sand
    beach = beach * is_water
    sand = maximum(sand, beach * 0.8)
    # The same bumps, rising through the water, are its ripples.
    drifted, pixel = position + up * (seconds(planet) * 0.15 * (afloat > 0)), view.pixel * mix(1, 5, afloat)
    lumps, slope = slope_of(
        lambda at: _bumps(at, up, pixel, rock, sand), drifted, ground.normal, view.pixel * 0.7
    )
    tint, normal = _fine_texture(
        planet, position, (ground.normal - slope * close).normalized(), sand, mottles
    )
    # Colours follow the lie of the land more than its grains.
    lie = mix(normal, mix(ground.normal, up, planet.number("land.dustiness") * 0.5), close * 0.75)
    lumps = lumps * (1 - smoothstep(view.pixel, 0.5 * _LEDGES_M, _LEDGES_M))
    level = height + lumps * 0.8 + crest * 14
    strata = ground_noise(vector(level, 0, 0), fixed(330), view.pixel * 1.5, fixed(0.72))

    def dressed(color: Vector) -> Vector:
        stone = bedrock_color(planet, color) * tint
        color = mix(color, stone * 1.25, scree * saturate(0.9 - wetness * 0.45 + mottles * 0.2))
        banded = strata * smoothstep(patches, -1.6, 1) * (0.3, 0.34, 0.38)
        color = mix(color, stone * exp(banded) * 0.85, rock)
        # Beyond the last of the trees, their crowns and shadows are painted.
        woods = smoothstep(wetness, 0.55, 0.9) * smoothstep(here.summer, *FOREST_SUMMER_C) * (1 - rock)
        crowns = ground_noise(position, fixed(70), view.pixel * 0.5, fixed(1.1))
        color = color * exp((crowns * 0.3 - 0.15) * woods * smoothstep(view.pixel, 0.5, 3) * close)
        blades = crowns * (
            smoothstep(wetness, *GRASS_WETNESS) * (1 - smoothstep(view.pixel, 0.02, 0.5)) * (1 - rock)
        )
        color = color * exp((clamp(blades * 0.2, -1, 0.6) - abs(blades) * 0.03) * (1, 0.8, 0.9))
        gravel = mix(stone, tint * _BEACH, is_water * 0.35) * mix(
            1, 0.55, smoothstep(water.depth, -0.12, -0.03)
        )
        color = mix(color, gravel, mix(0, water.bed * close, living))
        wet = mix(1, 0.6, smoothstep(depth, -0.5, -0.15)) * caustics(planet, position, depth)
        return mix(color, tint * _BEACH, beach) * mix(1, wet, close)

    # Snow keeps only to the ledges of a cliff.
    thaw = rock * smoothstep(strata * 0.7 + mottles * 0.3 + crest * 2.5, -0.1, 0.5) * (1 - flatness) * 400
    here = here._replace(
        summer=here.summer + thaw, today=here.today + thaw, fresh_water=here.fresh_water * (depth < 0)
    )
    dry = ground._replace(height=kept_dry(planet, height))
    surface = surface_of(planet, dry, here, Detail(tint, lie.normalized()), dressed)
    liquid = surface.shine * close
    color = mix(surface.color, seen_through(planet, tint * _BEACH, water.depth), liquid)
    normal = mix(surface.normal, mix(normal, up, liquid), close).normalized()
    light = close_light(planet, only_after(color.dot(normal), height))
    facing = to_world(normal, "NORMAL").normalized()
    open_sky = (normal.dot(up) * 0.6 + 0.4) * (1 + minimum(crest, 0) * 0.3)
    gain = mix(1, dust_gain(facing, sunlight(planet).toward), surface.dust)
    body = matte(Rgb(color.output), gain, facing, surface.glow, *light.open_to(open_sky))

    rippled = (up - slope * (close * _RIPPLES)).normalized()
    calm = liquid * (1 - smoothstep(view.pixel, 3, 25))

    def shining(sky: Float) -> Shader:
        roughness = planet.number("ocean.roughness") * mix(0.7, 0.4, calm)
        return body + sheen(planet, rippled, roughness, light.through * surface.shine, light.sky * sky)

    mirrored = shining(surface.shine - calm) + mirror(
        to_world(rippled, "NORMAL").normalized(), light.kept * calm
    )
    return ByEngine(with_cheap_bounces(planet, mirrored).cycles, shining(surface.shine))


def with_cheap_bounces(planet: Planet, shader: Shader) -> ByEngine:
    """Light that one slope throws on another needs no more than a plain colour."""
    plain = diffuse(planet.gradient("land.steep_colors", fixed(0)) * 0.7, geometry("Normal"))
    return ByEngine(mix(shader, plain, ray_is("Diffuse")), shader)
