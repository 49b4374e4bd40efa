"""A thin slab of ring particles, and the rocks in it."""

from math import pi
from typing import NamedTuple

from ..core.world.rings import MAX_DEPTH, SAMPLES
from .nodes.functions import (
    acos,
    atan2,
    diffuse,
    emission,
    exp,
    floor,
    instance_random,
    maximum,
    minimum,
    mix,
    noise,
    object_position,
    ray_is,
    smoothstep,
    texel,
    transparent,
    turned,
    vector,
)
from .nodes.graph import node
from .nodes.groups import node_group
from .nodes.sockets import Float, Shader, Vector
from .settings_group import SUN_LIGHT, Planet
from .sunlight import sight, sunlight, unflattening

RING_MAP = "ring_map"

_FROST = 2 / (pi**3 - 6 * pi)  # makes the cube of the scattering angle average 1 over the sphere
_DUST_ASYMMETRY = 0.7


@node_group
def ring_slab(planet: Planet) -> Shader:
    """Single scattering in a slab, in the planet's shadow or out of it."""
    point, sun, ray, length = sight(planet)
    own_depth, brightness = ring_profile(planet, point.length())
    # Near the camera the slab gives way to its rocks, and it does not shade those that lie in it.
    rocks_away = length / planet.number("rings.rock_size") * mix(8, 1, ray_is("Camera"))
    distant = mix(1, smoothstep(rocks_away, 40, 200), _among_rocks(planet, point))
    own_depth = own_depth * planet.number("rings.density")
    depth = own_depth * distant
    sun_height, view_height = sun.dot((0, 0, 1)), ray.dot((0, 0, -1))
    # Real rings are never quite edge-on to a sun that has a width.
    sun_sine, view_sine = maximum(abs(sun_height), 0.03), maximum(abs(view_height), 0.001)
    sun_kept, view_kept = exp(-depth / sun_sine), exp(-depth / view_sine)
    lit_face = sun_sine / (view_sine + sun_sine) * (1 - sun_kept * view_kept)
    apart = view_sine - sun_sine
    near_equal = depth / view_sine * view_kept  # the limit of the law as the sines meet
    unlit_face = mix(near_equal, sun_sine / apart * (view_kept - sun_kept), abs(apart) > 0.001)
    slab = mix(unlit_face, lit_face, sun_height * view_height > 0)
    share = slab * _ring_phase(planet, ray.dot(sun), own_depth) * past_planet(planet, point, sun) / (4 * pi)
    light = planet.gradient("rings.colors", brightness) * sunlight(planet).light * share
    # Found only by chance bounces, the rings' light would speckle the night side.
    light = light * (1 - ray_is("Diffuse"))
    # Eevee's dithering keeps a surface whole or not at all, so the cover is a mix of the two.
    opacity = maximum(1 - view_kept, 0.001)
    return mix(transparent(), emission(light / opacity), 1 - view_kept)


@node_group
def _among_rocks(planet: Planet, point: Vector) -> Float:
    x, y, _ = turned(point, "Z", planet.number("rings.rock_longitude") * (-pi / 180)).xyz
    arc = planet.number("rings.rock_arc")
    is_within = maximum(1 - smoothstep(abs(atan2(y, x)) * (360 / pi), arc * 0.8, arc), arc > 359)
    return mix(0, is_within, planet.number("rings.rocks") > 0.5)


class _Profile(NamedTuple):
    depth: Float
    brightness: Float


@node_group
def ring_profile(planet: Planet, radius: Float) -> _Profile:
    """The map, and ringlets within its texels."""
    across = (radius - planet.number("rings.inner_radius")) / planet.number("rings.width")
    place = across * SAMPLES - 0.5
    first = floor(place)
    inner, outer = (
        texel(planet.images[RING_MAP], vector((first + step) / SAMPLES, 0.5, 0), extension="EXTEND")
        for step in (0.5, 1.5)
    )
    depth, brightness, grooves = mix(inner, outer, place - first).xyz
    inputs = {"W": place, "Scale": 0.35, "Detail": 5, "Roughness": 0.7}
    finest = (Float(node("ShaderNodeTexNoise", inputs, noise_dimensions="1D").outputs[0]) - 0.5) * grooves
    return _Profile(depth * MAX_DEPTH * exp(finest * 1.5), brightness + finest * 0.4)


@node_group
def _ring_phase(planet: Planet, cosine: Float, depth: Float) -> Float:
    """The phase function, by the cosine of the scattering angle. Dense rings sweep up their dust."""
    grains = mix(4.4 - 2.4 * cosine, acos(cosine) ** 3 * _FROST, planet.number("rings.backscatter"))
    g = _DUST_ASYMMETRY
    dust = (1 - g * g) / (1 + g * g - 2 * g * cosine) ** 1.5
    return mix(grains, dust * 4, planet.number("rings.dust") * exp(depth * -1.5))


@node_group
def past_planet(planet: Planet, point: Vector, sun: Vector) -> Float:
    """1 where the flattened planet does not hide the sun."""
    sun = (sun * unflattening(planet.number("flattening"))).normalized()
    return maximum(point.dot(sun) > 0, smoothstep(point.across(sun).length(), 0.99, 1.02))


@node_group
def ring_shine(planet: Planet, up: Vector, sun: Vector) -> Float:
    """A fit to the share of sunlight that the rings throw on the planet. Its night side shows it."""
    height, sun_height = up.dot((0, 0, 1)), sun.dot((0, 0, 1))
    inner, width = planet.number("rings.inner_radius"), planet.number("rings.width")
    # The rings are edge-on from the equator, and set toward the poles.
    seen = (
        abs(height)
        * maximum(1 - abs(height) / (1 - (inner + width) ** -2) ** 0.5, 0)
        * width
        / (inner + width)
        / inner**2
    )
    face = mix(0.2, 1, height * sun_height > 0) * abs(sun_height)
    return seen * face * 0.7 * (1 - exp(planet.number("rings.density") * -2)) * planet.number("rings.enabled")


@node_group
def ring_rock(planet: Planet) -> Shader:
    """Dirty ice in the rings' own colours."""
    own = instance_random()
    grain = noise(object_position() + own * 50, 2.5, 6, 0.7)
    bump = node(
        "ShaderNodeBump",
        {"Height": grain, "Distance": planet.number("rings.rock_size") * planet.number("size") * 0.03},
    )
    # A star's lamp is exposed for far planets, and its own rings by its disc.
    lamp = planet.number("star.light") * planet.number("star.light_distance") ** 2 * (4 * pi)
    exposure = mix((1, 1, 1), minimum(planet.vector(SUN_LIGHT) / lamp, 1), planet.number("is_star"))
    color = planet.gradient("rings.colors", 0.15 + 0.6 * own + 0.25 * grain) * exposure * 0.8
    return diffuse(color, Vector(bump.outputs[0]))
