"""All that the air does to a surface, by a quick model from space and a full one from within."""

from math import pi
from typing import NamedTuple

from .air import air_before, scattering, skylight
from .columns import CHAPMAN_BLEND, DEEPEST, OZONE_LAYER, columns_to_sun
from .medium import medium
from .nodes.functions import exp, maximum, mix, smoothstep, sqrt, vector
from .nodes.groups import node_group
from .nodes.sockets import Float, Vector, vector_math
from .settings_group import Planet
from .sunlight import nearness

_SUNSET_COSINE = 0.04


class Illumination(NamedTuple):
    """Light is for a sun of strength 1."""

    direct: Vector
    """The share of sunlight that arrives."""
    tint: Vector
    """The same by day. It tints every lamp, so it returns to white where the sun has set."""
    sky: Vector
    """The radiance of white ground under the sky alone."""
    kept: Vector
    """The share of the surface's light that reaches the camera."""
    added: Vector


def _daylight(
    direct: Vector, above_horizon: Float, overhead: Float, above: Vector, on_ground: Vector
) -> tuple[Vector, Vector, Vector]:
    # High ground and clouds have less air above them to light them.
    sky = mix(above * overhead, on_ground, overhead)
    by_day = smoothstep(above_horizon, -5 * _SUNSET_COSINE, -_SUNSET_COSINE)
    return direct * smoothstep(above_horizon, -0.005, 0.005), mix((1, 1, 1), direct, by_day), sky


@node_group
def needs_march(planet: Planet, point: Vector, ray: Vector, length: Float) -> Float:
    """0 where the quick model serves: for air that is shallow, clear, and seen from space."""
    air = medium(planet)
    is_deep = smoothstep(planet.number("atmosphere.thickness"), 0.06, 0.08)
    is_murky = smoothstep(air.gas.dot((0, 0, 1)) + air.haze, 0.5, 0.7)
    return maximum(nearness(planet, point, ray, length), maximum(is_deep, is_murky))


@node_group
def from_within(planet: Planet, point: Vector, ray: Vector, length: Float, sun: Vector) -> Illumination:
    """For a camera anywhere."""
    air, haze = medium(planet), air_before(planet, point, ray, length, sun)
    radius, cosine = maximum(point.length(), 1), point.normalized().dot(sun)
    lit = columns_to_sun(radius, cosine * radius, air.gas_height, air.haze_height)
    direct = exp(air.gas * -lit.gas - air.ozone * lit.ozone - air.haze * lit.haze)
    sky, overhead = skylight(planet, cosine), exp((1 - radius) / air.gas_height)
    above_horizon = cosine + sqrt(radius**2 - 1) / radius
    return Illumination(
        *_daylight(direct, above_horizon, overhead, sky.above * air.veiling, sky.on_ground),
        haze.kept,
        haze.added,
    )


@node_group
def from_space(planet: Planet, point: Vector, ray: Vector, sun: Vector) -> Illumination:
    """For a camera above the air. One step is enough, as the path only ever grows denser."""
    air = medium(planet)
    radius, up = maximum(point.length(), 1), point.normalized()
    cosine = up.dot(sun)
    # Gas, haze and ozone share each vector. Ozone slants as a thin shell does.
    ozone_height = air.gas_height * (sum(OZONE_LAYER) / 2)
    heights = vector(air.gas_height, air.haze_height, ozone_height * pi)
    grazing, blend = heights * (2 / pi), (CHAPMAN_BLEND, CHAPMAN_BLEND, 1)
    overhead = exp(vector_math("DIVIDE", 1 - radius, heights))

    def upward(cosine: Float) -> Vector:
        leaning = vector_math("MULTIPLY", blend, cosine)
        return overhead / (vector_math("MULTIPLY_ADD", leaning, leaning, grazing) ** 0.5 - leaning + cosine)

    seen, rising = upward(abs(up.dot(ray))), upward(abs(cosine))
    buried = vector_math("DIVIDE", 1 - radius * sqrt(1 - cosine**2), heights)
    through = exp(vector_math("MINIMUM", buried, (DEEPEST, DEEPEST, 0.3))) * (grazing**-0.5 * 2)
    seen_gas, seen_haze, seen_ozone = seen.xyz
    lit_gas, lit_haze, lit_ozone = mix(rising, through - rising, cosine < 0).xyz

    gas_depth, ozone_depth = air.gas * (lit_gas + seen_gas), air.ozone * (lit_ozone + seen_ozone)
    gas, haze = air.gas * seen_gas, air.haze * seen_haze
    lost = gas + air.ozone * seen_ozone + haze
    direct = exp(-air.gas * lit_gas - air.ozone * lit_ozone - air.haze * lit_haze)
    kept = exp(-lost)

    # Low haze shades little of the gas, and lies under nearly all of it.
    lowness = planet.number("atmosphere.haze_height")
    mingled = 2 * lowness / (1 + lowness)
    depth = gas_depth + ((rising.xyz[1] + seen_haze) * (air.haze * mingled) + 1e-3)
    reaching = (1 - exp(-depth)) / depth
    by_gas, by_haze = scattering(planet, ray.dot(sun))
    haze_depth = (lit_haze + seen_haze) * air.haze + 1e-3
    alone = exp(-gas_depth) * ((1 - exp(-haze_depth)) / haze_depth)
    once = (by_gas * reaching * seen_gas + by_haze * mix(alone, reaching, mingled) * seen_haze) * exp(
        -ozone_depth
    )

    sky = skylight(planet, cosine)
    again = sky.above * (air.haze_albedo * haze + gas) / lost * (1 - kept)
    above_horizon = cosine + sqrt(radius**2 - 1) / radius
    day = _daylight(direct, above_horizon, overhead.xyz[0], sky.above * air.veiling, sky.on_ground)
    has_air = planet.number("atmosphere.density") > 0
    # With no air the factor is a constant 0, and Cycles drops all of the above.
    bare = (1, 1, 1), (0, 0, 0), (1, 1, 1), (0, 0, 0)
    return Illumination(
        day[0], *(mix(*pair, has_air) for pair in zip(bare, (*day[1:], kept, once + again), strict=True))
    )
