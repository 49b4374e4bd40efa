"""A wave along the edge of the equator's zone: dark clearings that trail arcs, with a plume beside each."""

import math

import numpy as np

from ...arrays import Floats, bell, random_stream, smoothstep
from ...noise.gradient import gradient_noise
from ...steps import Steps
from .bands import Bands
from .charts import Chart, window_around

_COUNT = 12


def add_festoons(seed: int, strength: float, bands: Bands, chart: Chart, clouds: Floats) -> Steps[None]:
    random, (south, north) = random_stream(seed, "festoons"), bands.equator
    depth = min(0.6 * (north - south), 0.14)
    for index in range(_COUNT):
        yield index / _COUNT
        step, length, reach, darkness, plume = random.uniform(
            (-0.3, 0.25, 0.55, 0.35, 0.2), (0.3, 0.5, 1.1, 0.85, 1)
        )
        longitude = math.remainder(math.tau * (index + step) / _COUNT, math.tau)
        window = window_around(chart, clouds.shape[1] - 1, north, longitude, 1.3 * length, 2 * depth)
        if window is None or not strength:
            return
        lines, columns = window.lines, window.columns
        # From 0 at the clearing to 1 at the tip of its arc, which the jet has left behind to the west.
        along, inward = 0.25 - window.east / np.float32(length), -window.north / np.float32(depth * reach)
        arc = inward - np.sqrt(along.clip(0, None) + 0.02) + 0.1
        frame = np.stack(np.broadcast_arrays(2.5 * along, 3 * arc, np.float32(7.3 * index)))
        wisps = gradient_noise(frame) + 0.6 * gradient_noise(frame * np.float32(2.7))
        arc += 0.07 * wisps
        trail = bell(arc, 0, 0.24) * smoothstep(along, -0.25, 0.05) * smoothstep(along, 1.5, -0.3) * 0.7
        clearing = bell(along, 0.02, 0.3) * bell(inward + 0.07 * wisps, 0.06, 0.17)
        dark = (np.maximum(trail * (1 + 0.3 * wisps), clearing) * np.float32(strength * darkness)).clip(0, 1)
        bright = bell(along, 0.5, 0.36) * bell(arc, -0.42, 0.22) * np.float32(min(strength * plume, 1))
        for share, target in (bright, (0.98, 0)), (dark, (0.3, -1.1)):
            here = clouds[:, lines, columns]
            clouds[:, lines, columns] = here + (np.array(target, np.float32)[:, None, None] - here) * share
    clouds[:, :, -1] = clouds[:, :, 0]
