from itertools import combinations

import bpy
import numpy as np
import pytest

from planetgen.compat import node_tree_of
from planetgen.shading.nodes.functions import exp, mix, smoothstep, vector
from planetgen.shading.nodes.layout import estimated_height
from planetgen.shading.nodes.sockets import Float
from planetgen.shading.triplanar import triplanar_normal, triplanar_weights
from tests.shading.pictures import look_from, show, shown_values
from tests.support import small_planet


@pytest.fixture
def evaluate(scene):
    bpy.ops.mesh.primitive_plane_add()
    material = bpy.data.materials.new("Probe")
    node_tree_of(material)
    bpy.context.object.data.materials.append(material)
    look_from((0, 0, 1), 1)

    def value_of(formula):
        show(material, formula)
        return shown_values(4)[2, 2]

    return value_of


def test_socket_arithmetic_computes_its_formula(evaluate):
    def formula():
        a, b, c = vector(0.5, -2, 3).xyz
        return vector((1 - a) / c + abs(b) ** 1.5, mix(a, c, smoothstep(a, 0, 2)), exp(-a) * (b < a)) * 2 - (
            1,
            0,
            0,
        )

    expected = np.array([0.5 / 3 + 2**1.5, 0.5 + 2.5 * 0.15625, np.exp(-0.5)]) * 2 - (1, 0, 0)
    assert evaluate(formula) == pytest.approx(expected, abs=1e-4)


def test_a_socket_refuses_to_be_a_condition():
    with pytest.raises(TypeError, match="mix"):
        bool(Float(None))


def test_triplanar_weights_sum_to_one_and_sharpen(evaluate):
    soft, sharp = (evaluate(lambda s=s: triplanar_weights((0.8, -0.6, 0), s)) for s in (1, 8))
    assert soft == pytest.approx([4 / 7, 3 / 7, 0], abs=1e-4)
    assert sharp.sum() == pytest.approx(1, abs=1e-4) and sharp[0] > 0.9


@pytest.mark.parametrize("side", [1, -1])
@pytest.mark.parametrize(("axis", "u_axis", "v_axis"), [(0, 1, 2), (1, 0, 2), (2, 0, 1)])
def test_normal_maps_lean_along_their_own_coordinates(evaluate, side, axis, u_axis, v_axis):
    basis = np.eye(3)
    leaning = tuple(np.array([0.48, -0.36, 0.8]) / 2 + 0.5)
    normal = evaluate(
        lambda: triplanar_normal(tuple(side * basis[axis]), tuple(basis[axis]), 1, *[leaning] * 3)
    )
    assert normal == pytest.approx(
        0.48 * basis[u_axis] - 0.36 * basis[v_axis] + 0.8 * side * basis[axis], abs=1e-4
    )


def test_every_tree_reads_left_to_right_with_no_overlap(scene):
    small_planet()
    for tree in *bpy.data.node_groups, *(material.node_tree for material in bpy.data.materials):
        assert all(
            link.is_valid and link.from_node.location.x < link.to_node.location.x for link in tree.links
        )
        for pair in combinations(tree.nodes, 2):
            upper, lower = sorted(pair, key=lambda node: -node.location.y)
            if upper.location.x == lower.location.x:
                assert upper.location.y - estimated_height(upper) >= lower.location.y, tree.name


def test_shared_groups_are_made_once_whatever_they_are_renamed_to(scene):
    small_planet()
    bpy.data.node_groups["Planet Triplanar Weights"].name = "Mine"
    small_planet()
    assert "Planet Triplanar Weights" not in bpy.data.node_groups
    assert bpy.data.node_groups["Mine"].users == 4  # the detail and the waves of each
