"""Images as the core sees them: arrays, with no Blender."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from planetgen.core.errors import SettingError
from planetgen.core.imported.equirect import Equirect, without_terraces
from planetgen.core.imported.picture import picture_of, shore_of
from planetgen.core.imported.range_file import range_beside
from tests.core.strategies import random_directions, texel_directions


def opaque(values):
    return np.stack([values] * 3 + [np.ones_like(values)], axis=-1).astype(np.float32)


@given(rows=st.integers(1, 40), extra=st.integers(-1, 1))
def test_an_image_of_any_size_is_read_back_at_its_texels(rows, extra):
    values = np.random.default_rng(rows).random((rows, 2 * rows + extra), np.float32)
    directions = np.moveaxis(texel_directions(*values.shape), -1, 0)
    np.testing.assert_allclose(Equirect(values).at(directions, 0), values, atol=1e-4)


@pytest.mark.parametrize("spacing", [0, 0.05, 0.2])
def test_there_is_no_seam_at_the_date_line_or_pinch_at_the_poles(spacing):
    image = Equirect(np.random.default_rng(1).random((67, 134), np.float32))
    around = random_directions(50).T * 1e-6
    for centre in (-1, 0, 0), (-1, 0, 1), (0, 0, 1), (0, 0, -1):
        assert np.ptp(image.at(np.array(centre)[:, None] + around, spacing)) < 1e-3


def test_samples_that_are_far_apart_get_the_mean_of_their_texels():
    image = Equirect(np.random.default_rng(1).random((512, 1024), np.float32))
    assert image.at(random_directions(500).T, 0.1).std() < 0.03


@pytest.mark.parametrize("steps", [5, 20, 80])
def test_the_steps_of_8_bits_become_slopes(steps):
    x, y, z = np.moveaxis(texel_directions(256, 512), -1, 0)
    true = (steps * (x + y * z) / 2).astype(np.float32)
    rounded = np.rint(true)
    smooth = without_terraces(rounded, 1)
    assert np.abs(smooth - true)[8:-8].max() < 0.75
    assert np.diff(smooth - true).std() < 0.15 * np.diff(rounded - true).std()


def test_true_cliffs_and_rough_ground_are_not_smoothed():
    rough = np.rint(np.random.default_rng(0).normal(0, 3, (64, 128))).astype(np.float32)
    rough[:, 64:] += 100
    assert np.abs(without_terraces(rough, 1) - rough).max() < 0.75


def test_an_image_is_taken_for_what_it_is():
    x, _, z = np.moveaxis(texel_directions(64, 128), -1, 0)
    blob = (x > 0.8).astype(np.float32)
    kinds = {
        "sketch": [blob, 0.3 + 0.5 * blob + 0.02 * z],
        "shades": [0.5 + 0.5 * x, x.clip(0, 1) ** 8, 0 * x],
        "metres": [3000 * x, 100 * blob],
    }
    for kind, images in kinds.items():
        assert [picture_of(opaque(values)).kind for values in images] == [kind] * len(images)
    ink = np.stack([0 * x] * 3 + [blob], axis=-1).astype(np.float32)
    assert np.array_equal(picture_of(ink).values, blob)


@pytest.mark.parametrize("void", [np.nan, -np.inf, -3.4e38, -32768])
def test_the_voids_of_an_elevation_model_are_its_lowest_ground(void):
    metres = np.array([[-50, 0, 900, void]] * 2)
    assert picture_of(opaque(metres)).values[0].tolist() == [-50, 0, 900, -50]


def test_a_signed_tiff_is_whole_metres():
    picture = picture_of(opaque(np.array([[-3000, 0, 1, 8848]] * 2) / 32767), is_tiff=True)
    assert (picture.kind, picture.values[0].tolist()) == ("metres", [-3000, 0, 1, 8848])


@pytest.mark.parametrize(
    ("text", "expected"),
    [('\ufeff{\r\n"Lowest_M": -5, "highest_m": "7.5"}\r\n', (-5, 7.5)), ('{"towns": []}', None)],
)
def test_a_range_file_as_people_save_it(tmp_path, text, expected):
    (tmp_path / "height.json").write_bytes(text.encode())
    assert range_beside(tmp_path / "height.png") == expected


@pytest.mark.parametrize("text", ["", "7", '{"lowest_m": 1}', '{"lowest_m": 2, "highest_m": 1}'])
def test_a_bad_range_file_is_named(tmp_path, text):
    (tmp_path / "height.json").write_text(text)
    with pytest.raises(SettingError, match=r"height\.json.*lowest_m"):
        range_beside(tmp_path / "height.png")


def test_a_coloured_drawing_with_outlines_on_grainy_paper_is_a_sketch():
    x = texel_directions(64, 128)[..., 0]
    drawing = np.select([x > 0.5, x > 0.47], [0.4, 0.05], 0.9) + np.random.default_rng(0).normal(
        0, 0.02, x.shape
    )
    picture = picture_of(opaque(drawing))
    assert picture.kind == "sketch" and shore_of(picture.values) == pytest.approx(0.65, abs=0.02)
    assert picture_of(opaque(x.clip(0, 1))).kind == "shades", "land alone, over a flat sea"
