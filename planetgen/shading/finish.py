"""The compositor group that finishes a picture. Every size in it is a share of the picture's."""

from math import pi
from typing import Any

import bpy
from bpy.types import NodeTree

from ..compat import make_fast
from ..core.arrays import LUMINANCE
from ..core.settings.finish import FINISH_SETTINGS, FLARE
from .nodes.functions import maximum, mix, vector
from .nodes.graph import building, node
from .nodes.groups import add_socket
from .nodes.sockets import Float, Rgb, Vector, vector_math

PICTURE = "Image"

_MIDDLE_GREY = 0.18
_AMBER = (1.22, 0.975, 0.72)  # leaves the luminance about as it is
_FLARES_ABOVE = 2.0
_BLOOM = ((1 / 27, 0.36), (1 / 9, 0.28), (1 / 3, 0.21), (1, 0.15))
_SPIKES = ((0.05, 0.004), (0.2, 0.0015))
"""The size of each blur, and its share of the light."""
_GHOSTS = (
    (-0.35, (1.0, 0.6, 0.25)),
    (-0.62, (0.2, 0.5, 0.35)),
    (-1.3, (0.1, 0.16, 0.4)),
    (0.45, (0.5, 0.3, 0.5)),
)
"""Each reflection's scale about the picture's centre, and its tint."""


def new_finish_group(with_flare: bool) -> NodeTree:
    """Its inputs are the picture and the settings, by label. A flare costs time even at no strength."""
    tree: Any = bpy.data.node_groups.new("Planet Finish" + " with Flare" * with_flare, "CompositorNodeTree")
    tree.description = "Bloom, flare, vignette and grade"
    for side in "INPUT", "OUTPUT":
        add_socket(tree, side, PICTURE, Rgb)
    settings = [setting for setting in FINISH_SETTINGS.values() if with_flare or setting is not FLARE]
    for setting in settings:
        socket = tree.interface.new_socket(
            setting.label, description=setting.description, socket_type=Float.interface_type
        )
        socket.default_value, socket.min_value, socket.max_value = setting.default, setting.low, setting.high
    with building(tree):
        inputs = node("NodeGroupInput").outputs
        given = {setting.name: Float(inputs[setting.label]) for setting in settings}
        picture = Vector(inputs[PICTURE])
        alpha = Float(node("CompositorNodeSeparateColor", {0: picture}).outputs["Alpha"])
        side = maximum(*_dimensions(picture))
        # Light that spills onto clear pixels would show as a fringe, as the alpha stays as it is.
        light = mix(picture, _bloom(picture, side * given["bloom_size"]), given["bloom"] * alpha)
        if with_flare:
            light = _flare(picture, side) * (given["flare"] * alpha) + light
        light *= _vignette(picture, given["vignette"])
        red, green, blue = _graded(light, alpha, given["contrast"], given["saturation"], given["warmth"]).xyz
        finished = node("CompositorNodeCombineColor", dict(enumerate((red, green, blue, alpha))))
        node("NodeGroupOutput", {PICTURE: Rgb(finished.outputs[0])})
    return tree


def _dimensions(picture: Vector) -> tuple[Float, Float]:
    return Vector(node("CompositorNodeImageInfo", {0: picture}).outputs["Dimensions"]).xyz[:2]


def _blurred(light: Vector, side: Float, across: float, up: float) -> Vector:
    blur = node("CompositorNodeBlur", {"Image": light, "Size": vector(side * across, side * up, 0)})
    make_fast(blur)
    return maximum(Vector(blur.outputs[0]), 0)  # the fast filter rings a little


def _bloom(picture: Vector, reach: Float) -> Vector:
    """Not the Glare node: its threshold and its number of steps make each resolution look different."""
    rings = [_blurred(picture, reach, size, size) * share for size, share in _BLOOM]
    return sum(rings[1:], rings[0])


def _flare(picture: Vector, side: Float) -> Vector:
    # Blurred first, so that a star, however sharp, is too faint to count.
    sources = maximum(_blurred(picture, side, 0.003, 0.003) - _FLARES_ABOVE, 0)
    light = picture * 0
    for length, share in _SPIKES:
        light = (_blurred(sources, side, length, 0) + _blurred(sources, side, 0, length)) * share + light
    spread = _blurred(sources, side, 0.04, 0.04)
    level = spread.dot(LUMINANCE)
    disc = spread * (level * 0.025 / (level**2 + 0.2))  # flattens the top of the blur, and cuts its skirt
    for scale, tint in _GHOSTS:
        inputs = {"Image": disc, "Angle": (scale < 0) * pi, "Scale": abs(scale)}
        ghost = Vector(node("CompositorNodeTransform", inputs).outputs[0])
        light = vector_math("ADD", light, ghost * tint)  # a node's result is as large as its first input
    return light


def _vignette(picture: Vector, loss: Float) -> Float:
    """The cosine's fourth power, for a lens that loses this much at the corners."""
    width, height = _dimensions(picture)
    place = Vector(node("CompositorNodeImageCoordinates", {0: picture}).outputs["Normalized"]) - 0.5
    from_centre = place * (vector(width, height, 0).normalized() * 2)
    tangent_squared = maximum(1 - loss, 1e-4) ** -0.5 - 1
    return (from_centre.dot(from_centre) * tangent_squared + 1) ** -2


def _graded(light: Vector, alpha: Float, contrast: Float, saturation: Float, warmth: Float) -> Vector:
    luminance = light.dot(LUMINANCE)
    colored = maximum((light - luminance) * saturation + luminance, 0)
    gain = maximum(luminance / alpha / _MIDDLE_GREY, 1e-6) ** (contrast - 1)
    return colored * gain * vector_math("POWER", _AMBER, warmth)
