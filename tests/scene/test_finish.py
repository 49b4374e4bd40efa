import bpy
import numpy as np
import pytest

import planetgen
from planetgen.compat import compositor_of, node_tree_of
from planetgen.core.settings.finish import FINISH_SETTINGS
from tests.scene.compositor import add_compositor
from tests.shading.pictures import reduced, relative_error
from tests.shading.stars import look_toward
from tests.support import another_value, datablocks, difference, render_pixels

NEUTRAL = {"finish.bloom": 0, "finish.vignette": 0, "finish.contrast": 1}


@pytest.fixture
def lamp(scene):
    """A small bright ball, off centre, before a dim sky."""
    look_toward((0, 1, 0))
    scene.world = bpy.data.worlds.new("Dim")
    node_tree_of(scene.world).nodes["Background"].inputs[0].default_value = (0.02, 0.03, 0.05, 1)
    bpy.ops.mesh.primitive_uv_sphere_add(radius=0.2, location=(-1.5, 10, 1))
    material = bpy.data.materials.new("Lamp")
    node_tree_of(material).nodes["Principled BSDF"].inputs["Emission Strength"].default_value = 50
    bpy.context.object.data.materials.append(material)


def wiring(scene):
    return {(link.from_node.name, link.to_node.name) for link in compositor_of(scene).links}


def test_it_goes_after_the_users_nodes_once_and_comes_out_again(scene, lamp):
    add_compositor(scene)
    before, plain = wiring(scene), render_pixels()
    count = len(compositor_of(scene).nodes)
    assert bpy.ops.planetgen.add_finish(vignette=0.5) == {"FINISHED"}
    once, blocks = render_pixels(), datablocks()
    assert once[0, 0, 0] == pytest.approx(plain[0, 0, 0] / 2, rel=0.1)
    bpy.ops.planetgen.add_finish()
    assert difference(render_pixels(), once) == 0
    assert (len(compositor_of(scene).nodes), datablocks()) == (count + 1, blocks)
    bpy.ops.planetgen.add_finish(flare=1)
    assert len(compositor_of(scene).nodes) == count + 1
    assert planetgen.add_finish()["finish.vignette"] == 0.5
    bpy.ops.planetgen.remove_finish()
    assert wiring(scene) == before


def test_nodes_that_are_switched_off_stay_off(scene):
    add_compositor(scene)
    scene.render.use_compositing = False
    with pytest.raises(planetgen.PlanetError, match="switched off"):
        planetgen.add_finish()
    assert not scene.render.use_compositing


def test_neutral_settings_change_nothing_and_each_setting_does(lamp):
    plain = render_pixels()
    planetgen.add_finish(NEUTRAL)
    before = render_pixels()
    assert difference(before, plain) < 1e-6
    for key, setting in FINISH_SETTINGS.items():
        planetgen.add_finish({key: another_value(setting, planetgen.add_finish()[key])})
        before, last = render_pixels(), before
        assert difference(before, last) > 1e-5, key
        assert before.min() >= 0


def test_it_keeps_alpha_and_leaves_clear_pixels_clear(scene, lamp):
    scene.render.film_transparent = True
    plain = render_pixels()
    planetgen.add_finish({"finish.bloom": 0.5, "finish.flare": 2})
    finished = render_pixels()
    assert np.array_equal(finished[..., 3], plain[..., 3])
    assert finished[plain[..., 3] == 0].max() == 0


def test_a_flare_takes_no_light_from_any_part_of_the_picture(scene, lamp):
    planetgen.add_finish({"finish.bloom": 1, "finish.bloom_size": 1})
    plain = render_pixels()
    planetgen.add_finish({"finish.flare": 1})
    assert plain[..., 0].min() > 0
    assert (render_pixels() >= plain * 0.999).all()


def test_it_looks_the_same_at_any_resolution(lamp):
    planetgen.add_finish({"finish.bloom": 0.2, "finish.flare": 1, "finish.vignette": 0.5})
    small, large = (reduced(render_pixels(size=size), size // 16) for size in (112, 320))
    around = large[..., 0] < 0.2
    assert large[around][:, 0].max() > 0.1
    assert relative_error(small[around], large[around]) < 0.05
