"""All that the air does to a surface, by a quick model from space and a full one from within."""

from typing import NamedTuple

from .air import Haze, air_before, diffuse_haze, scattering
from .columns import columns_to_sun, optical_depth, rising_columns
from .medium import medium
from .nodes.functions import attenuation, exp, maximum, minimum, mix, smoothstep, sqrt
from .nodes.groups import node_group
from .nodes.sockets import Float, Vector
from .settings_group import Planet
from .skylight import skylight
from .smog import hooded
from .sunlight import Sight, nearness

_SUNSET_COSINE = 0.04
_OZONE_ABOVE = 0.75  # the share of it that lies above the gas


class Daylight(NamedTuple):
    """Light is for a sun of strength 1."""

    direct: Vector
    """The share of sunlight that arrives."""
    tint: Vector
    """The same by day. It tints every lamp, so it returns to white where the sun has set."""
    sky: Vector
    """The radiance of white ground under the sky alone."""
    columns: Vector
    """Between the point and the sun."""
    above: Vector
    """The mean radiance high in the air."""
    below: Vector


@node_group
def daylight(planet: Planet, point: Vector, sun: Vector) -> Daylight:
    """The light that reaches a point through the air."""
    air = medium(planet)
    radius, cosine = maximum(point.length(), 1), point.normalized().dot(sun)
    lit, sky = columns_to_sun(radius, cosine * radius, air.heights), skylight(planet, cosine)
    # With no air the factor is a constant 0, and Cycles drops what is mixed in by it.
    has_air = planet.number("atmosphere.density") > 0
    direct = mix((1, 1, 1), attenuation(optical_depth(lit, air.gas, air.haze, air.ozone)), has_air)
    above_horizon = cosine + sqrt(radius**2 - 1) / radius
    overhead = exp((1 - radius) / air.heights.xyz[0])
    return Daylight(
        direct * smoothstep(above_horizon, -0.005, 0.005),
        mix((1, 1, 1), direct, smoothstep(above_horizon, -5 * _SUNSET_COSINE, -_SUNSET_COSINE)),
        mix((0, 0, 0), mix(sky.on_heights * overhead, sky.on_ground, overhead), has_air),
        lit,
        sky.above,
        sky.below,
    )


@node_group
def needs_march(planet: Planet, point: Vector, ray: Vector, length: Float) -> Float:
    """0 where the quick model serves: for air that is shallow, clear, and seen from space."""
    air = medium(planet)
    is_deep = smoothstep(planet.number("atmosphere.thickness"), 0.06, 0.08)
    is_murky = smoothstep(air.gas.dot((0, 0, 1)) + air.haze, 0.5, 0.7)
    return maximum(nearness(planet, point, ray, length), maximum(is_deep, is_murky))


@node_group
def from_space(planet: Planet, point: Vector, ray: Vector, sun: Vector, lit: Vector, above: Vector) -> Haze:
    """For a camera above the air. One step is enough, as the path only ever grows denser."""
    air, up = medium(planet), point.normalized()
    radius = maximum(point.length(), 1)
    seen = rising_columns(radius, abs(up.dot(ray)), air.heights)
    (seen_gas, seen_haze, _), (gas, haze, ozone) = seen.xyz, (lit + seen).xyz
    # Low haze shades little of the gas, and lies under nearly all of it.
    lowness = planet.number("atmosphere.haze_height")
    mingled = 2 * lowness / (1 + lowness)
    gas_depth, haze_depth = air.gas * gas, air.haze * haze + 1e-3
    depth = gas_depth + (minimum(haze, gas / sqrt(lowness)) * (air.haze * mingled) + 1e-3)
    reaching = (1 - attenuation(depth)) / depth
    alone = attenuation(gas_depth) * ((1 - exp(-haze_depth)) / haze_depth)
    by_gas, by_haze = scattering(planet, ray.dot(sun))
    once = by_gas * reaching * seen_gas + by_haze * mix(alone, reaching, mingled) * seen_haze
    again, kept = diffuse_haze(planet, seen, above)
    has_air = planet.number("atmosphere.density") > 0
    added = hooded(planet, once * attenuation(air.ozone * _OZONE_ABOVE * ozone) + again, point, ray)
    return Haze(mix((0, 0, 0), added, has_air), mix((1, 1, 1), kept, has_air))


def hazes(planet: Planet, view: Sight, day: Daylight) -> tuple[Haze, Haze]:
    """By the quick model, and by the full one."""
    return (
        from_space(planet, view.point, view.ray, view.sun, day.columns, day.above),
        air_before(planet, view.point, view.ray, view.length, view.sun, day.above, day.below),
    )
