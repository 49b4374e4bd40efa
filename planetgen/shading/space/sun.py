"""The disc of a sun lamp, which no engine shows to a camera by itself."""

from ..nodes.functions import maximum
from ..nodes.groups import node_group
from ..nodes.sockets import Float, Vector
from ..sky import SHELL_CLEARANCE
from ..sunlight import SUN_RADIANS, sun_disc, within_air


@node_group
def sun_in_space(
    ray: Vector, sun: Vector, eye: Vector, way: Vector, thickness: Float, focal_pixels: Float
) -> Float:
    """Its radiance at a strength of 1. For `eye` and `way` the nearest planet is a unit sphere."""
    # Smaller than a pixel it would flicker, so it spreads its light over one.
    spread = maximum(1 / (focal_pixels * SUN_RADIANS), 1)
    disc = sun_disc((ray - sun.normalized()).length() / spread) / spread**2
    # Near the planet, its air's shell draws a share of the disc on the rays that cross it.
    crosses = (eye + way * maximum(-eye.dot(way), 0)).length() < thickness + (1 + SHELL_CLEARANCE)
    return disc * (1 - crosses * within_air((eye.length() - 1) / thickness) ** 2) * (focal_pixels > 0)
