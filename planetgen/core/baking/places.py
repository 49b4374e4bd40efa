"""Finds the places on an equirectangular map that deserve a label, and names them."""

from collections.abc import Iterator
from itertools import cycle, islice
from typing import NamedTuple

import numpy as np

from ..arrays import Floats, dot, random_stream
from ..sphere.field import Bilinear, blurred, face_directions
from .sheets import Equirectangular

_SURVEY_ROWS, _BLUR_CELLS = 96, 24
_HIGHEST_LABEL = 0.94  # the sine of its latitude; beyond, the map is too stretched to point at anything
# Whole syllables, as letters joined by chance spell rude words sooner or later.
_STEMS = "Al Ar Bel Cal Dor El Fal Gal Hal Il Kel Lor Mar Nev Ren Sel Tal Ul Val Ver Wyn Zel".split()  # noqa: SIM905
_ENDINGS = "adia amar andor anth ara eth emar endra eria essa ion ira ith olis ora oth ovia une".split()  # noqa: SIM905


class Place(NamedTuple):
    kind: str
    """A "land", a "sea", a "peak" or a "deep"."""
    text: str
    u: float
    v: float


def places_on(heights_m: Floats, sea_m: float | None, seed: int) -> list[Place]:
    """The most important first. Without a sea, highlands and plains take the place of lands and seas."""
    names, (height, width) = _names(seed), heights_m.shape
    rows = min(_SURVEY_ROWS, height)
    directions = Equirectangular(2 * rows, rows).centres(slice(0, rows))
    cuts = [np.arange(count + 1) * size // count for count, size in ((rows, height), (2 * rows, width))]
    coast_m = float(np.median(heights_m[::4, ::4])) if sea_m is None else sea_m
    datum_m = sea_m or 0

    def summits(kind: str, form: str, sign: int, count: int) -> Iterator[Place]:
        extreme = np.maximum if sign > 0 else np.minimum
        tops = extreme.reduceat(extreme.reduceat(heights_m, cuts[0][:-1], 0), cuts[1][:-1], 1)
        for row, column in islice(_spread(sign * (tops - coast_m), directions, 0.5), count):
            block = heights_m[cuts[0][row] : cuts[0][row + 1], cuts[1][column] : cuts[1][column + 1]]
            up, across = np.unravel_index((block * sign).argmax(), block.shape)
            text = f"{form.format(next(names))} {tops[row, column] - datum_m:,.0f} m"
            yield Place(
                kind, text, (cuts[1][column] + across + 0.5) / width, (cuts[0][row] + up + 0.5) / height
            )

    def regions(kind: str, forms: list[str], share: Floats, is_on: np.ndarray) -> Iterator[Place]:
        # Of places that are equally far inland, the one nearest to the equator is taken.
        scores = (share - 0.62 - 0.1 * directions[2] ** 2) * is_on
        for rank, (row, column) in enumerate(islice(_spread(scores, directions, 0.8), 7)):
            yield Place(
                kind,
                forms[-1 if rank > 2 else 0].format(next(names)),
                (column + 0.5) / (2 * rows),
                (row + 0.5) / rows,
            )

    land = Bilinear.toward(directions, _BLUR_CELLS)(
        blurred(np.float32(1) * (_on_cube(heights_m) > coast_m), 6)
    )
    middles = (((np.arange(len(cut) - 1) + 0.5) / (len(cut) - 1) * cut[-1]).astype(int) for cut in cuts)
    is_dry, is_land = sea_m is None, heights_m[np.ix_(*middles)] > coast_m
    peaks = list(summits("peak", "Mt {}", 1, 7))
    deeps = list(summits("deep", "{} Basin" if is_dry else "{} Deep", -1, 3))
    lands = regions("land", ["{} Terra" if is_dry else "{}"], land, is_land)
    seas = regions(
        "land" if is_dry else "sea",
        ["{} Planitia"] if is_dry else ["{} Ocean", "{} Sea"],
        1 - land,
        ~is_land,
    )
    return [*peaks[:1], *deeps[:1], *lands, *seas, *peaks[1:], *deeps[1:]]


def _on_cube(values: Floats) -> Floats:
    x, y, z = face_directions(_BLUR_CELLS)
    height, width = values.shape
    rows = ((np.arcsin(z.clip(-1, 1)) / np.pi + 0.5) * (height - 1)).astype(int)
    return values[rows, ((np.arctan2(y, x) / (2 * np.pi) + 0.5) * (width - 1)).astype(int)]


def _spread(scores: Floats, directions: Floats, apart: float) -> Iterator[tuple[int, int]]:
    """Rows and columns of the best positive scores that lie at least some radians apart."""
    scores = np.where(np.abs(directions[2]) < _HIGHEST_LABEL, scores, 0)
    while scores.max() > 0:
        row, column = np.unravel_index(scores.argmax(), scores.shape)
        yield int(row), int(column)
        scores[dot(directions, directions[:, row, column, None, None]) > np.cos(apart)] = 0


def _names(seed: int) -> Iterator[str]:
    """No stem comes twice until all have come."""
    random = random_stream(seed, "names")
    pairs = zip(cycle(random.permutation(_STEMS)), cycle(random.permutation(_ENDINGS)))
    return (f"{stem}{ending}" for stem, ending in pairs)
