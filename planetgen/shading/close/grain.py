"""Texture and bumps at every scale down to the pixel. Positions are metres from the site."""

from collections.abc import Callable

from ..nodes.functions import clamp, layered_noise, log
from ..nodes.groups import node_group
from ..nodes.sockets import Float, FloatLike, Vector

_LACUNARITY = 2.43
_ASIDE = (0.21, 0.37, 0.9)  # any direction will do


@node_group
def ground_noise(position: Vector, widest: Float, pixel: Float, roughness: Float) -> Float:
    """Fractal noise from the widest features down to those that a pixel can show."""
    octaves = log(widest / pixel, _LACUNARITY)
    fractal = layered_noise(position / widest + 7.3, clamp(octaves, 1, 15), roughness, lacunarity=_LACUNARITY)
    return fractal * clamp(octaves, 0, 1)


def slope_of(
    height: Callable[[Vector], Float], position: Vector, normal: Vector, step: FloatLike
) -> tuple[Float, Vector]:
    """A height at a position, and its gradient along the surface."""
    first = normal.cross(_ASIDE).normalized()
    here = height(position)
    along = [side * ((height(position + side * step) - here) / step) for side in (first, normal.cross(first))]
    return here, along[0] + along[1]
