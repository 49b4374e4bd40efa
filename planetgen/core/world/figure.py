"""The form of an irregular body: a radius for each direction, on which all other relief stands."""

import math

import numpy as np

from ..arrays import Floats, dot, norm, normalised, random_stream, smooth_max, smooth_min
from ..noise.gradient import gradient_noise
from ..settings.sections.figure import Figure
from ..sphere.caps import Caps
from ..sphere.cube import area_share
from ..sphere.field import Bilinear, Field, node_directions
from ..sphere.samples import Samples

_CELLS = 48
_FACETS, _HOLLOWS = 22, 6
_STEP = 0.02  # radians, for the normals


class Form:
    """Lengths are in radii. A round body skips all the work."""

    def __init__(self, seed: int, figure: Figure) -> None:
        self.is_round = figure.is_round
        if self.is_round:
            return
        nodes = node_directions(_CELLS)
        nudges = _STEP * np.eye(4, 3, -1, np.float32).T.reshape(3, 4, 1, 1, 1)
        radii = _radii(seed, figure, normalised(nodes[:, None] + nudges).reshape(3, -1))
        radii = radii.reshape(4, *nodes.shape[1:])
        radii /= np.float32(area_share(Field(radii[0]).faces ** 3) ** (1 / 3))
        self._radius = Field(radii[0])
        slopes = (radii[1:] / radii[0] - 1) / np.float32(_STEP)
        self._slopes = [Field(component) for component in slopes]
        self._slant = Field(np.sqrt(1 + dot(slopes, slopes)))

    def points(self, directions: Floats, samples: Samples) -> Floats:
        return directions if self.is_round else directions * samples.read(self._radius)

    def normals(self, samples: Samples) -> Floats:
        if self.is_round:
            return samples.directions
        return normalised(samples.directions - np.stack([samples.read(slope) for slope in self._slopes]))

    def points_toward(self, directions: Floats) -> Floats:
        return directions if self.is_round else directions * self._radius.at(directions)

    def normals_toward(self, directions: Floats) -> Floats:
        if self.is_round:
            return directions
        return normalised(directions - np.stack([slope.at(directions) for slope in self._slopes]))

    def area_toward(self, directions: Floats) -> Floats:
        """The surface that lies in a small angle, against the sphere's."""
        if self.is_round:
            return np.ones(directions.shape[1], np.float32)
        return Bilinear.toward(directions, _CELLS)(self._radius.faces**2 * self._slant.faces)

    def greatest_reach(self, points: Floats) -> Floats:
        """The farthest that `caps` can reach from these points: a cap is at most a hemisphere."""
        return norm(points) * np.float32(math.sqrt(2) if self.is_round else 1)

    def caps(self, points: Floats, reach: Floats) -> Caps:
        """Caps that hold all the surface within `reach` of each point."""
        radii = norm(points)
        halves = 2 if self.is_round else 1
        return Caps(points / radii, halves * np.arcsin(np.minimum(reach / (halves * radii), 1)))

    def carry(self, relief_m: Floats, samples: Samples, radius_km: float) -> None:
        """Turn relief, which is measured square to the form, into heights above the sphere."""
        if not self.is_round:
            relief_m *= samples.read(self._slant).ravel()
            relief_m += (samples.read(self._radius).ravel() - 1) * np.float32(1000 * radius_km)


def _radii(seed: int, figure: Figure, directions: Floats) -> Floats:
    random = random_stream(seed, "figure")
    length, flatness = figure.stretch * random.uniform((0.5, 0.15), (1.4, 0.55))
    unstretched = directions / np.array([[1 + length], [1], [1 / (1 + flatness)]], np.float32)
    shrink = norm(unstretched)
    unstretched /= shrink
    radii = _lobed(random, figure.lobes, unstretched)
    radii = _faceted(random, figure.facets, unstretched, radii) / shrink
    radii = _hollowed(random, figure.hollows, directions, radii)
    points = directions * radii + random.uniform(0, 99, (3, 1)).astype(np.float32)
    swells = sum(gradient_noise(points * np.float32(scale)) / scale**1.3 for scale in (0.9, 2.0, 4.3))
    return radii * np.exp(np.float32(0.09 * figure.lumps) * swells)


def _lobed(random: np.random.Generator, amount: float, directions: Floats) -> Floats:
    """The smooth union of three unequal balls, each of which holds the centre."""
    radii = np.zeros_like(directions[0])
    end, small = random.choice((-1, 1)), random.uniform(0.68, 1)
    amount *= 1 - 0.6 * random.random() ** 2
    for heading, size in ((end, 0, 0), 1), ((-end, 0, 0), small), ((0, 0, 0), 0.6):
        toward = normalised(heading + random.normal(0, 0.36, 3)).astype(np.float32)
        ball = 1 + (size - 1) * amount
        along = dot(directions, toward[:, None])
        offset = 0.86 * amount * ball * random.uniform(0.65, 1) * (1 if any(heading) else 0.7)
        far_side = offset * along + np.sqrt(ball**2 - offset**2 * (1 - along**2))
        radii = smooth_max(radii, far_side, 0.22)
    return radii


def _faceted(random: np.random.Generator, amount: float, directions: Floats, radii: Floats) -> Floats:
    """Planes shave off the body, each to a share of how far it stands out that way."""
    normals = normalised(random.standard_normal((3, _FACETS))).astype(np.float32)
    whole = radii
    for normal, cut in zip(normals.T, random.uniform(0.08, 0.3, _FACETS), strict=True):
        facing = dot(directions, normal[:, None])
        plane = float((whole * facing).max() * (1.03 - cut * amount))
        radii = smooth_min(radii, plane / np.maximum(facing, np.float32(0.05)), 0.12)
    return radii


def _hollowed(random: np.random.Generator, amount: float, directions: Floats, radii: Floats) -> Floats:
    points = directions * radii
    for index, toward in enumerate(normalised(random.standard_normal((3, _HOLLOWS))).T.astype(np.float32)):
        # A weighted mean, and not the nearest node, so that sliders move the hollow smoothly.
        weights = np.exp(60 * (dot(directions, toward[:, None]) - 1).clip(-1, 0))
        radius = float((radii * weights).sum() / weights.sum())
        apart = points - toward[:, None] * np.float32(radius)
        width = min(radius, 1) * 0.72 * 0.87**index
        bowl = smooth_max(1 - dot(apart, apart) / np.float32(width**2), 0, 0.35)
        radii = radii * (1 - np.float32(0.42 * amount * width / radius) * bowl)
    return radii
