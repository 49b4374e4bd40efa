"""Wind sorts loose ground over the finished relief: dark sand into hollows, and pale dust behind rims."""

import numpy as np

from ..arrays import Floats, bell, smoothstep
from ..noise.fractal import noise_faces
from ..noise.octaves import Spectrum
from ..sphere.field import Field, face_directions, softened, with_aprons
from ..sphere.topology import welded
from ..steps import Steps, portion
from .winds import Winds

_CELLS = 448
_HOLLOW_M = 170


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
    summits = smoothstep(heights - np.float32(heights.mean()), 4000, 14_000)
    change = (
        smoothstep(hollows, 0.15, 0.9) * (0.05 + 0.5 * supply) - 0.5 * (tails - tails.mean()) - 0.5 * summits
    )
    yield 0.8
    # Storms carry dust from whole provinces to others, and pile the darkest sand around the caps.
    provinces = 0.36 * np.tanh(1.3 * noise_faces(seed, "dust provinces", Spectrum(1.1, 2), 64))
    collars = bell(np.abs(face_directions(64)[2]), 0.962, 0.025)
    provinces = _resampled(provinces + collars * (0.45 + 0.7 * _resampled(supply, 64)), resolution)
    yield 0.85
    result = _resampled(change, resolution)
    for face, region, province in zip(result, regions, provinces, strict=True):
        yield 0.9
        dark = region + np.float32(strength) * (province - 0.4 * (region - 0.5))
        # Thick dust hides the streaks.
        face *= np.float32(strength) * (0.3 + 0.7 * smoothstep(dark, 0.1, 0.55))
        face += dark
    return result


def _resampled(faces: Floats, cells: int) -> Floats:
    return welded(Field(Field(with_aprons(faces)).resampled(cells)).faces)
