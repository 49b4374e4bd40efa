"""Detail finer than the maps: two triplanar textures, blended by noise."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from ..core.settings.validation import srgb_to_linear
from .nodes.functions import jitter, mix, noise, only_after, smoothstep, texel
from .nodes.graph import current_tree, node
from .nodes.groups import node_group
from .nodes.sockets import Rgb, Vector
from .settings_group import Planet
from .small_craters import small_craters
from .terrain import rest_position
from .triplanar import (
    Projections,
    triplanar_color,
    triplanar_coordinates,
    triplanar_normal,
    triplanar_weights,
)

MIDDLE_GREY = srgb_to_linear(0.5)
_SECOND_SCALE = 0.618  # the golden ratio, so that the two textures never repeat together


def size_node_name(key: str) -> str:
    """The node that must hold the width and height of this setting's image."""
    return f"{key} size"


def filtered_texels(planet: Planet, key: str, places: Iterable[Vector], shake: Vector) -> list[Vector]:
    """Readings of a setting's image, which average to a linear filter over a pixel's samples."""
    name = size_node_name(key)
    size: Any = current_tree().nodes.get(name) or node("ShaderNodeCombineXYZ", name=name, label="Image Size")
    offset = shake / Vector(size.outputs[0])
    return [texel(planet.images[key], uv + offset, label=key) for uv in places]


class Detail(NamedTuple):
    tint: Vector
    normal: Vector


@node_group
def textures(planet: Planet, position: Vector, normal: Vector) -> Detail:
    """A tint around 1, and a roughened normal. The position is in radii."""
    weights = triplanar_weights(normal, planet.number("detail.sharpness"))
    scale = planet.number("detail.scale")
    first = triplanar_coordinates(position, scale)
    second = triplanar_coordinates(position, scale * _SECOND_SCALE)
    patches = noise(position + planet.number("noise_offset"), planet.number("detail.blend_scale"), 2)
    blend = smoothstep(patches, -0.25, 0.25)

    shake = jitter(position)

    def readings(key: str, projections: Projections) -> list[Vector]:
        return filtered_texels(planet, key, projections, shake)

    def blended(kind: str) -> list[Rgb]:
        pairs = zip(
            readings(f"detail.first_{kind}", first), readings(f"detail.second_{kind}", second), strict=True
        )
        return [Rgb(mix(a, b, blend).output) for a, b in pairs]

    tint = triplanar_color(weights, *blended("color")) / MIDDLE_GREY
    tint = mix((1, 1, 1), tint, planet.number("detail.color_strength"))
    return Detail(
        tint, triplanar_normal(normal, weights, planet.number("detail.bump_strength"), *blended("normal"))
    )


@node_group
def detail(planet: Planet, position: Vector, normal: Vector) -> Detail:
    """The textures and the small craters. The position is a direction from the centre."""
    # On the surface itself, and not on the sphere, textures keep their shape on an irregular body.
    position = position * (rest_position().length() / planet.number("size"))
    tint, bumped = textures(planet, position, normal)
    depth = planet.number("detail.craters")
    pits = small_craters(
        only_after(tint + bumped, position), normal, planet.number("map_resolution"), planet.number("size")
    )
    return Detail(
        mix(tint, tint * (1 + pits.brightness * depth), depth > 0),
        mix(bumped, (bumped - pits.slope * depth).normalized(), depth > 0),
    )
