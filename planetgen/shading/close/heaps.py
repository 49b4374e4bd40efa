"""Gives the sheet of cloud a depth, for a planet with detail: flat bases, and round sides and tops.

The ray is followed through a slab above the sheet. Only the noise of the cells is read again on the way.
"""

from ..clouds import NearCloud
from ..nodes.functions import (
    exp,
    is_backfacing,
    jitter,
    layered_noise,
    maximum,
    minimum,
    mix,
    only_after,
    smoothstep,
    sqrt,
    turned,
)
from ..nodes.groups import node_group, title
from ..nodes.sockets import Float, Vector
from ..nodes.takeover import given
from ..settings_group import Planet
from ..sunlight import sight
from ..weather import CELL_FREQUENCY, cloud, opacity

_STEPS = 16
_DEPTH = 0.42  # of the clouds' height
_EDGE = 0.75  # the excess at which a heap begins
_TAPER, _DOME = 0.5, 1.4  # how much more it takes higher up: evenly, and by the square
_OPACITY = 34  # optical depth through the whole slab
_NEAR, _FAR = 0.09, 0.16  # radii from the camera, between which heaps give way to the sheet


def heaped_outputs(planet: Planet) -> dict[str, object]:
    """For taking over `near_cloud`."""
    made = heaps(planet, *(Float(given(title(name))) for name in (*NearCloud._fields, "octaves")))
    return {title(name): output for name, output in made._asdict().items()}


@node_group
def heaps(planet: Planet, cover: Float, thickness: Float, relief: Float, octaves: Float) -> NearCloud:
    """The sheet's cover, thickness and relief, where it has grown into heaps."""
    point, sun, ray, length = sight(planet)
    up, below, density = point.normalized(), is_backfacing(), planet.number("clouds.density")
    base, tallness = cloud(planet, up, octaves), planet.number("ground.cloud_depth")
    depth = planet.number("clouds.height") * tallness * _DEPTH

    def in_noise(way: Vector) -> Vector:
        return turned(way * CELL_FREQUENCY + up * base.lean.dot(way.across(up)), "Z", base.turn) * depth

    billows, spare, layers = base.billows * 1.15, base.smooth - _EDGE, minimum(octaves, 8)

    def inside(place: Vector, height: Float) -> Float:
        return layered_noise(place, layers, 0.62) * billows + ((height * -_DOME - _TAPER) * height + spare)

    # The slab curves away from a level ray. A ray from above has crossed it before it meets the sheet.
    slope, forward = sqrt(up.dot(ray) ** 2 + depth * 2), below * 2 - 1
    stride, sunward = in_noise(ray) * (forward / slope), in_noise(sun)
    # What lies above a camera in the slab is behind it.
    step = mix(minimum(length * slope / depth, 1), 1, below) / _STEPS
    first = jitter(base.place).dot((0, 0, 1)) + mix(_STEPS - 0.5, 0.5, below)
    height, rise, murk = first * step, forward * step, density * step * -_OPACITY

    def kept_at(height: Float) -> Float:
        return exp(smoothstep(inside(stride * height + base.place, height), 0, 0.5) * murk)

    clear = kept_at(height)
    met = (1 - clear) * height
    for _ in range(_STEPS - 1):
        height = only_after(clear, height + rise)
        ahead = kept_at(height) * clear
        met, clear = (clear - ahead) * height + met, ahead

    height = met / (1 - clear)
    hit, climb = stride * height + base.place, up.dot(sun)
    close, far = (maximum(inside(sunward * way + hit, climb * way + height), 0) for way in (0.12, 0.5))
    shade = (close * 2 + far * 2.5) * (1 - clear)
    shown = base.heaped * (1 - smoothstep(length, _NEAR, _FAR)) * smoothstep(tallness, 0, 0.1)
    dimming = shade / (shade + 1.2)
    lightness = mix(mix(0.9, 1.45, height) * mix(1, 0.33, dimming), mix(0.92, 0.58, dimming), below)
    return NearCloud(
        mix(cover, 1 - clear * (1 - opacity(base.veil, up.dot(ray))), shown),
        mix(thickness, ((1 - clear) * 0.7 + shade) * density, shown),
        mix(relief, lightness, shown),
    )
