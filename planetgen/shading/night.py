"""City lights."""

from .nodes.functions import smoothstep
from .nodes.groups import node_group
from .nodes.sockets import Float, Vector
from .settings_group import Planet
from .sunlight import sight


@node_group
def city_lights(planet: Planet, up: Vector, lights: Float) -> Vector:
    """They come on as the sun sets."""
    dark = smoothstep(-up.dot(sight(planet).sun), 0, 0.12)
    return planet.vector("night.color") * (lights * dark * planet.number("night.brightness"))
