"""How a dusty, airless surface reflects sunlight."""

from .nodes.functions import acos, degrees, geometry, maximum, mix, saturate
from .nodes.groups import node_group
from .nodes.sockets import Float, Vector

_LEAST_COSINES = 0.2  # bounds the gain where sun and camera both graze the ground


@node_group
def dust_gain(normal: Vector, sun: Vector) -> Float:
    """Lunar-Lambert reflectance (McEwen) over Lambert's. Vectors are in world space."""
    view = geometry("Incoming")
    phase = degrees(acos(view.dot(sun)))
    lunar = saturate(1 + phase * (phase * (0.000242 - 1.46e-6 * phase) - 0.019))
    cosines = maximum(normal.dot(sun), 0) + maximum(normal.dot(view), 0)
    return mix(1, 2 / maximum(cosines, _LEAST_COSINES), lunar)
