"""The colour of a living world's ground, and its snow and ice, from the climate at each pixel."""

from math import tau
from typing import NamedTuple

from ..core.ground.habitat import FOREST_SUMMER_C, FOREST_WETNESS, GRASS_SUMMER_C, GRASS_WETNESS, heat_of
from ..core.maps import CLIMATE_MAP, LIFE_MAP, NO_LIGHT, SWINGS_C, TEMPERATURES_C, WETTEST
from ..core.world.climate import LAPSE_C_PER_M
from ..core.world.rivers import RIVER_BANK, RIVER_WETNESS
from .cube_map import cube_map, read_linear
from .ice import Ice
from .nodes.functions import cos, maximum, minimum, mix, saturate, smoothstep
from .nodes.groups import node_group
from .nodes.sockets import Float, Vector
from .settings_group import Planet


class Climate(NamedTuple):
    """Temperatures are in degrees Celsius, at the ground's height."""

    mean: Float
    summer: Float
    today: Float
    wetness: Float
    """Rain over what could evaporate: desert below 0.3, forest above 1."""
    fresh_water: Float
    lights: Float
    embers: Float


class Temperatures(NamedTuple):
    mean: Float
    summer: Float
    today: Float


@node_group
def sea_level_climate(planet: Planet, reading: Vector) -> Temperatures:
    """A reading of the climate map, under the live warmth and season."""
    temperature, swing, _ = reading.xyz
    mean, swing = mix(*TEMPERATURES_C, temperature) + planet.number("climate.warmth"), mix(*SWINGS_C, swing)
    return Temperatures(mean, mean + abs(swing), mean - swing * cos(planet.number("climate.season") * tau))


def sea_temperature(summer: Float, today: Float) -> Float:
    """Water keeps some of the summer's heat."""
    return mix(today, summer, 0.45)


def flowing(planet: Planet, summer: Float) -> Float:
    """Drought empties the rivers, and ice sheets bury them."""
    return smoothstep(minimum(planet.number("climate.moisture") * 15, summer + 5), 0, 6)


@node_group
def climate(planet: Planet, up: Vector, height: Float) -> Climate:
    """The simulated climate, under the live warmth, moisture, season and sea level."""
    place = cube_map(up, planet.number("map_resolution"))
    reading = read_linear(planet.images[CLIMATE_MAP], place)
    water, lights, valley = read_linear(planet.images[LIFE_MAP], place).xyz
    chill = maximum(height, 0) * LAPSE_C_PER_M
    mean, summer, today = (celsius - chill for celsius in sea_level_climate(planet, reading))
    wetness, light = reading.xyz[2], (lights - NO_LIGHT) * 2
    moisture = planet.number("climate.moisture")
    beside_river = minimum(valley * 2, 1)
    width = planet.number("erosion.rivers") * smoothstep(valley, 0.03, 0.14) * (2 * RIVER_BANK)
    rivers = saturate((width - abs(water - 0.5)) * (2.5 / RIVER_BANK))
    return Climate(
        mean,
        summer,
        today,
        (wetness**2 * WETTEST * (1 + 0.25 * beside_river) + beside_river**2 * RIVER_WETNESS) * moisture,
        maximum(rivers, smoothstep(valley, 0.68, 0.8)) * flowing(planet, summer),
        maximum(light, 0) ** 2,
        minimum(light, 0) ** 2,
    )


@node_group
def biome_color(
    planet: Planet, mean: Float, summer: Float, today: Float, wetness: Float, region: Float, tint: Vector
) -> Vector:
    """Desert, through grassland, to forest, with no border between them."""
    mottling = planet.number("land.mottling")
    grain = (tint.xyz[1] - 1) * mottling
    heat = heat_of(mean)
    wetness = wetness * (1 + grain * 3 + (0.5 - region) * mottling * 0.7)
    soil = planet.gradient(
        "biomes.desert_colors", region * mix(0.42, 1, smoothstep(mean, -2, 20)) + grain * 0.25
    )
    weathered = smoothstep(mean, 15, 26) * smoothstep(wetness, 0.03, 0.3) * smoothstep(-region, -0.85, -0.3)
    soil = mix(soil, planet.vector("biomes.red_soil"), weathered * 0.8)
    # Leaves thin out in the cold season.
    leaves = mix(0.7, 1, smoothstep(today, 0, 12))
    grass = smoothstep(wetness, *GRASS_WETNESS) * smoothstep(summer, *GRASS_SUMMER_C)
    # Trees stand thinner on sandy soil.
    clearings = mix(1, 0.62, smoothstep(region + grain * 2.5, 0.4, 0.95))
    forest = (
        mix(smoothstep(wetness, *FOREST_WETNESS), smoothstep(wetness, 0.5, 0.64), 0.35)
        * smoothstep(summer + grain * 12, *FOREST_SUMMER_C)
        * leaves
        * clearings
    )
    color = mix(soil, planet.gradient("biomes.grass_colors", heat), grass)
    color = mix(color, planet.gradient("biomes.forest_colors", heat), forest)
    # The wettest forest is the darkest, which shows the valleys even where trees hide the ground.
    color = color * mix(1.12, 0.7, smoothstep(wetness, 0.7, 3.2))
    # Sand is smooth, so it takes back most of the tint that all ground is given.
    sand = smoothstep(region, 0.45, 0.75) * (1 - grass) * 0.7
    return color * (1 + (region - 0.5) * mottling * 0.7 * grass) / mix((1, 1, 1), tint, sand)


@node_group
def snow_and_ice(
    planet: Planet,
    region: Float,
    summer: Float,
    today: Float,
    wetness: Float,
    water: Float,
    flatness: Float,
    tint: Vector,
) -> Ice:
    """Ice sheets where summer freezes, snow where today does, and pack ice split by leads."""
    grain = tint.xyz[1] - 1
    supply = smoothstep(wetness, 0, 0.9)
    # Snow slides off steep slopes, and dry air leaves high deserts bare.
    delay = grain * 14 + minimum((1 - flatness) * 70, 11) + (1 - supply) * 5
    sheet = smoothstep(-summer - delay, -4, 7) ** 1.5
    # Trees stand above the winter's snow.
    trees = smoothstep(wetness * (1 + grain * 4), 0.2, 2.4) * smoothstep(summer + grain * 20, 6, 15)
    snow = smoothstep(-today - delay, -1, 10) ** 2 * mix(0.9, 0.14, trees)
    # The pack thins into streamers at its edge. Deep inside it even the leads freeze over.
    frozen = region * 7 + grain * 5 - sea_temperature(summer, today)
    pack = smoothstep(frozen, 8.2, 8.7) * minimum(frozen * 0.04 + 0.4, 1)
    cover = mix(maximum(sheet, snow) * smoothstep(planet.number("climate.moisture"), 0, 0.15), pack, water)
    thick = smoothstep(-summer, 3, 16)
    sea_ice = mix((0.12, 0.21, 0.32), (0.92, 0.96, 1), saturate(region * 1.15 + grain * 0.7) ** 0.9)
    color = planet.vector("ice.color") * mix((1, 1, 1), tint, 0.2) * mix((1, 1, 1), sea_ice, water)
    return Ice(cover, cover * thick * planet.number("ice.thickness"), color)
