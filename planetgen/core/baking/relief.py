"""Heights, normals and plates on flat sheets. Each is (sheets, rows, columns, channels)."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..arrays import Floats, Ints
from ..settings.schema import Settings
from ..sphere.field import Bilinear, Field, with_aprons
from ..sphere.kernels import CUBIC
from ..sphere.samples import Samples, sampled_faces
from ..steps import Steps, portion
from ..surface import radii_at
from ..world.globe import Globe
from .sheets import Sheet, blank
from .texels import normal_bytes

_CHEAP_CELLS = 1024
_BAND_TEXELS = 2**17
_FEWEST_ROWS = 32  # of a band, as each also reads the rows beside it


class Relief(NamedTuple):
    heights_m: Floats
    normals: np.ndarray | None
    """As bytes, with green up the sheet."""


def relief(world: Globe, sheets: Sequence[Sheet], with_normals: bool) -> Steps[Relief]:
    field = yield from portion(_heights(world, sheets[0].around), 0, 0.5)
    heights = blank(sheets, 1, np.float32)
    normals = blank(sheets, 3, np.uint8) if with_normals else None
    for index, sheet in enumerate(sheets):
        for rows in sheet.bands(max(_BAND_TEXELS, _FEWEST_ROWS * sheet.width)):
            yield 0.5 + 0.5 * (index + rows.start / sheet.height) / len(sheets)
            places = sheet.centres(rows, 1)
            metres = field.at(places.reshape(3, -1)).reshape(places.shape[1:])
            heights[index, rows, :, 0] = metres[1:-1, 1:-1]
            if normals is not None:
                normals[index, rows] = normal_bytes(_normals(world.settings, sheet, metres, rows))
    return Relief(heights, normals)


def plates(owners: Ints, sheets: Sequence[Sheet]) -> Steps[np.ndarray]:
    """The nodes around each texel vote for their plate, which rounds the steps off the borders."""
    ids = blank(sheets, 1, np.uint8)
    for index, sheet in enumerate(sheets):
        for rows in sheet.bands(_BAND_TEXELS):
            yield (index + rows.start / sheet.height) / len(sheets)
            around = Bilinear.toward(sheet.centres(rows).reshape(3, -1), owners.shape[-1] - 1)
            voters = owners.take(around.sources)
            split = np.flatnonzero((voters[1:] != voters[0]).any(axis=0))
            rivals = voters[:, split]
            votes = ((rivals[:, None] == rivals) * around.weights[:, split]).sum(axis=1)
            voters[0, split] = rivals[votes.argmax(axis=0), np.arange(len(split))]
            ids[index, rows] = voters[0].reshape(-1, sheet.width, 1)
    return ids


def afloat(settings: Settings, metres: Floats) -> Floats:
    """Heights with the sea's surface in place of its floor."""
    return np.maximum(metres, np.float32(settings.ocean.level)) if settings.ocean.coverage else metres


def _heights(world: Globe, around: int) -> Steps[Field]:
    """On the cube's faces, as the world's processes are many times faster on a grid.

    For a small map the grid is finer than its detail, which costs little and makes the blend exact.
    """

    def height_of(grid: Samples) -> Floats:
        grid.spacing = math.tau / around
        return world.height_of(grid)

    faces = yield from sampled_faces(height_of, max(around // 4, min(around, _CHEAP_CELLS)))
    return Field(with_aprons(faces), CUBIC)


def _normals(settings: Settings, sheet: Sheet, metres: Floats, rows: slice) -> list[Floats]:
    body, metres = settings.body, afloat(settings, metres)
    steepness = np.float32(-body.radii_per_metre * body.shading) / radii_at(settings, metres[1:-1, 1:-1])
    right, up = (slope * steepness for slope in sheet.slopes(metres, rows))
    outward = 1 / np.sqrt(1 + right * right + up * up)
    return [right * outward, up * outward, outward]
