import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from planetgen.core.baking import shader_maths
from planetgen.core.baking.formula import Formula, Term
from planetgen.core.baking.sheets import sheets_of
from planetgen.exchange import readings, scanner
from planetgen.exchange.bands import EMISSION, channels_of
from planetgen.exchange.meshes import sphere_mesh
from planetgen.exchange.reckoner import formula_of, reckoned
from planetgen.exchange.scratch import add_object, scratch_scene
from planetgen.shading.materials import plain_material
from planetgen.shading.nodes import functions as nodes
from planetgen.shading.nodes.graph import node
from planetgen.shading.nodes.sockets import Float, math, vector_math
from tests.exchange.test_bake import data_in
from tests.halves import this_versions_half
from tests.support import small_planet

EMITTED = channels_of(EMISSION)
ARITHMETIC = ["ADD", "SUBTRACT", "MULTIPLY", "DIVIDE", "MAXIMUM", "LESS_THAN"]


def glowing(light):
    return plain_material("Test", lambda: nodes.emission(light(nodes.object_position())), (1, 1, 1, 1))


def every_number(place):
    x, y, z = place.xyz
    results = [math(name, x, y + 1.5, z) for name in shader_maths.OF_NUMBERS]
    return nodes.vector(*(sum(results[start::3], 30) for start in range(3)))


def every_vector(place):
    other = nodes.turned(place, "X", place.xyz[2]) + 2
    sums = sum(vector_math(name, place, other, place) for name in ("PROJECT", "MULTIPLY_ADD", "MINIMUM"))
    return (
        (sums + place.cross(other)).normalized()
        + other.length() * nodes.smoothstep(place.dot(other), -1, 2)
        + 2
    )


def every_noise(place):
    x, y, _ = place.xyz
    layers = nodes.layered_noise(place * 1.3, 2 + x, 0.6 + y * 0.2)
    return (
        nodes.jitter(vector_math("FLOOR", place * 1.4 + 9.3))
        + nodes.vector(nodes.noise(place, 2, 3), layers, 0)
        + 5
    )


@pytest.mark.parametrize("light", [every_number, every_vector, every_noise])
def test_numpy_runs_nodes_as_cycles_does(scene, light):
    sheets = sheets_of("cube", 64)[:1]
    with scratch_scene() as scratch:
        material = glowing(light)
        add_object(scratch, "Ball", sphere_mesh("Ball", 1, 64), material)
        (rendered,) = scanner.scanned(scratch, sheets, 1.1, 1, [EMISSION])
        (worked,) = reckoned(formula_of(material, EMITTED), lambda _: 1, sheets, 1, ())
    rendered, worked = (band.vectors(EMISSION) for band in (rendered, worked))
    assert np.quantile(np.abs(worked - rendered), 0.9) < 0.04 * rendered.std(axis=(1, 2)).min()


def test_an_unknown_node_is_left_to_cycles_unless_it_has_no_effect(scene):
    def cells(place):
        return Float(node("ShaderNodeTexVoronoi", {"Vector": place}).outputs[0])

    assert not formula_of(glowing(lambda place: place * cells(place)), EMITTED)
    assert not formula_of(glowing(lambda place: nodes.swirl(place, 1, 2, 0.5)), EMITTED)
    assert formula_of(
        glowing(lambda place: nodes.mix(place, place * cells(place), nodes.sqrt(place.xyz[0] * 0))), EMITTED
    )
    muted = glowing(lambda place: place + 1)
    next(found for found in muted.node_tree.nodes if found.type == "VECT_MATH").mute = True
    assert not formula_of(muted, EMITTED)


@pytest.mark.parametrize("preset", this_versions_half(["classic", "moon"]))
def test_a_planet_bakes_without_cycles_and_the_same_as_with_it(scene, tmp_path, monkeypatch, preset):
    body = small_planet(preset, 8, {"mesh.resolution": 64, "clouds.coverage": 0.5})
    maps = ["color", "clouds"]
    monkeypatch.setattr(readings, "_SHORES", ())
    with monkeypatch.context() as patch:
        patch.delattr(readings, "scanned")
        worked = body.bake(tmp_path / "a", maps, width=192, samples=1)
    monkeypatch.setattr(readings, "formula_of", lambda *_: None)
    for paths in zip(worked, body.bake(tmp_path / "b", maps, width=192, samples=1), strict=True):
        first, second = (data_in(path)[32:64] for path in paths)
        assert np.abs(first - second).mean() < 0.08 * second.std(axis=(0, 1)).mean()


@given(st.lists(st.tuples(st.sampled_from(ARITHMETIC), st.integers(0, 99), st.integers(0, 99)), max_size=12))
def test_a_formula_gives_what_its_steps_give_on_plain_numbers(steps):
    variable, inputs = Term(), [-2.0, 0.0, 0.5]

    def last_of(start):
        values = [start, 0.0, 1.0, -4.0]
        for name, *picks in steps:
            values.append(shader_maths.OF_NUMBERS[name](*(values[~pick % len(values)] for pick in picks)))
        return values[-1]

    result = Formula({"last": last_of(variable)})({variable: np.array(inputs, np.float32)})["last"]
    assert np.allclose(result, [*map(last_of, inputs)], rtol=1e-3, atol=1e-4)
