"""The surface of a giant."""

from .nodes.functions import emission, geometry
from .nodes.sockets import Shader
from .settings_group import Planet


def giant_surface(planet: Planet) -> Shader:
    return emission(abs(geometry("Normal")))
