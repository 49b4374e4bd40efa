from functools import cache

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from planetgen import SettingError, generate
from planetgen.core.build import Needs, compute
from planetgen.core.settings.preset_files import BUILT_IN, resolve
from planetgen.core.settings.schema import DEFAULTS, MAX_CRATER_LAYERS
from planetgen.core.sphere.samples import tiles
from planetgen.core.steps import finish
from planetgen.core.world.rings import ring_profile
from tests.core.strategies import random_directions, seeds, some_changes

DIRECTIONS = random_directions(20_000)
FLAT = {"continents.height": 0, "mountains.height": 0, "ocean.coverage": 0}


def node_directions(resolution):
    return np.stack([grid.directions for grid in tiles(resolution)], axis=1).reshape(3, -1).T


@pytest.mark.parametrize("preset", BUILT_IN)
def test_faces_and_scattered_points_show_one_world(preset):
    world = generate(preset, 3, {"cells.depth": 500})
    faces = world.height_faces(100)
    assert faces.shape == (6, 101, 101) and faces.dtype == np.float32
    # A metre, or what 32 bits can hold of a giant's flattening.
    assert np.abs(world.height(node_directions(100), np.pi / 200) - faces.ravel()).max() < max(
        1, 1e-6 * np.ptp(faces)
    )


@cache
def shared_nodes(resolution):
    """For each node of the faces, the number of its place on the sphere."""
    return np.unique(node_directions(resolution).round(4) + 0.0, axis=0, return_inverse=True)[1]


@pytest.mark.parametrize("preset", list(reversed(BUILT_IN)))
def test_faces_agree_where_they_meet(preset):
    heights = generate(preset, 5).height_faces(200).ravel()
    node = shared_nodes(200)
    means = np.bincount(node.ravel(), heights) / np.bincount(node.ravel())
    assert len(means) == 6 * 200**2 + 2
    assert np.abs(heights - means[node.ravel()]).max() < 0.5


def test_coasts_stay_put_when_the_resolution_changes():
    world = generate("classic", 9)
    coarse, fine = world.height_faces(150), world.height_faces(600)[:, ::4, ::4]
    assert np.mean((coarse > 0) != (fine > 0)) < 0.015
    assert abs(np.mean(coarse - fine)) < 0.01 * fine.std()


@settings(max_examples=10)
@given(seeds, st.floats(0.05, 1))
def test_coverage_is_the_share_below_sea_level(seed, coverage):
    heights = generate("classic", seed, {"ocean.coverage": coverage}).height(DIRECTIONS)
    assert np.mean(heights < 0) == pytest.approx(coverage, abs=0.015)


def test_a_seed_is_one_planet():
    first, again, other = (generate("classic", seed).height(DIRECTIONS) for seed in (1, 1, 2))
    assert np.array_equal(first, again) and abs(np.corrcoef(first, other)[0, 1]) < 0.5


@settings(max_examples=12)
@given(seeds)
def test_every_seed_has_mountains_and_plains(seed):
    with_ranges, without = (
        generate("classic", seed, changes).height(DIRECTIONS) for changes in ({}, {"mountains.height": 0})
    )
    lift = (with_ranges - without)[with_ranges > 0]
    assert lift.max() > 2500 and np.mean(lift < 100) > 0.2


def test_ridges_can_be_subtracted():
    def heights(mode):
        changes = FLAT | {"mountains.height": 3000, "mountains.mode": mode, "craters.count": 0}
        changes |= {"ground.ridges": 0, "ground.dunes": 0, "ground.roughness": 0}
        return generate("classic", 2, changes).height(DIRECTIONS)

    assert heights("add").max() > 1500 and np.array_equal(heights("add"), -heights("subtract"))


def test_the_ocean_floor_deepens_and_smooths():
    def floor(changes):
        heights = generate("classic", 4, {"craters.count": 0} | changes).height(DIRECTIONS)
        return np.sort(heights)[:2000]

    assert floor({"ocean.depth_multiplier": 4}).mean() < 1.5 * floor({"ocean.depth_multiplier": 1}).mean()
    assert floor({"ocean.floor_smoothing": 1}).std() < 0.5 * floor({"ocean.floor_smoothing": 0}).std()


def test_craters_dig_below_sea_level_on_land():
    changes = {"craters.count": 60, "mountains.height": 0, "ocean.coverage": 0.3}
    world = generate("classic", 1, changes)
    centres = world.impacts.catalogue.wider_than(0).directions.T
    on_land = generate("classic", 1, changes | {"craters.count": 0}).height(centres) > 100
    assert (world.height(centres)[on_land] < 0).sum() >= 3


@settings(max_examples=40)
@given(some_changes(), st.integers(1, 20), st.integers(8, 20))
@pytest.mark.filterwarnings("error")
def test_any_settings_give_a_finite_planet(changes, mesh, maps):
    counts = {key: changes.get(key, 0) % 300 for key in ("craters.count", "cracks.count", "calderas.count")}
    chosen = DEFAULTS.changed(changes | counts | {"mesh.resolution": mesh, "maps.resolution": maps})
    assume(chosen.craters.layers <= MAX_CRATER_LAYERS)
    build = finish(compute(chosen, Needs()))
    assert np.isfinite(build.positions).all() and np.linalg.norm(build.positions, axis=1).min() > 0
    assert build.maps.lowest_m < build.maps.highest_m


@pytest.mark.parametrize("topology", ["cube", "ico"])
def test_both_meshes_lie_on_the_world(topology):
    changes = {"mesh.topology": topology, "mesh.resolution": 90}
    chosen = resolve("classic", 6, changes)
    positions = finish(compute(chosen, Needs(topology=False, maps=False))).positions
    metres = (np.linalg.norm(positions, axis=1) / chosen.body.size - 1) / chosen.body.radii_per_metre
    truth = generate("classic", 6, changes).height(positions)
    assert np.std(metres - truth) < 0.1 * truth.std()


@pytest.mark.parametrize("directions", [[1, 0, 0], [[0, 0, 0]], [[np.nan, 0, 1]], "north"])
def test_bad_directions_are_refused(directions):
    with pytest.raises(SettingError, match=r"\(N, 3\)"):
        generate().height(directions)


@pytest.mark.parametrize("spacing", [-1, np.nan, np.inf, None, "fine"])
def test_bad_spacings_are_refused(spacing):
    with pytest.raises(SettingError, match="spacing must be"):
        generate().height([[1, 0, 0]], spacing)


@pytest.mark.parametrize("resolution", [0, 1.5, 10**6])
def test_bad_face_resolutions_are_refused(resolution):
    with pytest.raises(SettingError, match="from 1 to"):
        generate().height_faces(resolution)


@given(seeds)
def test_rings_have_dense_zones_and_clear_gaps(seed):
    depth = ring_profile(seed, DEFAULTS.rings).depth
    assert depth.max() > 1 and depth[400:-100].min() < 0.1 and depth[0] == depth[-1] == 0
