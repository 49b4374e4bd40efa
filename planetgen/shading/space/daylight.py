"""A camera that is exposed for a daytime sky records no stars."""

from ..nodes.functions import exp, saturate, smoothstep
from ..nodes.graph import node
from ..nodes.groups import node_group
from ..nodes.sockets import Float, Vector

_DARK_BELOW, _DAY_ABOVE = -0.33, 0.0  # sines of the sun's height: the end of twilight, and sunset
_DAY_DIMMING = 16  # as a natural logarithm
_THIN_AIR = 0.03  # of Earth's density; less hides the stars only in part


def from_camera(vector: tuple[float, float, float], kind: str) -> Vector:
    properties = {"vector_type": kind, "convert_from": "CAMERA", "convert_to": "WORLD"}
    return Vector(node("ShaderNodeVectorTransform", {0: vector}, **properties).outputs[0])


@node_group
def starlight_seen(eye: Vector, thickness: Float, density: Float, sun: Vector) -> Float:
    """1 in space and at night, and next to 0 for a camera in a planet's sunlit air. The eye is in radii."""
    in_air = 1 - smoothstep((eye.length() - 1) / thickness, 0.5, 1)
    day = smoothstep(eye.normalized().dot(sun.normalized()), _DARK_BELOW, _DAY_ABOVE)
    return exp(in_air * day * (saturate(density / _THIN_AIR) * -_DAY_DIMMING))
