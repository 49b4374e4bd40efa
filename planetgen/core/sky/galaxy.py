"""The broad shapes of a spiral galaxy seen from within its disc. The shader adds the fine ones."""

import math
from typing import NamedTuple

import numpy as np

from ..arrays import Floats, bell, random_stream, smoothstep
from ..noise.periodic import periodic_noise
from ..sphere.latlon import unit_vectors
from .panorama import texel_angles

ROWS = 256

_RIFTS, _CLOUDS, _KNOTS = 13, 36, 5


class Galaxy(NamedTuple):
    starlight: Floats
    """About 1 at the core."""
    dust: Floats
    """Optical depth."""


def galaxy(seed: int, band_radians: float) -> Galaxy:
    random = random_stream(seed, "galaxy")
    latitude, longitude = texel_angles(ROWS)
    # Noise that tiles a map pinches at the poles, so it fades before them.
    calm = smoothstep(np.abs(latitude), 1.4, 0.8)
    bend, clumps, patches = (
        periodic_noise(random, (ROWS, 2 * ROWS), lowest, falloff) * calm
        for lowest, falloff in ((3, 2.2), (9, 1.35), (9, 1.5))
    )
    height = (latitude + bend * np.float32(0.06 * band_radians)) / np.float32(band_radians)
    inward = bell(longitude, 0, 1.15) * calm
    disc = np.exp(-np.sqrt(np.square(height / (0.27 + 0.08 * inward)) + 0.25)) * (0.3 + 0.55 * inward)
    disc *= np.exp(0.38 * clumps)
    radius = np.sqrt(np.square(longitude / np.float32(1.3 * band_radians)) + np.square(height * 1.15) + 0.01)
    bulge = 1.5 * np.exp(-3 * radius**1.25 + 0.2 * clumps) * calm
    lane = bell(height + 0.05 * patches, 0, 0.1) * (0.7 + 1.9 * inward)
    veil = np.exp(-np.abs(height) * 1.9) * 0.25 * calm
    dust = (lane + veil + _dark_clouds(random, height + 0.07 * clumps, longitude)) * np.exp(0.55 * patches)
    return Galaxy(disc + bulge, dust * calm)


def _dark_clouds(random: np.random.Generator, height: Floats, longitude: Floats) -> Floats:
    """Nearer dust, which seems larger and strays from the plane: long rifts, and streamers across it."""
    depth = np.zeros_like(height)
    for index in range(_RIFTS + _CLOUDS):
        is_rift = index < _RIFTS
        middle = random.normal(0, 1.8)
        length = random.uniform(0.15, 0.4) if is_rift else random.uniform(0.025, 0.09)
        along = ((longitude[0] - middle + np.pi) % math.tau - np.pi) / length
        near = np.flatnonzero(np.abs(along) < 2.5)
        along = along[near].astype(np.float32)
        course = random.normal(0, 0.16 if is_rift else 0.42) + random.normal(0, 0.2) * along
        width = random.uniform(0.04, 0.15)
        strength = bell(along, 0, 1) * np.float32(random.uniform(1, 3))
        depth[:, near] += bell(height[:, near] - course.astype(np.float32), 0, width) * strength
    return depth


def nebulae(seed: int, count: int, widest_radians: float, band_radians: float) -> Floats:
    """How deep in a nebula each texel lies, from 0 outside to at most 1."""
    random = random_stream(seed, "nebulae")
    latitude, longitude = texel_angles(ROWS)
    directions = unit_vectors(latitude, longitude)
    depth = np.zeros(directions.shape[1:], np.float32)
    for index in range(count):
        place = np.tanh(random.laplace(0, band_radians * 0.4)), random.uniform(-np.pi, np.pi)
        centre = unit_vectors(*np.array(place if index else (band_radians * 0.45, -0.5)))
        radius = widest_radians / 2 * (random.uniform(0.25, 0.9) if index else 1)
        strength = random.uniform(0.55, 1) if index else 1
        course, curve = random.normal(0, 0.6 * radius, (2, 3))
        # A faint skirt, a heart, and knots along an arc through it.
        lobes = [(0, 1.7, 0.13), (0, 0.7, 0.5), *random.uniform((-1, 0.3, 0.15), (1, 0.75, 0.4), (_KNOTS, 3))]
        for along, reach, weight in lobes:
            lobe = centre + course * along + curve * along**2
            lobe /= np.linalg.norm(lobe)
            rows = np.abs(latitude[:, 0] - math.asin(lobe[2])) < reach * radius
            cosine = np.einsum("a,arc->rc", lobe.astype(np.float32), directions[:, rows])
            inside = 1 - (1 - cosine) / np.float32(1 - math.cos(reach * radius))
            depth[rows] += np.float32(strength * weight) * np.square(inside.clip(0, 1))
    return np.tanh(depth)
