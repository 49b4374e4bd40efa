"""Maps for people to read: shaded, ruled and named, with a key beneath."""

from collections.abc import Callable, Sequence

import numpy as np

from ..core.arrays import Floats
from ..core.baking.biomes import BIOMES
from ..core.baking.places import Place
from ..core.baking.sheets import Equirectangular
from ..core.baking.texels import bytes_of
from ..core.steps import Steps
from .lettering import Page

_LEAST_WIDTH = 1024  # a smaller map is enlarged, or its words could not be read
_LINES_ACROSS = 128  # the chart's width, in heights of its smallest type
_KEY_LINES = 6
_PAPER, _BLACK, _WHITE, _BLUE = (246, 243, 235), (35, 30, 25), (255, 255, 255), (16, 48, 96)
_SEA_TINTS = ("#3f6fa8", "#5b8fc4", "#7fb0d9", "#a5cde8", "#cde7f4")
_LAND_TINTS = ("#7fae6e", "#aec484", "#e0d69c", "#d2ae74", "#ab8060", "#b9a8a0", "#ffffff")
_DRY_TINTS = ("#4a5a8c", "#6f9ab0", "#a9c4a0", "#e6dca4", "#d2a068", "#a86a50", "#ffffff")
_SCALE_STEPS = 2048
_BAND_TEXELS = 2**18


class _Scale:
    """Tints for heights. Low land gets more of them, as there is more of it."""

    def __init__(self, heights_m: Floats, sea_m: float | None) -> None:
        self.datum_m = sea_m or 0
        low, high = float(heights_m.min()) - self.datum_m - 1, float(heights_m.max()) - self.datum_m + 1
        self.low_m, self.span_m = low, high - low
        levels = np.linspace(low, high, _SCALE_STEPS)
        if sea_m is None:
            self._tints = _blend(_DRY_TINTS, (levels - low) / self.span_m)
        else:
            land = _blend(_LAND_TINTS, (levels.clip(0) / max(high, 1)) ** 0.6)
            sea = _blend(_SEA_TINTS, 1 - (levels.clip(None, 0) / min(low, -1)) ** 0.7)
            self._tints = np.where(levels[:, None] > 0, land, sea)

    def tints(self, heights_m: Floats) -> np.ndarray:
        steps = (heights_m - np.float32(self.datum_m + self.low_m)) * np.float32(
            (_SCALE_STEPS - 1) / self.span_m
        )
        return self._tints.take(np.rint(steps).astype(np.intp), axis=0, mode="clip")


def relief_chart(
    title: str, heights_m: Floats, normals: np.ndarray, sea_m: float | None, places: Sequence[Place]
) -> Steps[np.ndarray]:
    scale = _Scale(heights_m, sea_m)
    page, line = yield from _chart(title, lambda rows: scale.tints(heights_m[rows]), normals, places)
    left, length = 36 * line, round(84 * line)
    bar = np.linspace(0, scale.span_m, length) + scale.low_m + scale.datum_m
    page.fill(left, 3 * line, length, 1.4 * line, scale.tints(bar))
    rough = scale.span_m / 12
    step = next(step for step in 10 ** np.floor(np.log10(rough)) * np.array([1, 2, 5, 10]) if step >= rough)
    for metres in np.arange(np.ceil(scale.low_m / step), (scale.low_m + scale.span_m) / step) * step:
        x = left + (metres - scale.low_m) / scale.span_m * length
        page.fill(x, 2.5 * line, max(line / 10, 1), line / 2, _BLACK)
        page.write(f"{metres + 0:,.7g} m", x, 1.7 * line, line, _BLACK)
    return page.pixels


def biome_chart(
    title: str, ids: np.ndarray, normals: np.ndarray, places: Sequence[Place]
) -> Steps[np.ndarray]:
    """The legend gives each biome's share of the surface."""
    tints, areas = bytes_of(BIOMES.values()), np.sin((np.arange(len(ids)) + 0.5) * np.pi / len(ids))
    regions = [place for place in places if place.kind in {"land", "sea"}]
    page, line = yield from _chart(title, lambda rows: tints.take(ids[rows], axis=0), normals, regions)
    counts = np.array([np.bincount(row, minlength=len(tints)) for row in ids])
    shares = np.average(counts, axis=0, weights=areas) / ids.shape[1]
    entries = [entry for entry in zip(BIOMES, tints, shares, strict=True) if entry[2]]
    for index, (name, tint, share) in enumerate(entries):
        x, y = (30 + 19.5 * (index // 3)) * line, (4.7 - 1.7 * (index % 3)) * line
        left, bottom, width, height = (
            round(length) for length in (x, y - 0.6 * line, 1.8 * line, 1.2 * line)
        )
        page.fill(left - 1, bottom - 1, width + 2, height + 2, _BLACK)
        page.fill(left, bottom, width, height, tint)
        page.write(f"{name} {share:.1%}", x + 2.1 * line, y, line, _BLACK, anchor=0)
    return page.pixels


def _chart(
    title: str, tints_of: Callable[[slice], np.ndarray], normals: np.ndarray, places: Sequence[Place]
) -> Steps[tuple[Page, float]]:
    """The page with all but its key, and the height of its smallest type."""
    sheet = Equirectangular(normals.shape[1], normals.shape[0])
    zoom = -(-_LEAST_WIDTH // sheet.width)
    width, height = sheet.width * zoom, sheet.height * zoom
    line = width / _LINES_ACROSS
    foot = round(_KEY_LINES * line)
    page = Page(np.full((foot + height, width, 3), _PAPER, np.uint8))
    picture = page.pixels[foot:]
    for rows in sheet.bands(_BAND_TEXELS):
        yield 0.9 * rows.start / sheet.height
        # Lit from the north-west, as readers expect.
        toward_light = normals[rows, :, 1].astype(np.int16) - normals[rows, :, 0]
        light = 0.97 + np.float32(0.4) * np.tanh(toward_light * np.float32(1 / 60))
        shaded = np.minimum(tints_of(rows) * light[..., None], 255).astype(np.uint8)
        picture[rows.start * zoom : rows.stop * zoom] = shaded.repeat(zoom, 0).repeat(zoom, 1)
    _rule(page, picture, foot, line)
    page.write(title[:22], 1.5 * line, foot / 2, 2 * line, _BLACK, anchor=0)
    for place in places:
        _label(page, place, place.u * width, foot + place.v * height, line)
    return page, line


def _rule(page: Page, picture: np.ndarray, foot: int, line: float) -> None:
    """Parallels and meridians, every 30 degrees."""
    (height, width), thickness = picture.shape[:2], max(round(line / 16), 1)
    for degrees in range(-150, 151, 30):
        x, y = round((degrees / 360 + 0.5) * width), round((degrees / 180 + 0.5) * height)
        for rule in [picture[:, x : x + thickness], *[picture[y : y + thickness]] * (abs(degrees) < 90)]:
            rule -= rule // 5
        page.write(_angle(degrees, "WE"), x, foot + line, line, _BLACK, halo=_WHITE)
        if abs(degrees) < 90:
            page.write(_angle(degrees, "SN"), 0, foot + y, line, _BLACK, halo=_WHITE)


def _angle(degrees: int, sides: str) -> str:
    return f"{abs(degrees)}°{sides[degrees > 0] if degrees else ''}"


def _label(page: Page, place: Place, x: float, y: float, line: float) -> None:
    if place.kind == "land":
        page.write(place.text.upper(), x, y, 1.7 * line, _BLACK, halo=_WHITE)
    elif place.kind == "sea":
        page.write(place.text, x, y, 1.6 * line, _BLUE, halo=(205, 228, 244))
    else:
        mark, is_east = "▲" if place.kind == "peak" else "▼", place.u > 0.85
        text, nudge = (f"{place.text} {mark}", 0.7) if is_east else (f"{mark} {place.text}", -0.7)
        page.write(text, x + nudge * line, y, line, _BLACK, anchor=is_east, halo=_WHITE)


def _blend(colors: Sequence[str], shares: Floats) -> np.ndarray:
    stops = np.linspace(0, 1, len(colors))
    return np.stack([np.interp(shares, stops, part) for part in bytes_of(colors).T], axis=-1).astype(np.uint8)
