"""Reads the ground from a planet's maps."""

from typing import NamedTuple

from ..core.maps import COVER_MAP, HEIGHT_MAP
from ..core.surface import LOWEST_RADIUS
from .cube_map import cube_map, read_linear, read_with_gradient
from .nodes.functions import attribute, geometry, maximum, mix, object_position, smoothstep, to_object
from .nodes.groups import node_group
from .nodes.sockets import Float, FloatLike, Vector
from .settings_group import Planet

REST_POSITION = "planet_rest_position"
"""The mesh attribute that holds each vertex where it was generated."""


class Terrain(NamedTuple):
    up: Vector
    """The unit direction from the planet's centre. Every vector here is in object space."""
    height: Float
    """Metres above the present sea level."""
    normal: Vector
    level: Vector
    """The normal of ground without relief: up, unless the mesh has been sculpted or deformed."""
    region: Float
    ejecta: Float
    lowland: Float


@node_group
def rest_position() -> Vector:
    """Where the shaded point was generated, whatever has moved it since."""
    stored = attribute(REST_POSITION)
    # The sea's shell has no such attribute, and stands where it was made.
    return mix(object_position(), stored, stored.length() > 0)


@node_group
def terrain(planet: Planet) -> Terrain:
    """The ground at the shaded point, from the maps and not from the mesh."""
    position, rest = object_position(), rest_position()
    up = rest.normalized()
    moved = smoothstep((position - rest).length() / planet.number("size"), 0.0002, 0.004)
    return mapped_terrain(
        planet, up, mix(up, to_object(geometry("Normal"), "NORMAL"), moved).normalized(), 1 - 0.6 * moved
    )


def mapped_terrain(planet: Planet, up: Vector, level: Vector, relief: FloatLike) -> Terrain:
    place = cube_map(up, planet.number("map_resolution"))
    here, gradient = read_with_gradient(planet.images[HEIGHT_MAP], place)
    span = planet.number("highest") - planet.number("lowest")
    metres = planet.number("lowest") + here * span
    height = metres - planet.number("ocean.level")
    # A radian is a longer way on high ground, which matters on an irregular body.
    radius = maximum(1 + metres * planet.number("radii_per_metre"), LOWEST_RADIUS)
    slope = gradient * (span * planet.number("radii_per_metre") / radius)
    return Terrain(
        up,
        height,
        (level - slope * (planet.number("body.shading") * relief)).normalized(),
        level,
        *read_linear(planet.images[COVER_MAP], place).xyz,
    )
