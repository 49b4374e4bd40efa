"""The layout of a map image: three columns for the axes X, Y and Z, two rows for their signs."""

from collections.abc import Sequence

import numpy as np

from .. import png
from ..arrays import Floats
from ..steps import Steps
from .field import APRON, each_with_apron

COLUMNS, ROWS = 3, 2


def atlas_png(channels: Sequence[Floats], bits: int, low: float = 0, high: float = 1) -> Steps[bytes]:
    """One or three (6, n + 1, n + 1) arrays as a PNG, with `low` as black and `high` as white."""
    side = channels[0].shape[-1] + 2 * APRON
    samples = np.empty((ROWS, side, COLUMNS, side, len(channels)), png.sample_type(bits))
    for channel, faces in enumerate(channels):
        for face, values in enumerate(each_with_apron(faces)):
            values -= np.float32(low)
            values *= np.float32(1 / (high - low))
            samples[face % ROWS, :, face // ROWS, :, channel] = png.quantised(values, bits)
            yield (channel * 6 + face) / (6 * len(channels))
    return png.encode(samples.reshape(ROWS * side, COLUMNS * side, -1))
