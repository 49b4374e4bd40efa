"""Where the clouds are at this frame, and how thick.

Two maps turn rigidly about the poles, so nothing smears however long they run. A bounded wobble
makes the shapes change as they go.
"""

from math import pi
from typing import NamedTuple

from ..core.cloud_maps import DEPTHS, STORM_MAP, TRADE_MAP
from .latlon_map import on_map, read_turned
from .nodes.functions import (
    clamp,
    cos,
    exp,
    floor,
    layered_noise,
    log,
    maximum,
    mix,
    only_after,
    panorama_texel,
    saturate,
    sin,
    smoothstep,
    turned,
    vector,
)
from .nodes.groups import node_group
from .nodes.sockets import Float, Vector
from .settings_group import FRAME, Planet

CELL_FREQUENCY = 210.0
"""Of the largest cells, to the radian. Each octave is twice as fine."""

LOOP_STAGGER = (0.45, 0.3, 0.2)
"""Along a direction, the share of a loop by which that region is ahead."""

_WOBBLE = (7.3, 9.1, 8.2)  # waves to the radian
_RISE = 5.4  # in cells
_TRADE_SPEED = -0.55  # against the storms'
_FAINTEST_VEIL = 0.004  # below this the sky is quite clear, and Cycles skips the clouds' light


class Weather(NamedTuple):
    depth: Float
    """How cloudy it is, with a deviation of about 1."""
    veil: Float
    cells: Float
    """The part of the depth that is noise of this strength, at this place."""
    strength: Float
    place: Vector
    lean: Vector
    """The gradient of that place's distance from the centre."""
    turn: Float
    """Radians about the poles, from the planet's space to the noise's."""


@node_group
def _weather_after(planet: Planet, up: Vector, frames: Float, octaves: Float, resolved: Float) -> Weather:
    """The weather after some frames."""
    angle = frames * planet.number("clouds.speed") * (pi / 180)
    x, y, z = up.xyz
    phases = angle * (3.1, -4.3, 5.2)
    waves = vector(y + z, z - x, x + y) * _WOBBLE + phases
    wobble = sin(waves)
    rows = planet.number("cloud_rows")
    moved = on_map((wobble * 0.012 + up).normalized(), rows)
    storm, storm_cells, veil = read_turned(planet.images[STORM_MAP], moved, rows, angle).xyz
    trade, trade_cells, _ = read_turned(planet.images[TRADE_MAP], moved, rows, angle * _TRADE_SPEED).xyz
    # The cells move with the thicker layer, and die away where neither is.
    is_trade, settled = trade > storm, smoothstep(abs(trade - storm), 0, 0.012)
    cells = mix(storm_cells, trade_cells, is_trade)
    # Rising and sinking through the noise changes them without sliding them.
    turn = mix(-angle, angle * -_TRADE_SPEED, is_trade)
    place = turned(up, "Z", turn) * (CELL_FREQUENCY + wobble.dot((_RISE, _RISE, _RISE)))
    puffs = layered_noise(place, octaves, mix(mix(0.64, 0.8, cells), 0.7, resolved))
    strength = cells * planet.number("clouds.puffiness") + 0.17
    strength = (resolved * 0.6 + strength) * settled
    broad = mix(*DEPTHS, maximum(storm, trade)) + wobble.dot((0.12, 0.1, 0.11))
    slopes = cos(waves) * _WOBBLE * _RISE
    lean = vector(slopes.dot((0, -1, 1)), slopes.dot((1, 0, 1)), slopes.dot((1, 1, 0)))
    return Weather(puffs * strength + broad, veil, puffs * strength, strength, place, lean, turn)


class Cloud(NamedTuple):
    excess: Float
    """How far past the point of forming it is. Negative in clear air."""
    thickness: Float
    """Optical depth, scaled so that 1 hides two thirds of the ground."""
    heaped: Float
    """1 where the camera is near enough to see single heaps. The rest is for giving them depth."""
    veil: Float
    """The veils' part of the thickness."""
    smooth: Float
    """The excess without its cells, which are noise of strength `billows`."""
    billows: Float
    place: Vector
    lean: Vector
    turn: Float


@node_group
def cloud(planet: Planet, up: Vector, octaves: Float) -> Cloud:
    """The cloud in a direction from the planet's centre, with this many octaves of cells."""
    frames, loop = planet.number(FRAME) + planet.number("clouds.time"), planet.number("clouds.loop")
    loops = loop > 0
    # Each region fades back to the loop's start at a time of its own, so the planet does not pulse.
    laps = frames / loop + up.dot(LOOP_STAGGER)
    lap = floor(laps)
    frames = frames - lap * loop
    fade = smoothstep(laps - lap, 0.35, 1) * loops
    # What is a grey sheet from afar resolves into white heaps and clear gaps, which hide about as much.
    resolved = smoothstep(octaves, 4, 8) * saturate(planet.number("clouds.puffiness") * 3)
    now = _weather_after(planet, up, frames, octaves, resolved)
    earlier = _weather_after(planet, up, only_after(now.depth, frames - loop), octaves, resolved)
    depth, veil, cells, strength = (mix(*pair, fade) for pair in zip(now[:4], earlier[:4], strict=True))

    # Dryness is so smooth that its nearest texel will do.
    dryness = panorama_texel(planet.images[TRADE_MAP], up * (1, -1, 1)).xyz[2]
    coverage = planet.number("clouds.coverage")
    share = clamp(coverage, 1e-4, 1 - 1e-4)
    threshold = 0.05 - log(share / (1 - share)) * 0.58
    damp = dryness * -1.2 + (0.6 - threshold)
    excess = depth + (smoothstep(dryness, 0.65, 1) * -1.3 + damp)
    # Over a bright desert a faint veil would show only as the speckle of Cycles' samples.
    veils = veil**2 * (planet.number("clouds.veils") * 0.5) * smoothstep(excess, -2.2, -0.2)
    sheet = maximum(excess, 0) ** 2 * 0.27 + smoothstep(excess, -0.15, 0.8) * 0.16
    heaps = (sheet + 1.5) * smoothstep(excess, 0.4, 1.8)
    density, veils = planet.number("clouds.density"), saturate(veils - _FAINTEST_VEIL)
    thickness = (mix(sheet, heaps, resolved) + veils) * density
    # A heap has one place in the noise, so it lets go of its cells while that changes.
    own, is_earlier = abs(fade * 2 - 1), fade > 0.5
    return Cloud(
        excess,
        mix(0, thickness, coverage > 0),
        resolved,
        veils * density,
        excess - cells * own,
        strength * own,
        mix(now.place, earlier.place, is_earlier),
        mix(now.lean, earlier.lean, is_earlier),
        mix(now.turn, earlier.turn, is_earlier),
    )


def opacity(thickness: Float, cosine: Float) -> Float:
    """Seen at a slant, clouds close ranks."""
    return 1 - exp(thickness / (abs(cosine) * -0.6 - 0.4))
