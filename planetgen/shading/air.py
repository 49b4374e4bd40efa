"""The light of the air along a ray, summed between a few stops.

Vectors are in planet radii from the planet's centre. Ground below sea level has the air of sea level.
"""

from itertools import pairwise
from math import pi
from typing import NamedTuple

from .columns import columns, columns_to_sun, optical_depth, passing_columns, rising_columns
from .medium import haze_phase, medium
from .nodes.functions import (
    attenuation,
    clamp,
    exp,
    maximum,
    minimum,
    mix,
    only_after,
    smoothstep,
    sqrt,
)
from .nodes.groups import node_group
from .nodes.sockets import Float, Vector, fixed, math
from .settings_group import Planet
from .skylight import skylight
from .smog import hooded, layered

_SURFACE_STOPS = (0.25, 0.5, 0.7)
_SKY_STOPS = (0.15, 0.25, 0.375, 0.5, 0.625, 0.75, 0.85)  # the same at the horizon, or it would show a seam


class Scattering(NamedTuple):
    by_gas: Vector
    by_haze: Vector


@node_group
def scattering(planet: Planet, cosine: Float) -> Scattering:
    """What a column of air turns through an angle: Rayleigh's law, and Henyey and Greenstein's."""
    air = medium(planet)
    return Scattering(
        air.gas * (3 / (16 * pi)) * (1 + cosine**2),
        haze_phase(air.haze_albedo * air.haze, air.asymmetry, cosine),
    )


class Stop(NamedTuple):
    ahead: Vector
    """The columns from here to space, along the ray."""
    detour: Vector
    """The columns from here to the sun, less those."""


@node_group
def _air_stop(
    along: Float, miss_squared: Float, sunward: Float, sun_cosine: Float, heights: Vector, passing: Vector
) -> Stop:
    """The air between a point of the ray and the sun, and between it and space."""
    radius = sqrt(along**2 + miss_squared)
    ahead = columns(radius, along / radius, heights, passing)
    return Stop(ahead, columns_to_sun(radius, sun_cosine * along + sunward, heights) - ahead)


@node_group
def _air_stretch(
    between: Vector,
    near_depth: Vector,
    near_light: Vector,
    far_depth: Vector,
    far_light: Vector,
    by_gas: Vector,
    by_haze: Vector,
) -> Vector:
    """The light scattered between two stops, if optical depth grows evenly. In flat air that is exact."""
    mean = (near_light * 0.001 + abs(near_light - far_light)) / (abs(near_depth - far_depth) + 1e-3)
    gas, haze, _ = between.xyz
    return mean * (by_gas * gas + by_haze * haze)


def _with_light(depth: Vector) -> tuple[Vector, Vector]:
    return depth, attenuation(abs(depth))


class Haze(NamedTuple):
    added: Vector
    """For a sun of strength 1."""
    kept: Vector


def _march(
    planet: Planet,
    point: Vector,
    ray: Vector,
    length: Float,
    sun: Vector,
    ambient: tuple[Vector, Vector] | None,
) -> Haze:
    """Without the light around its end, the ray goes on to the sky."""
    air = medium(planet)
    # Distances run from the ray's closest approach to the centre, which keeps them small.
    here = point.dot(ray)
    closest = point - ray * here
    miss_squared = closest.dot(closest)
    half_chord = sqrt((1 + planet.number("atmosphere.thickness")) ** 2 - miss_squared)
    start = clamp(here - length, -half_chord, half_chord)
    end = clamp(here, start, half_chord) if ambient else half_chord
    densest = clamp(0, start, end)
    lowest = sqrt(densest**2 + miss_squared)
    ground = minimum(lowest, 1)
    sunward, cosine = closest.dot(sun), ray.dot(sun)
    # Stops crowd around the densest point of the path.
    behind, after = -sqrt(densest - start), sqrt(end - densest)
    if ambient:
        # They lie on the longer side of it, and in order.
        sides, is_after = zip(reversed(_SURFACE_STOPS), _SURFACE_STOPS, strict=True), after + behind > 0
        roots = [mix(behind * back, after * ahead, is_after) for back, ahead in sides]
    else:
        span = after - behind
        roots = [span * share + behind for share in _SKY_STOPS]
    # Murky air hides its own depths, so its light is that of a point nearer the camera.
    murk = smoothstep(air.gas.dot((0, 0, 1)) + air.haze, 1, 3)
    seen = maximum(math("SMOOTH_MIN", densest, mix(densest, start * 0.62, murk), 0.25 * murk), start)
    around = skylight(planet, (sunward + cosine * seen) / sqrt(seen**2 + miss_squared))[1:3]
    light = [mix(*pair, murk) for pair in zip(ambient, around, strict=True)] if ambient else around
    lifted = miss_squared / ground**2
    line = lifted, sunward / ground, cosine, air.heights, passing_columns(lifted, air.heights, fixed(0))
    stops = [_air_stop(start / ground, *line)]
    for along in *(root * abs(root) + densest for root in roots), end:
        stops.append(_air_stop(only_after(stops[-1].detour.xyz[0], along / ground), *line))
    ends = [
        _with_light(optical_depth(stop.detour + stops[0].ahead, air.gas, air.haze, air.ozone))
        for stop in stops
    ]
    phases = scattering(planet, cosine)
    once = [
        _air_stretch(near.ahead - far.ahead, *near_end, *far_end, *phases)
        for (near, far), (near_end, far_end) in zip(pairwise(stops), pairwise(ends), strict=True)
    ]
    overhead = exp((1 - sqrt(start**2 + miss_squared)) / air.heights.xyz[0])
    again, kept = diffuse_haze(planet, stops[0].ahead - stops[-1].ahead, mix(light[0], light[1], overhead))
    # With no air the factor is a constant 0, and Cycles drops the whole march.
    has_air = planet.number("atmosphere.density") > 0
    return Haze(mix((0, 0, 0), sum(once, again), has_air), mix((1, 1, 1), kept, has_air))


@node_group
def diffuse_haze(planet: Planet, columns: Vector, ambient: Vector) -> Haze:
    """What these columns add by scattering light that comes from all sides."""
    air = medium(planet)
    depth = optical_depth(columns, air.gas, air.haze, air.ozone)
    gas, haze, _ = columns.xyz
    kept = attenuation(depth)
    return Haze(ambient * (air.gas * gas + air.haze_albedo * (air.haze * haze)) / depth * (1 - kept), kept)


@node_group
def air_before(
    planet: Planet, point: Vector, ray: Vector, length: Float, sun: Vector, above: Vector, below: Vector
) -> Haze:
    """The light that the air adds, and the share that it keeps, along a ray that ends at a point."""
    added, kept = _march(planet, point, ray, length, sun, (above, below))
    return Haze(hooded(planet, added, point, ray, length), kept)


@node_group
def open_sky(planet: Planet, point: Vector, ray: Vector, length: Float, sun: Vector) -> Haze:
    """The same for a ray that goes on through the point and out to space."""
    added, kept = _march(planet, point, ray, length, sun, None)
    return Haze(layered(planet, added, point, ray, length, sun), kept)


@node_group
def mirrored_sky(planet: Planet, up: Vector, ray: Vector, sun: Vector, below: Vector) -> Vector:
    """The sky from sea level, in one step. Waves blur it too much to need more."""
    air, cosine = medium(planet), up.dot(sun)
    lit, seen = (rising_columns(fixed(1), rise, air.heights) for rise in (maximum(cosine, 0), up.dot(ray)))
    near, far = (_with_light(optical_depth(way, air.gas, air.haze, air.ozone)) for way in (lit, seen))
    once = _air_stretch(seen, *near, *far, *scattering(planet, ray.dot(sun)))
    twilight = exp(minimum(cosine, 0) / (sqrt(air.heights.xyz[0]) * 0.8))
    return once * twilight + below * (1 - far[1])
