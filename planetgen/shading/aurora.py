"""Curtains of light, summed along the ray through the layer that holds them.

The layer has a shell below it and one above. Each draws the stretch that a ray has just crossed
as it leaves the layer, so the camera can be anywhere.
"""

from itertools import pairwise
from math import pi
from typing import NamedTuple

from .nodes.functions import (
    acos,
    emission,
    exp,
    is_backfacing,
    layered_noise,
    maximum,
    minimum,
    mix,
    ray_is,
    saturate,
    sin,
    smoothstep,
    sqrt,
    transparent,
    turned,
    vector,
)
from .nodes.groups import node_group
from .nodes.sockets import Float, Shader, Vector
from .settings_group import FRAME, Planet
from .sunlight import sight

HEM = 0.36
"""The height at which the curtains end below, as a share of their top's."""

_SEGMENTS = 6
_SPACING = 0.035
_CURTAINS = ((0.002, 1.0), (0.02, 1.2))  # width in radians, and brightness


class Fold(NamedTuple):
    bearing: Vector
    """A unit vector from the magnetic axis, at a height that tells north from south."""
    outside: Vector
    """Radians outside the first curtain, and the second."""
    rise: Float
    """From 0 at the hem to 1 at the top."""


@node_group
def _aurora_fold(point: Vector, extent: Float, height: Float, time: Float) -> Fold:
    """Where a point lies against the curtains. The magnetic axis is Z."""
    up = point.normalized()
    bearing = (up * (1, 1, 0)).normalized() + (up * (0, 0, 1)).normalized()
    folds = layered_noise(up * 5.5 + up.xyz[2] * 3 + time, 3, 0.5, dimensions=2)
    sway = sin(bearing * (2.3, 3.1, 1) + time).dot((1, 1, 0))
    outside = acos(abs(up.xyz[2])) - extent * (1 + 0.05 * sway)
    return Fold(
        bearing,
        vector(folds * 0.03, sway * 0.012 - folds * 0.018 - _SPACING, 0) + outside,
        ((point.length() - 1) / height - HEM) / (1 - HEM),
    )


@node_group
def _aurora_segment(
    planet: Planet, near: Vector, far: Vector, near_rise: Float, far_rise: Float, bearing: Vector, time: Float
) -> Vector:
    """The mean glow of a stretch, taken where it meets each curtain, however thin that is."""
    rays = layered_noise(bearing * 9 + time * 2, 5, 0.8, dimensions=2)
    glows: list[Vector] = []
    for start, end, (width, brightness) in zip(near.xyz, far.xyz, _CURTAINS, strict=False):
        end = end + 1e-5 * (abs(end - start) < 1e-5)
        crossed = (end / sqrt(end**2 + width**2) - start / sqrt(start**2 + width**2)) / (end - start)
        # A ray that runs along a curtain meets it everywhere, and the middle stands for that.
        meeting = mix(0.5, saturate(start / (start - end)), abs(end - start) / (2 * width))
        rise = mix(near_rise, far_rise, meeting)
        profile = smoothstep(rise, 0, 0.1) * exp(rise * (rays * (0.0012 / width) - 3.2)) * (1 - rise**2)
        glows.append(planet.gradient("aurora.colors", rise) * (crossed * profile * brightness))
    return glows[0] * exp(rays * 0.45) + glows[1]


@node_group
def aurora(planet: Planet) -> Shader:
    """Two curtains around each magnetic pole, brightest at midnight."""
    point, sun, ray, length = sight(planet)
    height, time = (
        planet.number("aurora.height"),
        planet.number(FRAME) * planet.number("aurora.speed") * 0.004,
    )
    here = point.dot(ray)
    miss_squared = point.dot(point) - here**2
    inner_squared = (1 + height * HEM) ** 2 - miss_squared
    entry = mix(
        -sqrt((1 + height) ** 2 - miss_squared), sqrt(inner_squared), (inner_squared > 0) * (here > 0)
    )
    crossed = minimum(maximum(here - entry, 0), length)

    tilt, extent = (planet.number(f"aurora.{name}") * (pi / 180) for name in ("tilt", "extent"))
    end, back = turned(point, "X", tilt), turned(ray, "X", tilt) * -crossed
    folds = [
        _aurora_fold(end + back * (step / _SEGMENTS), extent, height, time) for step in range(_SEGMENTS + 1)
    ]
    glows = [
        _aurora_segment(
            planet, near.outside, far.outside, near.rise, far.rise, near.bearing + far.bearing, time
        )
        for near, far in pairwise(folds)
    ]
    surges = exp(layered_noise(end * 2.2 - time * 0.5, 2, 0.5) * 1.1)
    night = 1 - smoothstep((point - ray * (crossed / 2)).dot(sun), -0.35, 0.2)
    light = sum(glows[1:], glows[0]) * (
        crossed * night * surges * planet.number("aurora.brightness") * (0.1 / _SEGMENTS)
    )
    is_outer = point.length() > 1 + height * (1 + HEM) / 2
    leaves = mix(1 - is_backfacing(), is_backfacing(), is_outer)
    return mix(transparent(), emission(light) + transparent(), leaves * ray_is("Camera"))
