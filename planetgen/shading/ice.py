"""Polar caps with ragged edges."""

from typing import NamedTuple

from .nodes.functions import acos, atan2, degrees, maximum, minimum, mix, noise, sin, smoothstep
from .nodes.groups import node_group
from .nodes.sockets import Float, Vector
from .settings_group import Planet


class Ice(NamedTuple):
    cover: Float
    burial: Float
    """How much of the relief is hidden. It grows with distance from the edge."""
    color: Vector


@node_group
def polar_ice(planet: Planet, up: Vector, height: Float, water: Float, tint: Vector) -> Ice:
    """Ice reaches further over high ground, and breaks into floes at sea."""
    extent = planet.number("ice.extent")
    from_pole = degrees(acos(abs(up.xyz[2])))
    grain = tint.xyz[1] - 1
    wander = noise(up + planet.number("noise_offset"), 2.8, 8, roughness=0.62)
    relief = height / (planet.number("highest") - planet.number("lowest"))
    pull = minimum(maximum(relief * 9, -0.35), 1) + 0.3 * (1 - water)
    # Raggedness shrinks toward both ends of the range, so that they mean none and all.
    room = minimum(minimum(extent, 90.5 - extent) / 2, 14) * planet.number("ice.raggedness")
    inside = extent * 1.02 - from_pole + room * (wander * 2.1 + pull + grain * 0.6)
    cover = smoothstep(inside, 0, mix(1.6, 0.35, water)) * (extent > 0)
    x, y, _ = up.xyz
    thick, layers = smoothstep(inside, 0, 10), planet.number("ice.layers")
    patches = noise(up, 9, 2)
    spiral = sin(from_pole * 4.2 + atan2(y, x) * 7 + wander * 4 + patches * 2.6)
    # Troughs widen toward the edge, and the wind spreads their dust over the ice.
    troughs = smoothstep(spiral * 0.5 + patches * 0.6 + grain * 0.7 - thick * 0.45, -0.05, 0.55)
    dust = smoothstep(wander + patches * 0.5 - thick, -1.4, 1) * 0.55
    cover = cover * (1 - layers * maximum(troughs * smoothstep(from_pole, 1, 4), dust))
    thin_color = mix((0.9, 0.9, 0.9), (0.6, 0.72, 0.8), water) * mix((1, 1, 1), tint, 0.6 - 0.5 * thick)
    leads = (1 - smoothstep(abs(wander + grain * 0.25), 0, 0.035)) * water * (1 - 0.6 * thick)
    color = planet.vector("ice.color") * mix(thin_color, (1, 1, 1), thick * 0.6) * (1 - 0.4 * leads)
    return Ice(cover, cover * planet.number("ice.thickness") * (0.4 + 0.6 * thick), color)
