"""Nodes that are put into a planet's groups when it first needs them, so that other planets do not pay.

Each changes an output of a group that the materials already read, and so works for every format.
A second call changes nothing.
"""

from collections.abc import Callable
from typing import Any

from bpy.types import NodeTree

from .nodes.functions import (
    Value,
    acos,
    asin,
    floor,
    geometry,
    jitter,
    maximum,
    minimum,
    mix,
    object_position,
    ray_is,
    smoothstep,
    value,
    vector_value,
)
from .nodes.graph import building, feed, only_node
from .nodes.groups import add_socket, node_group
from .nodes.sockets import Float, Vector
from .settings_group import FRAME, SUN_DIRECTION, SUN_IS_POINT, SUN_LIGHT, SUN_POSITION, Planet
from .weather import LOOP_STAGGER

LOOP, SUN_RADIUS = "loop", "sun_radius"
FALLOFF, LIGHT_DISTANCE, GAIN = "sun_falloff", "sun_light_distance", "sun_gain"
MAX_CASTERS = 4

_FADE = 0.25  # the share of a loop in which a place shows two times at once


def add_loop(settings: NodeTree) -> None:
    if LOOP not in settings.nodes:
        with building(settings):
            splice(FRAME, Float, lambda frame: looped_frame(frame, value(LOOP)))


@node_group
def looped_frame(frame: Float, loop: Float) -> Float:
    """The clock goes back by a loop in each region in turn. Samples choose at random, which makes a fade."""
    up = object_position().normalized()
    turn = up.dot(LOOP_STAGGER) + jitter(up * 7).dot((0, 0, _FADE))
    return frame - floor(frame / loop + turn) * loop


def add_gain(settings: NodeTree, daylights: list[NodeTree]) -> None:
    """Both for the light that is worked out by formula, and for the tint of what lamps give."""
    if FALLOFF not in settings.nodes:
        add_socket(settings, "OUTPUT", GAIN, Float)
        with building(settings):
            gain = falloff_gain(_held(settings, SUN_POSITION), value(LIGHT_DISTANCE), value(FALLOFF))
            feed(only_node("NodeGroupOutput").inputs[GAIN], gain)
            splice(SUN_LIGHT, Vector, lambda light: light * gain)
    for daylight in daylights:
        if not daylight.nodes["Settings"].outputs[GAIN].is_linked:
            with building(daylight):
                splice("Tint", Vector, lambda tint: tint * Planet(settings, {}).number(GAIN))


@node_group
def falloff_gain(star: Vector, light_distance: Float, falloff: Float) -> Float:
    """Exposes a planet for its distance from its star. The light that it throws on others stays true."""
    return ((star - geometry("Position")).length() / light_distance) ** ((2 - falloff) * ray_is("Camera"))


def caster_names(slot: int) -> tuple[str, str]:
    """Of the nodes that hold the place and the radius of a body that can eclipse the planet."""
    return f"caster_{slot}_place", f"caster_{slot}_radius"


def add_caster(settings: NodeTree, slot: int) -> None:
    """Air, clouds and rings are lit by formula, so the renderer's own shadows pass them by."""
    place, radius = caster_names(slot)
    if place in settings.nodes:
        return
    with building(settings):
        share = past_caster(
            _held(settings, SUN_DIRECTION),
            _held(settings, SUN_POSITION),
            value(SUN_IS_POINT),
            value(SUN_RADIUS),
            vector_value(place),
            value(radius),
        )
        splice(SUN_LIGHT, Vector, lambda light: light * share)


@node_group
def past_caster(
    sun_direction: Vector, sun_place: Vector, is_point: Float, sun_radius: Float, place: Vector, radius: Float
) -> Float:
    """The share of the sun's disc that a ball leaves in sight."""
    to_sun, to_ball = (
        mix(sun_direction, sun_place - geometry("Position"), is_point),
        place - geometry("Position"),
    )
    sun = maximum(sun_radius / mix(1, to_sun.length(), is_point), 1e-3)
    ball = asin(minimum(radius / to_ball.length(), 1))
    apart = acos(to_sun.normalized().dot(to_ball.normalized()))
    return mix(1 - minimum(ball / sun, 1) ** 2, 1, smoothstep(apart, abs(ball - sun), ball + sun))


def _held(settings: NodeTree, name: str) -> Vector:
    return Vector(settings.nodes[name].outputs[0])


def splice(output: str, kind: type[Value], change: Callable[[Value], Value]) -> None:
    socket: Any = only_node("NodeGroupOutput").inputs[output]
    feed(socket, change(kind(socket.links[0].from_socket)))
