"""Kepler's ellipses, in scene units, frames and degrees."""

import math
from collections.abc import Mapping

import numpy as np

from .arrays import Floats

GRAVITY = math.tau**2 * 10**3 / 240**2
"""Newton's constant, such that an orbit of size 10 around a mass of 1 takes 240 frames."""

_UNIT_MASS_RADIUS = 2  # a new planet's


def mass_of_ball(radius: float) -> float:
    return (radius / _UNIT_MASS_RADIUS) ** 3


def period_of(size: float, mass: float) -> float:
    """Kepler's third law."""
    return math.tau * math.sqrt(size**3 / (GRAVITY * mass))


def velocity_at(orbit: Mapping[str, float], offset: Floats, mass: float) -> Floats:
    """At a point of the orbit, given from its centre. The velocities of an ellipse lie on a circle."""
    heading, slope, periapsis = (
        math.radians(orbit[f"orbit.{name}"]) for name in ("heading", "inclination", "periapsis")
    )
    eccentricity, rising = orbit["orbit.eccentricity"], np.array([math.cos(heading), math.sin(heading), 0])
    pole = np.array([rising[1] * math.sin(slope), -rising[0] * math.sin(slope), math.cos(slope)])
    nearest = rising * math.cos(periapsis) + np.cross(pole, rising) * math.sin(periapsis)
    speed = math.sqrt(GRAVITY * mass / (orbit["orbit.size"] * (1 - eccentricity**2)))
    return speed * np.cross(pole, offset / np.linalg.norm(offset) + eccentricity * nearest)


def circle_through(offset: Floats) -> dict[str, float]:
    """The flattest circular orbit that is at this point at phase 0."""
    x, y, z = map(float, offset)
    bearing, slope = math.degrees(math.atan2(y, x)), math.degrees(math.atan2(z, math.hypot(x, y)))
    return {
        "orbit.size": math.hypot(x, y, z),
        "orbit.eccentricity": 0.0,
        "orbit.inclination": slope,
        "orbit.heading": bearing - 90 if slope else 0.0,
        "orbit.periapsis": 90.0 if slope else bearing,
    }
