"""The materials of the built-in stones and plants."""

from ...core.ground.habitat import heat_of
from ..biomes import climate
from ..detail import Detail
from ..ground import surface_of
from ..light import matte
from ..nodes.functions import (
    attribute,
    exp,
    geometry,
    maximum,
    minimum,
    mix,
    object_position,
    smoothstep,
    to_world,
    vector,
)
from ..nodes.graph import node
from ..nodes.sockets import ByEngine, Rgb, Shader, Vector, fixed
from ..regolith import dust_gain
from ..settings_group import Planet
from ..sunlight import sunlight
from .grain import ground_noise, slope_of
from .land import bedrock_color, close_terrain, height_above_sea, kept_dry, with_cheap_bounces
from .view import close_light, close_sight

TRAITS, SHADE = "planet_traits", "planet_shade"
"""Attributes: each one's kind, scale and random number, and how much sky each of its vertices sees."""

_BARK = (0.06, 0.045, 0.032)
_LEAF_GAIN = 3.3  # a forest's colour from orbit is that of its leaves and the shadows between them


def rock_shaders(planet: Planet) -> ByEngine:
    view, height = close_sight(planet), height_above_sea(planet, "INSTANCER")
    up, (_, scale, draw) = view.point.normalized(), attribute(TRAITS, "INSTANCER").xyz
    ground = close_terrain(planet, kept_dry(planet, height), up)
    here = climate(planet, up, ground.height)
    here = here._replace(
        fresh_water=draw * 0, wetness=here.wetness * 0.05, summer=here.summer + 8, today=here.today + 20
    )
    # Offset by its own number, and not by its place, a stone's texture is as precise anywhere.
    position, pixel = object_position() + draw * 50, view.pixel / scale
    normal = Vector(node("ShaderNodeTexCoord").outputs["Normal"])
    lumps, slope = slope_of(
        lambda at: ground_noise(at, fixed(0.4), pixel, fixed(0.52)), position, normal, pixel
    )
    tone = exp(
        ground_noise(position, fixed(0.7), pixel, fixed(0.85)) * 0.22 + lumps * 0.25 + (draw - 0.6) * 0.6
    )
    soil = surface_of(
        planet, ground, here, Detail(vector(1, 1, 1), up), lambda color: bedrock_color(planet, color)
    ).color
    facing = to_world((normal - slope * 0.055).normalized(), "NORMAL").normalized()
    gain = mix(1, dust_gain(facing, sunlight(planet).toward), planet.number("land.dustiness") * 0.5)
    light = close_light(planet, height)
    open_sky = attribute(SHADE).xyz[0] * (facing.dot(view.overhead) * 0.45 + 0.55)
    return with_cheap_bounces(
        planet, matte(Rgb((soil * tone).output), gain, facing, vector(0, 0, 0), *light.open_to(open_sky))
    )


def plant_shaders(planet: Planet) -> ByEngine:
    """Leaves take the colours that forest and grassland have from orbit, and let some light through."""
    view, shade = close_sight(planet), attribute(SHADE).xyz[0]
    kind, scale, draw = attribute(TRAITS, "INSTANCER").xyz
    height = height_above_sea(planet, "INSTANCER")
    here = climate(planet, view.point.normalized(), height)
    heat = heat_of(here.mean)
    forest, straw = (planet.gradient(f"biomes.{name}_colors", heat) for name in ("forest", "grass"))
    lush = smoothstep(minimum(here.wetness, 1.1) + (draw - 0.5) * 0.6 + (scale - 0.9) * 0.7, 0.15, 1.2)
    is_grass = kind > 2.5
    color = mix(
        straw * mix(1, 1.6, is_grass),
        forest * mix(_LEAF_GAIN, 3.4, is_grass),
        mix(mix(0.4, 0.72, lush), lush * 0.6, is_grass),
    )
    color = mix(
        color * exp((draw - 0.5) * (0.8, 0.5, 0.2)) * mix(0.55, 1.1, shade),
        _BARK,
        shade < 0,
    )
    lit = close_light(planet, height).open_to(maximum(shade, 0.25))
    front = matte(Rgb(color.output), fixed(1), geometry("Normal"), vector(0, 0, 0), *lit)
    back = Shader(
        node(
            "ShaderNodeBsdfTranslucent", {"Color": color * lit.through * (shade > 0) * (0.8, 0.8, 0.4)}
        ).outputs[0]
    )
    return with_cheap_bounces(planet, front + back)
