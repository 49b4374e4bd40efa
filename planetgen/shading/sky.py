"""The air with nothing behind it: the limb from outside, and the sky and the sun from within."""

from .air import open_sky
from .nodes.functions import emission, is_backfacing, maximum, mix, ray_is, smoothstep, transparent
from .nodes.groups import node_group
from .nodes.sockets import Shader
from .settings_group import Planet
from .sunlight import nearness, sight, sunlight

_SUN_RADIANS = 0.0047
_SUN_RADIANCE = 150  # a hundredth of the real sun's, whose edge no pixel filter could smooth


@node_group
def sky(planet: Planet) -> Shader:
    """Only the far side of the shell draws, where nothing hides it. Mirrors and glass show it too."""
    point, sun, ray, length = sight(planet)
    air = open_sky(planet, point, ray, length, sun)
    disc = (1 - smoothstep((ray - sun).length(), _SUN_RADIANS * 0.8, _SUN_RADIANS * 1.1)) * _SUN_RADIANCE
    light = air.added + air.kept * (disc * nearness(planet, point, ray, length) ** 2)
    seen = emission(light * sunlight(planet).light) + transparent(air.kept)
    return mix(transparent(), seen, is_backfacing() * maximum(ray_is("Camera"), ray_is("Singular")))
