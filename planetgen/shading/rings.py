"""A thin slab of ring particles."""

from math import pi

from ..core.world.rings import MAX_DEPTH, SAMPLES
from .nodes.functions import (
    emission,
    exp,
    geometry,
    jitter,
    maximum,
    mix,
    object_position,
    ray_is,
    smoothstep,
    texel,
    to_object,
    transparent,
    vector,
)
from .nodes.groups import node_group
from .nodes.sockets import Shader
from .settings_group import Planet
from .sunlight import sunlight

RING_MAP = "ring_map"


@node_group
def ring_slab(planet: Planet) -> Shader:
    """Single scattering in a slab, in the planet's shadow or out of it."""
    point = object_position() / planet.number("size")
    across = (point.length() - planet.number("rings.inner_radius")) / planet.number("rings.width")
    depth, brightness, _ = texel(
        planet.images[RING_MAP], vector(across, 0.5, 0) + jitter(point) / SAMPLES, extension="EXTEND"
    ).xyz
    depth = depth * MAX_DEPTH * planet.number("rings.density")
    lamp = sunlight(planet)
    sun = to_object(lamp.toward).normalized()
    view = to_object(geometry("Incoming")).normalized()
    # Real rings are never quite edge-on to a sun that has a width.
    sun_sine, view_sine = maximum(abs(sun.xyz[2]), 0.03), maximum(abs(view.xyz[2]), 0.001)
    sun_kept, view_kept = exp(-depth / sun_sine), exp(-depth / view_sine)
    lit_face = sun_sine / (view_sine + sun_sine) * (1 - sun_kept * view_kept)
    apart = view_sine - sun_sine
    near_equal = depth / view_sine * view_kept  # the limit of the law as the sines meet
    unlit_face = mix(near_equal, sun_sine / apart * (view_kept - sun_kept), abs(apart) > 0.001)
    slab = mix(unlit_face, lit_face, sun.xyz[2] * view.xyz[2] > 0)
    phase = 1.1 + 0.6 * view.dot(sun)
    sunlit = maximum(point.dot(sun) > 0, smoothstep(point.across(sun).length(), 0.99, 1.02))
    light = planet.gradient("rings.colors", brightness) * lamp.light * (slab * phase * sunlit / pi)
    # Found only by chance bounces, the rings' light would speckle the night side.
    light = light * (1 - ray_is("Diffuse"))
    # Eevee's dithering keeps a surface whole or not at all, so the cover is a mix of the two.
    opacity = maximum(1 - view_kept, 0.001)
    return mix(transparent(), emission(light / opacity), 1 - view_kept)
