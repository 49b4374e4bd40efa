"""A giant's bands and a star's face, in flat colours."""

from ...core.star_maps import SPOT_MAP
from ...core.world.sunspots import PLAGE, UMBRA
from ..cube_map import cube_map, read_with_gradient
from ..giant_drift import band_reading, drift_origin
from ..nodes.functions import floor, maximum, minimum, mix, noise, sqrt, vector
from ..nodes.groups import node_group
from ..nodes.sockets import Float, Vector, fixed
from ..settings_group import Planet
from ..star import star_clock, star_glow
from .paint import Ink, banded, bold, encoded, toned


@node_group
def giant_ink(planet: Planet, up: Vector) -> Ink:
    """The bands as they drift, in a few tones that stand well apart."""
    tone, hue, haze = band_reading(planet, drift_origin(planet, up, fixed(0.5), fixed(0.5))).xyz
    band = banded((tone - 0.52) * 1.35 + 0.5, planet.number("style.bands"))
    contrast, boldness = planet.number("giant.contrast"), planet.number("style.boldness")
    color = planet.gradient("giant.colors", (band - 0.5) * sqrt(contrast) + 0.5)
    color = mix(color, planet.vector("giant.storm_color"), hue > 0.7)
    color = mix(
        color, planet.vector("giant.pole_color"), (haze * planet.number("giant.pole_haze") > 0.5) * 0.6
    )
    color = toned(bold(planet, color), (band - 0.65) * boldness * 1.2 - (hue > 0.7) * boldness * 0.7)
    glow = planet.vector("giant.glow")
    level = vector(0, 0, 0)
    return Ink(color, level, level, bold(planet, glow), (band < 0.35) * (glow.length() > 0.02))


@node_group
def star_paint(planet: Planet, coolness: Float) -> Vector:
    """The star's colour at 1. Less is nearer to white, and more is deeper."""
    light = star_glow(planet, fixed(1)) * planet.vector("star.filter")
    red, green, blue = light.xyz
    own = encoded(light / maximum(red, maximum(green, blue)))
    depth = coolness * mix(1, 1.25, planet.number("style.boldness"))
    # Heat turns orange to yellow and blue to cyan, and not just pale.
    return own**depth * minimum(own / own.xyz[1], 1) ** maximum(1.3 - depth, 0)


@node_group
def star_face(planet: Planet, up: Vector, facing: Float, dither: Float) -> Vector:
    """Blobs of heat that thin out toward the limb, and spots."""
    clock = star_clock(planet)
    blobs = noise(up + vector(0, 0, clock * 0.03) + planet.number("noise_offset"), 4.2, 2, 0.35)
    cool = (1 - facing) * planet.number("star.limb_darkening") + blobs * planet.number(
        "star.granulation"
    ) * 0.3
    last = planet.number("style.steps") - 1
    band = maximum(floor(cool * last * 1.15 + 0.55 + dither), 0) / last
    field, _ = read_with_gradient(planet.images[SPOT_MAP], cube_map(up, planet.number("map_resolution")))
    spot = ((field > PLAGE * 1.1) + (field > 1 - UMBRA * 1.3)) * planet.number("star.spot_darkness")
    return star_paint(planet, mix(band * 1.7 + 0.5, 2.4 + spot, spot > 0)) * (1 - spot * 0.2)
