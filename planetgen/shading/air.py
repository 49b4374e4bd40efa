"""The light of the air, computed by the surfaces that lie behind it.

Vectors are in planet radii from the planet's centre. Ground below sea level has the air of sea level.
"""

from itertools import pairwise
from math import pi
from typing import NamedTuple

from .columns import columns, columns_to_sun
from .medium import medium
from .nodes.functions import clamp, exp, log, maximum, minimum, mix, sqrt
from .nodes.groups import node_group
from .nodes.sockets import Float, Vector, math
from .settings_group import Planet

_SURFACE_STOPS = (0.25, 0.5, 0.7)
_SKY_STOPS = (0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.82)
_GROUND_ALBEDO = 0.15


class Stop(NamedTuple):
    """A point on the ray."""

    gas: Float
    """Columns from here to space, along the ray."""
    haze: Float
    ozone: Float
    depth: Vector
    """Optical depth from the sun to here, less that from here on along the ray."""


@node_group
def _air_stop(
    along: Float,
    miss_squared: Float,
    sunward: Float,
    sun_cosine: Float,
    gas: Vector,
    haze: Float,
    ozone: Vector,
    gas_height: Float,
    haze_height: Float,
) -> Stop:
    """The air between a point of the ray and the sun, and between it and space."""
    radius = sqrt(along**2 + miss_squared)
    ahead = columns(radius, along, miss_squared, gas_height, haze_height, 0)  # pyright: ignore[reportArgumentType]
    lit = columns_to_sun(radius, sunward + sun_cosine * along, gas_height, haze_height)
    depth = gas * (lit.gas - ahead.gas) + ozone * (lit.ozone - ahead.ozone) + haze * (lit.haze - ahead.haze)
    return Stop(*ahead, depth)


class Dimming(NamedTuple):
    depth: Vector
    light: Vector


@node_group
def _air_dimming(depth: Vector, whole: Vector) -> Dimming:
    """Along the way from the sun to a stop, and on to the camera."""
    depth = depth + whole
    return Dimming(depth, exp(-abs(depth)))


@node_group
def _air_stretch(
    near_gas: Float,
    near_haze: Float,
    near_depth: Vector,
    near_light: Vector,
    far_gas: Float,
    far_haze: Float,
    far_depth: Vector,
    far_light: Vector,
    by_gas: Vector,
    by_haze: Vector,
) -> Vector:
    """The light scattered between two stops, if optical depth grows evenly. In flat air that is exact."""
    mean = (abs(near_light - far_light) + near_light * 1e-3) / (abs(near_depth - far_depth) + 1e-3)
    return mean * (by_gas * (near_gas - far_gas) + by_haze * (near_haze - far_haze))


class Skylight(NamedTuple):
    """For a sun of strength 1."""

    on_ground: Vector
    """The radiance of white ground that only the sky lights."""
    above: Vector
    """The mean radiance around a point high in the air."""
    below: Vector


@node_group
def skylight(planet: Planet, sun_cosine: Float) -> Skylight:
    """Light that has been scattered at least once, under a sun at this height."""
    air = medium(planet)
    # The high air stays lit after sunset, and twilight fades exponentially.
    twilight = sqrt(air.gas_height) * 0.55
    height = twilight * log(1 + exp(minimum(sun_cosine / twilight, 80)))
    height = maximum(height, sun_cosine)
    slant = -1 / maximum(height, 0.07)
    arriving = exp(air.ozone * slant) * (height * (planet.number("atmosphere.bounce") / pi))
    scattered = 1 - exp((air.gas + air.haze) * slant)
    down = scattered * air.downward
    from_ground = (1 - scattered + down) * (_GROUND_ALBEDO / 2)
    return Skylight(
        arriving * down,
        arriving * (scattered * ((air.upward + air.downward) * 0.65) + from_ground),
        arriving * (down * 1.2 + from_ground),
    )


class Scattering(NamedTuple):
    by_gas: Vector
    by_haze: Vector


@node_group
def scattering(planet: Planet, cosine: Float) -> Scattering:
    """What a column of air turns through an angle: Rayleigh's law, and Henyey and Greenstein's."""
    air = medium(planet)
    g = air.asymmetry
    return Scattering(
        air.gas * (3 / (16 * pi)) * (1 + cosine**2),
        air.haze_albedo * (1 - g * g) * (air.haze / (4 * pi)) / (1 + g * g - g * 2 * cosine) ** 1.5,
    )


class Haze(NamedTuple):
    added: Vector
    """For a sun of strength 1."""
    kept: Vector


def _march(planet: Planet, point: Vector, ray: Vector, length: Float, sun: Vector, to_sky: bool) -> Haze:
    air = medium(planet)
    # Distances run from the ray's closest approach to the centre, which keeps them small.
    here = point.dot(ray)
    closest = point - ray * here
    miss_squared = closest.dot(closest)
    half_chord = sqrt((1 + planet.number("atmosphere.thickness")) ** 2 - miss_squared)
    start = clamp(here - length, -half_chord, half_chord)
    end = half_chord if to_sky else clamp(here, start, half_chord)
    densest = clamp(0, start, end)
    lowest = sqrt(densest**2 + miss_squared)
    floor = minimum(lowest, 1)
    sunward, cosine = closest.dot(sun), ray.dot(sun)
    # Stops crowd around the densest point of the path.
    behind, after = -sqrt(densest - start), sqrt(end - densest)
    if to_sky:
        roots = [mix(behind, after, share) for share in _SKY_STOPS]
    else:
        # They lie on the longer side of it, and in order.
        sides = zip(reversed(_SURFACE_STOPS), _SURFACE_STOPS, strict=True)
        is_after = after + behind > 0
        roots = [mix(behind * back, after * ahead, is_after) for back, ahead in sides]
    line = miss_squared / floor**2, sunward / floor, cosine
    stops = [
        _air_stop(along / floor, *line, air.gas, air.haze, air.ozone, air.gas_height, air.haze_height)
        for along in (start, *(math("MULTIPLY_ADD", root, abs(root), densest) for root in roots), end)
    ]
    first, last = stops[0], stops[-1]
    whole = air.gas * first.gas + air.ozone * first.ozone + air.haze * first.haze
    ends = [(stop.gas, stop.haze, *_air_dimming(stop.depth, whole)) for stop in stops]
    by_gas, by_haze = scattering(planet, cosine)
    once = [_air_stretch(*near, *far, by_gas, by_haze) for near, far in pairwise(ends)]

    gas, haze = air.gas * (first.gas - last.gas), air.haze * (first.haze - last.haze)
    depth = gas + air.ozone * (first.ozone - last.ozone) + haze
    kept = exp(-depth)
    sky = skylight(planet, (sunward + cosine * densest) / lowest if to_sky else point.normalized().dot(sun))
    overhead = exp((1 - sqrt(start**2 + miss_squared)) / air.gas_height)
    again = mix(sky.above, sky.below, overhead) * (gas + air.haze_albedo * haze) / depth * (1 - kept)
    # With no air the factor is a constant 0, and Cycles drops the whole march.
    has_air = planet.number("atmosphere.density") > 0
    return Haze(mix((0, 0, 0), sum(once, again), has_air), mix((1, 1, 1), kept, has_air))


@node_group
def air_before(planet: Planet, point: Vector, ray: Vector, length: Float, sun: Vector) -> Haze:
    """The light that the air adds, and the share that it keeps, along a ray that ends at a point."""
    return _march(planet, point, ray, length, sun, to_sky=False)


@node_group
def open_sky(planet: Planet, point: Vector, ray: Vector, length: Float, sun: Vector) -> Haze:
    """The same for a ray that goes on through the point and out to space."""
    return _march(planet, point, ray, length, sun, to_sky=True)


@node_group
def mirrored_sky(planet: Planet, up: Vector, ray: Vector, sun: Vector) -> Vector:
    """The sky from sea level, in one step. Waves blur it too much to need more."""
    air, cosine = medium(planet), up.dot(sun)
    seen, lit = (
        columns_to_sun(1, along, air.gas_height, air.haze_height)  # pyright: ignore[reportArgumentType]
        for along in (up.dot(ray), maximum(cosine, 0))
    )
    near, far = (
        _air_dimming(air.gas * way.gas + air.ozone * way.ozone, air.haze * way.haze) for way in (lit, seen)
    )  # pyright: ignore[reportArgumentType]
    once = _air_stretch(seen.gas, seen.haze, *near, 0, 0, *far, *scattering(planet, ray.dot(sun)))  # pyright: ignore[reportArgumentType]
    twilight = exp(minimum(cosine, 0) / (sqrt(air.gas_height) * 0.8))
    return once * twilight + skylight(planet, cosine).below * (1 - far.light)
