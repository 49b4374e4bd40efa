"""Shield volcanoes and great rift canyons, as on Mars."""

from functools import cache, partial

import numpy as np

from ..arrays import Floats, bell, norm, normalised, random_stream, smoothstep
from ..noise.fractal import Fractal
from ..noise.octaves import Spectrum
from ..settings.sections.landforms import Landforms
from ..sphere.cube import FRONT
from ..sphere.samples import Samples

_PROVINCE_RADIANS = 0.6
_CANYON_REACH = 0.2
_TROUGHS = (
    (0.3, 0.2, -0.5, 0.42, 0.36),
    (-0.9, 0.1, -0.42, 0.3, 0.22),
    (0, 0.3, 0, 0.2, 1.25),
    (1.9, 0.3, 0.02, 0.17, 0.6),
    (3.2, 0, -0.02, 0.11, 0.42),
    (-0.4, -0.2, 0.42, 0.36, 0.42),
    (0.6, 1.3, 0.85, 0.2, 0.8),
)
"""Each one's offset and slant across the canyon, its middle and length along it, and its width."""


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
        self._edges = Fractal(Spectrum(9, 7, persistence=0.6), random)
        self._bends = Fractal(Spectrum(5, 2), random)
        self._spurs = Fractal(Spectrum(38, 4, persistence=0.6), random)

    def height_m(self, samples: Samples) -> Floats:
        points, height = samples.exact_directions, samples.zeros()
        edges, bends = (cache(partial(noise, samples)) for noise in (self._edges, self._bends))
        if self._shields:
            swell = bell(self._angle(points, self._province), 0, _PROVINCE_RADIANS)
            height += swell * np.float32(0.35 * self._landforms.volcano_height)
        for centre, size in self._shields:
            distance = self._angle(points, centre) / np.float32(0.1 * size)
            if distance.min() < 3.4:  # the apron, however ragged its edge
                summit_m = np.float32(size * self._landforms.volcano_height)
                # The largest keeps most of its cliff.
                burial = self._landforms.aprons * (0.3 if size == 1 else 1)
                height += _shield(distance * (1 + 0.06 * edges()), bends(), burial) * summit_m
        for frame, size in self._canyons:
            outward, along, across = np.einsum("ab,b...->a...", frame, points)
            if (np.abs(across) < _CANYON_REACH).any() and outward.max() > 0.7:
                across += 0.006 * bends()
                trough = _canyon(
                    np.arctan2(along, outward) / np.float32(0.62 * size),
                    across / np.float32(0.03 * size),
                    edges(),
                    self._spurs(samples),
                )
                height -= trough * np.float32(self._landforms.canyon_depth)
        return height

    @staticmethod
    def _angle(points: Floats, centre: Floats) -> Floats:
        apart = points - centre.astype(np.float32).reshape(3, *(1,) * (points.ndim - 1))
        return norm(apart)


def _shield(distance: Floats, bends: Floats, burial: float) -> Floats:
    """A broad dome with nested calderas and an apron of flows, which in places have buried its cliff."""
    dome, cone = (1 - distance).clip(0, 1) ** 1.1, (1 - distance / 2).clip(0, 1) ** 2.6
    dome = 0.78 * (dome + burial * (cone - dome)) + 0.1 * smoothstep(distance, 2.4, 0.9)
    run = 0.06 + 0.3 * smoothstep(bends, -0.2, 1.2) + 1.2 * burial
    cliff = smoothstep((distance - 0.95) / run, 1, -0.3)
    calderas = 0.1 * smoothstep(distance, 0.19, 0.15) + 0.08 * smoothstep(distance + 0.03 * bends, 0.1, 0.07)
    return dome + 0.2 * cliff - calderas


def _canyon(along: Floats, across: Floats, edges: Floats, spurs: Floats) -> Floats:
    """Overlapping troughs between faults, with walls cut back into spurs and a maze of pits at the head."""
    inside = np.full_like(along, -9)
    for offset, slant, middle, length, width in _TROUGHS:
        place = (along - middle) / length
        taper = 1 - np.square(place * place)
        np.maximum(
            inside, width * taper * (1 + 0.2 * edges) - np.abs(across - offset - slant * place), out=inside
        )
    wall = (inside + 0.2 * (0.7 - np.abs(spurs)) + 0.12) / 0.6
    depth = wall.clip(0, 1) ** 0.8 * (0.88 + 0.07 * edges + 0.04 * spurs)
    maze = bell(along, -0.95, 0.17) * bell(across, 0.3, 2.6)
    return np.maximum(depth, 0.4 * maze * smoothstep(np.abs(spurs), 0.9, 0))
