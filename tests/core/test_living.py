"""Figures of Earth are from ETOPO at 20 arc-minutes, and from Peel, Finlayson and McMahon (2007)."""

from functools import cache

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from planetgen import generate
from planetgen.core.settings.preset_files import resolve
from planetgen.core.sphere.cube import area_share
from planetgen.core.sphere.field import face_directions, gradient, softened
from planetgen.core.sphere.graph import Graph, graph_of
from planetgen.core.sphere.samples import sampled, sampled_faces
from planetgen.core.steps import finish
from planetgen.core.world import climate
from planetgen.core.world.deltas import Deltas
from planetgen.core.world.drainage import Land, drain
from planetgen.core.world.dust import swept
from planetgen.core.world.eruptions import erupt
from planetgen.core.world.gullies import gullies
from planetgen.core.world.landforms import GreatLandforms
from planetgen.core.world.living import EROSION_CELLS, water_balance_mm
from planetgen.core.world.rivers import RIVER_BANK
from planetgen.core.world.terrain import make_world
from tests.core.strategies import random_directions, seeds

UNTUNED_SEEDS = range(9001, 9008)
LATITUDE = np.degrees(np.arcsin(face_directions(128)[2].clip(-1, 1)))


@cache
def earth(seed=9001):
    return generate("earth", seed)


def draft(changes, seed=9001):
    return finish(make_world(resolve("earth", seed, changes), draft=True))


def median(figure):
    return np.median([figure(earth(seed)) for seed in UNTUNED_SEEDS], axis=0)


def height_figures(world):
    heights = world.height_faces(270)
    land = heights > 0
    return (
        area_share(land),
        area_share(land & (heights < 1000)) / area_share(land),
        -area_share(heights * ~land) / area_share(~land),
        area_share((heights > -3000) & (heights < -1000)),
        area_share(~land & (heights > -200)),
    )


@pytest.mark.slow
def test_heights_are_spread_as_on_earth():
    land, low_land, mean_depth, between_modes, shelf = median(height_figures)
    assert land == pytest.approx(0.29, abs=0.01)
    assert 0.62 < low_land < 0.82 and 3200 < mean_depth < 4200
    assert between_modes < 0.14 and 0.035 < shelf < 0.08


def climate_shares(world):
    heights, weather = world.height_faces(128), world.ground.simulation.weather
    mean, swing = weather.temperature_c - climate.LAPSE_C_PER_M * heights, np.abs(weather.swing_c)
    # Köppen's classes, with his threshold for rain that falls all year round.
    tests = [mean + swing < 10, weather.rain_mm < 20 * mean + 140, mean - swing < 0, mean - swing >= 18]
    classes = np.select(tests, range(4), default=4)
    return [area_share((classes == index) & (heights > 0)) / area_share(heights > 0) for index in range(5)]


@pytest.mark.slow
def test_climates_share_the_land_as_on_earth():
    polar, arid, cold, tropical, temperate = median(climate_shares)
    assert (polar, arid, cold, tropical, temperate) == pytest.approx((0.13, 0.3, 0.25, 0.19, 0.13), abs=0.08)


def test_rain_peaks_at_the_equator_fails_at_30_and_returns_at_55():
    bands = np.abs(LATITUDE).astype(int).ravel() // 2
    rain = median(
        lambda world: np.bincount(bands, world.ground.simulation.weather.rain_mm.ravel()) / np.bincount(bands)
    )
    driest = 8 + rain[8:25].argmin()
    wet_again = driest + rain[driest:].argmax()
    assert rain.argmax() * 2 + 1 <= 5 and 24 <= driest * 2 + 1 <= 36 and 47 <= wet_again * 2 + 1 <= 60
    assert rain[driest] < 0.2 * rain.max() and rain[wet_again] > 1.8 * rain[driest]


def test_a_range_across_the_westerlies_casts_a_rain_shadow():
    x, y, _ = face_directions(128)
    longitude = np.degrees(np.arctan2(y, x))
    heights = np.where(np.abs(longitude) < 25, 100 + 3500 * np.exp(-((longitude / 4) ** 2)), -1000).astype(
        np.float32
    )
    rain = finish(climate.simulate(1, heights, True, 23.4, False)).rain_mm
    west, east = (
        rain[(np.abs(np.abs(LATITUDE) - 52) < 5) & (np.abs(longitude - side) < 2)].mean() for side in (-5, 8)
    )
    assert west > 3 * east


def test_tilt_hardens_the_seasons_and_warms_the_poles():
    upright, tilted = (draft({"climate.axial_tilt": tilt}).ground.simulation.weather for tilt in (0, 45))
    assert not upright.swing_c.any() and tilted.swing_c[4].mean() > 10 and tilted.swing_c[5].mean() < -10
    assert tilted.temperature_c[4:].mean() > upright.temperature_c[4:].mean() + 5


def test_the_sea_softens_the_seasons():
    simulation = earth().ground.simulation
    band, land = np.abs(np.abs(LATITUDE) - 45) < 8, simulation.crust.height_m > 0
    swing = np.abs(simulation.weather.swing_c)
    assert swing[band & land].mean() > 1.3 * swing[band & ~land].mean()


def test_a_locked_world_has_a_hot_wet_side_and_a_frozen_one():
    weather = draft({"climate.tidally_locked": True}).ground.simulation.weather
    assert weather.temperature_c[0].min() > 0 > -30 > weather.temperature_c[1].max()
    assert weather.rain_mm[0].mean() > 10 * weather.rain_mm[1].mean()


@settings(max_examples=15)
@given(seeds, st.floats(0.02, 0.9))
def test_every_node_of_any_terrain_drains_to_the_sea(seed, sea):
    graph = Graph(12)
    heights = (
        np.random.default_rng(seed).integers(0, 20, len(graph.areas)).astype(np.float32)
    )  # with many ties
    land = Land(graph, heights > 20 * sea)
    drainage = finish(drain(land, heights[land.nodes]))
    assert (drainage.receivers[: land.count] != np.arange(land.count)).all()
    assert drainage.accumulated(np.ones(len(land.nodes)))[land.count :].sum() == len(land.nodes)
    assert (drainage.spill_m >= heights[land.nodes]).all()


@pytest.mark.parametrize("preset", ["earth", "desert"])
def test_water_is_conserved(preset):
    simulation, graph = generate(preset, 9001).ground.simulation, graph_of(EROSION_CELLS)
    eroded = simulation.eroded
    to_sea = eroded.flow[~eroded.is_sea & eroded.is_sea[eroded.receivers]].sum()
    runoff, _ = water_balance_mm(simulation.weather, simulation.crust.height_m)
    fallen = area_share(runoff * graph.to_faces(~eroded.is_sea)[:, ::2, ::2]) * len(eroded.flow)
    assert to_sea + eroded.evaporated.sum() == pytest.approx(fallen, rel=0.03)
    assert eroded.evaporated.min() > -1 and not eroded.evaporated[eroded.is_sea].any()


def river_figures(world):
    eroded, graph = world.ground.simulation.eroded, graph_of(EROSION_CELLS)
    nodes = np.flatnonzero(~eroded.is_sea)
    area, length = np.ones(len(eroded.flow)), np.zeros(len(eroded.flow))
    here, walked = nodes, np.zeros(len(nodes))
    while len(here):
        walked = walked + graph.distances(here, eroded.receivers[here])
        here = eroded.receivers[here]
        np.add.at(area, here, 1)
        np.maximum.at(length, here, walked)
        here, walked = here[~eroded.is_sea[here]], walked[~eroded.is_sea[here]]
    rivers = nodes[area[nodes] > 30]
    ahead = rivers
    for _ in range(4):
        ahead = eroded.receivers[ahead]
    start, end = graph.positions[:, rivers], graph.positions[:, ahead]
    middle = np.abs(start).max(axis=0) > 0.92  # of a face, where the grid runs along the axes
    run = np.sort(np.abs(end - start)[:, middle], axis=0)
    eightfold = np.cos(8 * np.arctan2(run[1], run[2])).mean()
    return np.polyfit(np.log(area[rivers]), np.log(length[rivers]), 1)[0], eightfold


def test_rivers_follow_hacks_law_and_no_grid():
    exponent, eightfold = median(river_figures)
    assert 0.5 <= exponent <= 0.6
    assert abs(eightfold) < 0.2  # 1 if every reach ran along the grid or its diagonals


def test_coasts_do_not_depend_on_resolution():
    coarse, fine = earth().height_faces(200), earth().height_faces(800)[:, ::4, ::4]
    assert np.mean((coarse > 0) != (fine > 0)) < 0.01
    other = generate("earth", 9001, {"maps.resolution": 64, "mesh.resolution": 9})
    assert np.array_equal(other.height_faces(200), coarse)


def test_a_draft_has_the_same_continents():
    assert np.mean((draft({}).height_faces(80) > 0) != (earth().height_faces(80) > 0)) < 0.05


def test_a_later_stage_does_not_repeat_the_earlier_ones():
    first, second = (generate("earth", 9002, {"erosion.creep": creep}).ground.simulation for creep in (0, 1))
    assert first.crust is second.crust and first.weather is second.weather

    def roughness(simulation):
        slopes = gradient(graph_of(EROSION_CELLS).to_faces(simulation.eroded.height_m).clip(0, None))
        return np.abs(slopes).mean()

    assert roughness(second) < 0.9 * roughness(first)


def test_erosion_cuts_valleys_and_sediment_fills_hollows():
    def eroded(changes):
        return generate("earth", 9001, changes).ground.simulation.eroded

    none, deep = eroded({"erosion.strength": 0}), eroded({"erosion.strength": 1})
    rivers = deep.flow > 20_000
    assert deep.height_m[rivers].mean() < 0.8 * none.height_m[rivers].mean()
    clear, silted = (eroded({"erosion.sediment": share}) for share in (0, 1))
    assert np.count_nonzero(silted.lake_depth_m) < 0.7 * np.count_nonzero(clear.lake_depth_m)


def test_gullies_run_downhill_and_keep_to_the_mountains():
    points = (random_directions(4000) * 0.1 + (0, 0, 1)).T.astype(np.float32)
    downhill = np.zeros_like(points) + np.float32([[1], [0], [0]])
    here = gullies(points, downhill, 0.001, 1)
    along, across = (
        np.std(gullies(points + np.float32(step)[:, None], downhill, 0.001, 1) - here)
        for step in np.eye(3)[:2] * 4e-4
    )
    assert across > 1.5 * along
    smooth = generate("earth", 9001, {"erosion.gullies": 0}).height_faces(256)
    carving = np.abs(earth().height_faces(256) - smooth)
    assert np.median(carving[smooth > 2500]) > 10 * np.median(carving[(smooth > 0) & (smooth < 400)])


def test_plate_controls_do_what_they_say():
    def heights(changes):
        return draft(changes).height_faces(64)

    def coastline(faces):
        return np.count_nonzero(np.diff(faces > 0, axis=1))

    assert coastline(heights({"plates.continents": 25})) > 1.3 * coastline(heights({"plates.continents": 1}))
    assert (
        heights({"plates.mountain_height": 12_000}).max()
        > 1.6 * heights({"plates.mountain_height": 3000}).max()
    )
    many, few = (draft({"plates.count": count}).ground.simulation.crust for count in (40, 3))
    assert many.unrest.mean() > 2 * few.unrest.mean()
    assert np.mean(heights({"plates.old_ranges": 1}) > 1500) > np.mean(
        heights({"plates.old_ranges": 0}) > 1500
    )
    small_seas = generate("earth", 9001, {"ocean.coverage": 0.3}).height_faces(270)
    assert area_share(small_seas < 0) == pytest.approx(0.3, abs=0.01)
    x, y, z = random_directions(3000).T
    turned = draft({"plates.turn": 90}).height(np.stack([x, -z, y], axis=1))
    assert np.corrcoef(turned, draft({}).height(np.stack([x, y, z], axis=1)))[0, 1] > 0.9


def test_lights_gather_on_mild_low_coasts():
    world = earth()
    heights = world.height_faces(256)
    lights = finish(sampled_faces(lambda samples: world.ground.life_of(samples).lights, 256))
    polar = np.abs(face_directions(256)[2]) > 0.93
    lowland = lights[(heights > 0) & (heights < 150) & ~polar].mean()
    assert lowland > 4 * lights[heights > 1500].mean() and lowland > 10 * lights[polar].mean()
    assert lowland > 50 * lights[heights < -2000].mean()


def test_rivers_widen_downstream():
    eroded, graph = earth().ground.simulation.eroded, graph_of(EROSION_CELLS)

    def water(low, high):
        nodes = graph.positions[:, (eroded.flow > low) & (eroded.flow < high)]
        across = sampled(lambda samples: earth().ground.life_of(samples).water, nodes, 0.003)
        return np.mean(np.abs(across - 0.5) < RIVER_BANK)

    assert water(1e5, np.inf) > 2 * water(4e3, 1e4) > 0


def test_cold_coasts_are_more_ragged_than_warm_ones():
    def raggedness(world):
        fine, temperature = world.height_faces(512) > 0, world.ground.simulation.weather.temperature_c
        shores = [(land[:, 1:] != land[:, :-1])[..., :-1] for land in (fine, fine[:, ::8, ::8])]
        cold, warm = (
            shores[0][zone.repeat(4, 1).repeat(4, 2)].sum() / shores[1][zone[:, ::2, ::2]].sum()
            for zone in (temperature[:, :-1, :-1] < 2, temperature[:, :-1, :-1] > 15)
        )
        return cold / warm

    assert np.median([raggedness(earth(seed)) for seed in UNTUNED_SEEDS[:3]]) > 1.15


def test_great_rivers_build_land_on_the_shelf():
    eroded = earth().ground.simulation.eroded
    built = Deltas(graph_of(EROSION_CELLS), eroded).built_on(eroded.height_m)
    gained = eroded.is_sea & (built > 0)
    assert np.count_nonzero(gained) > 20 and eroded.height_m[gained].min() > -250
    assert (built >= eroded.height_m).all()


def test_leads_keep_to_the_sea():
    simulation = earth().ground.simulation
    cracked, heights = simulation.leads.faces[:, ::5, ::5] > 0.05, simulation.crust.height_m
    assert cracked[heights < -1000].mean() > 0.01 > 10 * cracked[heights > 300].mean()


def test_lava_erupts_along_restless_crust_and_blackens_it():
    unrest = (np.abs(LATITUDE) < 5).astype(np.float32)
    heights = 3000 - 20 * np.abs(LATITUDE)
    few, many = (finish(erupt(1, amount, unrest, heights)) for amount in (0.1, 1))
    little, heat = (finish(sampled_faces(eruptions.heat, 128)) for eruptions in (few, many))
    soil = finish(sampled_faces(lambda samples: many.resurfaced(samples.zeros() + 0.5, samples), 128))
    assert heat.mean() > 3 * little.mean() > 0
    assert heat[unrest > 0].mean() > 5 * heat[np.abs(LATITUDE) > 30].mean()
    assert soil[heat > 0.2].mean() < 0.6 * soil[heat == 0].mean()


def test_wind_leaves_dark_sand_in_hollows():
    heights = np.zeros((6, 129, 129), np.float32)
    heights[:, 8::16, 8::16] = -2000
    regions = finish(swept(1, 1, np.full_like(heights, 0.5), heights))
    assert regions[heights < 0].mean() > regions.mean() + 0.1


def test_sand_seas_leave_the_sand_calm():
    def patchiness(amount):
        sand = generate("desert", 9001, {"landforms.sand_seas": amount}).ground.simulation.sand.faces
        return np.median(np.abs(sand - softened(sand, 32, 1)))

    assert patchiness(1) < 0.6 * patchiness(0)


def test_aprons_bury_the_cliffs_of_shields():
    def slopes(aprons):
        shields = GreatLandforms(
            4, resolve("mars", 4, {"landforms.aprons": aprons, "landforms.canyons": 0}).landforms
        )
        return np.linalg.norm(gradient(finish(sampled_faces(shields.height_m, 256))), axis=0)

    assert np.quantile(slopes(1), 0.999) < 0.7 * np.quantile(slopes(0), 0.999)


def test_mars_has_tall_shields_and_a_deep_canyon():
    plain = generate("mars", 4, {"landforms.volcanoes": 0, "landforms.canyons": 0}).height_faces(200)
    shields = generate("mars", 4, {"landforms.canyons": 0}).height_faces(200) - plain
    canyon = generate("mars", 4, {"landforms.volcanoes": 0}).height_faces(200) - plain
    assert shields.max() > 10_000 and shields.min() > -1
    assert canyon.min() < -5500 and 0.002 < area_share(canyon < -3000) < 0.02
