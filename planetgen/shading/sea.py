"""The sea, decided per pixel from the height map."""

from typing import NamedTuple

from .detail import filtered_texels
from .nodes.functions import exp, jitter, maximum, mix, noise, sin, smoothstep, vector
from .nodes.groups import node_group
from .nodes.sockets import Float, Rgb, Vector, fixed
from .settings_group import FRAME, Planet
from .triplanar import triplanar_coordinates, triplanar_normal, triplanar_weights

_FOAM = (0.75, 0.78, 0.8)
_SAND = (0.5, 0.48, 0.42)
_ABYSS_M = 4800
OPEN_SHORES = 8  # past this many times the shore's depth, neither beach nor foam shows


@node_group
def water_color(planet: Planet, depth: Float) -> Vector:
    """Sand seen through water that absorbs by Beer's law, over the light that the water scatters."""
    relative = depth / planet.number("ocean.clarity")
    shallow = planet.vector("ocean.shallow_color")
    # Silt over the shelves has a long tail, which lets the floor's relief show faintly.
    silt = 0.8 / (1 + relative) ** 1.25
    # Only plates make ridges and plateaus worth showing.
    silt = silt + smoothstep(-depth, -_ABYSS_M, 0) * (planet.number("is_living") * 0.11)
    scattered = mix(planet.vector("ocean.deep_color"), shallow, silt)
    through = shallow ** (relative + 0.35)
    return scattered * (1 - through) + through * _SAND


@node_group
def sea_roughness(planet: Planet, up: Vector) -> Float:
    """Calm in the doldrums, and rough in the westerlies."""
    wind = noise(up * (1, 1, 1.8) + planet.number("noise_offset"), 5, 3, 0.7) + (abs(up.xyz[2]) - 0.4) * 1.4
    return planet.number("ocean.roughness") * exp(wind * planet.number("ocean.gusts") * 0.35)


class Shore(NamedTuple):
    cover: Float
    foam: Float
    color: Vector


@node_group
def shore(planet: Planet, height: Float, fresh_water: Float, bed_color: Vector, tint: Vector) -> Shore:
    """Sea, lakes and rivers, fading into their beach behind lines of surf that roll in."""
    depth = maximum(-height, 0) * planet.number("has_sea")
    softness = planet.number("ocean.shore_softness")
    shores, fresh_depth = depth / softness, fresh_water**0.4 * planet.number("ocean.clarity") * 50
    color = mix(
        water_color(planet, maximum(depth, fresh_depth)),
        bed_color,
        exp(-shores - fresh_depth / softness) * 0.7,
    )
    grain = tint.xyz[1] - 1
    surf = sin(shores * 9 + grain * 14 + planet.number(FRAME) * planet.number("ocean.wave_speed") * 0.08)
    foam = smoothstep(surf + grain * 3 - shores, -0.6, 0.6) * planet.number("ocean.foam") * (1 - fresh_water)
    return Shore(maximum(smoothstep(shores, 0, 0.25), fresh_water), foam, mix(color, _FOAM, foam))


@node_group
def wave_normal(planet: Planet, up: Vector, level: Vector, strength: Float) -> Vector:
    """Two trains of waves that cross."""
    weights, shake = triplanar_weights(up, fixed(6)), jitter(up)
    run = planet.number(FRAME) * planet.number("ocean.wave_speed") * 0.0008
    for scale, drift in (1, (1, 0.3, 0)), (0.37, (-0.3, 0.55, 0)):
        projections = triplanar_coordinates(up, planet.number("ocean.wave_scale") * scale)
        offset = vector(run, run, 0) * drift
        moved = [uv + offset for uv in projections]
        readings = [Rgb(color.output) for color in filtered_texels(planet, "ocean.wave_normal", moved, shake)]
        level = triplanar_normal(level, weights, strength * planet.number("ocean.waves"), *readings)
    return level
