"""What a storm does to the clouds around it."""

import math
from typing import Any

import numpy as np

from ...arrays import Floats, bell, smoothstep
from ...noise.gradient import gradient_noise
from .charts import Chart, read, window_around
from .vortices import COLLAR, Vortex

_REACH = 3.2  # in radii: beyond it the bands are not pushed aside
_CYCLONE_REACH = 2.4


def stir_in(chart: Chart, clouds: Floats, vortex: Vortex) -> None:
    """Open a storm among the clouds, as a drop of ink opens among others, and wind them around it."""
    rows = clouds.shape[1] - 1
    if vortex.radius * rows < 0.7 * chart.height:
        return
    reach = (_CYCLONE_REACH if vortex.is_cyclone else _REACH) * vortex.radius * vortex.aspect
    window = window_around(chart, rows, vortex.latitude, vortex.longitude, reach)
    if window is None:
        return
    lines, columns, east, north, place, eastward = window
    local = (east / vortex.aspect + 1j * north) / np.float32(vortex.radius)
    out = np.abs(local).clip(1e-3, None)
    hollow = 0 if vortex.is_cyclone else 1.15 * smoothstep(out, _REACH, 1.2)
    winding = 5 * bell(out, 0, 0.95) if vortex.is_cyclone else 1.3 * bell(out, 1, 0.5)
    source = local * (np.sqrt((1 - hollow / out**2).clip(0.02, 1)) * _turn(-vortex.turn * winding))
    source = place + eastward * vortex.radius * (source.real * vortex.aspect + 1j * source.imag)
    tone, hue = read(clouds, chart.height, source.real.astype(np.float32), source.imag.astype(np.float32))

    wisps = _wisps(vortex, local, out, vortex.radius * rows / chart.height) * (1 - 0.4 * vortex.calm)
    lobes, whole = _frayed(vortex, local, out, wisps) if vortex.fraying else (0, 1)
    ragged = out + 0.035 * wisps + lobes
    if vortex.is_cyclone:
        core = 0.55 * smoothstep(ragged, 1.1, 0.4)
        inner = vortex.tone + 0.17 * wisps - 0.3 * bell(out, 0, 0.14) * (vortex.radius > 0.03)
    else:
        ring = smoothstep(ragged, COLLAR + 0.1, COLLAR - 0.15) * 0.8
        # The jet on its poleward side scours the collar away.
        poleward = local.imag * math.copysign(1, vortex.latitude)
        ring *= 1 - 0.7 * vortex.calm * smoothstep(poleward + 0.3 * wisps, -0.3, 1.1)
        ring *= whole * vortex.opacity
        tone += (vortex.collar + 0.06 * wisps - 0.1 * bell(ragged, 1.03, 0.06) - tone) * ring
        tone -= (
            0.2 * vortex.calm * bell(ragged + 0.1 * wisps, COLLAR + 0.05, 0.12) * smoothstep(tone, 0.3, 0.8)
        )
        hue *= 1 - ring
        core = smoothstep(ragged, 1.05, 0.85 + 0.05 * vortex.calm - min(0.006 / vortex.radius, 0.6))
        core *= vortex.opacity
        inner = (
            vortex.tone + (0.09 + 0.04 * vortex.fraying) * wisps - 0.14 * vortex.hue * bell(ragged, 0, 0.3)
        )
    tone += (inner - tone) * core
    hue += (vortex.hue * (0.72 + 0.07 * vortex.calm - 0.1 * wisps + 0.3 * bell(ragged, 0, 0.45)) - hue) * core
    clouds[:, lines, columns] = tone, hue
    clouds[:, :, -1] = clouds[:, :, 0]


def _frayed(vortex: Vortex, local: np.ndarray, out: Floats, wisps: Floats) -> tuple[Floats, Floats]:
    """How far its outline is pushed in, in radii, and how much of its collar is left."""
    around = np.angle(local) - np.float32(vortex.torn_side)
    lobes = 0.06 * np.cos(2 * around + 1.5 * out) + 0.035 * np.cos(3 * around) + 0.05
    torn = smoothstep(np.cos(around + 3 * out) + 0.6 * wisps, -0.9, 0.7)
    return vortex.fraying * (lobes * out + 0.05 * wisps), 1 - vortex.fraying * torn


def _turn(radians: Floats) -> Any:
    """Several times faster than the complex exponential."""
    return np.cos(radians) + 1j * np.sin(radians)


def _wisps(vortex: Vortex, local: np.ndarray, out: Floats, texels: float) -> Floats:
    """Noise that the storm has wound into spirals, with as many octaves as its texels can show."""
    wound = local * _turn(vortex.turn * 5 * np.sqrt(out))
    points = np.stack([wound.real, wound.imag, out + np.float32(9 * vortex.longitude)]).astype(np.float32)
    octaves = [octave for octave in range(4) if 12 * 2.2**octave < 2.5 * texels]
    return sum(
        (
            gradient_noise(points * np.float32(1.6 * 2.2**octave)) * np.float32(0.7 * 0.75**octave)
            for octave in octaves
        ),
        np.zeros_like(out),
    )
