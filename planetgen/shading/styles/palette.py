"""The nearest colour of a planet's palette, as the eye judges it."""

from typing import NamedTuple

from ...core.settings.palettes import TO_CONES, TO_LAB
from ...core.settings.validation import MAX_GRADIENT_STOPS
from ..nodes.functions import maximum, minimum, mix, vector
from ..nodes.groups import node_group
from ..nodes.sockets import Float, Vector, fixed
from ..settings_group import Planet
from .paint import GAMMA

_WEIGHTS = (1, 1.5, 1.5)  # a wrong hue shows more than a wrong lightness


@node_group
def _oklab(light: Vector) -> Vector:
    cones = vector(*(light.dot(tuple(row)) for row in TO_CONES.tolist())) ** (1 / 3)
    return vector(*(cones.dot(tuple(row)) for row in TO_LAB.tolist())) * _WEIGHTS


class _Match(NamedTuple):
    light: Vector
    distance: Float


@node_group
def _better_match(wanted: Vector, candidate: Vector, best: Vector, distance: Float) -> _Match:
    own = (_oklab(candidate) - wanted).length()
    return _Match(mix(best, candidate, own < distance), minimum(own, distance))


@node_group
def in_palette(planet: Planet, color: Vector) -> Vector:
    """Paint as scene-linear light. The ramp is read in 32 places, so it never gives more colours."""
    wanted = _oklab(maximum(color, 0) ** GAMMA)
    best = _Match(wanted, fixed(1e3))
    for index in range(MAX_GRADIENT_STOPS):
        candidate = planet.gradient("style.palette", fixed((index + 0.9) / MAX_GRADIENT_STOPS))
        best = _better_match(wanted, candidate, *best)
    return best.light
