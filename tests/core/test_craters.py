"""Craters, measured on the generated heights and held against the published lunar figures."""

import tracemalloc

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from planetgen import SettingError, generate
from planetgen.core.settings.schema import DEFAULTS
from planetgen.core.sphere.cube import area_share, node_areas
from planetgen.core.sphere.kernels import Span
from planetgen.core.sphere.places import direction_at, place_of, tangents
from planetgen.core.sphere.samples import Grid
from planetgen.core.steps import finish
from planetgen.core.world.figure import Form
from planetgen.core.world.patch import Patch
from planetgen.core.world.specks import specks
from tests.core.strategies import random_directions, seeds

MOON_KM = 1737.4
PLAIN = {
    "ocean.coverage": 0,
    "continents.height": 0,
    "continents.octaves": 1,
    "mountains.height": 0,
    "body.radius": MOON_KM,
    "craters.count": 0,
    "craters.floor_height": 0,
    "craters.floor_variation": 0,
    "craters.smoothness": 0,
    "craters.irregularity": 0,
    "craters.wear": 0,
    "ground.ridges": 0,
    "ground.dunes": 0,
    "ground.roughness": 0,
}
SITE = (20, 30)
OUTWARD = np.linspace(0, 2.4, 241)
RIM = 100


def plain(*placed, **changes):
    return generate("classic", 1, PLAIN | {"craters.placed": placed} | changes)


def around(place, diameter, outward=OUTWARD, bearings=8):
    """(bearings, distances, 3) directions, at distances in crater radii."""
    centre = np.array(direction_at(*place))
    east, north = (axis[:, 0] for axis in tangents(centre[:, None]))
    turns = np.linspace(0, 2 * np.pi, bearings, endpoint=False)[:, None, None]
    angles = 2 * np.arcsin(np.asarray(outward) * diameter / 4)[:, None]
    return centre * np.cos(angles) + (east * np.cos(turns) + north * np.sin(turns)) * np.sin(angles)


def heights_km(world, directions, spacing=0.0):
    return world.height(directions.reshape(-1, 3), spacing).reshape(directions.shape[:-1]) / 1000


def section_km(diameter_km, age=0.0, **changes):
    diameter = diameter_km / MOON_KM
    return heights_km(plain((*SITE, diameter, age), **changes), around(SITE, diameter)).mean(axis=0)


def peak_km(section):
    return section[0] - section.min()


@pytest.mark.parametrize("diameter", [1, 3, 8])
def test_small_craters_are_pikes_bowls(diameter):
    section = section_km(diameter)
    assert np.ptp(section) == pytest.approx(0.2 * diameter, rel=0.05)
    assert section.max() == pytest.approx(0.04 * diameter, rel=0.08)
    assert section.argmin() < 3 and abs(section.argmax() - RIM) <= 2


@pytest.mark.parametrize("diameter", [30, 60, 100])
def test_large_craters_have_pikes_depth_rim_floor_and_peak(diameter):
    section = section_km(diameter)
    assert np.ptp(section) == pytest.approx(1.044 * diameter**0.301, rel=0.05)
    assert section.max() == pytest.approx(0.236 * diameter**0.399, rel=0.08)
    assert peak_km(section) == pytest.approx(0.032 * diameter**0.9, rel=0.12)
    floor = OUTWARD[section < section.min() + 0.01 * np.ptp(section)].max() * diameter
    assert floor == pytest.approx(0.187 * diameter**1.249, rel=0.15)


def test_walls_slump_into_terraces():
    slopes = np.diff(section_km(90)[64:96])
    benches = (
        (slopes[1:-1] < slopes[:-2]) & (slopes[1:-1] <= slopes[2:]) & (slopes[1:-1] < 0.5 * slopes.max())
    )
    assert benches.sum() >= 2


def test_peaks_open_into_rings_and_basins_have_several():
    ringed, basin = section_km(260), section_km(900)
    assert peak_km(ringed) < 0.05 and 0.35 < OUTWARD[ringed[:65].argmax()] < 0.55
    crests = (basin[1:-1] > basin[:-2] + 1e-4) & (basin[1:-1] >= basin[2:])
    assert np.count_nonzero(np.diff(OUTWARD[1:-1][crests]) > 0.15) >= 2


def test_ejecta_thin_as_the_cube_of_distance_and_end():
    section = section_km(40)
    assert np.polyfit(np.log(OUTWARD[105:150]), np.log(section[105:150]), 1)[0] == pytest.approx(-3, abs=0.1)
    assert not section[1 + DEFAULTS.craters.rim_width + 0.01 < OUTWARD].any()


@pytest.mark.parametrize(
    ("gravity", "crust", "transition_km"),
    [(1.62, "rock", 15), (3.71, "rock", 8), (9.81, "rock", 4.5), (1.43, "ice", 2.6)],
    ids=["Moon", "Mars", "Earth", "Ganymede"],
)
def test_gravity_and_ice_set_where_bowls_turn_complex(gravity, crust, transition_km):
    body = {"craters.gravity": gravity, "craters.crust": crust}
    assert peak_km(section_km(0.65 * transition_km, **body)) < 1e-3
    assert peak_km(section_km(1.6 * transition_km, **body)) > 0.02 * transition_km


def test_the_artists_controls_do_as_they_say():
    usual = section_km(8)
    assert np.ptp(section_km(8, **{"craters.floor_height": 0.5})) < 0.7 * np.ptp(usual)
    assert section_km(8, **{"craters.rim_width": 0.3})[135] == 0 < usual[135]
    assert section_km(8, **{"craters.rim_steepness": 8})[120] < 0.5 * usual[120]
    sharpness = (np.diff(rows, 2).min() for rows in (section_km(8, **{"craters.smoothness": 1}), usual))
    assert 0 > next(sharpness) > 0.3 * next(sharpness)


def test_rims_are_irregular():
    world = plain((*SITE, 0.05, 0), **{"craters.irregularity": 0.5})
    radii = OUTWARD[heights_km(world, around(SITE, 0.05, bearings=48)).argmax(axis=1)]
    assert 0.01 < radii.std() < 0.08 and radii.mean() == pytest.approx(1, abs=0.06)


@given(
    st.sampled_from([(90, 0), (-90, 0), place_of((1, 1, 1)), place_of((-1, 1, -1)), (0, 45), (0, 180)])
    | st.tuples(st.floats(-90, 90), st.floats(-180, 180)),
    st.floats(0.004, 0.8),
)
def test_a_crater_is_the_same_on_a_corner_an_edge_or_a_pole(place, diameter):
    here, elsewhere = (heights_km(plain((*at, diameter, 0)), around(at, diameter)) for at in (place, SITE))
    assert np.abs(here - elsewhere).max() < 0.01 * np.ptp(elsewhere)


@pytest.mark.parametrize("old_diameter", [0.012, 0.04])
def test_a_young_crater_erases_an_old_one(old_diameter):
    young, old = (0, 0, 0.05, 0.1), (0, 0.7, old_diameter, 0.9)
    floor = around((0, 0), 0.05, np.linspace(0, 0.65, 30), 16)
    alone, both = heights_km(plain(young), floor), heights_km(plain(young, old), floor)
    assert np.abs(both - alone).max() < 0.01
    assert np.abs(heights_km(plain(young, (*old[:3], 0)), floor) - alone).max() > 1


def test_old_craters_are_worn():
    fresh, old = (section_km(10, age, **{"craters.wear": 0.85}) for age in (0, 1))
    assert np.ptp(old) < 0.4 * np.ptp(fresh) and old.max() < 0.3 * fresh.max()


def test_a_placed_crater_clears_the_mountains_under_it():
    floor = around(SITE, 0.2, np.linspace(0.3, 0.4, 5), 32)
    rugged = {"mountains.height": 5000, "mountains.coverage": 1, "craters.crust": "ice"}
    before, after = (heights_km(plain(*placed, **rugged), floor) for placed in ([], [(*SITE, 0.2, 0)]))
    assert after.std() < 0.2 * before.std()


def test_a_placed_crater_leaves_the_far_side_alone():
    far_side = around((-20, -150), 1)
    before, after = (
        heights_km(generate("moon", 1, {"craters.placed": placed, "maria.coverage": 0}), far_side, 0.003)
        for placed in ([], [(*SITE, 0.1, 0.1)])
    )
    assert np.array_equal(before, after)


@pytest.mark.parametrize(
    "placed",
    [[[0, 0, 0.1]], [[91, 0, 0.1, 0]], [[0, 0, 0, 0]], [{"size": 0.1}], "here", [[0, 0, 0.01, 0]] * 201, 5],
)
def test_a_bad_list_of_craters_is_refused_with_its_limits(placed):
    with pytest.raises(SettingError, match=r"at most 200 entries, each \[latitude from -90 to 90"):
        generate("classic", 1, {"craters.placed": placed})


def test_giant_placed_craters_count_toward_the_limit():
    with pytest.raises(SettingError, match="place smaller craters"):
        generate("classic", 1, {"craters.placed": [[0, 0, 1, 0]] * 200})


@settings(max_examples=10)
@given(seeds, st.floats(0.005, 0.05), st.floats(0.1, 0.5))
def test_the_catalogue_keeps_to_its_count_range_and_bias(seed, smallest, largest):
    changes = PLAIN | {"craters.count": 500, "craters.smallest": smallest, "craters.largest": largest}
    even, biased = (
        generate("classic", seed, changes | {"craters.small_bias": bias}).impacts.catalogue.wider_than(0)
        for bias in (0.5, 3)
    )
    assert len(even.diameters) == len(biased.diameters) == 500
    assert 0.99 * smallest < biased.diameters.min() < even.diameters.max() < 1.01 * largest
    assert np.median(biased.diameters) < np.median(even.diameters)


def test_more_craters_leave_the_first_ones_in_place():
    few, many = (plain(**{"craters.count": count}).impacts.catalogue.wider_than(0) for count in (10, 50))
    assert np.array_equal(few.directions, many.directions[:, :10])


def test_secondaries_lie_in_chains_that_point_at_their_parent():
    found = plain((90, 0, 0.1, 0), **{"craters.secondaries": 1}).impacts.catalogue.wider_than(0)
    x, y, z = found.directions[:, 1:].reshape(3, 20, -1)
    assert found.diameters[1:].max() < 0.008 and np.arccos(z).min() > 0.07
    along = np.ptp(np.arccos(z), axis=1)
    across = np.ptp(np.unwrap(np.arctan2(y, x), axis=1), axis=1) * np.hypot(x, y).mean(axis=1)
    assert np.median(along / across) > 3


def close_up(world, width, side=200):
    """Heights, in sample spacings, on a square of ground about `width` radians across."""
    steps = np.linspace(-width / 2, width / 2, side)
    directions = np.stack(np.broadcast_arrays(1.0, 0.3 + steps, 0.2 + steps[:, None]), axis=-1)
    return heights_km(world, directions, width / side) / (MOON_KM * width / side)


@pytest.mark.parametrize("width", [1e-1, 1e-2, 1e-3, 1e-4])
def test_small_craters_saturate_the_ground_at_every_scale(width):
    heights = close_up(plain(**{"craters.saturation": 1}), width)
    # A fresh bowl D samples wide curves by 0.8 / D both ways, whatever slope it lies on.
    across, down = np.diff(heights, 2, axis=1)[1:-1], np.diff(heights, 2, axis=0)[:, 1:-1]
    curvature = np.minimum(across, down)
    in_bowls = np.mean((curvature > 0.8 / 32) & (curvature < 0.8 / 8))
    trask = np.pi / 2 * 0.079 * np.log(32 / 8)
    assert in_bowls == pytest.approx(trask, rel=0.35)


@pytest.fixture(scope="module")
def moons():
    return [generate("moon", seed) for seed in range(9001, 9006)]


def recognisable(moon, diameter_km, most=400):
    """A crater shows if three quarters of its rim stand a tenth of a fresh depth above its floor."""
    found = moon.impacts.catalogue.wider_than(diameter_km / MOON_KM)
    some = found.chosen(np.random.default_rng(0).permutation(len(found.diameters))[:most])
    craters = zip(map(place_of, some.directions.T), some.diameters, strict=True)
    rings = np.stack([around(place, diameter, [0.3, 1], 12) for place, diameter in craters])
    floors, rims = np.moveaxis(heights_km(moon, rings, 0.002), -1, 0)
    standing = np.quantile(rims, 0.25, axis=1) - np.median(floors, axis=1)
    return len(found.diameters) * np.mean(standing > 0.1 * 1.044 * (some.diameters * MOON_KM) ** 0.301)


@pytest.mark.parametrize(("diameter_km", "real"), [(20, 5185), (40, 2182), (100, 321), (300, 30)])
def test_the_moon_has_the_real_numbers_of_craters(moons, diameter_km, real):
    counts = [recognisable(moon, diameter_km) for moon in moons]
    assert np.median(counts) == pytest.approx(real, rel=0.3)


def test_the_moon_has_the_real_relief(moons):
    faces = [moon.height_faces(200) / 1000 for moon in moons]
    deviations = [np.sqrt(area_share((km - area_share(km)) ** 2)) for km in faces]
    assert np.median(deviations) == pytest.approx(2.3, rel=0.2)
    assert np.median([km.min() for km in faces]) == pytest.approx(-8.6, rel=0.3)
    assert np.median([km.max() for km in faces]) == pytest.approx(10.6, rel=0.3)


def test_maria_are_low_smooth_and_mostly_on_the_near_side(moons):
    for moon in moons[:3]:
        heights = moon.height_faces(200)
        is_sea = finish(moon.cover_steps(moon.height_faces(200)))[2] > 0.5
        slopes = np.hypot(*np.gradient(heights, axis=(1, 2)))
        assert area_share(is_sea) == pytest.approx(moon.settings.maria.coverage, abs=0.05)
        assert np.median(slopes[is_sea]) < 0.15 * np.median(slopes[~is_sea])
        assert heights[is_sea].mean() < heights[~is_sea].mean() - 1000
        near, far = ((is_sea[face] * node_areas(200)).sum() for face in (3, 2))
        assert near > 3 * far


def test_lava_leaves_a_ghost_of_an_old_crater_and_a_young_one_whole():
    flooded = {"continents.height": 3000, "continents.octaves": 2, "maria.coverage": 0.5}
    directions = random_directions(2000)
    site = place_of(directions[plain(**flooded | {"maria.coverage": 0}).height(directions).argmin()])
    bare, old, young = (
        heights_km(plain(*placed, **flooded), around(site, 0.01)).mean(axis=0)
        for placed in ([], [(*site, 0.01, 0.8)], [(*site, 0.01, 0.1)])
    )
    assert np.ptp(young - bare) > 2
    assert 0.03 < np.ptp(old - bare) / np.ptp(young - bare) < 0.2


def test_only_young_craters_have_rays_and_they_are_long_and_broken():
    def ejecta(*placed):
        world = plain(*placed, **{"craters.count": 1})
        return finish(world.cover_steps(world.height_faces(128)))[1][4]

    bare = ejecta()
    young, old = (ejecta((90, 0, 0.05, age)) - bare for age in (0, 0.6))
    distance = np.hypot(*np.mgrid[-64:65, -64:65]) * np.pi / 256 / 0.025
    far_out = young[(distance > 15) & (distance < 20)]
    assert not old.any() and young[distance < 2].mean() > 0.3
    assert far_out.max() > 0.15 and np.median(far_out) < 0.2 * far_out.max()


def test_heights_at_many_spacings_do_not_pile_up_in_memory():
    world = generate("moon", 1)
    world.height([[1, 0, 0]])
    tracemalloc.start()
    for spacing in np.linspace(1e-6, 2e-5, 10):
        world.height([[1, 0, 0]], spacing)
    held, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert held < 10e6
    for spacing in np.linspace(0.01, 0.03, 40):
        world.height([[1, 0, 0]], spacing)
    assert 1 < len(world.impacts._bands) <= 16


@pytest.mark.parametrize("diameter", [1e-5, 1e-4])
def test_a_small_patch_finds_the_specks_that_a_wide_one_does(diameter):
    form, resolution = Form(0, DEFAULTS.figure), 2**21

    def covered(start, count):
        grid = Grid(0, Span(9000, 8, resolution), Span(start, count, resolution))
        found = specks(Patch(grid, form), 1, "test", diameter, 0.5)
        return np.isin(np.arange(8 * count), found.samples).reshape(grid.shape)

    wide = covered(0, 8000)
    assert wide.any()
    np.testing.assert_array_equal(np.hstack([covered(start, 8) for start in range(0, 8000, 8)]), wide)
