from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

import planetgen
from planetgen.core import exr
from planetgen.core.baking import texels
from planetgen.core.baking.places import places_on
from planetgen.core.baking.relief import relief
from planetgen.core.baking.sheets import sheets_of
from planetgen.core.settings.validation import srgb_to_linear
from planetgen.core.steps import finish

WIDTH = 256
DRY = {"ocean.coverage": 0, "craters.count": 0, "body.exaggeration": 3}


@cache
def baked(layout):
    world, sheets = planetgen.generate("classic", 3, DRY), sheets_of(layout, WIDTH)
    heights, normals = finish(relief(world, sheets, with_normals=True))
    return world, sheets, heights[..., 0], normals / 127.5 - 1


def test_cube_faces_are_those_of_opengl_with_y_to_the_north():
    for sheet in sheets_of("cube", 32):
        x, north, south = sheet.centres(slice(0, 8))[[0, 2, 1]]
        x, y, z = x, north, -south
        # The specification's table: the major axis, and then s and t, which runs down the picture.
        major, s, t = {
            "_px": (x, -z, -y),
            "_nx": (-x, z, -y),
            "_py": (y, x, z),
            "_ny": (-y, x, -z),
            "_pz": (z, x, -y),
            "_nz": (-z, -x, -y),
        }[sheet.suffix]
        steps = (np.arange(8) + 0.5) / 4 - 1
        assert np.allclose(s / major, steps[None], atol=1e-6)
        assert np.allclose(t / major, -steps[:, None], atol=1e-6)


@pytest.mark.parametrize("layout", ["equirectangular", "cube"])
def test_normals_are_those_of_the_worlds_surface(layout):
    world, sheets, _, normals = baked(layout)
    step, scale = np.pi / WIDTH * 2, world.settings.body.radii_per_metre
    found, expected = [], []
    for sheet, packed in zip(sheets, normals, strict=True):
        places = sheet.centres(slice(0, sheet.height), 1).astype(float)
        up, right = places[:, 1:-1, 1:-1], places[:, 1:-1, 2:] - places[:, 1:-1, :-2]
        right /= np.linalg.norm(right, axis=0)
        for channel, axis in enumerate((right, np.cross(up, right, axis=0))):
            ahead, behind = (
                world.height((up + axis * side).reshape(3, -1).T, step) for side in (step, -step)
            )
            expected.append((behind - ahead) / (2 * step) * scale * world.settings.body.shading)
            found.append((packed[..., channel] / packed[..., 2]).ravel())
    found, expected = np.concatenate(found), np.concatenate(expected)
    assert np.corrcoef(found, expected)[0, 1] > 0.93
    assert found.std() == pytest.approx(expected.std(), rel=0.12)


def test_there_is_no_seam_at_the_date_line_and_no_pinch_at_the_poles():
    _, (sheet,), (heights,), (normals,) = baked("equirectangular")
    for values in heights, normals:
        steps = np.abs(np.roll(values, 1, axis=1) - values).swapaxes(0, 1).reshape(WIDTH, -1).mean(axis=1)
        assert steps[0] < 1.3 * steps[[-2, -1, 1, 2]].mean()
    up = sheet.centres(slice(0, sheet.height))
    east = np.cross((0, 0, 1), up, axis=0)
    east /= np.linalg.norm(east, axis=0)
    leaning = east * normals[..., 0] + np.cross(up, east, axis=0) * normals[..., 1]
    for pole in 0, -1:
        # All the texels of the last row lie within one of the equator's.
        assert heights[pole].std() < 2 * np.abs(np.diff(heights[WIDTH // 4])).mean()
        assert leaning[:, pole].std(axis=1).max() < 0.5 * leaning.std()


def test_labels_mark_the_highest_peak_and_lie_on_what_they_name():
    heights = baked("equirectangular")[2][0]
    sea_m = float(np.quantile(heights, 0.6))
    places = places_on(heights, sea_m, seed=1)
    under = [heights[int(place.v * WIDTH / 2), int(place.u * WIDTH)] - sea_m for place in places]
    assert {place.kind for place in places} == {"land", "sea", "peak", "deep"}
    assert [metres > 0 for metres in under] == [place.kind in {"land", "peak"} for place in places]
    assert under[0] == heights[15:-15].max() - sea_m
    assert places[0].text.endswith(f" {under[0]:,.0f} m")
    assert places == places_on(heights, sea_m, seed=1) != places_on(heights, sea_m, seed=2)


@given(arrays(np.float32, st.tuples(st.just(2), st.integers(1, 5), st.integers(1, 5))))
def test_an_exr_file_returns_every_bit(planes):
    with TemporaryDirectory() as folder:
        exr.write(path := Path(folder, "a.exr"), {"Z": planes[0], "Layer.A": planes[1]})
        read = exr.read(path)
    assert np.stack([read["Z"], read["Layer.A"]]).tobytes() == planes.tobytes()


@given(arrays(np.float32, (3, 2, 2), elements=st.floats(-1, 500, width=32)))
def test_light_survives_as_a_picture_and_a_strength(light):
    samples, strength = texels.exposed(texels.light_halves(light))
    decoded = np.vectorize(srgb_to_linear)(samples / 255).transpose(2, 0, 1) * strength
    assert np.allclose(decoded, light.clip(0), atol=0.006 * strength)


@given(arrays(np.float32, (1, 2, 3, 1), elements=st.floats(-20_000, 20_000, width=32)))
def test_sixteen_bits_and_a_range_return_the_heights(metres):
    metres = metres.round(2)
    samples, lowest, highest = texels.ranged(metres)
    assert np.allclose(
        lowest + samples / 65535 * (highest - lowest), metres, atol=(highest - lowest) / 60_000
    )
