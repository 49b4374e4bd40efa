import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from planetgen.core.arrays import dot
from planetgen.core.sky import galaxy, stars
from planetgen.core.sky.panorama import texel_angles
from planetgen.core.sphere.latlon import unit_vectors

BAND = np.radians(14)


def test_the_catalogue_has_the_real_skys_numbers_and_colours():
    found = stars.catalogue(5, BAND)
    counts = np.array([(found.magnitudes < limit).sum() for limit in range(2, 8)])
    assert counts[4] == pytest.approx(4559, rel=0.01)
    assert counts[1:] / counts[:-1] == pytest.approx(3.1, rel=0.03)
    blue, between, orange = ((np.abs(found.color_indices - index) < 0.1).sum() for index in (0.0, 0.75, 1.05))
    assert min(blue, orange) > 2 * between
    sines = np.abs(found.directions[2])
    assert 2 < (sines < 0.1).sum() / (sines > 0.9).sum() < 5


@settings(max_examples=4)
@given(st.integers(0, 2**31 - 1), st.floats(4, 40), st.integers(0, 60), st.floats(2, 90))
@example(1, 40, 60, 90)
@example(2, 4, 1, 2)
def test_any_sky_is_whole(seed, width, count, size):
    band = np.radians(width)
    found = stars.catalogue(seed, band)
    nearest = stars.nearest_stars(found)
    assert np.array_equal(nearest.ravel()[found.texels], np.arange(len(found.texels)))
    cosines = dot(
        unit_vectors(*texel_angles(stars.ROWS))[:, ::4, ::4], found.directions[:, nearest[::4, ::4]]
    )
    assert np.quantile(cosines, 0.01) > np.cos(np.radians(4))

    gas = galaxy.nebulae(seed, count, np.radians(size), band)
    assert gas.any() == (count > 0)
    for values in (*galaxy.galaxy(seed, band), gas):
        assert np.isfinite(values).all() and values.min() >= 0
        steps = np.abs(values - np.roll(values, 1, axis=1)).max(axis=0)
        assert steps[0] <= steps[1:].max(), "a seam at the date line"
        assert np.ptp(values[[0, -1]], axis=1).max() < 0.05, "a pinch at a pole"
