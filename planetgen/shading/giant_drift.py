"""Where a giant's clouds are at this frame. Lanes slide and storms turn rigidly, so nothing ever smears.

Where two motions meet, each sample follows one of them at random, which averages to a fade.
"""

from math import pi
from typing import NamedTuple

from ..core.giant_maps import BAND_MAP, LANE_MAP, VORTEX_MAP
from ..core.world.giant.vortices import ELONGATION
from .latlon_map import on_map, read_turned
from .nodes.functions import asin, jitter, mix, panorama_texel, sin, smoothstep, swirl, texel, turned, vector
from .nodes.groups import node_group
from .nodes.sockets import Float, Vector
from .settings_group import FRAME, Planet

_WISPS = 230  # to the radian; its octaves go on below the map's texels


class GiantClouds(NamedTuple):
    tone: Float
    hue: Float
    polar_haze: Float


@node_group
def drifting_clouds(planet: Planet, up: Vector) -> GiantClouds:
    """The clouds in a direction from the planet's centre."""
    origin = drift_origin(planet, up, *(jitter(up) + 0.5).xyz[:2])
    wisps = swirl(origin * (1, 1, 1.7), _WISPS, 5, 0.68)
    tone, hue, haze = band_reading(planet, (origin + wisps * (0.009, 0.009, 0.006)).normalized()).xyz
    return GiantClouds(tone + wisps.dot((0.13, 0, 0)), hue * 2 - 1, haze)


def drift_origin(planet: Planet, up: Vector, lane_die: Float, storm_die: Float) -> Vector:
    """Where on the map the cloud in this direction set out from."""
    angle = (planet.number(FRAME) + planet.number("giant.time")) * planet.number("giant.speed") * (pi / 180)
    return _before_turning(planet, _before_sliding(planet, up, angle, lane_die), angle, storm_die)


def band_reading(planet: Planet, origin: Vector) -> Vector:
    rows = planet.number("band_rows")
    return read_turned(planet.images[BAND_MAP], on_map(origin, rows), rows)


@node_group
def _before_sliding(planet: Planet, up: Vector, angle: Float, die: Float) -> Vector:
    """Undoes a lane's slide, and a bounded sway that keeps its eddies changing."""
    latitude = asin(up.dot((0, 0, 1)))
    lanes = texel(planet.images[LANE_MAP], vector(latitude / pi + 0.5, 0.5, 0), extension="EXTEND")
    own, other, share = (lanes * 2 - 1).xyz
    sway = sin(latitude * 41) * sin(angle * 7) * 0.012
    return turned(up, "Z", sway - angle * mix(own, other, die < share))


@node_group
def _before_turning(planet: Planet, up: Vector, angle: Float, die: Float) -> Vector:
    """Undoes the turn of the nearest storm, whose rim keeps about half the pace of the fastest lane."""
    longitude, latitude, radius = (panorama_texel(planet.images[VORTEX_MAP], up * (1, -1, 1)) * 2 - 1).xyz
    sines = sin(vector(longitude, longitude + 0.5, latitude + 0.5) * pi)
    east, aspect = vector(-sines.xyz[0], sines.xyz[1], 0), 1 + ELONGATION * sines.xyz[2]
    centre = vector(sines.xyz[1] * sines.xyz[2], sines.xyz[0] * sines.xyz[2], sin(latitude * pi))
    north = centre.cross(east)
    local = vector(up.dot(east) / aspect, up.dot(north), 0)
    is_inside = (smoothstep(local.length() / (abs(radius) + 1e-4), 0.85, 1.2) < die) * (up.dot(centre) > 0.5)
    moved = turned(local, "Z", angle * -0.5 * radius / (radius**2 + 1e-4) * is_inside) - local
    return up + east * (moved.dot((1, 0, 0)) * aspect) + north * moved.dot((0, 1, 0))
