"""Bold colours, and light in steps."""

from typing import NamedTuple

from ..nodes.functions import clamp, emission, floor, maximum, minimum, mix, saturate, smoothstep, vector
from ..nodes.graph import node
from ..nodes.groups import node_group
from ..nodes.sockets import Float, FloatLike, Shader, Vector
from ..settings_group import Planet

GAMMA = 2.2
ALWAYS = 9

_GREY = (0.87, 0.89, 1.04)  # an illustrator's grey is never neutral
_DUSK, _NOON = -0.1, 0.62  # the sun's heights between which the steps lie


class Ink(NamedTuple):
    """A place on a body, before it is lit."""

    color: Vector
    slope: Vector
    """Uphill, and about 1 long where relief begins to show."""
    tilt: Vector
    """The true slope of a lumpy body. A round one is lit as a ball."""
    night_color: Vector
    glows: Float
    """1 where the night colour shows at night, and ALWAYS where it does by day too."""


def encoded(color: Vector) -> Vector:
    return color ** (1 / GAMMA)


def shown(color: Vector) -> Shader:
    return emission(maximum(color, 0) ** GAMMA)


@node_group
def banded(share: Float, count: Float) -> Float:
    """The middle of the band that a number from 0 to 1 lies in."""
    return (clamp(floor(share * count), 0, count - 1) + 0.5) / count


@node_group
def _emboldened(color: Vector, boldness: Float) -> Vector:
    plain = encoded(color)
    hue, saturation, value = map(Float, node("ShaderNodeSeparateColor", {0: plain}, mode="HSV").outputs)
    inputs = {0: hue, 1: minimum(saturation * 1.45, saturation * 0.3 + 0.56), 2: value**0.32}
    vivid = Vector(node("ShaderNodeCombineColor", inputs, mode="HSV").outputs[0])
    greyness = (1 - smoothstep(saturation, 0.1, 0.2)) * (1 - value**3)
    return mix(plain, mix(vivid, inputs[2] * vector(*_GREY), greyness), boldness)


def bold(planet: Planet, color: Vector) -> Vector:
    """One of the body's own scene-linear colours, as paint."""
    return _emboldened(color, planet.number("style.boldness"))


@node_group
def toned(color: Vector, lift: Float) -> Vector:
    """Lighter and paler above 0, darker and richer below, as a painter would mix it."""
    return color ** (1 - lift * 0.55) * (1 + minimum(lift, 0) * 0.25)


@node_group
def _level(cosine: Float, lowered: Float, dither: Float, steps: Float) -> Float:
    last = steps - 1
    level = clamp(floor((cosine - _DUSK) / (_NOON - _DUSK) * last + 1 + dither), 0, last)
    # Shadows do not take the last light of dusk, or the terminator would be ragged.
    return maximum(level - lowered, minimum(level, 1)) / last


def light_level(planet: Planet, cosine: Float, lowered: FloatLike, dither: FloatLike) -> Float:
    """From 0 at night to 1, by the sun's height. `lowered` and `dither` count in steps."""
    return _level(cosine, lowered, dither, planet.number("style.steps"))  # pyright: ignore[reportArgumentType]


@node_group
def _shaded(color: Vector, level: Float, shadow: Vector) -> Vector:
    dark, shadow = 1 - saturate(level), encoded(shadow)
    # Deepening a colour first keeps it from passing through grey on its way there.
    deepened = color ** (1 + dark * 1.1) * mix((1, 1, 1), shadow * 0.55 + 0.16, dark**1.4)
    return deepened + shadow * (dark**1.7 * 0.62)


def shaded(planet: Planet, color: Vector, level: Float) -> Vector:
    """Toward the shadows' colour, and not toward black."""
    return _shaded(color, level, planet.vector("style.shadow_color"))
