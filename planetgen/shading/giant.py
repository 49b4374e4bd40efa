"""The cloud tops of a giant, under their haze and their air."""

from math import pi
from typing import NamedTuple

from .giant_drift import drifting_clouds
from .illumination import daylight, hazes, needs_march
from .light import lighting, matte
from .nodes.functions import exp, geometry, maximum, mix, saturate, smoothstep
from .nodes.groups import node_group
from .nodes.sockets import ByEngine, Float, Rgb, Vector, fixed
from .rings import ring_shine
from .settings_group import Planet
from .sunlight import Sight, sight, sunlight, unflattening
from .terrain import rest_position


def giant_surface(planet: Planet) -> ByEngine:
    view, lamp, normal = _rounded(planet, *sight(planet)), sunlight(planet), geometry("Normal")
    clouds = drifting_clouds(planet, rest_position().normalized())
    tops = _giant_colors(planet, *clouds, normal.dot(geometry("Incoming")), normal.dot(lamp.toward))
    day = daylight(planet, view.point, view.sun)
    shine = ring_shine(planet, view.point, view.sun) / pi
    far, close = (
        matte(
            tops.color,
            tops.gain,
            normal,
            tops.glow,
            *lighting(day.tint, day.sky + shine, fixed(0), *haze, lamp.light),
        )
        for haze in hazes(planet, view, day)
    )
    return ByEngine(mix(far, close, needs_march(planet, view.point, view.ray, view.length)), close)


@node_group
def _rounded(planet: Planet, point: Vector, sun: Vector, ray: Vector, length: Float) -> Sight:
    """The same sight, in the space where the flattened planet is a sphere."""
    stretch = unflattening(planet.number("flattening"))
    ray = ray * stretch
    return Sight(point * stretch, (sun * stretch).normalized(), ray.normalized(), length * ray.length())


class _Tops(NamedTuple):
    color: Rgb
    gain: Float
    glow: Vector


@node_group
def _giant_colors(planet: Planet, tone: Float, hue: Float, polar: Float, facing: Float, lit: Float) -> _Tops:
    """Minnaert's law darkens the limb, and haze washes out whatever is seen or lit at a slant."""
    contrast, limb = planet.number("giant.contrast"), planet.number("giant.limb")
    facing, lit = maximum(facing, 0.02), maximum(lit, 0.02)
    clearness = exp(limb * -0.16 * (1 / facing + 0.5 / lit - 1.5))
    heat = planet.vector("giant.glow") * (saturate(1 - tone) ** 4 * facing**0.5 * 3)
    tone = 0.55 + (tone - 0.55) * contrast * clearness
    color, shade = planet.gradient("giant.colors", tone), 0.6 + 0.8 * saturate(tone)
    color = mix(color, planet.vector("giant.storm_color") * shade, hue * clearness)
    color = mix(color, planet.vector("giant.clearing_color") * shade, -hue * clearness)
    color = mix(color, planet.vector("giant.pole_color") * shade**3, polar * planet.number("giant.pole_haze"))
    gain = ((facing + 0.03) * (lit + 0.1) / 1.133) ** (limb * 0.7 - 0.35)
    return _Tops(Rgb(color.output), gain, by_day(planet, heat, lit))


def by_day(planet: Planet, heat: Vector, lit: Float) -> Vector:
    return heat * mix(1, planet.number("giant.day_glow"), smoothstep(lit, 0.02, 0.4))
