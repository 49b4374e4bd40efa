import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import planetgen
from planetgen.core.giant_maps import band_pixels
from planetgen.core.settings.preset_files import resolve
from planetgen.core.sphere import latlon
from planetgen.core.steps import finish
from planetgen.core.world.giant import drift
from planetgen.core.world.giant.bands import LATITUDES, Bands, at
from planetgen.core.world.giant.charts import Mercator, Noise, Poles, read
from planetgen.core.world.giant.flow import _traced, cloud_tops
from planetgen.core.world.giant.vortices import all_vortices
from planetgen.core.world.rings import MAX_DEPTH, SAMPLES, ring_profile

seeds = st.integers(0, 2**31 - 1)
storms = st.lists(
    st.tuples(st.floats(-65, 65), st.floats(-180, 180), st.floats(0.02, 0.6), st.floats(0, 1)), max_size=3
)


def tops(seed=3, rows=192, chart=Mercator, **changes):
    giant = resolve("jupiter", seed, {f"giant.{name}": value for name, value in changes.items()}).giant
    bands = Bands(seed, giant.bands, giant.calm)
    return finish(cloud_tops(seed, giant, bands, all_vortices(seed, giant, bands), chart(), rows))


@given(seeds, st.integers(2, 40))
def test_there_are_as_many_belts_as_asked_for_each_between_opposed_jets(seed, count):
    bands = Bands(seed, count)
    assert len(bands.belts) == count
    for belt in bands.belts:
        poleward, equatorward = sorted(belt, key=abs, reverse=True)
        assert at(bands.wind, np.array(equatorward)) > at(bands.wind, np.array(poleward))


@settings(max_examples=8)
@given(
    seeds,
    st.integers(2, 40),
    st.floats(0, 3),
    storms,
    st.integers(16, 60),
    st.sampled_from([Mercator, Poles]),
)
def test_any_giant_is_finite_and_meets_itself_at_the_date_line(seed, bands, turbulence, storms, rows, chart):
    clouds = tops(seed, rows, chart, bands=bands, turbulence=turbulence, storms=storms)
    assert np.isfinite(clouds).all() and np.abs(clouds).max() < 5
    if chart is Mercator:
        np.testing.assert_allclose(clouds[..., 0], clouds[..., -1], atol=1e-3)


def test_eddies_keep_areas():
    chart, whole = Mercator(), latlon.whole(256)
    stream = Noise(chart, np.random.default_rng(1), 8)(whole, 0.25 / 8**2)
    (x_down, x_along), (y_down, y_along) = (
        np.gradient(way, np.pi / 256) for way in finish(_traced(chart, stream))
    )
    assert np.abs(x_down).mean() > 0.2
    assert np.median(np.abs((1 + x_along) * (1 + y_down) - x_down * y_along - 1)) < 0.05


def test_turbulence_roughens_the_bands_along_their_length():
    calm, usual, wild = (
        np.abs(np.diff(tops(turbulence=amount, storms=[], ovals=0, plumes=0)[0], axis=1)).mean()
        for amount in (0, 0.5, 2)
    )
    assert 2 * calm < usual < wild / 1.3


def test_calm_smooths_the_zones_more_than_the_great_belts():
    bands = Bands(3, 12)
    latitudes = Mercator().latitudes(latlon.whole(256))[:, 0]
    in_belt, tropical = at(bands.in_belt, latitudes), np.abs(latitudes) < 0.45
    alike, calm = (
        np.abs(np.diff(tops(rows=256, calm=amount, festoons=0, storms=[], ovals=0)[0], axis=1)).mean(axis=1)
        for amount in (0, 1)
    )
    zones, belts = (
        calm[rows].mean() / alike[rows].mean()
        for rows in (tropical & (in_belt < 0.01), tropical & (in_belt > 0.99))
    )
    assert zones < 0.75 * belts


def test_festoons_open_clearings_in_the_equators_zone_and_filaments_roughen_the_poles():
    plain, south_north = tops(festoons=0, filaments=0), Bands(3, 12).equator
    latitudes = Mercator().latitudes(latlon.whole(192))[:, 0]
    cleared = latitudes[(tops(filaments=0)[1] < plain[1] - 0.3).any(axis=1)]
    assert (
        south_north.south < cleared.min() < south_north.north - 0.04
        and cleared.max() < south_north.north + 0.06
    )
    folded, smooth = (
        np.abs(np.diff(clouds[0, np.abs(latitudes) > 0.9])).mean() for clouds in (tops(festoons=0), plain)
    )
    assert folded > 1.2 * smooth


def test_a_coarse_map_shows_the_same_giant():
    coarse, fine = tops(rows=160)[0], tops(rows=480)[0, ::3, ::3]
    assert np.corrcoef(coarse.ravel(), fine.ravel())[0, 1] > 0.8


def test_a_storm_lies_where_it_is_put_with_a_collar_and_a_wake_to_its_west():
    storm = tops(rows=384, storms=[(-22, 40, 0.3, 1)], ovals=0, fraying=0)
    without = tops(rows=384, storms=[], ovals=0)
    place, east = Mercator().frame(math.radians(-22), math.radians(40))

    def seen(clouds, offsets):
        points = place + east * np.atleast_1d(offsets)
        return read(clouds, math.pi, points.real.astype(np.float32), points.imag.astype(np.float32))

    assert seen(storm, 0j)[1] > 0.8
    collar = seen(storm, 0.15 * 1.17 * np.array([1, -1]) + 0j)
    assert collar[0].min() > 0.65 and collar[1].max() < 0.3
    beside = np.linspace(0.5, 0.7, 40) + 0.08j
    west, eastward = (
        np.abs(seen(storm, at) - seen(without, at))[0].mean() for at in (-beside.conj(), beside)
    )
    assert west > 2 * eastward


@given(seeds, st.integers(2, 40), storms)
def test_no_storm_is_torn_between_two_lanes(seed, count, storms):
    giant = resolve("jupiter", seed, {"giant.bands": count, "giant.storms": storms}).giant
    bands = Bands(seed, count)
    vortices = all_vortices(seed, giant, bands)
    speeds = drift.lanes(seed, bands, vortices)[:, 0]
    assert np.abs(speeds).max() == pytest.approx(1)
    for vortex in vortices:
        assert np.ptp(speeds[np.abs(LATITUDES - vortex.latitude) < vortex.radius]) == 0


@given(seeds, st.floats(0.1, 1))
def test_fraying_fades_and_shrinks_the_ovals_and_leaves_every_storm_in_its_place(seed, amount):
    neat, frayed = (
        all_vortices(seed, resolve("jupiter", seed, {"giant.fraying": value}).giant, Bands(seed, 12))
        for value in (0, amount)
    )
    assert [storm.centre for storm in neat] == [storm.centre for storm in frayed]
    assert (frayed[0].radius, frayed[0].opacity) == (neat[0].radius, 1)
    assert all(after.radius <= before.radius for before, after in zip(neat, frayed, strict=True))
    assert min(storm.opacity for storm in frayed) < min(storm.opacity for storm in neat) == 1


def test_fraying_changes_the_clouds_only_around_storms():
    changed = np.abs(tops(fraying=1) - tops(fraying=0)).max(axis=0) > 0.02
    assert 0.0005 < changed.mean() < 0.05


def test_the_poles_have_their_cyclones():
    giant = resolve("jupiter").giant
    cyclones = [vortex for vortex in all_vortices(1, giant, Bands(1, giant.bands)) if vortex.is_cyclone]
    assert [sum(side * vortex.latitude > 1.3 for vortex in cyclones) for side in (1, -1)] == [9, 6]


@pytest.mark.parametrize(("preset", "flattening"), [("jupiter", 0.065), ("saturn", 0.098)])
def test_a_giant_is_flattened(preset, flattening):
    world = planetgen.generate(preset)
    pole, equator = world.height([(0, 0, 1), (1, 0, 0)]) / (1000 * world.settings.body.radius)
    assert (pole, equator) == pytest.approx((-flattening, 0), abs=1e-5)


@given(seeds, st.integers(1, 12), st.integers(0, 24), st.floats(0, 1))
def test_any_ring_profile_is_in_range(seed, zones, gaps, structure):
    rings = resolve(
        "saturn", 0, {"rings.zones": zones, "rings.gaps": gaps, "rings.structure": structure}
    ).rings
    for values, most in zip(ring_profile(seed, rings), (MAX_DEPTH, 1, 1), strict=True):
        assert values.shape == (SAMPLES,) and 0 <= values.min() <= values.max() <= most + 1e-6


def test_the_rings_of_saturn_have_the_real_ones_depths():
    rings = resolve("saturn").rings
    depths = np.stack([ring_profile(seed, rings).depth for seed in range(9001, 9010)])
    kilometres = 60_268 * (rings.inner_radius + rings.width * np.linspace(0, 1, SAMPLES))

    def between(inner, outer):
        return np.median(depths[:, (kilometres > inner) & (kilometres < outer)])

    assert between(74_491, 91_975) == pytest.approx(0.1, rel=0.4)
    assert 1.3 < between(91_975, 117_570) < 5.5
    assert between(122_050, 136_770) == pytest.approx(0.7, rel=0.4)


def test_the_haze_has_no_step_south_of_the_hexagon():
    giant = resolve("saturn", 1, {}).giant
    bands = Bands(1, giant.bands, giant.calm)
    haze = finish(band_pixels(1, giant, bands, [], 512))[:, 0, 2].astype(int)
    assert giant.hexagon and haze.max() > 200
    assert np.abs(np.diff(haze[50:-50])).max() < 8
