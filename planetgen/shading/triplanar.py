"""Triplanar mapping: a texture projected along each axis, blended by the way the surface faces."""

from typing import NamedTuple

from .nodes.functions import maximum, vector
from .nodes.groups import node_group
from .nodes.sockets import Float, Rgb, Vector


@node_group
def triplanar_weights(normal: Vector, sharpness: Float) -> Vector:
    """The share of each projection. They add up to 1."""
    weights = abs(normal) ** sharpness
    return weights / weights.dot((1, 1, 1))


class Projections(NamedTuple):
    along_x: Vector
    along_y: Vector
    along_z: Vector


@node_group
def triplanar_coordinates(position: Vector, scale: Float) -> Projections:
    """Texture coordinates for each projection, which passes straight through the body."""
    x, y, z = (position * scale).xyz
    return Projections(vector(y, z, 0), vector(x, z, 0), vector(x, y, 0))


@node_group
def triplanar_color(weights: Vector, along_x: Rgb, along_y: Rgb, along_z: Rgb) -> Rgb:
    """Blends three readings of a colour texture."""
    x, y, z = weights.xyz
    return Rgb((along_x * x + along_y * y + along_z * z).output)


@node_group
def triplanar_normal(
    normal: Vector, weights: Vector, strength: Float, along_x: Rgb, along_y: Rgb, along_z: Rgb
) -> Vector:
    """Tilts a normal by three readings of an OpenGL normal map.

    Slopes, unlike normals, can be added: each is turned into its projection's plane.
    """
    (xu, xv), (yu, yv), (zu, zv) = (
        _slopes(color, weight) for color, weight in zip((along_x, along_y, along_z), weights.xyz, strict=True)
    )
    tilt = vector(yu + zu, xu + zv, xv + yv)
    return (normal + tilt.across(normal) * strength).normalized()


def _slopes(color: Vector, weight: Float) -> tuple[Float, Float]:
    u, v, outward = (color - 0.5).xyz
    gain = weight / maximum(outward, 0.05)
    return u * gain, v * gain
