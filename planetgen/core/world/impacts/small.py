"""The craters below the catalogue's smallest, as a function of position."""

import math

import numpy as np

from ...arrays import Floats, dot, smoothstep
from ...settings.schema import Settings
from ..patch import Patch
from ..specks import COVERAGE, specks, visibility
from . import laws
from .catalogue import AGE_POWER, LAVA_AGE, lunar_km_per_radius

REACH = 1.6
"""Where a small crater's rim ends, in its radii."""
LAYERS_AN_OCTAVE = 2

_SATURATED_M = 300  # below this, even the lava has had time to fill with craters
_SATURATED_SHARE = laws.SATURATION * math.pi / 2 * math.log(2) / LAYERS_AN_OCTAVE * REACH**2 / COVERAGE
"""The share of a layer's specks that are craters, on saturated ground."""


def add_small_craters(settings: Settings, patch: Patch, layer: int, early_m: Floats, late_m: Floats) -> None:
    """Add one layer's craters to the relief from before the lava, and from after it."""
    craters, radius_m = settings.craters, 1000 * settings.body.radius
    diameter = layer_diameter(settings, layer)
    found = specks(patch, settings.seed, f"small craters {layer}", diameter * REACH)
    chance, later_share, _, _ = found.draws
    late_share = min(max((_SATURATED_M / (diameter * radius_m)) ** 0.8, LAVA_AGE**AGE_POWER), 1)
    worn = np.float32(craters.wear) * np.sqrt(found.draws[2])
    distance = np.sqrt(dot(found.offsets, found.offsets)) * np.float32(REACH)
    bowl = np.minimum(distance, 1) ** 2
    bowl += worn * (smoothstep(distance, 0, 1) - bowl)
    rim = np.float32(laws.BOWL_RIM / laws.BOWL_DEPTH) * (1 - 0.7 * worn)
    shape = bowl - 1 + rim * ((REACH - distance) / np.float32(REACH - 1)).clip(0, 1) ** 2
    diameters, lunar_km = found.radii * np.float32(2 / REACH), lunar_km_per_radius(settings)
    shape *= laws.depth_km(diameters * np.float32(lunar_km)) * visibility(diameters, patch.spacing)
    shape *= (1 - 0.85 * worn) * np.float32(radius_m / lunar_km * craters.depth / laws.BOWL_DEPTH)
    shape *= chance < craters.saturation * _SATURATED_SHARE
    is_late = later_share < late_share
    early_m[found.samples] += shape * ~is_late
    late_m[found.samples] += shape * is_late


def layer_diameter(settings: Settings, layer: int) -> float:
    return settings.craters.span[0] * 2 ** (-layer / LAYERS_AN_OCTAVE)
