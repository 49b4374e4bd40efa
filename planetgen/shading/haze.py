"""The air, as a node group for the artist's own materials."""

from typing import NamedTuple

from ..core.arrays import LUMINANCE
from .air import air_before
from .illumination import daylight
from .nodes.functions import emission, geometry, mix, ray_is, ray_length, value, vector_value
from .nodes.groups import node_group
from .nodes.sockets import Float, Rgb, Shader
from .settings_group import Planet
from .sunlight import sunlight

CENTRE, SCALE = "Planet Centre", "Planet Scale"
"""The names of the nodes that follow the planet's transform."""


class Hazed(NamedTuple):
    shader: Shader
    sun_tint: Rgb
    """Multiply a base colour by it, and sunsets redden the object."""
    sky_light: Rgb
    kept: Rgb
    added: Rgb


@node_group
def haze(planet: Planet, shader: Shader, alpha: Float) -> Hazed:
    """Puts the planet's air between the camera and a shader, on any object."""
    centre = vector_value(CENTRE)
    radius = planet.number("size") * value(SCALE)
    sun = sunlight(planet)
    point = (geometry("Position") - centre) / radius
    day = daylight(planet, point, sun.toward)
    air = air_before(
        planet, point, -geometry("Incoming"), ray_length() / radius, sun.toward, day.above, day.below
    )
    added, is_seen = air.added * sun.light, ray_is("Camera") * alpha
    # A shader can be dimmed, but not tinted.
    dimmed = mix(emission(added * 0), shader, mix(1, air.kept.dot(LUMINANCE), is_seen))
    colors = day.tint, day.sky * sun.light, air.kept, added
    return Hazed(dimmed + emission(added * is_seen), *(Rgb(color.output) for color in colors))
