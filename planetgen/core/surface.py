"""A world's heights as the positions of a mesh's vertices."""

import math

import numpy as np

from .arrays import Floats
from .settings.schema import Settings
from .sphere.field import Field, with_aprons
from .sphere.topology import vertex_count, vertices_by_face
from .steps import Steps

LOWEST_RADIUS = 0.2
"""However deep the relief is exaggerated, the surface stays this share of the radius from the centre."""

_ICO_TO_CUBE = 1.42  # a cube face this many times finer has an icosphere's spacing


def height_resolution(settings: Settings) -> int:
    """The resolution of the heights that the mesh needs."""
    mesh = settings.mesh
    return mesh.resolution if mesh.topology == "cube" else max(math.ceil(mesh.resolution * _ICO_TO_CUBE), 16)


def radii_at(settings: Settings, metres: Floats) -> Floats:
    """How far from the centre these heights are shown, in radii."""
    return (1 + metres * np.float32(settings.body.radii_per_metre)).clip(LOWEST_RADIUS, np.inf)


def vertex_positions(settings: Settings, heights: Floats) -> Steps[Floats]:
    """(N, 3) positions, from face heights at `height_resolution`."""
    mesh, body = settings.mesh, settings.body
    field = None if mesh.topology == "cube" else Field(with_aprons(heights))
    positions = np.empty((vertex_count(mesh.topology, mesh.resolution), 3), np.float32)
    written = 0
    for face, (directions, fresh) in enumerate(vertices_by_face(mesh.topology, mesh.resolution)):
        metres = heights[face].ravel() if field is None else field.at(directions)
        radii = radii_at(settings, metres)
        radii *= np.float32(body.size)
        end = written + np.count_nonzero(fresh)
        for axis, component in enumerate(directions):
            positions[written:end, axis] = (component * radii)[fresh]
        written = end
        yield float(written / len(positions))
    return positions
