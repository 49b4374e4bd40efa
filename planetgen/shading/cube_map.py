"""Reads map images by direction. The layout is that of core/sphere/atlas.py.

Texels are fetched one by one and blended here. Eevee's own filters take the jump between two
faces for a distant texture, and draw a line there.
"""

from typing import NamedTuple

from bpy.types import Image

from ..core.sphere.atlas import COLUMNS, ROWS
from ..core.sphere.cube import FACE_ANGLE
from ..core.sphere.field import APRON
from .nodes.functions import atan2, floor, jitter, mix, sign, texel, vector
from .nodes.groups import node_group
from .nodes.sockets import Float, Vector


class MapCoordinates(NamedTuple):
    place: Vector
    """Column and row in the image, with whole numbers at the centres of texels."""
    texel_size: Vector
    """The size of a texel in the image."""
    u_gradient: Vector
    """Which way the texel's column grows on the sphere, in texels a radian."""
    v_gradient: Vector


@node_group
def cube_map(direction: Vector, resolution: Float) -> MapCoordinates:
    """Where a unit direction lies in an equi-angular cube map."""
    x, y, z = abs(direction).xyz
    on_y = y > x
    on_z = z > mix(x, y, on_y)
    axis = mix(mix((1, 0, 0), (0, 1, 0), on_y), (0, 0, 1), on_z)
    is_x, is_y, is_z = axis.xyz
    side = sign(direction.dot(axis))
    outward = axis * side
    u, u_gradient = _face_coordinate(direction, outward, vector(is_z, is_x, is_y), resolution)
    v, v_gradient = _face_coordinate(direction, outward, vector(is_y, is_z, is_x) * side, resolution)
    face_texels = resolution + (1 + 2 * APRON)
    texel_size = vector(1 / COLUMNS / face_texels, 1 / ROWS / face_texels, 0)
    corner = vector(axis.dot((0, 1, 2)), side < 0, 0) * face_texels
    return MapCoordinates(corner + vector(u, v, 0) + APRON, texel_size, u_gradient, v_gradient)


class FaceCoordinate(NamedTuple):
    texels: Float
    gradient: Vector


@node_group
def _face_coordinate(direction: Vector, outward: Vector, along: Vector, resolution: Float) -> FaceCoordinate:
    """How many texels along one axis of a cube face a direction lies."""
    out, across = direction.dot(outward), direction.dot(along)
    per_radian = resolution / FACE_ANGLE
    return FaceCoordinate(
        atan2(across, out) * per_radian + resolution / 2,
        (along * out - outward * across) * (per_radian / (out**2 + across**2)),
    )


class Spline(NamedTuple):
    weights: Vector
    slopes: Vector


@node_group
def _quadratic_spline(offset: Float) -> Spline:
    """B-spline weights of three texels, and their derivatives, at an offset from the middle one."""
    slopes = vector(offset, offset, offset) * (1, -2, 1) + (-0.5, 0, 0.5)
    return Spline(slopes * slopes * (0.5, -0.25, 0.5) + (0, 0.75, 0), slopes)


def read_with_gradient(image: Image, at: MapCoordinates) -> tuple[Float, Vector]:
    """A grey map's value, and its change a radian along the sphere. Both are continuous."""
    middle = floor(at.place + 0.5)
    across, up = map(_quadratic_spline, (at.place - middle).xyz[:2])
    origin = _uv(at, middle)
    rows = [vector(*(Float(_texel(image, at, origin, x, y).output) for x in (-1, 0, 1))) for y in (-1, 0, 1)]
    column = vector(*(row.dot(across.weights) for row in rows))
    column_slope = vector(*(row.dot(across.slopes) for row in rows))
    gradient = at.u_gradient * column_slope.dot(up.weights) + at.v_gradient * column.dot(up.slopes)
    return column.dot(up.weights), gradient


def read_linear(image: Image, at: MapCoordinates) -> Vector:
    corner = floor(at.place)
    origin, (across, up, _) = _uv(at, corner), (at.place - corner).xyz
    lower, upper = (
        mix(_texel(image, at, origin, 0, y), _texel(image, at, origin, 1, y), across) for y in (0, 1)
    )
    return mix(lower, upper, up)


def read_nearest(image: Image, at: MapCoordinates) -> Vector:
    return texel(image, _uv(at, at.place), extension="EXTEND")


def read_jittered(images: list[Image], at: MapCoordinates) -> list[Vector]:
    """One texel of each, which averages to `read_linear` over a pixel's samples."""
    uv = _uv(at, at.place + jitter(at.place))
    return [texel(image, uv, extension="EXTEND") for image in images]


def _uv(at: MapCoordinates, place: Vector) -> Vector:
    return place * at.texel_size + at.texel_size * 0.5


def _texel(image: Image, at: MapCoordinates, origin: Vector, x: int, y: int) -> Vector:
    # Cycles works out the offset once a frame.
    return texel(image, origin + at.texel_size * (x, y, 0) if x or y else origin, extension="EXTEND")
