"""The sea's material: clear over the shallows, the planet's own colour beyond, and a window from below."""

from math import pi

from ...core.ground.selection import WADING_M
from ..air import mirrored_sky
from ..biomes import climate
from ..detail import Detail
from ..ground import surface_of
from ..light import fresnel, matte, reflected, sheen
from ..nodes.functions import (
    emission,
    exp,
    is_backfacing,
    log,
    maximum,
    minimum,
    mix,
    object_position,
    only_after,
    ray_is,
    saturate,
    smoothstep,
    to_world,
    transparent,
    vector,
)
from ..nodes.graph import node
from ..nodes.sockets import ByEngine, Float, Rgb, Vector, fixed
from ..sea import sea_roughness
from ..settings_group import Planet
from ..sunlight import sunlight
from .grain import ground_noise, slope_of
from .land import close_terrain, height_above_sea, with_cheap_bounces
from .view import close_light, close_sight, water_glow
from .waves import seconds, wave_height

_WATER_INDEX = 1.333


def sea_shaders(planet: Planet) -> ByEngine:
    view, position = close_sight(planet), object_position()
    up, depth, below = view.point.normalized(), maximum(-height_above_sea(planet), 0), is_backfacing()
    # The bed's own material draws the beach, so this shore starts at its waterline.
    ground = close_terrain(planet, -depth - planet.number("ocean.shore_softness") * 0.25, up)._replace(
        normal=up
    )
    here = climate(planet, up, ground.height)
    position = only_after(up * (here.wetness + ground.region), position)

    time, tallest = seconds(planet), planet.number("ground.wave_height")
    swell, slope = slope_of(
        lambda at: wave_height(at, up, depth, time, view.pixel, tallest), position, up, view.pixel
    )
    normal = (up - slope).normalized()
    froth = ground_noise(position + up * (time * 0.2), fixed(60), view.pixel, fixed(0.85))
    grain = exp(froth * 0.09 + swell * 0.15)
    surface = surface_of(
        planet,
        ground,
        here._replace(fresh_water=depth * 0, lights=depth * 0),
        Detail(vector(grain, grain, grain), up),
    )

    # Molten rock has a dull skin, which is torn at every scale.
    heat = planet.number("lava.glow")
    tears = exp(abs(ground_noise(position, fixed(700), view.pixel, fixed(0.56))) * -24) * exp(froth * 0.5)
    torn = planet.vector("lava.color") ** mix(1.45, 0.8, saturate(tears)) * (tears * heat * 0.35)
    glow = mix(surface.glow, surface.glow * exp(froth * 0.3) + torn, (heat > 0) * view.close)
    shine = surface.shine * mix(1, 0.15, (heat > 0) * view.close)

    light = close_light(planet, 0.02 - below * 0.02)
    blurred = smoothstep(log(view.pixel), -4, 2.5)
    roughness = mix(0.1, sea_roughness(planet, up), blurred)
    is_deep = maximum(smoothstep(depth, 0.2 * WADING_M, 0.8 * WADING_M), smoothstep(log(view.pixel), 1, 4))
    is_near_shore = 1 - smoothstep(depth + swell, 0.1, 1.3)
    body = maximum(
        is_deep, smoothstep(surface.shine * -1, -0.9, -0.5) * mix(is_near_shore, 1, surface.shine < 0.3)
    )
    opacity = mix(body, 1, fresnel(mix(-view.ray.dot(normal), 1, roughness**2 * 0.8))) * smoothstep(
        depth + swell, -0.3, 0.02
    )
    lamp = sunlight(planet).light
    sky = (
        mirrored_sky(planet, up, reflected(view.ray, normal, up, roughness), view.sun, light.below)
        * lamp
        * light.kept
    )
    lit = light.through, light.sky, light.kept, light.added * opacity
    from_above = (
        matte(Rgb((surface.color * body).output), fixed(1), to_world(up, "NORMAL"), glow, *lit)
        + sheen(
            planet,
            normal,
            roughness,
            light.through * shine,
            mix(light.sky, sky, view.close) * shine,
        )
        + transparent(vector(*[1 - opacity] * 3))
    )
    from_below = emission(
        _underside(planet, view.ray, normal, up, view.sun, light.below) * light.kept + light.added
    )
    shaders = with_cheap_bounces(planet, mix(from_above, from_below, below))
    return ByEngine(*(mix(shader, transparent(), ray_is("Shadow")) for shader in shaders))


def _underside(
    planet: Planet, ray: Vector, normal: Vector, up: Vector, sun: Vector, low_air: Vector
) -> Vector:
    """The sky is gathered into a cone overhead, Snell's window. Outside it the surface mirrors the deep."""
    bent = node("ShaderNodeVectorMath", {0: ray, 1: -normal, "Scale": _WATER_INDEX}, operation="REFRACT")
    out = Vector(bent.outputs["Vector"])
    rise: Float = out.dot(normal)
    through = (1 - fresnel(rise)) * (out.length() > 0.5)
    toward = (out + up * (0.05 - minimum(out.dot(up), 0))).normalized()
    glare = exp((out.dot(sun) - 1) * 220) * 6 + exp((out.dot(sun) - 1) * 9) * 0.25
    above = (
        mirrored_sky(planet, up, toward, sun, low_air) * _WATER_INDEX**2
        + glare * smoothstep(up.dot(sun), 0, 0.1)
    ) * sunlight(planet).light
    # Each wave's far side mirrors darker water than its near side.
    mirrored = ray.mirrored(normal)
    deep = water_glow(planet, rise * 0, mirrored.dot(up) + 0.3) * exp(
        minimum(mirrored.dot(up) * 2.2 + ray.dot(up) * 2.8, 0.7)
    )
    return mix(deep * sunlight(planet).light * (maximum(up.dot(sun), 0) / pi), above, through)
