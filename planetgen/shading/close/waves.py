"""The sea's waves. The modifier moves the mesh by them, and the material bends its light by the same."""

from math import tau

from ..nodes.functions import maximum, mix, sin, smoothstep, swirl, vector
from ..nodes.graph import node
from ..nodes.groups import node_group
from ..nodes.sockets import Float, Vector, fixed
from ..settings_group import FRAME, Planet
from .grain import ground_noise

FRAMES_A_SECOND = 24

_SWELL_M, _CHOP_M = 19.0, 3.1
_GRAVITY = 9.81
_WIND = (0.55, 0.62, 0.56)


def seconds(planet: Planet) -> Float:
    return planet.number(FRAME) * planet.number("ocean.wave_speed") / FRAMES_A_SECOND


@node_group
def wave_height(
    position: Vector, up: Vector, depth: Float, time: Float, pixel: Float, tallest: Float
) -> Float:
    """Metres above the still sea. Waves shorter than a few `pixel` are left out."""
    wind = up.cross(_WIND).normalized()
    downwind = position.dot(wind)

    def train(length: float, share: float, roughness: float) -> Float:
        speed = (_GRAVITY * length / tau) ** 0.5
        # Crests are long across the wind. Rising through the noise reshapes them as they run.
        place = position + wind * (downwind * 1.2 - time * (2.2 * speed)) + up * (time * (0.35 * speed))
        return ground_noise(place, fixed(1.1 * length), pixel * 2, fixed(roughness)) * share

    open_sea = train(_SWELL_M, 0.7, 0.3) + train(_CHOP_M, 0.2, 0.38)
    # In the shallows the waves turn to follow the shore, and run up it.
    rollers = sin(maximum(depth + 0.5, 0) ** 0.5 * 9 + time * 1.1 + open_sea * 2) * (
        1 - smoothstep(pixel, 1, 5)
    )
    return mix(rollers * 0.16 + open_sea * 0.35, open_sea, smoothstep(depth, 0.3, 5)) * tallest


@node_group
def caustics(planet: Planet, position: Vector, depth: Float) -> Float:
    """The net of light that waves focus on a shallow bed. Its mean is about 1."""
    time = seconds(planet)
    bent = position + swirl(position + vector(time, 0, 0), 0.9, 2, 0.5) * 1.6 + vector(0, time * 0.4, 0)
    edges = Float(node("ShaderNodeTexVoronoi", {"Vector": bent, "Scale": 1.15}).outputs["Distance"])
    strength = smoothstep(depth, 0, 0.8) * (1 - smoothstep(depth, 4, 25))
    return mix(1, 0.55 + edges**4 * 3.6, strength)
