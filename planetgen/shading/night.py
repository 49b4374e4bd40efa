"""City lights."""

from .nodes.functions import smoothstep
from .nodes.groups import node_group
from .nodes.sockets import Float, Vector
from .settings_group import Planet
from .sunlight import sight


def darkness(planet: Planet, up: Vector) -> Float:
    return smoothstep(-up.dot(sight(planet).sun), 0, 0.12)


@node_group
def city_lights(planet: Planet, up: Vector, lights: Float) -> Vector:
    """They come on as the sun sets."""
    return planet.vector("night.color") * (lights * darkness(planet, up) * planet.number("night.brightness"))
