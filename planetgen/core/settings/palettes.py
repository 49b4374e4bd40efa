"""Harmonious palettes. A scheme chooses hues in Oklab, and each colour keeps about its own lightness.

Here a colour is a lightness and a complex tint, whose size is its chroma and whose angle is its hue.
"""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from ..arrays import Floats, random_stream
from .declaration import Kind, Paint, Setting

# Ottosson's Oklab, from linear sRGB.
TO_CONES = np.array(
    [
        [0.4122214708, 0.5363325363, 0.0514459929],
        [0.2119034982, 0.6806995451, 0.1073969566],
        [0.0883024619, 0.2817188376, 0.6299787005],
    ]
)
TO_LAB = np.array(
    [
        [0.2104542553, 0.7936177850, -0.0040720468],
        [1.9779984951, -2.4285922050, 0.4505937099],
        [0.0259040371, 0.7827717662, -0.8086757660],
    ]
)

SCHEMES = {
    "analogous": (55, -45),
    "complementary": (180,),
    "split": (150, -150),
    "triad": (120, -120),
    "square": (90, 180, -90),
}
"""Degrees from the ground's hue to the others."""

_HUES = (0, 25, 48, 70, 82, 135, 175, 215, 255, 290, 330, 360)
_GROUND_CHANCE = (0, 0.8, 5, 6, 0, 0, 0, 0.5, 1.7, 0, 0, 0)
_GROUND_CHROMA = (0.03, 0.055, 0.08, 0.07, 0.05, 0.02, 0.02, 0.035, 0.048, 0.025, 0.02, 0.03)
"""How often ground has each hue, and its greatest chroma. Green or pink rock looks mouldy or painted."""
_PLANT_CHANCE = (1.5, 1.5, 0.6, 0.6, 1.5, 6, 2, 0.05, 0.02, 0.3, 0.8, 1.5)
_PLANT_CHROMA = (0.05, 0.055, 0.05, 0.05, 0.055, 0.06, 0.045, 0.03, 0.03, 0.035, 0.042, 0.05)
"""The same for leaves. Blue ones would be lost against the sea."""
_WARMEST = 82
_GREENS = (108, 175)
_GREY = 0.012
_MOST_GAIN = 2.2  # on the chroma of near greys, so that a moon is tinted and not painted

_REACH: dict[Paint, tuple[float, float]] = {
    "water": (-55, 20),
    "sky": (-40, 15),
    "frost": (-30, 10),
    "dust": (-35, 10),
    "fire": (-10, 10),
    "light": (-70, 70),
}
"""Degrees that these may turn toward the scheme and still look like what they are."""


class _Colors(NamedTuple):
    lightness: Floats
    tints: Any

    @classmethod
    def of(cls, setting: Setting, value: Any) -> "_Colors":
        rgb = [color for _, color in value] if setting.kind is Kind.GRADIENT else [value]
        lightness, a, b = TO_LAB @ np.cbrt(TO_CONES @ np.array(rgb).T)
        return cls(lightness, a + 1j * b)

    def as_value(self, setting: Setting, former: Any) -> Any:
        lab = np.stack([self.lightness, self.tints.real, self.tints.imag])
        rgb = np.linalg.solve(TO_CONES, np.linalg.solve(TO_LAB, lab) ** 3).clip(0, None)
        colors = (rgb / rgb.max(axis=0).clip(1, None)).T.round(5).tolist()
        if setting.kind is Kind.COLOR:
            return colors[0]
        return [(position, color) for (position, _), color in zip(former, colors, strict=True)]


def repainted(values: Mapping[Setting, Any], free: list[Setting], seed: int, has_sea: bool) -> dict[str, Any]:
    """New colours for the free settings among these. Ground that is held gives the scheme its hue."""
    random = random_stream(seed, "palette")
    colors = {setting: _Colors.of(setting, value) for setting, value in values.items()}
    paints: dict[Setting, Paint] = {setting: _paint_of(setting, colors[setting]) for setting in colors}

    def tint_of(paint: Paint, among: Any = colors) -> complex:
        return _leading([colors[setting].tints for setting in among if paints[setting] == paint])

    held = tint_of("ground", [setting for setting in colors if setting not in free])
    drawn = _ground(random, tint_of("ground"), has_sea)
    ground = held if abs(held) > _GREY else drawn
    hues = _scheme(random, _degrees(ground))
    wanted: dict[Paint, complex] = {
        "ground": ground,
        "plants": _turn(hues[0]) * min(abs(tint_of("plants")), np.interp(hues[0], _HUES, _PLANT_CHROMA)),
        "accent": _turn(hues[-1] - random.uniform(0, 25)) * min(abs(tint_of("accent")), 1.8 * abs(ground)),
    }
    wanted["grass"] = (wanted["plants"] + ground) / 2
    for paint, reach in _REACH.items():
        own = tint_of(paint)
        nearest = min(np.angle(_turn(hues) * own.conjugate(), deg=True), key=abs)
        turn = np.clip(nearest, *reach) * random.uniform(0.2, 1)
        wanted[paint] = own * _turn(turn) * random.uniform(0.8, 1.05)
    lightness = {paint: random.uniform(0.93, 1.05) for paint in ("ground", "plants", "water")}

    def painted(setting: Setting) -> _Colors:
        paint: Paint = paints[setting]
        light, tints = colors[setting]
        own = tint_of(paint)
        gain = wanted[paint] / own if own else 1
        gain *= min(_MOST_GAIN / abs(gain), 1) if gain else 0
        # White stays white, or clouds and snow would turn grey with the ground.
        return _Colors(light * lightness.get(paint, 1) ** (4 * light * (1 - light)), tints * gain)

    return {setting.key: painted(setting).as_value(setting, values[setting]) for setting in free}


def _paint_of(setting: Setting, colors: _Colors) -> Paint:
    """A gradient by height may be of forests or of dust, and only its hue tells which."""
    tint = _leading([colors.tints])
    is_green = abs(tint) > _GREY and _GREENS[0] < _degrees(tint) < _GREENS[1]
    assert setting.paint
    return "plants" if setting.paint == "ground" and is_green else setting.paint


def _leading(groups: list[Any]) -> complex:
    """The tint that the eye takes from many: their mean, in which the strongest count most."""
    tints = np.concatenate([np.zeros(1), *groups])
    weights = np.abs(tints) ** 2 + 1e-12
    return complex((tints * weights).sum() / weights.sum())


def _ground(random: np.random.Generator, own: complex, has_sea: bool) -> complex:
    """Land beside a sea is warm, to stand out from it."""
    degrees = np.arange(_WARMEST if has_sea else 360)
    hue = degrees[_drawn(random, np.interp(degrees, _HUES, _GROUND_CHANCE))]
    richest = min(np.interp(hue, _HUES, _GROUND_CHROMA), 1.6 * abs(own) + _GREY)
    return _turn(hue) * richest * random.uniform(0.65, 1)


def _scheme(random: np.random.Generator, ground_degrees: float) -> Floats:
    """The degrees of its hues, with that of the plants first and the ground's last."""
    orders = [np.roll(offsets, first) for offsets in SCHEMES.values() for first in range(len(offsets))]
    options = [(ground_degrees + order + random.uniform(-15, 15, len(order))) % 360 for order in orders]
    chances = np.interp([hues[0] for hues in options], _HUES, _PLANT_CHANCE)
    return np.append(options[_drawn(random, chances)], ground_degrees)


def _drawn(random: np.random.Generator, chances: Floats) -> int:
    return int(random.choice(len(chances), p=chances / chances.sum()))


def _turn(degrees: Any) -> Any:
    return np.exp(1j * np.radians(degrees))


def _degrees(tint: complex) -> float:
    return float(np.angle(tint, deg=True) % 360)
