import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import planetgen
from planetgen.core.arrays import random_stream
from planetgen.core.cloud_maps import dryness_of
from planetgen.core.settings.schema import DEFAULTS
from planetgen.core.sphere import latlon
from planetgen.core.steps import finish
from planetgen.core.world.clouds.air_paths import cyclones, unwound
from planetgen.core.world.clouds.layers import cloud_layers
from planetgen.core.world.clouds.tile import TILE_RADIANS, forms_at

ROWS = 96
DEGREES = np.degrees(latlon.latitudes(latlon.whole(ROWS)))[:, 0]


@given(st.integers(0, 2**31 - 1))
def test_lows_turn_with_their_hemisphere_and_keep_air_on_the_sphere(seed):
    for low in cyclones(random_stream(seed, "lows"), 2, (42, 60), 0.17, 1):
        beside = low.centre + np.float32(0.05) * np.cross(low.centre, (0, 0, 1)).astype(np.float32)
        beside /= np.linalg.norm(beside)
        origin = unwound(beside[:, None], [low])[:, 0]
        anticlockwise = np.cross(origin - low.centre, beside - low.centre) @ low.centre
        assert np.sign(anticlockwise) == np.sign(low.centre[2])
        assert np.linalg.norm(origin) == pytest.approx(1, abs=1e-5)


def depth_of(seed, rows=ROWS, **changes):
    clouds = DEFAULTS.changed({f"clouds.{name}": value for name, value in changes.items()}).clouds
    layers = finish(cloud_layers(seed, clouds, ROWS, np.zeros((9, 17))))
    return np.maximum(*(layer.sky(latlon.whole(rows)).depth for layer in layers))


@pytest.mark.parametrize("forms", ["soft", "varied"])
@pytest.mark.parametrize("seed", [41, 42, 43])
def test_the_subtropics_are_clearer_than_the_equator_and_the_westerlies(seed, forms):
    depth = depth_of(seed, forms=forms)
    equator, subtropics, westerlies = (
        depth[(np.abs(DEGREES) >= low) & (np.abs(DEGREES) < high)].mean()
        for low, high in ((0, 9), (15, 27), (45, 62))
    )
    assert subtropics < min(equator, westerlies) - 0.15
    assert np.abs(depth[:, 0] - depth[:, -1]).max() < 0.01 and np.ptp(depth[[0, -1]], axis=1).max() < 0.01


@settings(max_examples=6)
@given(st.integers(0, 2**31 - 1), st.integers(0, 16), st.floats(0, 1))
def test_a_coarse_map_shows_the_same_clouds(seed, storms, shear):
    coarse, fine = (depth_of(seed, rows, storms=storms, shear=shear) for rows in (ROWS, 3 * ROWS))
    assert np.corrcoef(coarse.ravel(), fine[::3, ::3].ravel())[0, 1] > 0.8


def test_the_forms_of_cloud_tile_and_fade_on_a_coarse_map():
    across, up = np.random.default_rng(1).uniform(-3, 3, (2, 20_000)).astype(np.float32)
    fine, beyond = (np.stack(forms_at(across + shift, up - shift, 1024)) for shift in (0, TILE_RADIANS))
    assert fine.std(axis=1) == pytest.approx(1, abs=0.15) and np.mean(fine == beyond) > 0.99
    coarse = forms_at(across, up, 128)
    assert coarse.cells.std() < 0.2 < 0.6 < coarse.rags.std()


def test_the_clearest_skies_lie_over_land():
    world = planetgen.generate("earth", 41)
    dryness = dryness_of(world, ROWS).ravel()
    heights = world.height(latlon.directions_at(latlon.whole(ROWS)).reshape(3, -1).T, 0.02)
    assert np.mean(dryness > 0.8) > 0.01 and np.mean(heights[dryness > 0.8] > 0) > 0.9
