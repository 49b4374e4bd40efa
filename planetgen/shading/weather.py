"""Where the clouds are at this frame, and how thick.

Two maps turn rigidly about the poles, so nothing smears however long they run. A bounded wobble
makes the shapes change as they go.
"""

from math import pi
from typing import NamedTuple

from bpy.types import Image

from ..core.cloud_maps import DEPTHS, STORM_MAP, TRADE_MAP
from .cube_map import MapCoordinates, read_linear
from .nodes.functions import (
    clamp,
    exp,
    layered_noise,
    log,
    maximum,
    mix,
    only_after,
    panorama_texel,
    sin,
    smoothstep,
    turned,
    vector,
)
from .nodes.groups import node_group
from .nodes.sockets import Float, Vector, math
from .settings_group import FRAME, Planet

CELL_FREQUENCY = 105.0
"""Of the largest cells, to the radian. Each octave is twice as fine."""

_TRADE_SPEED = -0.55  # against the storms'


class Weather(NamedTuple):
    depth: Float
    """How cloudy it is, with a deviation of about 1."""
    veil: Float


def _read(planet: Planet, image: Image, longitude: Float, latitude: Float) -> Vector:
    """Both angles are in half turns."""
    rows = planet.number("cloud_rows")
    place = vector(math("FLOORED_MODULO", longitude + 1, 2), latitude + 0.5, 0) * rows
    return read_linear(
        image, MapCoordinates(place, vector(1 / (2 * rows + 1), 1 / (rows + 1), 0), place, place)
    )


@node_group
def _weather_after(planet: Planet, up: Vector, frames: Float, octaves: Float) -> Weather:
    """The weather after some frames."""
    angle = frames * planet.number("clouds.speed") * (pi / 180)
    x, y, z = up.xyz
    wobble = sin(
        vector(y + z, z - x, x + y) * (7.3, 9.1, 8.2) + vector(angle, angle, angle) * (3.1, -4.3, 5.2)
    )
    x, y, z = (up + wobble * 0.012).normalized().xyz
    longitude, latitude = math("ARCTAN2", y, x) / pi, math("ARCSINE", z) / pi
    storm, storm_cells, veil = _read(planet, planet.images[STORM_MAP], longitude - angle / pi, latitude).xyz
    trade, trade_cells, _ = _read(
        planet, planet.images[TRADE_MAP], longitude - angle * (_TRADE_SPEED / pi), latitude
    ).xyz
    # The cells move with the thicker layer, and die away where neither is.
    is_trade, settled = trade > storm, smoothstep(abs(trade - storm), 0, 0.012)
    cells = mix(storm_cells, trade_cells, is_trade)
    # Rising and sinking through the noise changes them without sliding them.
    scale = CELL_FREQUENCY + wobble.dot((2.7, 2.7, 2.7))
    puffs = layered_noise(
        turned(up, "Z", angle * mix(-1, -_TRADE_SPEED, is_trade)) * scale, octaves, mix(0.64, 0.8, cells)
    )
    depth = mix(*DEPTHS, maximum(storm, trade)) + puffs * settled * (
        0.16 + cells * planet.number("clouds.puffiness")
    )
    return Weather(depth + wobble.dot((0.12, 0.1, 0.11)), veil)


class Cloud(NamedTuple):
    excess: Float
    """How far past the point of forming it is. Negative in clear air."""
    thickness: Float
    """Optical depth, scaled so that 1 hides two thirds of the ground."""


@node_group
def cloud(planet: Planet, up: Vector, octaves: Float) -> Cloud:
    """The cloud in a direction from the planet's centre, with this many octaves of cells."""
    frames, loop = planet.number(FRAME) + planet.number("clouds.time"), planet.number("clouds.loop")
    loops = loop > 0
    # Each region fades back to the loop's start at a time of its own, so the planet does not pulse.
    laps = frames / loop + up.dot((0.45, 0.3, 0.2))
    lap = math("FLOOR", laps)
    frames = frames - lap * loop
    fade = smoothstep(laps - lap, 0.35, 1) * loops
    now = _weather_after(planet, up, frames, octaves)
    earlier = _weather_after(planet, up, only_after(now.depth, frames - loop), octaves)
    depth, veil = (mix(*pair, fade) for pair in zip(now, earlier, strict=True))

    # Dryness is so smooth that its nearest texel will do.
    dryness = panorama_texel(planet.images[TRADE_MAP], up * (1, -1, 1)).xyz[2]
    coverage = planet.number("clouds.coverage")
    share = clamp(coverage, 1e-4, 1 - 1e-4)
    threshold = 0.05 - log(share / (1 - share)) * 0.58
    excess = depth - threshold + (0.5 - dryness) * 1.2 - smoothstep(dryness, 0.65, 1) * 1.3
    edge = smoothstep(excess, 0.05, 0.6)
    veils = veil**2 * planet.number("clouds.veils") * smoothstep(excess, -3.5, 0)
    thickness = (edge * 0.16 + maximum(excess, 0) ** 2 * 0.27 + veils * 0.5) * planet.number("clouds.density")
    return Cloud(excess, mix(0, thickness, coverage > 0))


def opacity(thickness: Float, cosine: Float) -> Float:
    """Seen at a slant, clouds close ranks."""
    return 1 - exp(thickness / -(0.4 + 0.6 * abs(cosine)))
