"""A solid body in flat colours, from the maps and the gradients that its realistic ground reads."""

from typing import NamedTuple

from ...core.maps import COVER_MAP, HEIGHT_MAP
from ..biomes import Climate, climate, sea_temperature
from ..cube_map import cube_map, read_linear, read_with_gradient
from ..detail import MIDDLE_GREY
from ..land import land_color
from ..nodes.functions import acos, degrees, maximum, minimum, mix, noise, only_after, saturate, sqrt, vector
from ..nodes.graph import node
from ..nodes.groups import node_group
from ..nodes.sockets import Float, Vector, fixed
from ..settings_group import Planet
from .paint import ALWAYS, Ink, banded, bold, encoded, toned

LUMPY = 0.15
"""With more relief than this, in radii, a body is not drawn as a ball."""

_SURF, _SHALLOWS = 0.013, 0.05  # radians from the coast
_SAND = (0.98, 0.87, 0.55)
_CRATER_SCALES = (4.4, 2.1)
_TREE_LINE = 0.42  # of the highest ground


class _Ground(NamedTuple):
    height: Float
    """Metres above the sea."""
    altitude: Float
    """From 0 at the sea, or at the lowest ground, to 1 at the highest."""
    inland: Float
    """About how many radians it is from the coast. Negative at sea."""
    slope: Vector
    tilt: Vector
    cover: Vector


def is_lumpy(planet: Planet) -> Float:
    return (planet.number("highest") - planet.number("lowest")) * planet.number("radii_per_metre") > LUMPY


@node_group
def _drawn_ground(planet: Planet, up: Vector) -> _Ground:
    place = cube_map(up, planet.number("map_resolution"))
    here, gradient = read_with_gradient(planet.images[HEIGHT_MAP], place)
    lowest, highest, sea = (planet.number(key) for key in ("lowest", "highest", "ocean.level"))
    span, has_sea = highest - lowest, planet.number("has_sea")
    height, base = lowest + here * span - sea, mix(lowest - sea, 0, has_sea)
    scale = planet.number("radii_per_metre")
    return _Ground(
        height,
        saturate((height - base) / (highest - sea - base)),
        mix(1, height / span / (gradient.length() + 0.25), has_sea),
        gradient * (planet.number("style.relief") * mix(mix(0.75, 0, is_lumpy(planet)), 2.2, has_sea)),
        gradient * (span * scale / (1 + (height + sea) * scale) * is_lumpy(planet)),
        read_linear(planet.images[COVER_MAP], place),
    )


def _banded_rock(planet: Planet, ground: _Ground) -> Vector:
    """The gradients by height, read once for each band. Low bands are thinner, as most land is low."""
    count, has_sea = planet.number("style.bands"), planet.number("has_sea")
    curve = mix(1, 2, has_sea)
    band = banded(ground.altitude ** (1 / curve), count)
    sea = planet.number("ocean.level")
    height = mix(mix(planet.number("lowest") - sea, 0, has_sea), planet.number("highest") - sea, band**curve)
    dryness, boldness = planet.number("land.dryness") * 1.8, planet.number("style.boldness")
    is_dry = ground.cover.xyz[0] + dryness > 1.3
    tint = planet.gradient("land.region_tints", banded(ground.cover.xyz[0], count + 1)) / MIDDLE_GREY
    tint = mix((1, 1, 1), tint, planet.number("land.tinting"))
    usual, dry = (
        bold(planet, land_color(planet, height, saturate(edge - dryness), vector(1, 1, 1)) * tint)
        for edge in (0.8, 1.7)
    )
    # Without a sea, dry regions are dark markings, and they stay in the family of the ground's colour.
    color = mix(usual, mix(dry, toned(usual, fixed(-0.95)), boldness * (1 - has_sea) * 0.7), is_dry)
    return toned(color, (band - 0.45) * mix(1.1, 0.5, has_sea) * boldness)


def _biomes(planet: Planet, ground: _Ground, here: Climate) -> Vector:
    sand = planet.gradient("biomes.desert_colors", mix(0.45, 0.75, ground.cover.xyz[0] > 0.5))
    forest = planet.gradient("biomes.forest_colors", mix(0.6, 1, here.wetness > 1.7))
    grass = mix(
        planet.gradient("biomes.grass_colors", fixed(0.6)), forest, planet.number("style.boldness") * 0.5
    )
    is_grass, is_forest = here.wetness > 0.25, (here.wetness > 0.8) * (here.summer > 8)
    color = bold(planet, mix(mix(sand, grass, is_grass), forest, is_forest))
    color = toned(color, is_grass * (1 - is_forest) * planet.number("style.boldness") * 0.55)
    band = banded((ground.altitude - _TREE_LINE) / (1 - _TREE_LINE), planet.number("style.bands"))
    rock = toned(bold(planet, planet.gradient("land.steep_colors", band)), band * 1.2 - 0.5)
    return mix(color, rock, ground.altitude > _TREE_LINE)


def _water(planet: Planet, ground: _Ground) -> Vector:
    shallow, deep = (bold(planet, planet.vector(f"ocean.{name}_color")) for name in ("shallow", "deep"))
    is_abyss = (ground.height < planet.number("lowest") * 0.5) * (ground.inland < -2 * _SHALLOWS)
    color = mix(
        toned(shallow, fixed(0.35)), mix(shallow, deep, mix(0.35, 0.62, is_abyss)), ground.inland < -_SHALLOWS
    )
    return mix(
        color, toned(shallow, fixed(1.3)), (ground.inland > -_SURF) * (planet.number("ocean.foam") > 0)
    )


def _is_frozen(planet: Planet, up: Vector, ground: _Ground, here: Climate, is_sea: Float) -> Float:
    wander = noise(up + planet.number("noise_offset"), 4, 2, 0.4)
    extent = planet.number("ice.extent")
    from_pole = degrees(acos(abs(up.xyz[2])))
    cap = from_pole < extent + wander * minimum(extent, 90 - extent) * planet.number("ice.raggedness") * 0.7
    cold = mix(here.summer + 1, sea_temperature(here.summer, here.today) + 5, is_sea) + wander * 2.5
    return mix(cap, (cold < 0) * (planet.number("climate.moisture") > 0.05), planet.number("is_living"))


@node_group
def _dots(up: Vector, scale: Float, share: Float) -> Float:
    """1 in round dots, which this share of the cells has. At a constant 0, Cycles drops the texture."""
    cells = node("ShaderNodeTexVoronoi", {"Vector": up, "Scale": scale, "Randomness": 0.6}).outputs
    return (Float(cells["Distance"]) < 0.33) * (Vector(cells["Color"]).xyz[0] < share) * (share > 0)


class _Crater(NamedTuple):
    cover: Float
    lift: Float
    slope: Vector


@node_group
def _crater(up: Vector, scale: Float, share: Float, seed: Float) -> _Crater:
    """A round bowl with a pale rim. The true craters are too worn and too many to read as such."""
    inputs = {"Vector": up + seed, "Scale": scale, "Randomness": 0.6}
    cells = node("ShaderNodeTexVoronoi", inputs).outputs
    centre, (rank, size, _) = Vector(cells["Position"]) - seed, Vector(cells["Color"]).xyz
    # A cell whose point lies far off the surface would cut its crater short.
    is_there = (rank < share) * (share > 0) * (abs(centre.length() - 1) * scale < 0.3)
    offset = (up - centre.normalized()) * (scale / (size * 0.17 + 0.19))
    reach = offset.length()
    is_bowl, cover = reach < 1, (reach < 1.25) * is_there
    return _Crater(cover, cover * mix(0.45, -0.45, is_bowl), offset * mix(0, reach * 3.5, is_bowl))


@node_group
def land_ink(planet: Planet, up: Vector, speckles: Float, beach: Float) -> Ink:
    """Sea, land, ice and lava, each in a few solid colours."""
    ground = _drawn_ground(planet, up)
    here, living = climate(planet, only_after(ground.cover, up), ground.height), planet.number("is_living")
    _, ejecta, lowland = ground.cover.xyz
    color = mix(_banded_rock(planet, ground), _biomes(planet, ground, here), living)
    flats = toned(bold(planet, planet.vector("land.lowland_color")), planet.number("style.boldness") * -0.2)
    color = mix(color, flats, lowland > 0.5)
    color = toned(color, (ejecta * planet.number("craters.ray_brightness") > 0.3) * 0.8)
    slope = ground.slope
    cratering = mix(saturate(planet.number("crater_layers") * 4), 0, planet.number("has_sea"))
    for scale in _CRATER_SCALES:
        crater = _crater(
            only_after(color, up),
            fixed(scale),
            cratering * mix(0.95, 0.5, lowland > 0.5),
            planet.number("noise_offset"),
        )
        color, slope = toned(color, crater.lift), mix(slope, crater.slope, crater.cover)
    red, green, blue = color.xyz
    is_green = green > maximum(red, blue) * 1.03
    color = toned(color, is_green * _dots(only_after(color, up), fixed(34), speckles * 1.2) * -0.5)
    color = mix(color, mix(color, _SAND, 0.8), is_green * (ground.inland < beach))

    is_sea = ground.inland < 0
    color = mix(color, _water(planet, ground), is_sea)
    is_frozen = _is_frozen(planet, only_after(color, up), ground, here, is_sea)
    color = mix(
        color,
        bold(planet, planet.vector("ice.color")) * mix((1.04, 1.04, 1.04), (0.86, 0.97, 1.03), is_sea),
        is_frozen,
    )

    has_lava = planet.number("lava.glow") > 0
    is_molten = has_lava * maximum(is_sea, mix(0, here.embers > 0.02, living))
    heat = (ground.inland < -_SURF * 1.5) + (ground.inland < -_SHALLOWS)
    lava = encoded(planet.vector("lava.color")) ** vector(
        1, 1 / (1 + heat**2 * 0.9 + heat * 0.4), 1 - heat * 0.15
    )
    color = color * mix((1, 1, 1), (0.62, 0.5, 0.6), has_lava)
    towns = mix(0, sqrt(here.lights) * planet.number("night.brightness"), living) * (1 - is_sea)
    is_town = _dots(only_after(color, up), fixed(26), saturate(towns * 4))
    return Ink(
        color,
        slope * (1 - is_sea),
        ground.tilt,
        mix(encoded(planet.vector("night.color")), lava, is_molten),
        maximum(is_molten * ALWAYS, is_town),
    )
