"""Wind sorts loose ground over the finished relief: dark sand into hollows, and pale dust behind rims."""

import numpy as np

from ..arrays import Floats, bell, smoothstep
from ..noise.fractal import noise_faces
from ..noise.octaves import Spectrum
from ..sphere.field import Field, face_directions, softened, welded, with_aprons
from ..steps import Steps, portion
from .winds import Winds

_CELLS = 448
_HOLLOW_M = 170
_FULL_STRENGTH = 0.7  # stronger winds only draw the regions out further


def swept(seed: int, strength: float, regions: Floats, height_m: Floats) -> Steps[Floats]:
    """The regions, which are darker toward 1, with the wind's work added. Both are (6, n + 1, n + 1)."""
    resolution = height_m.shape[-1] - 1
    cells = min(_CELLS, resolution + resolution % 2)
    yield 0
    heights = _resampled(height_m, cells)
    yield 0.1
    hollows = np.tanh((softened(heights, cells // 2, 2) - heights) / _HOLLOW_M)
    yield 0.2
    gusts = noise_faces(seed, "gusts", Spectrum(30, 3, 2.3, persistence=1.3, finest_level=16), cells)
    tails = yield from portion(
        Winds(seed).streaked(1.6 * smoothstep(-hollows, 0.25, 0.9) + 0.5 * gusts, 10), 0.2, 0.7
    )
    yield 0.7
    # Only some hollows have caught any sand.
    supply = smoothstep(
        noise_faces(seed, "sand supply", Spectrum(9, 3, persistence=0.9, finest_level=16), cells), -0.8, 1.2
    )
    yield 0.75
    above_m = heights - np.float32(heights.mean())
    change = smoothstep(hollows, 0.15, 0.9) * (0.03 + 0.45 * supply) - 0.36 * (tails - tails.mean())
    yield 0.8
    provinces = _resampled(_provinces(seed, _resampled(above_m, 64), _resampled(supply, 64)), resolution)
    yield 0.85
    result = _resampled(change, resolution)
    for face, region, province in zip(result, regions, provinces, strict=True):
        yield 0.9
        # The regions and the streaks fray a province's edge, where a little dust decides the colour.
        bare = province + 0.75 * (region - 0.5) + 0.4 * face
        dark = 0.24 + 0.2 * (region - 0.5) + 0.07 * np.tanh(province) + 0.2 * smoothstep(bare, 0, 0.4)
        dark += 0.42 * smoothstep(bare, -0.3, 2) + face * (0.28 + 0.24 * smoothstep(bare, -0.5, 0.5))
        face[:] = region + np.float32(min(strength / _FULL_STRENGTH, 1)) * (dark - region)
    return result


def _provinces(seed: int, above_m: Floats, supply: Floats) -> Floats:
    """Above 0 where storms strip whole provinces, and around the caps. High ground keeps its dust."""
    storms = noise_faces(seed, "dust provinces", Spectrum(1.5, 4, persistence=0.55), 64)
    collars = bell(np.abs(face_directions(64)[2]), 0.962, 0.025)
    return 0.22 + 0.75 * storms + collars * (0.7 + supply) - 1.5 * smoothstep(above_m, 4000, 13_000)


def _resampled(faces: Floats, cells: int) -> Floats:
    return welded(Field(Field(with_aprons(faces)).resampled(cells)).faces)
