"""Shield volcanoes and great rift canyons, as on Mars."""

import numpy as np

from ..arrays import Floats, bell, dot, normalised, random_stream, smoothstep
from ..noise.fractal import Fractal
from ..noise.octaves import Spectrum, make_octaves
from ..settings.sections.landforms import Landforms
from ..sphere.cube import FRONT
from ..sphere.samples import Samples

_PROVINCE_RADIANS = 0.6
_CANYON_REACH = 0.16


class GreatLandforms:
    def __init__(self, seed: int, landforms: Landforms) -> None:
        self._landforms = landforms
        random = random_stream(seed, "shields")
        self._province = normalised(FRONT + (-0.35, 0, 0) + 0.12 * random.standard_normal(3))
        self._shields = [
            (
                normalised(self._province + (0.3 if index < 4 else 1.5) * random.standard_normal(3)),
                1 if index == 0 else random.uniform(0.4, 0.75),
            )
            for index in range(landforms.volcanoes)
        ]
        random = random_stream(seed, "canyons")
        self._canyons: list[tuple[Floats, float]] = []
        for index in range(landforms.canyons):
            start = self._province if index == 0 else normalised(random.standard_normal(3))
            heading = random.standard_normal(3) * (0.15 if index == 0 else 2) + (1, 0, -0.4)
            pole = normalised(np.cross(start, heading))
            middle = normalised(start + 0.95 * np.cross(pole, start))
            frame = np.stack([middle, np.cross(pole, middle), pole]).astype(np.float32)
            self._canyons.append((frame, 1 if index == 0 else random.uniform(0.45, 0.9)))
        random = random_stream(seed, "landform edges")
        self._edges = Fractal(make_octaves(Spectrum(9, 7, persistence=0.6), random))
        self._bends = Fractal(make_octaves(Spectrum(3.5, 2), random))

    def height_m(self, samples: Samples) -> Floats:
        points, height = samples.directions, samples.zeros()
        edges = self._edges(samples)
        if self._shields:
            swell = bell(self._angle(points, self._province), 0, _PROVINCE_RADIANS)
            height += swell * np.float32(0.35 * self._landforms.volcano_height)
        for centre, size in self._shields:
            distance = self._angle(points, centre) / np.float32(0.1 * size)
            if distance.min() < 2.5:
                height += _shield(distance * (1 + 0.05 * edges)) * np.float32(
                    size * self._landforms.volcano_height
                )
        for frame, size in self._canyons:
            outward, along, across = np.einsum("ab,b...->a...", frame, points)
            if (np.abs(across) < _CANYON_REACH).any() and outward.max() > 0.7:
                across += 0.013 * self._bends(samples)
                trough = _canyon(
                    np.arctan2(along, outward) / np.float32(0.62 * size),
                    across / np.float32(0.03 * size),
                    edges,
                )
                height -= trough * np.float32(self._landforms.canyon_depth)
        return height

    @staticmethod
    def _angle(points: Floats, centre: Floats) -> Floats:
        apart = points - centre.astype(np.float32).reshape(3, *(1,) * (points.ndim - 1))
        return np.sqrt(dot(apart, apart))


def _shield(distance: Floats) -> Floats:
    """A broad dome on a cliff, with a sunken summit and an apron of flows."""
    dome = 0.8 * (1 - distance).clip(0, 1) ** 1.15 + 0.16 * smoothstep(distance, 1.02, 0.92)
    return dome + 0.1 * smoothstep(distance, 2, 0.9) - 0.2 * smoothstep(distance, 0.17, 0.12)


def _canyon(along: Floats, across: Floats, edges: Floats) -> Floats:
    """A main trough and two shorter ones beside it, with walls cut back by side valleys."""
    depth = np.zeros_like(along)
    for offset, middle, length, width in (0, 0, 1, 1), (1.9, 0.1, 0.42, 0.65), (-1.5, -0.3, 0.3, 0.45):
        taper = (1 - ((along - middle) / length) ** 2).clip(0, 1)
        inside = width * taper * (1 + 0.3 * edges) - np.abs(across - offset)
        np.maximum(depth, smoothstep(inside, -0.12, 0.45) * smoothstep(taper, 0, 0.3), out=depth)
    return depth
