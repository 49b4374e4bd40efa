"""The galactic band: the map's broad starlight, behind dust that noise tears into lanes and wisps."""

from typing import NamedTuple

from ...core.sky.maps import MOST_DUST, MOST_STARLIGHT
from ..nodes.functions import attenuation, exp, mix, noise, smoothstep, sqrt, swirl
from ..nodes.groups import node_group
from ..nodes.sockets import Float, Rgb, Vector

_CORE_RADIANCE = 0.022
_EXTINCTION = (0.83, 1.0, 1.2)  # dust reddens what it dims


class Band(NamedTuple):
    glow: Vector
    crowding: Float
    """The faint stars' number here, over its average."""
    clearness: Vector
    """The share of light that the dust lets through."""


@node_group
def galactic_band(
    ray: Vector, position: Vector, texel: Vector, dustiness: Float, core: Rgb, arms: Rgb
) -> Band:
    """`position` is the direction, moved by the seed."""
    starlight, dust, _ = (texel * texel * (MOST_STARLIGHT, MOST_DUST, 0)).xyz
    push = swirl(position, 13, 2, 0.6)
    wisps = noise(push * 0.05 + position * (1, 1, 1.35), 21, 8, 0.72)
    depth = dust * dustiness * exp(wisps * 3.1) * 0.7
    # Some stars lie before the dust, so no lane is quite black.
    clearness = mix(attenuation(depth * _EXTINCTION), (1, 1, 1), 0.06)
    seen = clearness * starlight
    glow = seen * mix(arms, core, smoothstep(ray.dot((1, 0, 0)), 0.3, 1.1)) * _CORE_RADIANCE
    return Band(glow, sqrt(seen.xyz[1]) * 6.5 + 0.2, clearness)
