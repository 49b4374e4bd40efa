import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from planetgen.core.sphere.caps import Caps
from planetgen.core.sphere.cube import area_quantile, directions_on, locate
from planetgen.core.sphere.field import Field, node_directions, with_aprons
from planetgen.core.sphere.samples import tiles
from planetgen.core.sphere.topology import connect, vertices_by_face
from planetgen.core.steps import finish
from tests.core.strategies import random_directions, seeds


def vertices(kind, resolution):
    return np.concatenate([directions.T[fresh] for directions, fresh in vertices_by_face(kind, resolution)])


@pytest.mark.parametrize("kind", ["cube", "ico"])
@given(resolution=st.integers(1, 23))
def test_spheres_are_watertight_and_face_outward(kind, resolution):
    mesh, points = finish(connect(kind, resolution)), vertices(kind, resolution)
    corners = mesh.corner_vertices
    assert corners.shape[1] == (4 if kind == "cube" else 3)
    assert len(points) == mesh.vertex_count == len(np.unique(points.round(4) + 0.0, axis=0))
    assert len(points) - len(mesh.edges) + len(corners) == 2
    sides = np.stack([corners, np.roll(corners, -1, axis=1)], axis=-1)
    directed = set(map(tuple, sides.reshape(-1, 2)))
    assert len(directed) == corners.size and directed == {(b, a) for a, b in directed}
    assert np.array_equal(np.sort(mesh.edges[mesh.corner_edges]), np.sort(sides))
    assert (np.linalg.det(points[corners[:, :3]]) > 0).all()


@pytest.mark.parametrize(("kind", "spread"), [("cube", 1.45), ("ico", 1.25)])
def test_edges_are_nearly_equal(kind, spread):
    ends = vertices(kind, 37)[finish(connect(kind, 37)).edges]
    lengths = np.linalg.norm(ends[:, 0] - ends[:, 1], axis=1)
    assert lengths.max() < spread * lengths.min()


@given(seeds)
def test_locating_undoes_the_projection(seed):
    directions = random_directions(200, seed).T
    faces, u, v = locate(directions)
    for face in range(6):
        on = faces == face
        assert np.allclose(directions_on(face, u[on], v[on]), directions[:, on], atol=1e-6)


def smooth(directions):
    return np.sin(3 * directions[0] + 1) + directions[1] * directions[2]


def test_a_field_reads_true_across_the_cubes_edges():
    directions = random_directions(5000).T
    exact = Field(smooth(node_directions(32)))
    assert np.abs(exact.at(directions) - smooth(directions)).max() < 1e-4
    assert np.abs(exact.resampled(64) - smooth(node_directions(64))).max() < 1e-4
    assert np.abs(with_aprons(exact.faces) - exact.values).max() < 5e-3


@given(st.floats(0.02, 0.98))
def test_quantiles_go_by_area(share):
    # Archimedes: height on a sphere is spread evenly.
    assert area_quantile(Field(node_directions(64)[2]).faces, share) == pytest.approx(2 * share - 1, abs=0.01)


@given(seeds, st.floats(0.01, 1.2))
def test_caps_find_every_sample_that_they_cover(seed, radius):
    centres = np.concatenate([random_directions(5, seed), [[0, 0, 1], [3**-0.5] * 3]]).astype(np.float32)
    caps = Caps(centres.T, np.full(len(centres), radius, np.float32))
    for grid in tiles(24):
        found = {
            pair
            for batch in caps.near(grid)
            for pair in zip(batch.spread(batch.caps), batch.samples, strict=True)
        }
        covered = np.argwhere(centres @ grid.directions.reshape(3, -1) > np.cos(radius))
        assert set(map(tuple, covered)) <= found


def test_pairs_grow_with_the_area_covered():
    def pairs(count, radius):
        caps = Caps(random_directions(count).T.astype(np.float32), np.full(count, radius, np.float32))
        return sum(len(batch.samples) for grid in tiles(256) for batch in caps.near(grid))

    for count, radius in (20, 0.3), (2000, 0.03):
        assert pairs(count, radius) < 2 * (count * radius**2 / 4) * 6 * 257**2
