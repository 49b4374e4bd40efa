"""Stars as points: each is drawn a fixed number of pixels wide, whatever the lens."""

import math
from typing import NamedTuple

from ...core.sky.stars import COLOR_INDICES, MAGNITUDES, NAKED_EYE_LIMIT, stars_brighter_than
from ..nodes.functions import exp, floor, fract, log, maximum, mix, smoothstep
from ..nodes.graph import node
from ..nodes.groups import node_group
from ..nodes.sockets import Float, Vector, fixed

SIXTH_MAGNITUDE = 0.45
"""The sum of such a star's pixels, in a picture of the size and through the lens below."""
USUAL_PICTURE, USUAL_FOCAL_LENGTH = 1024, 1024 * 85 / 36  # in pixels
WIDE_SHARE = 0.12  # of that light, which a star keeps however short the lens
_A_MAGNITUDE = -0.4 * math.log(10)
_WIDTH_IN_DEVIATIONS = math.sqrt(8 * math.log(2))
_HALO_SHARE, _HALO_WIDTH = 0.1, 2.6
_WHITE_INDEX, _REDDENING = 0.55, (0.42, 0.0, -0.62)
"""By Wien's law, the logarithm of a star's colour is close to linear in its colour index."""
_GRAIN, _GRAINS_A_PIXEL = 0.2, 0.85
_OCCUPANCY = 0.12  # of the cells, on average; a full grid would look more even than chance
_FAINT_LAYERS = ((7.5, 10.0, 3.1), (10.0, 12.5, 2.8), (12.5, 15.0, 2.5))
"""Beyond the catalogue: from and to which magnitude, and the growth in number with each."""


class Lens(NamedTuple):
    ahead: Vector
    """Along the camera's axis, and as long as makes its product with the ray 1."""
    sharpness: Float
    """Deviations of a star's image to a radian."""
    peak: Float
    """The brightness at the middle of a star of the sixth magnitude."""


@node_group
def star_lens(ray: Vector, axis: Vector, focal_pixels: Float, picture_pixels: Float, width: Float) -> Lens:
    """A star's light falls on fewer of the sky's square degrees as the pixels get smaller."""
    deviation, cosine = width / _WIDTH_IN_DEVIATIONS, ray.dot(axis)
    light = mix((focal_pixels / USUAL_FOCAL_LENGTH) ** 2, (picture_pixels / USUAL_PICTURE) ** 2, WIDE_SHARE)
    return Lens(
        axis / cosine,
        focal_pixels / deviation / abs(cosine),
        light * (SIXTH_MAGNITUDE / (2 * math.pi)) / deviation**2 * (focal_pixels > 0),
    )


def _falloff(offset: Vector, ray: Vector, ahead: Vector, spread: Float) -> Float:
    """The exponent of a Gaussian that is round in the picture, even in the corner of a wide one."""
    in_picture = offset - ray * offset.dot(ahead)
    return in_picture.dot(in_picture) * spread


def _spread(sharpness: Float) -> Float:
    return sharpness**2 * -0.5


@node_group
def bright_stars(
    ray: Vector, place: Vector, light: Vector, ahead: Vector, sharpness: Float, saturation: Float
) -> Vector:
    """The nearest star of the catalogue, from its texels. One of the sixth magnitude peaks at about 1."""
    falloff = _falloff((place - 0.5).normalized() - ray, ray, ahead, _spread(sharpness))
    image = mix(exp(falloff), exp(falloff / _HALO_WIDTH**2) / _HALO_WIDTH**2, _HALO_SHARE)
    faintness, redness, _ = light.xyz
    magnitude = mix(*MAGNITUDES, faintness) - NAKED_EYE_LIMIT
    index = mix(*COLOR_INDICES, redness) - _WHITE_INDEX
    return exp(index * saturation * _REDDENING + magnitude * _A_MAGNITUDE) * image


@node_group
def _star_layer(
    on_cube: Vector,
    in_face: Vector,
    ray: Vector,
    ahead: Vector,
    spread: Float,
    reddening: Vector,
    occupancy: Float,
    cells: Float,
    key: Float,
    rarest: Float,
    slope: Float,
    faintest: Float,
) -> Vector:
    """At most one star in each cell of a grid on a cube. Their brightness follows a power law."""
    position = on_cube * cells + key
    cell = floor(position)
    lots = node("ShaderNodeTexWhiteNoise", {"Vector": cell})
    place, rank = Vector(lots.outputs["Color"]), Float(lots.outputs["Value"]) / occupancy
    # The first of the three lots is the same number as the rank, so the place takes others.
    place = fract(place * 61.7)
    offset = ((place * 0.8 + (cell + 0.1)) - position) * in_face
    flux = log(rank + rarest) * slope + faintest
    exponent = _falloff(offset, ray, ahead, spread / cells**2) + flux
    return exp(reddening * (place.dot((1, 1, 1)) - 1.35) + exponent) * (rank < 1)


@node_group
def faint_stars(
    ray: Vector,
    ahead: Vector,
    sharpness: Float,
    saturation: Float,
    crowding: Float,
    focal_pixels: Float,
    key: Float,
) -> Vector:
    """Ever finer layers. One whose stars the pixels cannot part is left to the galaxy's glow."""
    x, y, z = abs(ray).xyz
    outward = maximum(maximum(x, y), z)
    on_cube = ray / outward
    in_face = 1 - floor(abs(on_cube) * 1.000001)
    spread, reddening = _spread(sharpness * outward), saturation * _REDDENING
    # Cells toward a corner of the cube are smaller, so fewer of them hold a star.
    shared = (
        on_cube,
        in_face,
        ray,
        ahead,
        spread,
        reddening,
        crowding * outward**3 * (_OCCUPANCY * 6 / math.pi),
    )
    layers: list[Vector] = []
    count = stars_brighter_than(MAGNITUDES[1])
    for brightest, faintest, growth in _FAINT_LAYERS:
        gain = growth ** (faintest - brightest)
        # Half a cell more keeps each face in the middle of its own slab of cells.
        cells = round(math.sqrt(count * (gain - 1) / _OCCUPANCY / 24)) + 0.5
        law = 1 / (gain - 1), _A_MAGNITUDE / math.log(growth), (faintest - NAKED_EYE_LIMIT) * _A_MAGNITUDE
        layer = _star_layer(*shared, fixed(cells), key, *map(fixed, law))
        layers.append(mix((0, 0, 0), layer, smoothstep(focal_pixels, 0.4 * cells, 0.8 * cells)))
        count *= gain
    return sum(layers[1:], layers[0])


@node_group
def star_grain(ray: Vector, focal_pixels: Float) -> Float:
    """Stars too faint to part still mottle the galaxy's glow, pixel by pixel. Its mean is 1."""
    # Grids of fixed sizes take over from each other, so the grain stays in place during a zoom.
    level = log(focal_pixels * _GRAINS_A_PIXEL, 2)
    point = ray * 2 ** floor(level)
    coarse, fine = (
        Float(node("ShaderNodeTexWhiteNoise", {"Vector": floor(grid)}).outputs["Value"])
        for grid in (point, point * 2)
    )
    return mix(coarse**7, fine**7, fract(level)) * (8 * _GRAIN) + (1 - _GRAIN)
