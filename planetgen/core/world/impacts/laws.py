"""The proportions of fresh craters on the Moon, and how they carry over to other bodies.

Sizes are Pike's lunar fits, in kilometres. On another body a crater has the shape of the lunar
crater that is as many times larger than the size at which bowls begin to slump.
"""

import numpy as np

from ...arrays import Floats, smoothstep
from ...settings.sections.craters import Craters

BOWL_DEPTH, BOWL_RIM = 0.2, 0.04
LUNAR_TRANSITION_KM = 15.0
SATURATION = 0.079
"""Ground in equilibrium has this many craters wider than D in an area of D squared (Trask)."""

_LUNAR_GRAVITY = 1.62
_GRAVITY_POWER = 0.7  # fits the transitions of the Moon, Mars and Earth
_ICE_STRENGTH = 0.16  # fits Ganymede's
_WIDENING = 0.3


def transition_km(craters: Craters) -> float:
    """The diameter at which bowls turn into complex craters."""
    strength = _ICE_STRENGTH if craters.crust == "ice" else 1
    return LUNAR_TRANSITION_KM * strength * (_LUNAR_GRAVITY / craters.gravity) ** _GRAVITY_POWER


def complexity(diameter_km: Floats) -> Floats:
    """0 for a bowl, and 1 for a crater with a flat floor, terraces and a peak."""
    return smoothstep(diameter_km, 0.75 * LUNAR_TRANSITION_KM, 1.5 * LUNAR_TRANSITION_KM)


def widening(diameter_km: Floats) -> Floats:
    """How many times wider a cavity ends, once its walls have slumped."""
    return 1 + _WIDENING * smoothstep(diameter_km, LUNAR_TRANSITION_KM, 2 * LUNAR_TRANSITION_KM)


def depth_km(diameter_km: Floats) -> Floats:
    """From the rim to the floor."""
    return np.minimum(BOWL_DEPTH * diameter_km, 1.044 * diameter_km**0.301)


def rim_km(diameter_km: Floats) -> Floats:
    """Above the ground around. The fit is not carried on to the basins, whose rims would top the depth."""
    return np.minimum(BOWL_RIM * diameter_km, 0.236 * np.minimum(diameter_km, 400) ** 0.399)


def floor_share(diameter_km: Floats) -> Floats:
    """The floor's diameter against the crater's."""
    return np.minimum(0.187 * diameter_km**0.249, 0.78) * complexity(diameter_km)


def peak_km(diameter_km: Floats) -> Floats:
    """Above the floor."""
    return np.minimum(0.032 * diameter_km**0.9 * complexity(diameter_km), 0.5 * depth_km(diameter_km))


def ring_share(diameter_km: Floats) -> Floats:
    """0 with a central peak, and 1 where it has opened into a ring."""
    return smoothstep(diameter_km, 130, 210)


def basin_share(diameter_km: Floats) -> Floats:
    """1 for a basin with several rings."""
    return smoothstep(diameter_km, 330, 560)
