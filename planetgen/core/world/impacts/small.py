"""The craters below the catalogue's smallest, as a function of position."""

import math
from collections.abc import Callable, Iterator
from itertools import count, takewhile

import numpy as np

from ...arrays import Floats, norm, smoothstep
from ...settings.schema import Settings
from ..patch import Patch
from ..sharpness import FINEST_M, least_diameter, visibility
from ..specks import COVERAGE, specks
from . import laws
from .catalogue import AGE_POWER, LAVA_AGE, lunar_km_per_radius

REACH = 1.6
"""Where a small crater's rim ends, in its radii."""
LAYERS_AN_OCTAVE = 2

_MARGIN = 1.4  # a layer costs the same however little of it shows, so it needs closer samples
_WIDEST_CLOSE, _SMALLEST_CLOSE_M = 0.0015, 12
_SATURATED_M = 300  # below this, even the lava has had time to fill with craters
_SATURATED_SHARE = laws.SATURATION * math.pi / 2 * math.log(2) / LAYERS_AN_OCTAVE * REACH**2 / COVERAGE
"""The share of a layer's specks that are craters, on saturated ground."""


def add_small_craters(
    settings: Settings, patch: Patch, noise: Callable[[int], Floats], early_m: Floats, late_m: Floats
) -> None:
    """Add every layer that the samples can show to the relief from before the lava, and from after it."""
    for layer, diameter in _layers(settings, patch, settings.craters.span[0]):
        bends = noise(max(int(-math.log2(diameter)), 0))
        _add_layer(settings, patch, layer, diameter, settings.craters.saturation, bends, early_m, late_m)


def close_craters_m(settings: Settings, patch: Patch) -> Floats:
    """The few that only the ground's detail shows. Air stops the smallest."""
    relief, bends = patch.zeros(), patch.zeros()
    for layer, diameter in _layers(settings, patch, _WIDEST_CLOSE):
        if diameter * 1000 * settings.body.radius > _SMALLEST_CLOSE_M:
            _add_layer(settings, patch, layer, diameter, settings.ground.craters, bends, relief, relief)
    return relief


def _layers(settings: Settings, patch: Patch, widest: float) -> Iterator[tuple[int, float]]:
    least = max(least_diameter(patch.spacing * _MARGIN), FINEST_M / (1000 * settings.body.radius))
    diameters = (widest * 2 ** (-layer / LAYERS_AN_OCTAVE) for layer in count())
    return enumerate(takewhile(lambda diameter: diameter > least, diameters))


def _add_layer(
    settings: Settings,
    patch: Patch,
    layer: int,
    diameter: float,
    saturation: float,
    bends: Floats,
    early_m: Floats,
    late_m: Floats,
) -> None:
    craters, radius_m = settings.craters, 1000 * settings.body.radius
    found = specks(
        patch, settings.seed, f"small craters {layer}", diameter * REACH, saturation * _SATURATED_SHARE
    )
    if not len(found.samples):
        return
    late_share = min(max((_SATURATED_M / (diameter * radius_m)) ** 0.8, LAVA_AGE**AGE_POWER), 1)
    worn = np.float32(craters.wear) * smoothstep(found.draws[2], -0.05, 0.75)
    outward = norm(found.offsets)
    bend = bends.take(found.samples) * (1 - outward) * np.float32(0.2 * craters.irregularity)
    distance = outward * (1 + bend) * np.float32(REACH)
    rim = np.float32(laws.BOWL_RIM / laws.BOWL_DEPTH)
    beyond = ((REACH - distance) / np.float32(REACH - 1)).clip(0, 1)
    shape = np.minimum(distance, 1) ** 2 - 1 + rim * beyond**2
    softened = smoothstep(distance, 0, 1.1) - 1 + 0.5 * rim * smoothstep(beyond, 0, 1)
    shape += (softened - shape) * smoothstep(worn, 0, 0.6)
    diameters, lunar_km = found.radii * np.float32(2 / REACH), lunar_km_per_radius(settings)
    shape *= laws.depth_km(diameters * np.float32(lunar_km)) * visibility(diameters, patch.spacing * _MARGIN)
    shape *= (1 - 0.85 * worn) * np.float32(radius_m / lunar_km * craters.depth / laws.BOWL_DEPTH)
    is_late = found.draws[1] < late_share
    early_m[found.samples] += shape * ~is_late
    late_m[found.samples] += shape * is_late
