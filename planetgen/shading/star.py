"""The surface of a star. Each feature is a change of temperature, so what is darker is also redder."""

from typing import NamedTuple

from ..core.star_maps import SPOT_MAP
from ..core.starlight import PHOTON_KELVIN, WHITE_BALANCE
from ..core.world.sunspots import PENUMBRA, PLAGE, UMBRA
from .cube_map import cube_map, read_with_gradient
from .nodes.functions import (
    attenuation,
    cell_distance,
    emission,
    exp,
    geometry,
    log,
    maximum,
    minimum,
    mix,
    noise,
    noise_vector,
    object_position,
    ray_is,
    saturate,
    sin,
    smoothstep,
    to_object,
    transparent,
)
from .nodes.groups import node_group
from .nodes.sockets import Float, Shader, Vector
from .settings_group import FRAME, Planet

_SUN_STEEPNESS = (3.92, 4.62, 5.62)  # d log(radiance) / d log(temperature), at 5,772 K
_GRANULE_BIAS = -0.15
_LIMB_LOSS, _LIMB_POWER = (0.675, 0.81, 0.955), 0.68  # the power-2 law, fitted to the Sun with its faculae
_FRAMES_A_CELL = 50
_PENUMBRA_COOLING, _UMBRA_COOLING = 0.105, 0.42


def _black_body(kelvin: Float) -> Vector:
    return WHITE_BALANCE / (exp(1 / kelvin * PHOTON_KELVIN) - 1)


@node_group
def star_glow(planet: Planet, warmth: Float) -> Vector:
    """The light of gas at this share of the star's temperature."""
    kelvin = planet.number("star.temperature")
    red, _, blue = _black_body(kelvin).xyz
    exposure = planet.number("star.brightness") / maximum(red, blue)
    return _black_body(kelvin * warmth) * exposure


def star_clock(planet: Planet) -> Float:
    """In lifetimes of a cell, from a start that differs with the seed."""
    frames = planet.number(FRAME) * planet.number("star.speed") + planet.number("star.time")
    return frames / _FRAMES_A_CELL + planet.number("noise_offset")


def is_in_sight() -> Float:
    """To the camera, or through glass. Other rays pass, and find the lamp within."""
    return maximum(ray_is("Camera"), ray_is("Transmission") * (1 - ray_is("Diffuse")))


@node_group
def _granules(place: Vector, clock: Float) -> Float:
    """Domes that are born, swell and are squeezed out, with dark lanes between. About 0 on average."""
    eddies = noise_vector(place + clock * 0.2, 1.2, 2)
    nearest, second = (cell_distance(place + eddies * 0.17, clock * 0.7, rank) for rank in (1, 2))
    return (
        smoothstep(second - nearest, -0.12, 0.42) * 1.4 - nearest * 0.9 + eddies.xyz[0] * 0.22 + _GRANULE_BIAS
    )


@node_group
def _limb_darkening(cosine: Float, kelvin: Float, strength: Float) -> Vector:
    """The Sun's, made stronger or weaker by how steeply Planck's law rises at this temperature."""
    photons = 1 / kelvin * PHOTON_KELVIN
    steepness = photons / (1 - attenuation(photons)) / _SUN_STEEPNESS
    kept = (1 - ((1 - cosine**_LIMB_POWER) * _LIMB_LOSS)) ** steepness
    # Beyond the natural strength it only darkens, or a blue star would get a brown rim.
    return kept ** minimum(strength, 1) * kept.xyz[1] ** maximum(strength - 1, 0)


class Activity(NamedTuple):
    cooling: Float
    """The share of its temperature that the surface has lost."""
    stillness: Float
    """1 in a spot, where the field stops the boiling."""
    lace: Float
    chromosphere: Float
    """The share of its temperature that the layer above seems to add."""


@node_group
def _dark_filaments(drifting: Vector, fraying: Float) -> Float:
    """Prominences seen from above. They lie in dim channels, where the field changes sign."""
    polarity = noise(drifting, 2.3, 4, 0.45)
    stretches = sin(drifting * (5.3, 6.1, 7.7) + sin(drifting.cross((4, 5, 3))))
    width = smoothstep(stretches.dot((1, 1, 1)), 0.2, 1.8) * (fraying * 0.07 + 0.045)
    return smoothstep(width - abs(polarity + fraying * 0.03), 0, 0.05) + (0.3 - abs(polarity)) * 0.2


@node_group
def _activity(planet: Planet, up: Vector, drifting: Vector, granules: Float) -> Activity:
    """Spots and faculae, cut from the map of the field at each pixel so that they stay crisp."""
    field, slope = read_with_gradient(planet.images[SPOT_MAP], cube_map(up, planet.number("map_resolution")))
    ragged = noise(drifting, 75, 4, 0.75)
    # Along a line that runs out from a spot the slope keeps its direction, and so this keeps its value.
    filaments = noise(slope.normalized() + drifting * 14, 5.5, 3, 0.85)
    # In step with the slope, the noise moves an edge by the same distance however steep it is.
    frayed = field + ragged * (slope.length() * 0.0042 + 0.05) + filaments * 0.05
    penumbra = smoothstep(frayed - granules * 0.04, PLAGE + PENUMBRA * 0.45, PLAGE + PENUMBRA * 0.8)
    umbra = smoothstep(frayed, 1 - UMBRA * 0.95, 1 - UMBRA * 0.45)
    cooling = mix(
        penumbra * (filaments * 0.085 + ragged * 0.025 + _PENUMBRA_COOLING),
        (field + ragged * 0.22) * _UMBRA_COOLING,
        umbra,
    )
    supergranules, plage = noise(drifting, 24, 2), minimum(field, PLAGE) * (0.7 / PLAGE)
    network = ragged * 1.1 - abs(supergranules) * 2 - granules * 0.3
    lace = smoothstep(network + plage, -0.2, 0.9)
    glow = (
        smoothstep(plage * 1.7 + network * 0.6, 0, 1.6) * 0.075
        + lace * 0.012
        + supergranules * 0.014
        + ragged * 0.022
    )
    return Activity(
        cooling, penumbra, lace, glow - _dark_filaments(drifting, ragged * 0.6 + supergranules * 0.7) * 0.11
    )


@node_group
def star_surface(planet: Planet) -> Shader:
    """Granules, spots and faculae, darkened toward the limb."""
    up, clock = object_position().normalized(), star_clock(planet)
    cosine = saturate(up.dot(to_object(geometry("Incoming")).normalized()))
    cells = up / planet.number("star.granule_size")
    granules = _granules(cells, clock)
    mottling = noise(cells + clock * 0.05, 0.1, 3, 0.9)
    # Seen aslant, the higher and smoother layers hide the cells.
    boiling = (granules * 0.05 + mottling * 0.016) * planet.number("star.granulation") * (cosine * 0.6 + 0.4)

    spots = _activity(planet, up, up + (planet.number("noise_offset") + clock * 0.0005), granules)
    faculae = spots.lace * planet.number("star.faculae") * ((1 - cosine) ** 1.5 * 0.24 + 0.008)
    above = spots.chromosphere * planet.number("star.chromosphere")
    warmth = (boiling + faculae + above) * (1 - spots.stillness * 0.85) + 1
    warmth = maximum(warmth - spots.cooling * planet.number("star.spot_darkness"), 0.2)

    limb = _limb_darkening(cosine, planet.number("star.temperature"), planet.number("star.limb_darkening"))
    dimness = -log(maximum(limb.xyz[1], 1e-3)) + (1 - warmth) * _SUN_STEEPNESS[1]
    tint = planet.vector("star.filter") ** maximum(dimness * planet.number("star.toning") + 1, 0.2)
    light = star_glow(planet, warmth) * limb * tint
    return mix(transparent(), emission(light), is_in_sight())
