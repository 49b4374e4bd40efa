"""Dunes from close by: long backs and steep slip faces, across a wind that blows along the parallels."""

from typing import NamedTuple

import numpy as np

from ..arrays import Floats, smoothstep
from ..noise.stripes import stripes
from ..settings.sections.ground import Ground
from ..sphere.places import tangents
from .patch import Noise, Patch
from .sharpness import wave_visibility

_WAVES_A_CELL = 1.6
_SLIP_SLOPE = 0.46  # where crests crowd together this reaches 33 degrees, at which dry sand slides


class _Kind(NamedTuple):
    number: int
    wavelength_m: float
    veer: float
    """Toward the north, as a tangent."""
    rise: float
    """Height over wavelength."""
    is_varied: bool = False


# Each rides on the backs of those before it. Draa are 1 to 3 km apart and about 100 m tall.
_KINDS = (
    _Kind(2, 2500, 0.9, 0.04, is_varied=True),
    _Kind(3, 780, -0.15, 0.06, is_varied=True),
    _Kind(0, 260, 0.2, 0.085),
    _Kind(1, 260 / 4.4, -0.5, 0.05),
)


def add_dunes(patch: Patch, sandy: Floats, ground: Ground, radius_m: float, key: int, noise: Noise) -> Floats:
    """Returns where the sand lies, from 0 to 1."""
    if not (ground.dunes and sandy.max() * ground.dunes > 0.2):
        return patch.zeros()
    fields = 0.16 * noise(6000, 50) + 0.05 * noise(700, 51)
    sand = smoothstep(sandy * np.float32(ground.dunes) * (1 + fields), 0.42, 0.6)
    inside, variety = np.flatnonzero(sand), np.float32(ground.dune_variety)
    if not len(inside):
        return sand
    directions = patch.samples.exact_directions.reshape(3, -1).take(inside, axis=1)
    east, north = tangents(directions.astype(np.float32))
    room, depth = np.ones((2, len(inside)), np.float32)
    for number, wavelength, veer, rise, is_varied in _KINDS:
        share = variety if is_varied else 1
        visibility = wave_visibility(wavelength / radius_m, patch.spacing * 0.9) * share
        if not visibility:
            continue
        points, side = directions * (radius_m / wavelength / _WAVES_A_CELL), east + north * np.float32(veer)
        cosine, sine = stripes(points, side * np.float32(_WAVES_A_CELL), key + number)
        winding, swelling = (
            noise(scale * wavelength, 100 + 2 * number + index)[inside]
            for index, scale in enumerate((1.5, 2.6))
        )
        along = (np.arctan2(sine, cosine) / np.float32(2 * np.pi) + 0.5 + 0.15 * variety * winding) % 1
        back = np.sin(np.minimum(along / np.float32(0.9), 1) * np.float32(np.pi / 2)) ** 2
        lee = 0.24 + variety * (rise / _SLIP_SLOPE - 0.24)
        face = np.hypot((1 - along) / lee, np.float32(0.0632)) - np.float32(0.0632)
        tall = smoothstep(np.hypot(cosine, sine), 0, 0.6) * (1 - variety * smoothstep(swelling, 0.7, -1.9))
        profile = (np.minimum(back, face) - np.float32(0.45)) * tall * np.float32(visibility)
        patch.height_m[inside] += profile * room * sand[inside] * np.float32(rise * wavelength)
        # Sand that slides down a slip face buries any smaller dune on it.
        room *= 1 - variety * visibility * tall * smoothstep(along + lee, 0.9, 1) * smoothstep(along, 1, 0.96)
        depth += profile * np.float32((wavelength / 2500) ** 0.25)
    patch.marks["sand"] += sand
    # Gravel shows where the troughs of several kinds meet.
    patch.marks["sand"][inside] *= 1 - 0.8 * variety * smoothstep(depth, 0.6, 0.3)
    return sand
