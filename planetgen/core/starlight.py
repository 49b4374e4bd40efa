"""The colour of a black body, for the shaders and for the lamp's drivers."""

from math import expm1
from typing import cast

from .settings.declaration import Triple

_WHITE_KELVIN = 6500
_WAVELENGTHS_NM = (650, 545, 445)  # Planck's law at these is close to a black body's linear sRGB
_SECOND_RADIATION_CONSTANT = 1.4388e7  # nm K

PHOTON_KELVIN = cast("Triple", tuple(_SECOND_RADIATION_CONSTANT / length for length in _WAVELENGTHS_NM))
WHITE_BALANCE = cast("Triple", tuple(expm1(kelvin / _WHITE_KELVIN) for kelvin in PHOTON_KELVIN))
"""A channel's radiance at a temperature T is WHITE_BALANCE / (exp(PHOTON_KELVIN / T) - 1)."""
