"""Turns a surface's colour into light, as seen through the air."""

from .air import daylight, haze
from .nodes.functions import diffuse, emission, geometry, glossy, maximum, mix, to_world
from .nodes.groups import node_group
from .nodes.sockets import Float, Rgb, Shader, Vector
from .regolith import dust_gain
from .settings_group import SUN_DIRECTION, Planet

_WATER_REFLECTANCE = 0.02
_GLINT_TINT = (0.8, 0.92, 1.0)  # stands for the bright sky around the sun, which the sea mirrors too


@node_group
def lit_surface(
    planet: Planet, color: Rgb, normal: Vector, water: Float, roughness: Float, glow: Vector
) -> Shader:
    """Matte ground or glinting water under the planet's air. The normal is in object space."""
    normal = to_world(normal, "NORMAL")
    light, air = daylight(planet), haze(planet)
    through = light.sun_kept * air.kept
    sun = planet.vector(SUN_DIRECTION).normalized()
    dust = mix(1, dust_gain(normal, sun), planet.number("land.dustiness") * (1 - water))
    view = geometry("Incoming")
    # Schlick's Fresnel term, for the waves that mirror the sun.
    facing = maximum(view.dot((view + sun).normalized()), 0.3)
    mirrored = _WATER_REFLECTANCE + (1 - _WATER_REFLECTANCE) * (1 - facing) ** 5
    return (
        diffuse(color * through * dust, normal)
        + glossy(through * _GLINT_TINT * (mirrored * water), roughness, normal)
        + emission(air.added + (color * light.sky + glow) * air.kept)
    )
