"""The toon style's materials, and the shells that wear them."""

from collections.abc import Mapping

from bpy.types import Image

from ..materials import solid_sea_material
from ..nodes.functions import (
    acos,
    attribute,
    clamp,
    degrees,
    geometry,
    instance_random,
    is_backfacing,
    maximum,
    mix,
    ray_is,
    to_object,
    transparent,
    value,
    vector,
)
from ..nodes.geometry import (
    in_viewport,
    instance,
    joined,
    placed,
    position,
    scaled,
    shell,
    switch,
    with_material,
)
from ..nodes.graph import node
from ..nodes.sockets import Float, Geometry, Shader, Vector, fixed
from ..ring_shapes import ring_shapes
from ..settings_group import Planet
from ..shells import unit_sphere
from ..sunlight import sight, sunlight, unflattening
from ..terrain import rest_position
from .face import Spot, lit_face
from .fluids import giant_ink, star_face
from .land import land_ink
from .layers import CLOUD_HEIGHT, FLAME_REACH, air_rim, drawn_air, drawn_cloud, flames, lit_rings, ring_share
from .paint import bold, encoded, light_level, shaded, shown, toned

_FACET = "planet_facet"
"""An attribute: the middle of each face on a low-poly mesh, and zero on any other."""
_LOW_POLY_FACES = 25_000
_SEGMENTS = 48
_BEACH = 0.014  # radians


def surface(planet: Planet, family: str) -> Shader:
    point, sun, ray, _ = sight(planet)
    up, smooth = rest_position().normalized(), to_object(geometry("Normal"), "NORMAL").normalized()
    if family == "star":
        return _for_camera(star_face(planet, up, -smooth.dot(ray), fixed(0)), 1)
    facet, flat = attribute(_FACET), to_object(geometry("True Normal"), "NORMAL").normalized()
    steepness = degrees(acos(flat.dot(facet.normalized())))
    is_flat = (facet.length() > 0) * (steepness + 1e-3 > planet.number("style.flat_above"))
    if family == "solid":
        speckles = planet.number("style.speckles") * (1 - is_flat)
        ink = land_ink(planet, mix(up, facet.normalized(), is_flat), speckles, fixed(_BEACH))
        ink, smooth = ink._replace(slope=ink.slope * (1 - is_flat)), (up - ink.tilt).normalized()
    else:
        ink = giant_ink(planet, mix(up, facet.normalized(), is_flat))
    color = lit_face(
        planet,
        ink,
        Spot(point, mix(smooth, flat, is_flat * 0.6).normalized(), -ray, sun, fixed(0)),
        family == "solid",
    )
    # Neighbouring faces in one step of light must still differ.
    return shown(toned(color, is_flat * (flat.dot(sun) - 0.6) * 0.7))


def _for_camera(color: Vector, cover: Float | float) -> Shader:
    return mix(transparent(), shown(color), ray_is("Camera") * cover)


def clouds(planet: Planet) -> Shader:
    point, sun, _, _ = sight(planet)
    return _for_camera(*drawn_cloud(planet, point.normalized(), sun, fixed(0)))


def line(planet: Planet) -> Shader:
    """Only the far side of a swollen copy of the body draws. Up close it would be a wall."""
    return _for_camera(
        encoded(planet.vector("style.line_color")), is_backfacing() * (sight(planet).length > 0.6)
    )


def halo(planet: Planet, family: str) -> Shader:
    """Drawn by the far side of a shell, by the place where each ray passes nearest to the body."""
    point, sun, ray, length = sight(planet)
    stretch = unflattening(planet.number("flattening"))
    point, ray = point * stretch, ray * stretch
    nearest = point - ray * clamp(point.dot(ray) / ray.dot(ray), 0, length)
    if family == "star":
        color, cover = flames(planet, nearest.normalized(), nearest.length() - 1)
    else:
        width = drawn_air(planet).width
        share = (nearest.length() - 1 - planet.number("style.line_width")) / width
        color, cover = (
            air_rim(planet, nearest.normalized(), share > 0.5, sun, fixed(0)),
            (share < 1) * (width > 0),
        )
    return _for_camera(color, cover * is_backfacing())


def rings(planet: Planet) -> Shader:
    point, sun, _, _ = sight(planet)
    return _for_camera(*lit_rings(planet, point, sun, ring_share(planet, point, vector(0, 0, 1))))


def rocks(planet: Planet) -> Shader:
    own = instance_random()
    level = light_level(planet, geometry("Normal").dot(sunlight(planet).toward), 0, 0)
    return shown(shaded(planet, bold(planet, planet.gradient("rings.colors", own)), level))


def shells(terrain: Geometry, family: str, images: Mapping[str, Image]) -> Geometry:
    """The sea is the terrain itself, raised to its level, so that it has the same facets."""
    size, sphere = value("size"), unit_sphere(fixed(_SEGMENTS))

    reach = value("style.rim") * (FLAME_REACH if family == "star" else 1) + value("style.line_width")
    parts = [
        scaled(shell(sphere, size * (reach + 1.01), "halo"), vector(1, 1, 1 - value("flattening"))),
        switch(value("rings.enabled"), None, ring_shapes(size, images)),
    ]
    if family == "solid":
        sea = size * (1 + value("ocean.level") * value("radii_per_metre")) * value("has_sea")
        terrain = placed(terrain, position().normalized() * maximum(position().length(), sea))
        blue = shell(sphere, sea * 1.002, solid_sea_material())
        parts += [
            shell(sphere, size * (1 + maximum(value("clouds.height"), CLOUD_HEIGHT)), "clouds"),
            switch(value("has_sea") * in_viewport(), None, blue),
        ]
    if family != "star":
        swollen = placed(terrain, position() + position().normalized() * (size * value("style.line_width")))
        parts.append(switch(value("style.line_width") > 0, None, instance(with_material(swollen, "line"))))
    return joined(*parts, _with_facets(terrain))


def _with_facets(mesh: Geometry) -> Geometry:
    faces = Float(node("GeometryNodeAttributeDomainSize", {0: mesh}).outputs["Face Count"])
    inputs = {"Geometry": mesh, "Name": _FACET, "Value": position()}
    named = node("GeometryNodeStoreNamedAttribute", inputs, data_type="FLOAT_VECTOR", domain="FACE")
    return switch(faces < _LOW_POLY_FACES, mesh, Geometry(named.outputs[0]))
