"""Irregular forms, icy shells and volcanic plains."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from planetgen import generate
from planetgen.core.sphere.cube import area_share
from planetgen.core.sphere.places import direction_at, place_of
from planetgen.core.steps import finish
from tests.core.strategies import random_directions, seeds
from tests.core.test_craters import PLAIN, around

DIRECTIONS = random_directions(6000)
FORM = ("stretch", "lobes", "facets", "hollows", "lumps")
METRES = 1000 * PLAIN["body.radius"]


def bare(seed, changes):
    return generate("classic", seed, PLAIN | changes)


def surface(world, directions):
    return directions * (1 + world.height(directions) / METRES)[:, None]


@settings(max_examples=10)
@given(seeds, st.tuples(*[st.floats(0, 1)] * len(FORM)))
def test_any_form_keeps_the_volume_of_its_sphere(seed, amounts):
    world = bare(seed, {f"figure.{name}": amount for name, amount in zip(FORM, amounts, strict=True)})
    radii = 1 + world.height_faces(32) / METRES
    assert area_share(radii**3) == pytest.approx(1, abs=0.02) and radii.min() > 0.2


def test_stretch_draws_the_body_out_along_x():
    long, middle, short = np.ptp(surface(bare(1, {"figure.stretch": 0.6}), DIRECTIONS), axis=0)
    assert long > 1.25 * middle > 1.3 * short


@pytest.mark.parametrize(("name", "is_concave"), [("lobes", True), ("hollows", True), ("facets", False)])
def test_lobes_and_hollows_are_concave_and_facets_are_not(name, is_concave):
    world = bare(2, {f"figure.{name}": 1})
    first, second = surface(world, DIRECTIONS).reshape(2, -1, 3)
    middles = (first + second) / 2
    gaps = np.linalg.norm(middles, axis=1) - (1 + world.height(middles) / METRES)
    assert (gaps.max() > 0.04) == is_concave


@pytest.mark.parametrize("place", [(0, 0), (0, 35), (30, 150), (90, 0)])
def test_a_crater_stays_round_and_true_to_size_on_a_stretched_body(place):
    form = {"figure.stretch": 1, "craters.gravity": 0.01}
    smooth, cratered = bare(1, form), bare(1, form | {"craters.placed": [(*place, 0.08, 0)]})
    rays = around(place, 0.08, np.linspace(0, 2, 200), 12)
    relief = (cratered.height(rays.reshape(-1, 3)) - smooth.height(rays.reshape(-1, 3))).reshape(12, -1)
    rim = surface(smooth, rays[np.arange(12), relief.argmax(axis=1)])
    radii = np.linalg.norm(rim - surface(smooth, np.array([direction_at(*place)])), axis=1)
    assert radii == pytest.approx(0.04, rel=0.04)


def test_boulders_stand_on_the_ground_and_are_mostly_small():
    heights = bare(1, {"figure.boulders": 1, "figure.boulder_size": 0.1}).height_faces(160) / METRES
    assert heights.min() == 0 and 0.01 < heights.max() < 0.1
    assert 0.25 > np.mean(heights > 0.001) > 5 * np.mean(heights > 0.02)


def test_a_crack_is_a_double_ridge_or_a_groove():
    crack = {"cracks.count": 1, "cracks.width": 0.05}
    ridged, grooved = (bare(3, crack | {"cracks.height": height}) for height in (300, -300))
    depths = grooved.height(many := random_directions(40_000), 0.01)
    assert depths.min() < -150 and np.mean(depths > 1) < 1e-4
    lines = around(place_of(many[depths.argmin()]), 0.1, np.linspace(-1, 1, 101), 24)
    sections = ridged.height(lines.reshape(-1, 3)).reshape(24, -1)
    across = sections[(sections > 1).sum(axis=1).argmin()]
    crests = np.flatnonzero((across[1:-1] > across[:-2]) & (across[1:-1] >= across[2:]) & (across[1:-1] > 60))
    assert len(crests) == 2 and across[crests[0] : crests[1]].min() < 0.4 * across.max()


def test_crossing_cracks_cut_one_another_and_do_not_pile_up():
    world = bare(1, {"cracks.count": 1500, "cracks.width": 0.06, "cracks.height": 300})
    heights = world.height_faces(128)
    assert np.mean(heights > 5) > 0.3 and heights.max() < 2 * 300


def test_chaos_sinks_and_stains_its_share_of_the_crust():
    world = bare(1, {"cracks.chaos": 0.3})
    sunken, stain = world.height_faces(96) < -45, finish(world.cover_steps(world.height_faces(96)))[2]
    assert area_share(sunken) == pytest.approx(0.3, abs=0.12)
    assert stain[sunken].mean() > 2 * stain[~sunken].mean()


def test_ridged_plains_have_ridges_at_every_scale():
    world = bare(1, {"cracks.plains": 1})
    for width in 0.3, 3e-3, 3e-5:
        line = around((10, 20), 2 * width, np.linspace(0, 1, 400), 6)
        heights = world.height(line.reshape(-1, 3), width / 400).reshape(6, -1)
        assert 0.002 < np.diff(heights, 2).std() / (METRES * width / 400) < 0.05, width


def test_calderas_are_sunken_and_dark():
    world = bare(1, {"calderas.count": 60, "calderas.depth": 1000})
    pits, lava = world.height_faces(128) < -700, finish(world.cover_steps(world.height_faces(128)))[2]
    assert 0.001 < pits.mean() < 0.05 and lava[pits].mean() > 4 * lava[~pits].mean()


def test_hyperion_is_a_sponge_with_dark_floors():
    world, round_ = (
        generate("hyperion"),
        generate("hyperion", settings={f"figure.{name}": 0 for name in FORM}),
    )
    assert len(world.impacts.catalogue.wider_than(0).diameters) == 3000
    heights, dark = round_.height_faces(96), finish(round_.cover_steps(round_.height_faces(96)))[2] > 0.5
    assert 0.05 < dark.mean() < 0.3 and heights[dark].mean() < heights[~dark].mean() - 0.5 * heights.std()
