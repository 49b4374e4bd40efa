"""Impact craters: a seeded catalogue, stamped onto the samples that each one covers."""

from functools import cache

import numpy as np

from ..arrays import Floats, Ints, normalised, random_stream, smooth_max, smooth_min, smoothstep
from ..noise.periodic import periodic_noise
from ..settings.sections.craters import Craters
from ..sphere.caps import Batch, Caps
from ..sphere.field import Field
from ..sphere.samples import Samples

_COMPLEX_KM = 15.0  # craters wider than this slump, and deepen only slowly with size
_SMALLEST_SHOWN = 1.1  # diameter, in sample spacings
_RIM_WOBBLE = 0.03
_WOBBLE_LIMIT = 2.5
_LOWLAND_SURVIVORS = 0.1
_YOUNG_SHARE = 0.03
_RAY_REACH, _MAX_RAY_RADIANS = 14.0, 0.9
_OUTLINE_STEPS, _OUTLINES = 512, 64


def profile(distance: Floats, floor: Floats | float, smoothness: Floats | float, craters: Craters) -> Floats:
    """Height at a distance in crater radii: -1 at the bottom of a full bowl, 0 beyond the rim."""
    cavity = distance * distance - np.float32(1)
    rim = (np.float32(1 + craters.rim_width) - distance).clip(0, np.inf)
    rim *= rim
    rim *= np.float32(craters.rim_steepness)
    return smooth_min(smooth_max(cavity, floor, smoothness), rim, smoothness)


class Catalogue:
    """The craters that samples `spacing` apart can show. Angles are in radians."""

    def __init__(
        self, seed: int, craters: Craters, radius_km: float, lowlands: Field | None, spacing: float
    ) -> None:
        self._craters = craters
        # One row a crater, so that a higher count keeps the craters that were there.
        draws = random_stream(seed, "craters").random((craters.count, 7), np.float32)
        draws = draws[craters.diameters(draws[:, 0].astype(np.float64)) > _SMALLEST_SHOWN * spacing].T
        centres = _on_sphere(draws[1], draws[2])
        if lowlands is not None:
            kept = np.flatnonzero(draws[6] >= lowlands.at(centres) * (1 - _LOWLAND_SURVIVORS))
            draws, centres = draws[:, kept], centres[:, kept]
        larger_share, _, _, age, floor_draw, outline, _ = draws
        self.centres = centres
        self.radii: Floats = (craters.diameters(larger_share.astype(np.float64)) / 2).astype(np.float32)
        visibility = smoothstep(self.radii * np.float32(2 / _SMALLEST_SHOWN), spacing, 2 * spacing + 1e-9)
        diameters_km = self.radii * np.float32(2 * radius_km)
        slump = (1 + (diameters_km / _COMPLEX_KM) ** 2) ** np.float32(-0.33)
        worn = np.float32(craters.wear) * np.sqrt(age)
        fill = craters.floor_height + craters.floor_variation * (floor_draw - 0.5) * 0.8
        self.floors: Floats = (fill.clip(0, 0.95) - 1) * (0.6 + 0.4 * slump)
        self._depths_m = (
            diameters_km * np.float32(1000 * craters.depth) * slump * (1 - 0.9 * worn) * visibility
        )
        # Rounding wider than this would lift the ground beyond the rim.
        widest = (1 + craters.rim_width) ** 2 - 1
        self._smoothness = np.minimum(craters.smoothness * (0.5 + 2 * worn), np.float32(min(widest, 1)))
        self._outlines = (outline * _OUTLINES).astype(np.int32) * np.int32(_OUTLINE_STEPS)
        self._frames = _tangent_frames(centres) / np.sin(self.radii)
        reach = (1 + craters.rim_width) / (1 - _RIM_WOBBLE * _WOBBLE_LIMIT)
        self._caps = Caps(centres, self.radii * np.float32(reach))
        self._young = np.flatnonzero(age < _YOUNG_SHARE)
        self._brightness = (0.6 * (1 - age / np.float32(_YOUNG_SHARE)) * visibility)[self._young]
        ray_radians = np.minimum(self.radii[self._young] * _RAY_REACH, np.float32(_MAX_RAY_RADIANS))
        self._ray_reach = np.sin(ray_radians) / np.sin(self.radii[self._young])
        self._ray_caps = Caps(centres[:, self._young], ray_radians)

    def height_m(self, samples: Samples) -> Floats:
        height = samples.zeros()
        for batch in self._caps.near(samples):
            distance, outline = self._polar(batch, batch.caps, samples)
            distance *= _outline_tables()[0].take(outline)
            shape = profile(
                distance,
                batch.spread(self.floors[batch.caps]),
                batch.spread(self._smoothness[batch.caps]),
                self._craters,
            )
            shape *= batch.spread(self._depths_m[batch.caps])
            np.add.at(height.ravel(), batch.samples, shape)
        return height

    def ejecta(self, samples: Samples) -> tuple[Floats, Floats]:
        """The brightness of young craters' blankets, and of their rays."""
        blankets, rays = samples.zeros(), samples.zeros()
        wobbles, ray_lengths = _outline_tables()
        for batch in self._ray_caps.near(samples):
            distance, outline = self._polar(batch, self._young[batch.caps], samples)
            outward = distance / batch.spread(self._ray_reach[batch.caps])
            brightness = batch.spread(self._brightness[batch.caps])
            ray = smoothstep(ray_lengths.take(outline) - outward, 0, 0.9)
            blanket = smoothstep(distance * wobbles.take(outline), 3, 0.5) ** 2
            np.add.at(rays.ravel(), batch.samples, ray * brightness)
            np.add.at(blankets.ravel(), batch.samples, blanket * brightness)
        return blankets, rays

    def _polar(self, batch: Batch, craters: Ints, samples: Samples) -> tuple[Floats, Ints]:
        """Each pair's distance in crater radii, and its bearing as an index of the outline tables."""
        points = samples.directions.reshape(3, -1).take(batch.samples, axis=1)
        east, north, outward = np.einsum("abn,bn->an", batch.spread(self._frames[..., craters]), points)
        # A box's corner can reach past the horizon, where the projection doubles back.
        distance = np.sqrt(east * east + north * north) - np.float32(100) * outward.clip(-np.inf, 0)
        bearing = np.arctan2(north, east) * np.float32(0.9999 * _OUTLINE_STEPS / (2 * np.pi))
        steps = (bearing + np.float32(_OUTLINE_STEPS / 2)).astype(np.int32)
        return distance, steps + batch.spread(self._outlines[craters])


@cache
def _outline_tables() -> tuple[Floats, Floats]:
    """By bearing, for a few dozen craters: a factor on the rim's distance, and the length of the rays."""
    random = random_stream(0, "outlines")

    def circles(lowest: float, falloff: float) -> Floats:
        return np.concatenate(
            [periodic_noise(random, (_OUTLINE_STEPS,), lowest, falloff) for _ in range(_OUTLINES)]
        )

    wobble = circles(3, 1.7).clip(-_WOBBLE_LIMIT, _WOBBLE_LIMIT)
    return 1 + _RIM_WOBBLE * wobble, (0.42 + 0.24 * circles(7, 1.1)).clip(0.1, 1)


def _on_sphere(first: Floats, second: Floats) -> Floats:
    """Evenly spread directions, from two numbers between 0 and 1 (Archimedes' projection)."""
    z, longitude = 2 * first - 1, second * np.float32(2 * np.pi)
    ring = np.sqrt(1 - z * z)
    return np.stack([ring * np.cos(longitude), ring * np.sin(longitude), z])


def _tangent_frames(centres: Floats) -> Floats:
    """(3, 3, N): east, north and outward at each centre."""
    x, y, _ = centres
    east = normalised(np.stack([np.float32(1e-9) - y, x, np.zeros_like(x)]))
    return np.stack([east, np.cross(centres, east, axis=0), centres])
