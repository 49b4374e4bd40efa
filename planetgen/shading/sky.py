"""The air with nothing behind it: the limb from outside, and the sky and the sun from within."""

from .air import open_sky
from .nodes.functions import emission, is_backfacing, maximum, mix, ray_is, transparent
from .nodes.groups import node_group
from .nodes.sockets import Shader
from .settings_group import Planet
from .sunlight import nearness, sight, sun_disc, sunlight

SHELL_CLEARANCE = 0.002
"""In radii: the shell's flat faces must clear the top of the air."""


@node_group
def sky(planet: Planet) -> Shader:
    """Only the far side of the shell draws, where nothing hides it. Mirrors and glass show it too."""
    point, sun, ray, length = sight(planet)
    air = open_sky(planet, point, ray, length, sun)
    disc = sun_disc((ray - sun).length())
    light = air.added + air.kept * (disc * nearness(planet, point, ray, length) ** 2)
    seen = emission(light * sunlight(planet).light) + transparent(air.kept)
    return mix(transparent(), seen, is_backfacing() * maximum(ray_is("Camera"), ray_is("Singular")))
