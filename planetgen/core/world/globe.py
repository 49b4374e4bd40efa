"""The surface of any body, as heights that any resolution samples."""

import math
from abc import ABC, abstractmethod
from numbers import Integral, Real

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Floats
from ..errors import SettingError
from ..settings.schema import Settings
from ..sphere.samples import Samples, sampled, sampled_faces
from ..steps import Steps, finish

MAX_FACE_RESOLUTION = 8192


class Globe(ABC):
    """It needs no Blender."""

    settings: Settings

    def height(self, directions: ArrayLike, spacing: float = 0.0) -> Floats:
        """Metres above sea level, or above the datum, for (N, 3) directions with +Z north.

        Detail finer than `spacing`, in radians, is left out.
        """
        if not (isinstance(spacing, Real) and 0 <= float(spacing) < math.inf):
            raise SettingError(f"spacing must be 0 or more radians, not {spacing!r}")
        return sampled(self.height_of, _checked_columns(directions), float(spacing))

    def height_faces(self, resolution: int) -> Floats:
        """Metres at the (6, resolution + 1, resolution + 1) nodes of the cube's faces."""
        if not isinstance(resolution, Integral) or not 1 <= resolution <= MAX_FACE_RESOLUTION:
            raise SettingError(
                f"resolution must be a whole number from 1 to {MAX_FACE_RESOLUTION:,}, not {resolution!r}"
            )
        return finish(self.height_steps(int(resolution)))

    def height_steps(self, resolution: int) -> Steps[Floats]:
        return sampled_faces(self.height_of, resolution)

    @abstractmethod
    def height_of(self, samples: Samples) -> Floats: ...


class Spheroid(Globe):
    """A giant or a star. Its datum is the radius at the equator."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings.in_effect

    def height_of(self, samples: Samples) -> Floats:
        stretch = np.float32((1 - self.settings.giant.flattening) ** -2 - 1)
        drop = np.expm1(-0.5 * np.log1p(stretch * np.square(samples.directions[2])))
        return drop * np.float32(1000 * self.settings.body.radius)


def _checked_columns(directions: ArrayLike) -> Floats:
    try:
        vectors = np.asarray(directions, np.float64)
    except (TypeError, ValueError):
        vectors = np.empty((0, 0))
    if (
        vectors.ndim != 2
        or vectors.shape[1] != 3
        or not (np.isfinite(vectors).all() and vectors.any(axis=1).all())
    ):
        raise SettingError("directions must be an (N, 3) array of finite, non-zero vectors")
    return vectors.T
