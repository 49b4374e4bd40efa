"""The nodes of a sky's World. Its settings and maps are all at this level, so a copy of it is whole."""

from collections.abc import Mapping
from math import pi
from typing import Any

from bpy.types import Image, NodeTree

from ...core.settings.declaration import Kind
from ...core.settings.sky import SKY_SETTINGS
from ...core.sky.maps import GALAXY_MAP, STAR_LIGHT_MAP, STAR_PLACE_MAP
from ..nodes.functions import (
    geometry,
    maximum,
    mix,
    panorama,
    panorama_texel,
    ray_is,
    saturate,
    value,
    vector,
    vector_value,
)
from ..nodes.graph import building, named_node, node
from ..nodes.sockets import Float, Rgb, Shader, Vector
from .daylight import from_camera, starlight_seen
from .galaxy import galactic_band
from .nebulae import nebula
from .stars import bright_stars, faint_stars, star_grain, star_lens
from .sun import sun_in_space

FOCAL_PIXELS, PICTURE_PIXELS, IS_PANORAMA = "focal_pixels", "picture_pixels", "is_panorama"
AIR_CENTRE, AIR_SUN, AIR_LIGHT, AIR_POLE = "air_centre", "air_sun", "air_light", "air_pole"
AIR_RADIUS, AIR_THICKNESS, AIR_DENSITY = "air_radius", "air_thickness", "air_density"
NOISE_OFFSET, NEBULA_SCALE = "noise_offset", "nebula_scale"

LIVE_SETTINGS = [setting for setting in SKY_SETTINGS.values() if setting.is_live]

NUMBERS = (
    FOCAL_PIXELS,
    PICTURE_PIXELS,
    IS_PANORAMA,
    AIR_RADIUS,
    AIR_THICKNESS,
    AIR_DENSITY,
    NOISE_OFFSET,
    NEBULA_SCALE,
)


def build_sky(tree: NodeTree, maps: Mapping[str, Image]) -> None:
    """Each live setting and fact gets a node of its own name, and image nodes have their map's as a label."""
    tree.nodes.clear()
    with building(tree):
        given: dict[str, Any] = {name: value(name) for name in NUMBERS}
        given |= {name: vector_value(name) for name in (AIR_CENTRE, AIR_SUN, AIR_LIGHT, AIR_POLE)}
        for setting in LIVE_SETTINGS:
            kind, source = (
                (Rgb, "ShaderNodeRGB") if setting.kind is Kind.COLOR else (Float, "ShaderNodeValue")
            )
            given[setting.name] = kind(named_node(source, setting.key).outputs[0])
        _wire(given, maps)
    roles = {image: role for role, image in maps.items()}
    for made in tree.nodes:
        made.label = roles.get(getattr(made, "image", None), made.label)  # pyright: ignore[reportArgumentType, reportCallIssue]


def _wire(given: dict[str, Any], maps: Mapping[str, Image]) -> None:
    angles = vector(given["tilt"], given["latitude"], given["longitude"]) * (pi / 180, -pi / 180, pi / 180)
    ray = _in_galaxy(-geometry("Incoming"), angles).normalized()
    position, broad = ray + given[NOISE_OFFSET], panorama(maps[GALAXY_MAP], ray)
    band = galactic_band(ray, position, broad, given["dust"], given["core_color"], given["arm_color"])
    glow = band.glow * given["galaxy"]

    depth = broad.xyz[2]
    gas = nebula(position, depth, given[NEBULA_SCALE], given["nebula_color"], given["heart_color"])

    is_flat = ray_is("Camera") * (1 - given[IS_PANORAMA])
    axis = mix(ray, _in_galaxy(from_camera((0, 0, 1), "VECTOR"), angles), is_flat)
    lens = star_lens(ray, axis, given[FOCAL_PIXELS], given[PICTURE_PIXELS], given["star_size"])
    drawing = lens.ahead, lens.sharpness, given["star_saturation"]
    bright = bright_stars(
        ray, panorama_texel(maps[STAR_PLACE_MAP], ray), panorama_texel(maps[STAR_LIGHT_MAP], ray), *drawing
    )
    faint = faint_stars(ray, *drawing, band.crowding, given[FOCAL_PIXELS], given[NOISE_OFFSET])
    stars = (faint + bright) * (lens.peak * given["stars"])

    def unflattened(way: Vector) -> Vector:
        return given[AIR_POLE] * given[AIR_POLE].dot(way) + way

    eye = unflattened((from_camera((0, 0, 0), "POINT") - given[AIR_CENTRE]) / given[AIR_RADIUS])
    ahead = -geometry("Incoming")
    thickness, toward_sun = given[AIR_THICKNESS], given[AIR_SUN]
    exposure = given["brightness"] * starlight_seen(eye, thickness, given[AIR_DENSITY], toward_sun)
    disc = sun_in_space(
        ahead, toward_sun, eye, unflattened(ahead).normalized(), thickness, given[FOCAL_PIXELS]
    )
    # Mirrors show the lamp itself.
    sun = _background(
        given[AIR_LIGHT], disc * given["sun"] * saturate(given["brightness"]) * ray_is("Camera")
    )
    # Mixed as shaders, so that Cycles skips what a ray has no use for.
    nothing = _background(None, 0)
    gas = mix(
        nothing,
        _background(gas * mix(band.clearness, (1, 1, 1), 0.4), exposure * given["nebulae"]),
        depth > 0,
    )
    seen = _background(glow * star_grain(ray, given[FOCAL_PIXELS]) + stars, exposure) + gas + sun
    lighting = mix(nothing, _background(glow, given["brightness"] * given["lighting"]), given["lighting"] > 0)
    # Eevee counts every ray to its light probe as a mirror's.
    for engine, is_seen in (
        ("CYCLES", maximum(ray_is("Camera"), ray_is("Singular"))),
        ("EEVEE", ray_is("Camera")),
    ):
        node("ShaderNodeOutputWorld", {"Surface": mix(lighting, seen, is_seen)}, target=engine)


def _in_galaxy(direction: Vector, angles: Vector) -> Vector:
    inputs = {"Vector": direction, "Rotation": angles}
    return Vector(node("ShaderNodeVectorRotate", inputs, rotation_type="EULER_XYZ", invert=True).outputs[0])


def _background(light: Vector | None, strength: Float | float) -> Shader:
    return Shader(
        node("ShaderNodeBackground", {"Color": light or (0, 0, 0), "Strength": strength}).outputs[0]
    )
