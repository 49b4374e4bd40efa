"""Reads maps by latitude and longitude. The layout is that of core/sphere/latlon.py, less its last column."""

from math import pi

from bpy.types import Image

from .nodes.functions import asin, panorama, tan, turned
from .nodes.sockets import Float, FloatLike, Vector


def on_map(up: Vector, rows: Float) -> Vector:
    """A unit direction as a panorama must be given it: mirrored, with the poles half a row in."""
    rise = tan(asin(up.xyz[2]) * (rows / (rows + 1)))
    return rise * (0, 0, 1) + (up * (1, -1, 0)).normalized()


def read_turned(image: Image, place: Vector, rows: Float, radians: FloatLike = 0) -> Vector:
    """The map at a place from `on_map`, after it has turned east."""
    return panorama(image, turned(place, "Z", radians - (pi / 2) / rows))
