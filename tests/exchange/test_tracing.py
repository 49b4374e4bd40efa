import bpy
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from planetgen.compat import node_tree_of
from planetgen.core.arrays import normalised
from planetgen.core.baking import shader_maths
from planetgen.core.baking.formula import Formula, Term
from planetgen.core.baking.sheets import sheets_of
from planetgen.exchange import readings, scanner
from planetgen.exchange.bands import DIFFUSE, EMISSION, NORMAL, channels_of
from planetgen.exchange.meshes import sphere_mesh
from planetgen.exchange.reckoner import formula_of, reckoned
from planetgen.exchange.scratch import add_object, scratch_scene
from planetgen.shading.nodes import functions as nodes
from planetgen.shading.nodes.graph import adding_to, feed, node
from planetgen.shading.nodes.sockets import Float, Vector, math, vector_math
from planetgen.shading.terrain import REST_POSITION
from tests.exchange.test_bake import data_in
from tests.support import small_planet

EMITTED = channels_of(EMISSION)
ARITHMETIC = ["ADD", "SUBTRACT", "MULTIPLY", "DIVIDE", "MAXIMUM", "LESS_THAN"]


def material_of(shader):
    material = bpy.data.materials.new("Test")
    with adding_to(node_tree_of(material)):
        feed(material.node_tree.nodes["Material Output"].inputs[0], shader(nodes.object_position()))
    return material


def glowing(light):
    return material_of(lambda place: nodes.emission(light(place)))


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


def number_of(kind, inputs=None, **properties):
    return Float(node(f"ShaderNode{kind}", inputs, **properties).outputs[0])


def other_modes(place):
    z = place.xyz[2]
    unclamped = number_of("Mix", {0: z * 3, 2: 5, 3: 6}, clamp_factor=False)
    raw_noise = number_of("TexNoise", {0: place, "Scale": 1, "Detail": 1.5}, normalize=False)
    sums = nodes.vector(math("MULTIPLY", z, 3, clamp=True), unclamped, raw_noise) + 3
    for axis in (0, 0, 0), (1, 2, 0):
        turned = node("ShaderNodeVectorRotate", {0: place, "Axis": axis, "Angle": 1}, invert=True)
        sums += Vector(turned.outputs[0])
    cut = Vector(node("NodeReroute", {0: sums}).outputs[0]) + place
    cut.output.node.inputs[1].links[0].is_muted = True
    return cut


def blended_srgb(place):
    image = bpy.data.images.new("Blotches", 4, 3)
    image.pixels = np.c_[np.random.default_rng(0).random((12, 3)), np.ones(12)].ravel()
    image.pack()
    return nodes.panorama(image, place)


def by_cycles_and_numpy(shader, name):
    sheets = sheets_of("cube", 64)[:1]
    with scratch_scene() as scratch:
        material = material_of(shader)
        add_object(scratch, "Ball", sphere_mesh("Ball", 1, 64), material)
        (rendered,) = scanner.scanned(scratch, sheets, 1.1, 1, [name])
        (worked,) = reckoned(formula_of(material, channels_of(name)), lambda _: 1, sheets, 1, ())
    return rendered.vectors(name), worked.vectors(name)


@pytest.mark.parametrize("light", [every_number, every_vector, every_noise, other_modes, blended_srgb])
def test_numpy_runs_nodes_as_cycles_does(scene, light):
    rendered, worked = by_cycles_and_numpy(lambda place: nodes.emission(light(place)), EMISSION)
    assert np.quantile(np.abs(worked - rendered), 0.9) < 0.04 * rendered.std(axis=(1, 2)).min()


@pytest.mark.parametrize("name", [DIFFUSE, NORMAL])
def test_negative_colours_and_long_normals_mix_as_in_cycles(scene, name):
    def shader(place):
        first = nodes.diffuse(place.cross((2, 0, 0)), place)
        return first + nodes.diffuse(place * 0.2 + 0.5, place.cross((0, 0, 3)))

    rendered, worked = map(normalised, by_cycles_and_numpy(shader, name))
    assert np.abs(worked - rendered).mean() < 0.005


def cracks(place):
    return number_of("TexVoronoi", {0: place}, feature="F2") - number_of("TexVoronoi", {0: place})


def muted_place(place):
    noise = number_of("TexNoise", {0: place})
    noise.output.node.inputs[0].links[0].is_muted = True
    return noise


def swapped_axes(place):
    noise = number_of("TexNoise", {0: place})
    noise.output.node.texture_mapping.mapping_x = "Z"
    return noise


def loose_reroute(place):
    return place + Vector(node("NodeReroute").outputs[0])


def loop(place):
    first = place + 2
    second = first + 1
    feed(first.output.node.inputs[1], second)
    return second


def objects_attribute(_):
    return nodes.attribute(REST_POSITION, "OBJECT")


@pytest.mark.parametrize("light", [cracks, muted_place, swapped_axes, loose_reroute, loop, objects_attribute])
def test_edits_that_numpy_would_get_wrong_are_left_to_cycles(scene, light):
    assert not formula_of(glowing(light), EMITTED)


def test_a_planet_whose_material_was_taken_off_bakes(scene, tmp_path):
    body = small_planet()
    body.object.active_material = None
    (path,) = body.bake(tmp_path, ["color"], width=32, samples=1)
    assert np.ptp(data_in(path)[..., 0]) > 0.2, "blank land, and the sea"


def test_an_unknown_node_is_left_to_cycles_unless_it_has_no_effect(scene):
    def cells(place):
        return number_of("TexVoronoi", {0: place})

    assert not formula_of(glowing(lambda place: place * cells(place)), EMITTED)
    assert not formula_of(glowing(lambda place: nodes.swirl(place, 1, 2, 0.5)), EMITTED)
    assert formula_of(
        glowing(lambda place: nodes.mix(place, place * cells(place), nodes.sqrt(place.xyz[0] * 0))), EMITTED
    )
    muted = glowing(lambda place: place + 1)
    next(found for found in muted.node_tree.nodes if found.type == "VECT_MATH").mute = True
    assert not formula_of(muted, EMITTED)


@pytest.mark.parametrize("preset", ["classic", "moon"])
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
