"""What stands above a star's limb: the corona, the chromosphere's fringe and the prominences."""

from typing import NamedTuple

from .nodes.functions import (
    atan2,
    attribute,
    changing_noise,
    clamp,
    emission,
    exp,
    geometry,
    is_backfacing,
    maximum,
    mix,
    noise,
    noise_vector,
    object_position,
    ray_length,
    saturate,
    smoothstep,
    sqrt,
    to_object,
    transparent,
    vector,
)
from .nodes.groups import node_group
from .nodes.sockets import Float, Shader, Vector, fixed
from .settings_group import Planet
from .star import is_in_sight, star_clock, star_glow
from .star_shapes import SHEET


class Passage(NamedTuple):
    """How a ray passes the star, in its own space and in radii."""

    radius: Float
    """The nearest that it comes to the centre."""
    up: Vector
    """The point of the limb that it passes over."""
    along: Vector
    """The direction of the limb there."""


@node_group
def _passage(size: Float) -> Passage:
    point, back = object_position() / size, to_object(geometry("Incoming")) / size
    nearest = point + back * clamp(-point.dot(back) / back.dot(back), 0, ray_length())
    eye = point + back * ray_length()
    axis, dip = eye.normalized(), 1 / eye.length()
    along = back.cross(axis).normalized()
    return Passage(maximum(nearest.length(), 1), axis * dip + along.cross(axis) * sqrt(1 - dip**2), along)


@node_group
def _veil(light: Vector, shown: Float) -> Shader:
    """Glowing gas. It hides a little of what is behind, so that a transparent film keeps it."""
    light = light * (shown * is_in_sight())
    red, green, blue = light.xyz
    kept = saturate(1 - maximum(red, maximum(green, blue)))
    return emission(light) + transparent(vector(kept, kept, kept))


@node_group
def corona(planet: Planet) -> Shader:
    """Drawn by the far side of a shell, by the place where each ray passes nearest to the star."""
    radius, up, along = _passage(planet.number("size"))
    clock, seed = star_clock(planet), planet.number("noise_offset")
    height, rise = radius - 1, 1 - 1 / radius

    # The field lines of a dipole fan out from the poles, and bend toward the equator.
    foot = (up * vector(1, 1, rise * 0.9 + 1)).normalized()
    broad = foot * (1, 1, 1.6) + seed
    helmets = noise(broad, 1.7, 1)
    slope = noise(broad + along * 0.05, 1.7, 1) - helmets
    # Rays lean together over each helmet, into its stalk.
    foot = foot - along * (slope * rise * 1.5)
    belt = noise(foot * (1, 1, 1.6) + seed, 1.7, 2, 0.45) * 1.1 - foot.xyz[2] ** 2 * 1.1 + 0.3
    rays = changing_noise(foot * (7, 7, 10), rise * 1.2 - clock * 0.12, 5, 0.68)
    structure = exp(
        (belt * (rise * 2.6 + 0.7) + rays * (rise * 0.8 + 0.75)) * planet.number("star.streamers")
    )
    fade = (1 - smoothstep(height / planet.number("star.corona_reach"), 0, 1)) ** 2
    glow = (radius**-6.5 * structure * 0.11 + exp(height * -22) * 0.07) * fade * planet.number("star.corona")
    pearl = mix((1, 1, 1), planet.vector("star.filter"), exp(height * -4) * 0.85 + 0.15)

    spicules = noise(up + clock * 0.002, 130, 2, 0.7)
    fringe = exp(height / exp(spicules * 0.8) * -190) * planet.number("star.brightness") * 0.35
    light = star_glow(planet, fixed(1)) * pearl * glow + planet.vector("star.prominence_color") * fringe
    # Mixed in, and not multiplied, so that Cycles skips it all on the near side.
    return mix(transparent(), _veil(light, fixed(1)), is_backfacing())


@node_group
def prominence(planet: Planet) -> Shader:
    """Threads of gas on a sheet: nested arches on some, and on others a curtain that drains from one."""
    sheet, clock = attribute(SHEET), star_clock(planet)
    across, upward, kind = sheet.xyz
    place = sheet * (1, 1, 91)
    bent = sheet + noise_vector(place + vector(0, 0, clock * 0.05), 1.3, 4, 0.5) * (0.15, 0.15, 0)
    across, upward, _ = bent.xyz
    radius, angle = (bent * (1, 1, 0)).length(), atan2(across, upward)
    loops = noise(vector(radius * 9, abs(angle) * 0.7 - clock * 0.12, kind * 91), 1, 3, 0.7)
    curtain = noise(vector(across * 10, upward * 2 + clock * 0.15, kind * 91), 1, 4, 0.7)
    is_curtain = kind > 0.6
    body = noise(place, 1.6, 2) * 0.6 + mix(0.35 - abs(radius - 0.6) * 2.6, 0.75 - radius * 1.2, is_curtain)
    density = smoothstep(mix(loops, curtain, is_curtain) * 0.7 + body, -0.6, 1.2) ** 2.2
    edge = 1 - smoothstep((sheet * (1, 1, 0)).length(), 0.75, 1)
    facing = smoothstep(abs(geometry("Normal").dot(geometry("Incoming"))), 0, 0.3)
    color = planet.vector("star.prominence_color")
    # Where it is thick it burns out toward white. Against the disc it is too faint to see.
    light = (color * 0.55 + color**0.6 * (density * 0.5)) * planet.number("star.brightness")
    passes = object_position().across(to_object(geometry("Incoming")).normalized()).length()
    return _veil(light, density * edge * facing * (passes > planet.number("size")))
