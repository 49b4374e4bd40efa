"""The surface of a star."""

from .nodes.functions import emission, geometry
from .nodes.sockets import Shader
from .settings_group import Planet


def star_surface(planet: Planet) -> Shader:
    return emission(abs(geometry("Normal")))
