"""Mutual gravity, by Yoshida's symplectic integrator of the fourth order."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from .arrays import Floats
from .errors import PlanetError
from .orbits import GRAVITY, circle_through, velocity_at

MAX_BODIES, MAX_STEPS = 64, 500_000

_OUTER = 1 / (2 - 2 ** (1 / 3))
_LEAPS = _OUTER, 1 - 2 * _OUTER, _OUTER  # three leapfrog steps, whose errors cancel
_STEPS_A_RADIAN = 12  # of the fastest swing that two bodies can make
_POINT_REACH = 0.05  # of their first distance, for bodies so small that the step would vanish


@dataclass(frozen=True)
class Mover:
    place: Floats
    mass: float
    radius: float
    centre: int | None = None
    """The index of the one that it orbits, by these settings."""
    orbit: Mapping[str, float] | None = None


def launch(movers: Sequence[Mover]) -> Floats:
    """Velocities that continue each orbit and leave the whole at rest. The free circle the heaviest."""
    masses = np.array([mover.mass for mover in movers])
    free = [index for index, mover in enumerate(movers) if mover.centre is None]
    root, velocities = max(free, key=lambda index: masses[index]), np.zeros((len(movers), 3))
    centres = [
        root if index in free and index != root else mover.centre for index, mover in enumerate(movers)
    ]

    def with_moons(centre: int) -> list[int]:
        family = [centre]
        for index in (index for index, other in enumerate(centres) if other == centre):
            offset, members = movers[index].place - movers[centre].place, with_moons(index)
            orbit = movers[index].orbit or circle_through(offset)
            velocities[members] += velocity_at(orbit, offset, masses[centre] + masses[members].sum())
            family += members
        velocities[family] -= np.average(velocities[family], axis=0, weights=masses[family])
        return family

    with_moons(root)
    return velocities


def simulate(movers: Sequence[Mover], interval: float, count: int) -> tuple[Floats, Floats]:
    """Places and velocities, each (count, N, 3), at times an interval apart.

    Bodies that touch pull as one that sinks into a uniform ball, so no encounter outruns the step.
    """
    place, masses = np.array([mover.place for mover in movers]), np.array([mover.mass for mover in movers])
    radii, distances = np.array([mover.radius for mover in movers]), _distances(place[None] - place[:, None])
    np.fill_diagonal(distances, np.inf)
    if not distances.all():
        raise PlanetError("Two of the bodies are in the same place; move one of them")
    contact = np.maximum(radii + radii[:, None], distances * _POINT_REACH)
    swing = math.sqrt((GRAVITY * (masses + masses[:, None]) / contact**3).max())
    steps = max(math.ceil(abs(interval) * swing * _STEPS_A_RADIAN), 1)
    if steps * count > MAX_STEPS:
        raise PlanetError(
            f"The simulation would take {steps * count:,} steps and the limit is {MAX_STEPS:,}; "
            "shorten the frame range, or lower the masses or the time scale"
        )
    velocity, pulls = launch(movers), GRAVITY * masses
    leaps = [share * interval / steps for share in _LEAPS] * steps
    places, velocities = np.empty((2, count, len(movers), 3))
    for index in range(count):
        places[index], velocities[index] = place, velocity
        for leap in leaps:
            place += velocity * (leap / 2)
            apart = place[None] - place[:, None]
            strength = pulls * leap / np.maximum(_distances(apart), contact) ** 3
            velocity += np.einsum("ij,ijk->ik", strength, apart)
            place += velocity * (leap / 2)
    return places, velocities


def _distances(apart: Floats) -> Floats:
    return np.sqrt(np.einsum("ijk,ijk->ij", apart, apart))
