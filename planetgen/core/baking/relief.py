"""Heights, normals, plates and temperatures on flat sheets. Each is (sheets, rows, columns, channels)."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from ..arrays import Floats, Ints
from ..settings.schema import Settings
from ..sphere.cube import locate
from ..sphere.field import APRON, Bilinear, Field, with_aprons
from ..sphere.kernels import CUBIC, weighed
from ..sphere.samples import Samples, sampled_faces
from ..steps import Steps, portion
from ..surface import radii_at
from ..world.climate import LAPSE_C_PER_M
from ..world.globe import Globe
from .sheets import Sheet, blank
from .texels import normal_bytes

_CHEAP_CELLS = 1024
_BAND_TEXELS, _BATCH = 2**17, 2**14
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
            metres = _read(field, places)
            heights[index, rows, :, 0] = metres[1:-1, 1:-1]
            if normals is not None:
                normals[index, rows] = normal_bytes(_normals(world.settings, sheet, metres, rows))
    return Relief(heights, normals)


def plates(owners: Ints, sheets: Sequence[Sheet]) -> Steps[np.ndarray]:
    """The nodes around each texel vote for their plate, which rounds the steps off the borders."""

    def winners(around: Bilinear) -> np.ndarray:
        voters = owners.take(around.sources)
        split = np.flatnonzero((voters[1:] != voters[0]).any(axis=0))
        rivals = voters[:, split]
        votes = ((rivals[:, None] == rivals) * around.weights[:, split]).sum(axis=1)
        voters[0, split] = rivals[votes.argmax(axis=0), np.arange(len(split))]
        return voters[0]

    return _from_nodes(winners, owners.shape[-1] - 1, sheets, np.uint8)


def temperatures_c(
    settings: Settings, sea_level_c: Floats, heights_m: Floats, sheets: Sequence[Sheet]
) -> Steps[Floats]:
    """Not the material's, whose valleys are far too warm so that snow keeps to the ridges."""
    faces = sea_level_c + np.float32(settings.climate.warmth)
    maps = yield from _from_nodes(lambda around: around(faces), faces.shape[-1] - 1, sheets, np.float32)
    for row in range(sheets[0].height):
        maps[:, row] -= np.maximum(heights_m[:, row] - settings.ocean.level, 0) * LAPSE_C_PER_M
    return maps


def afloat(settings: Settings, metres: Floats) -> Floats:
    """Heights with the sea's surface in place of its floor."""
    return np.maximum(metres, np.float32(settings.ocean.level)) if settings.ocean.coverage else metres


def _from_nodes(
    read: Callable[[Bilinear], np.ndarray], cells: int, sheets: Sequence[Sheet], kind: type
) -> Steps[np.ndarray]:
    maps = blank(sheets, 1, kind)
    for index, sheet in enumerate(sheets):
        for rows in sheet.bands(_BAND_TEXELS):
            yield (index + rows.start / sheet.height) / len(sheets)
            around = Bilinear.toward(sheet.centres(rows).reshape(3, -1), cells)
            maps[index, rows] = read(around).reshape(-1, sheet.width, 1)
    return maps


def _heights(world: Globe, around: int) -> Steps[Field]:
    """On the cube's faces, as the world's processes are many times faster on a grid.

    For a small map the grid is finer than its detail, which costs little and makes the blend exact.
    """

    def height_of(grid: Samples) -> Floats:
        grid.spacing = math.tau / around
        return world.height_of(grid)

    faces = yield from sampled_faces(height_of, max(around // 4, min(around, _CHEAP_CELLS)))
    return Field(with_aprons(faces), CUBIC)


def _read(field: Field, places: Floats) -> Floats:
    """As `Field.at`, but faster for neighbours, which need no sorting."""
    directions, side = places.reshape(3, -1), field.values.shape[-1]
    result = np.zeros(directions.shape[1], np.float32)
    for start in range(0, len(result), _BATCH):
        face, u, v = locate(directions[:, start : start + _BATCH])
        (columns, across), (rows, up) = (field.kernel.taps(place * field.cells) for place in (u, v))
        corners = (face * side + rows[0] + APRON) * side + columns[0] + APRON
        result[start : start + _BATCH] = weighed(field.values, corners, up, across)
    return result.reshape(places.shape[1:])


def _normals(settings: Settings, sheet: Sheet, metres: Floats, rows: slice) -> list[Floats]:
    body, metres = settings.body, afloat(settings, metres)
    steepness = np.float32(-body.radii_per_metre * body.shading) / radii_at(settings, metres[1:-1, 1:-1])
    right, up = (slope * steepness for slope in sheet.slopes(metres, rows))
    outward = 1 / np.sqrt(1 + right * right + up * up)
    return [right * outward, up * outward, outward]
