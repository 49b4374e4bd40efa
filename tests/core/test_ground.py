"""The quadtree, its tiles and the flight down, with no Blender."""

from functools import cache
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import planetgen
from planetgen.core.arrays import normalised
from planetgen.core.ground import props, scenery, selection
from planetgen.core.ground.boxes import MOST_TILES, boxes_around
from planetgen.core.ground.descent import descent
from planetgen.core.ground.refine import site_height_m
from planetgen.core.ground.request import Request
from planetgen.core.ground.scatter import scatter
from planetgen.core.ground.shapes import shapes_of
from planetgen.core.ground.sheets import sheets_of
from planetgen.core.ground.tiles import HEIGHT, SEGMENTS, SIDE, Tiles, spacing_at, vertex_directions
from planetgen.core.sphere import quadtree
from planetgen.core.sphere.cube import locate
from planetgen.core.sphere.kernels import Span
from planetgen.core.sphere.places import tangents
from planetgen.core.sphere.samples import Grid
from planetgen.core.sphere.topology import squares
from planetgen.core.steps import finish
from planetgen.core.world import waters
from planetgen.core.world.sharpness import FIRST_SPACING

CORNER = normalised(np.array([1, 1, 1.0]))
"""Where three faces meet."""
HILLY = {"body.radius": 6371, "ocean.coverage": 0, "craters.count": 0}


@cache
def hills():
    return Tiles(planetgen.generate("classic", 3, HILLY), 1)


def look(tiles, site=CORNER, eye=(0, 0, 1.7), focal=60, heading=0.0):
    """A level view, 90 degrees wide and high. The eye is east, north and up from the site."""
    east, north = (side[:, 0] for side in tangents(site[:, None]))
    ahead = north * np.cos(heading) + east * np.sin(heading)
    sides = [normalised(ahead + way) for axis in (np.cross(ahead, site), site) for way in (axis, -axis)]
    view = (*(np.array(eye) @ [east, north, site]), focal, *np.ravel(sides))
    request = Request(tuple(site), True, view, (0, 0), 0, 1)
    origin = site * tiles.radii_m(site_height_m(tiles.world, request.site))
    return request, origin, finish(selection.select(tiles, request, origin))


@cache
def refined():
    _, origin, leaves = look(hills())
    return origin, leaves, finish(sheets_of(hills(), leaves, origin))


@given(st.integers(1, 20), st.integers(0, 5), *[st.sampled_from([0, 0.3, 0.999999])] * 2)
def test_neighbours_are_mutual_across_faces(level, face, v, u):
    key = quadtree.packed(np.array([face]), *(np.array([int(t * 2**level)]) for t in (v, u)))
    around = quadtree.neighbours(level, key)[0]
    assert len(set(around)) >= 7 and key[0] not in around
    assert (quadtree.neighbours(level, around) == key).any(axis=1).all()


def test_neighbouring_tiles_share_their_edges_and_their_normals():
    _, leaves, sheets = refined()
    assert len({int(face) for face in leaves[-1].keys >> 60}) == 3 and len(leaves) > 20
    assert sum(len(level.keys) / 4**level.level for level in leaves) == pytest.approx(6, abs=1e-12)
    land = sheets.land
    places, first, ids = np.unique(land.positions.view("V12").ravel(), return_index=True, return_inverse=True)
    np.testing.assert_array_equal(land.normals[first[ids]], land.normals)
    # In a closed surface, each side of a polygon is run the other way by exactly one more.
    corners = ids[squares(SEGMENTS, len(ids) // SIDE**2).corner_vertices].astype(np.int64)
    starts, ends = corners.ravel(), np.roll(corners, 1, axis=1).ravel()
    forward, back = (
        np.sort((a * len(places) + b)[starts != ends]) for a, b in ((starts, ends), (ends, starts))
    )
    np.testing.assert_array_equal(forward, back)


def test_the_ground_underfoot_is_finer_than_10_cm_and_true_to_a_millimetre():
    origin, leaves, sheets = refined()
    finest = leaves[-1]
    assert spacing_at(finest.level) * 6371e3 <= 0.1
    exact = vertex_directions(finest.level, finest.keys) * (
        6371e3 + sheets.layers[-1][:, HEIGHT].astype(float)
    )
    stored = sheets.land.positions[-len(finest.keys) * SIDE**2 :].reshape(-1, SIDE, SIDE, 3)
    assert np.abs(stored - (np.moveaxis(exact, 0, -1) - origin))[:, 1:-1, 1:-1].max() < 1e-3


@pytest.mark.parametrize("preset", ["earth", "moon", "mars", "asteroid"])
def test_tiles_have_the_worlds_heights_at_their_spacing(preset):
    tiles = Tiles(planetgen.generate(preset), 1)
    world, directions = tiles.world, normalised(np.random.default_rng(1).standard_normal((3, 40)))
    faces, u, v = locate(directions[:, [world.height(directions.T, 0.01).argmax()]])
    for level in 3, 9, 15, int(np.log2(tiles.radius_m)):
        key = quadtree.packed(faces, v * 2**level, u * 2**level)
        heights = finish(tiles.layers(level, key))[0, HEIGHT]
        expected = world.height(vertex_directions(level, key).reshape(3, -1).T, spacing_at(level))
        np.testing.assert_allclose(heights.ravel(), expected, atol=0.02 + 2e-5 * np.ptp(heights))
    # Steps of 32-bit floats would show as a rough floor.
    assert np.abs(np.diff(heights, 2)).mean() < 0.25 * spacing_at(level) * tiles.radius_m


def test_close_relief_leaves_the_finest_maps_alone_and_stays_by_the_coast():
    flat = {f"ground.{name}": 0 for name in ("ridges", "dunes", "roughness", "rivers")}
    world, plain = planetgen.generate("earth"), planetgen.generate("earth", settings=flat)
    directions = np.random.default_rng(2).standard_normal((4000, 3))
    np.testing.assert_array_equal(*(each.height(directions, FIRST_SPACING) for each in (world, plain)))
    close, broad = world.height(directions), plain.height(directions)
    assert np.abs(close - broad).max() > 500 and abs(np.mean((close - broad)[broad > 0])) < 40
    assert ((close > 0) != (broad > 0)).mean() < 0.01


def patch_at(world, score, spacing_m, side=200):
    """A square of samples, around the node of a coarse grid that scores best."""
    grids = [Grid(face, *[Span(0, 193, 192)] * 2) for face in range(6)]
    scores = [score(world.country_of(grid), world.height_of(grid).ravel()) for grid in grids]
    face, row, column = np.unravel_index(np.argmax(scores), (6, 193, 193))
    fine = round(1e7 / spacing_m / 192)
    return Grid(face, *(Span(int(node) * fine - side // 2, side, 192 * fine) for node in (row, column)))


def slopes_of(heights, grid):
    return np.hypot(*np.gradient(heights.reshape(grid.shape).astype(float), grid.spacing * 6371e3)).ravel()


@pytest.mark.parametrize(
    "score",
    [
        lambda country, height: (country.waters.rivers.apart < 0.1) * height,
        lambda country, height: (abs(country.waters.basin - 15) < 0.3) * height,
    ],
    ids=["river", "lake"],
)
def test_fresh_water_is_level_and_lies_where_the_maps_have_it(score):
    world = planetgen.generate("earth")
    grid = patch_at(world, score, 40)
    patches = world.patch_of(grid), planetgen.generate("earth", settings={"ground.rivers": 0}).patch_of(grid)
    is_wet, is_mapped = (patch.marks["water"] > waters.DRY_M + 0.5 for patch in patches)
    level, painted = (np.quantile(slopes_of(patch.height_m, grid)[is_wet], 0.9) for patch in patches)
    assert 0.02 < is_wet.mean() < 0.95 and is_mapped[is_wet].mean() > 0.6
    assert level < 0.03 and level < painted


def test_no_river_runs_uphill():
    start, end = planetgen.generate("earth").ground._river_levels_m
    assert (end <= start).all() and start.max() > 500


def test_brooks_keep_to_the_valleys_floors():
    world = planetgen.generate("earth")
    marks = world.patch_of(patch_at(world, lambda country, _: country.rugged * (1 - country.dry), 90)).marks
    is_brook = (np.abs(marks["brook"]) < 20) & (marks["brook_width"] > 1)
    assert is_brook.any() and marks["floor"][is_brook].mean() > 0.8 > 2 * marks["floor"].mean()


def test_dunes_have_slip_faces_and_variety_adds_larger_ones():
    worlds = [
        planetgen.generate("earth", settings={"ground.ridges": 0, "ground.roughness": 0} | changes)
        for changes in ({}, {"ground.dune_variety": 0}, {"ground.dunes": 0})
    ]
    grid = patch_at(
        worlds[0], lambda country, height: country.sandy * (1 - country.rugged) * (height > 50), 15, 600
    )
    varied, even, bare = (world.height_of(grid) for world in worlds)
    assert 15 < np.ptp(even - bare) < 30 and np.ptp(varied - bare) > 1.5 * np.ptp(even - bare)
    steepest = np.degrees(np.arctan(np.quantile(slopes_of(varied - bare, grid), 0.995)))
    assert 20 < steepest < 38


def test_a_scenic_site_on_an_irregular_body_is_in_the_sun():
    world = planetgen.generate("asteroid", 108)
    radius_m = 1000 * world.settings.body.radius
    for sun in normalised(np.random.default_rng(3).standard_normal((3, 2))).T:
        site = np.array(scenery.scenic_stand(world, sun, 0, lambda directions: 0 * directions[0], False).site)
        ray = site * (radius_m + site_height_m(world, tuple(site)) + 1) + np.outer(
            np.geomspace(1, radius_m, 99), sun
        )
        assert (np.linalg.norm(ray, axis=1) > radius_m + world.height(ray)).all()


def test_culling_never_coarsens_ground_that_shows():
    tiles, focal = hills(), 150
    site = normalised(np.array([0.3, 0.2, 1]))
    request, origin, leaves = look(tiles, site, (0, 0, 40), focal)
    east, north = (side[:, 0] for side in tangents(site[:, None]))
    angles, headings = np.geomspace(3e-6, 0.08, 220), np.linspace(-0.7, 0.7, 25)[:, None]
    ways = north[:, None, None] * np.cos(headings) + east[:, None, None] * np.sin(headings)
    directions = (site[:, None, None] * np.cos(angles) + ways * np.sin(angles)).reshape(3, -1)
    offsets = (
        directions * tiles.radii_m(tiles.world.height(directions.T)) - (origin + request.eyes[0])[:, None]
    )
    distances = np.linalg.norm(offsets, axis=0)
    rises = (site @ offsets / distances).reshape(len(headings), -1)
    shows = ((rises >= np.maximum.accumulate(rises, axis=1)) & (np.abs(rises) < 0.5)).ravel()
    faces, u, v = locate(directions)
    pixels = np.zeros(len(faces))
    for level in leaves:
        inside = np.isin(quadtree.packed(faces, v * 2**level.level, u * 2**level.level), level.keys)
        pixels[inside] = spacing_at(level.level) * tiles.radius_m / distances[inside] * focal
    assert distances[shows].max() > 5000 and pixels[shows].max() < 12
    assert np.median(pixels[~shows]) > np.median(pixels[shows])


def test_cost_grows_with_the_logarithm_of_the_zoom_and_a_small_move_is_cheap():
    tiles, site = Tiles(hills().world, 1), normalised(np.array([0.3, 0.2, 1]))
    counts = [selection.triangles_in(look(tiles, site, (0, 0, height))[2]) for height in (3e5, 1e3, 3)]
    assert counts == sorted(counts) and counts[2] - counts[0] < 3 * (counts[1] - counts[0])
    before = tiles.sampled
    look(tiles, site, (0, 1, 3))
    assert tiles.sampled - before < before / 5


def test_a_huge_picture_keeps_to_the_budget(monkeypatch):
    monkeypatch.setattr(selection, "TRIANGLES", 500_000)
    assert 300_000 < selection.triangles_in(look(hills(), focal=30_000)[2]) <= 500_000


def test_the_cache_forgets_what_has_gone_unused_the_longest():
    tiles, keys = Tiles(hills().world, 1, limit_bytes=36_000), quadtree.ROOTS
    for index in 0, 1, 2, 0, 3, 0:
        finish(tiles.summary(0, keys[[index]]))
    assert (len(tiles), tiles.sampled) == (3, 4)
    finish(tiles.summary(0, keys[[1]]))
    assert tiles.sampled == 5


def test_stones_lie_on_the_ground_and_stay_put_when_the_camera_moves():
    def stones(eye):
        request, origin, leaves = look(hills(), eye=eye, focal=200)
        layers = finish(sheets_of(hills(), leaves, origin)).layers
        found = finish(scatter(hills(), request, origin, leaves, layers))
        near = np.linalg.norm(found.positions, axis=1) < 12
        return found.positions[near] + origin, found.traits[near, 2]

    (places, draws), (_, later) = stones((0, 0, 1.7)), stones((0.3, 0, 1.7))
    assert len(draws) > 30 and np.isin(draws, later).mean() > 0.8
    assert np.median(np.abs(np.linalg.norm(places, axis=1) - 6371e3 - hills().world.height(places))) < 0.03


@pytest.mark.parametrize("kind", props.Prop)
def test_a_coarser_shape_has_far_fewer_triangles_and_about_the_same_surface(kind):
    def measured(coarseness):
        corners = np.concatenate([shape.vertices[shape.triangles] for shape in shapes_of(kind, coarseness)])
        sides = corners[:, 1:] - corners[:, :1]
        return len(corners), np.linalg.norm(np.cross(sides[:, 0], sides[:, 1]), axis=1).sum()

    counts, areas = np.transpose([measured(coarseness) for coarseness in range(3)])
    assert (counts[1:] < counts[:-1] / 3).all() and counts[2] < 500
    np.testing.assert_allclose(areas, areas[0], rtol=0.3)


def test_a_descent_is_smooth_and_never_enters_the_ground():
    world = hills().world
    sun = normalised(np.array([1, 0.2, 0.3]))
    stand = scenery.scenic_stand(world, sun, 0, lambda directions: 0 * directions[0], False)
    assert scenery.SUN_DEGREES[0] - 1 < np.degrees(np.arcsin(sun @ stand.site)) < scenery.SUN_DEGREES[1] + 1
    for each in stand, stand._replace(ahead=tuple(-np.array(stand.ahead))):
        eye_m = site_height_m(world, each.site) + 1.7
        flight = descent(world, each, eye_m, 1000)
        places = np.outer(6371e3 + eye_m + flight.above_m, each.site) - np.outer(flight.behind_m, each.ahead)
        clearance = np.linalg.norm(places, axis=1) - 6371e3 - world.height(places)
        assert (
            clearance[0] > 2 * 6371e3
            and clearance.min() > 1.5
            and clearance[-1] == pytest.approx(1.7, abs=0.01)
        )
        assert np.abs(np.diff(np.log(flight.above_m + 2), 2)).max() < 1e-3
        assert np.abs(np.diff(flight.pitches, 2)).max() < 1e-3


@given(st.sets(st.tuples(st.integers(0, 40), st.integers(0, 40))))
def test_boxes_hold_each_tile_once(wanted):
    boxes = boxes_around(np.array(list(wanted), int).reshape(-1, 2).T)
    held = [tile for box in boxes for tile in product(*box)]
    assert wanted <= set(held) and len(held) == len(set(held))
    assert all(len(rows) * len(columns) <= MOST_TILES for rows, columns in boxes)


def test_boxes_join_neighbours_and_skip_wide_gaps():
    tiles = np.array([*product(range(5, 11), range(5, 11)), (7, 90)]).T
    assert boxes_around(tiles) == [(range(5, 11), range(5, 11)), (range(7, 8), range(90, 91))]


def test_a_high_lake_beside_the_sea_raises_no_wall():
    world, shore = planetgen.generate("earth", 757155), np.array([-0.287654, -0.681395, 0.67302])
    steps = np.linspace(-6e-5, 6e-5, 41)  # 19 m apart
    directions = shore + steps[:, None, None] * (1, 0, 0) + steps[:, None] * (0, 0.7, 0.7)
    heights = world.height(directions.reshape(-1, 3), 3e-6).reshape(41, 41)
    assert heights.min() < 0 < heights.max()
    assert max(np.abs(np.diff(heights, axis=axis)).max() for axis in (0, 1)) < 60
