import bpy
import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import planetgen
from planetgen.core.settings.declaration import Kind
from planetgen.core.settings.schema import SETTINGS, checked
from planetgen.scene import live
from planetgen.scene.parts import SETTINGS_GROUP
from tests.support import (
    SLOW_EEVEE,
    another_value,
    contents_of,
    difference,
    drivers_of,
    pixels_in,
    render_pixels,
    set_up_render,
    shell_radii,
    small_planet,
)

VALUES = [setting for setting in live.IN_GROUPS if setting.kind is not Kind.GRADIENT]
GRADIENT = next(key for key, setting in SETTINGS.items() if setting.kind is Kind.GRADIENT)

shares = st.sampled_from([0, 0.25, 0.5, 1]) | st.floats(0, 1)
gradients = st.lists(st.tuples(shares, st.tuples(shares, shares, shares)), min_size=1, max_size=32)


def test_only_the_shells_settings_rerun_the_modifier(scene):
    body = small_planet(changes={"clouds.coverage": 0.5})
    reruns = set()

    def note(_scene, depsgraph):
        if any(
            update.is_updated_geometry and update.id.original == body.object for update in depsgraph.updates
        ):
            reruns.add(setting.key)

    bpy.context.view_layer.update()
    bpy.app.handlers.depsgraph_update_post.append(note)
    try:
        for setting in live.IN_GROUPS:
            body.update({setting.key: another_value(setting, body.settings()[setting.key])})
            bpy.context.view_layer.update()
    finally:
        bpy.app.handlers.depsgraph_update_post.remove(note)
    assert reruns == {setting.key for setting in live.IN_GROUPS if setting.moves_shells}


def test_every_value_reaches_its_node_and_keeps_its_slider(scene):
    body = small_planet()
    for source in "giant", "star", "noise":
        body.update({"terrain.source": source})
    for mode in "toon", "pixel":
        body.update({"style.mode": mode})
    body.update({setting.key: another_value(setting, body.settings()[setting.key]) for setting in VALUES})
    values, contents = body.settings(), contents_of(body.object)
    for setting in VALUES:
        shown = np.ravel(contents[SETTINGS_GROUP, setting.key])[:3]
        assert shown == pytest.approx(np.ravel(values[setting.key]).astype(float)), setting.key
        slider = live.home_of(body.object, setting).id_properties_ui(setting.key).as_dict()
        assert slider["description"] == setting.description


def test_drivers_need_no_scripts(scene):
    drivers = drivers_of(small_planet().object)
    assert len(drivers) > sum(setting.applies_to("noise") for setting in VALUES)
    assert all(driver.is_simple_expression and driver.is_valid for driver in drivers)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(gradient=gradients)
def test_gradients_round_trip(scene, gradient):
    body = planetgen.body_of(bpy.context.object) if bpy.context.object else small_planet()
    body.update({GRADIENT: gradient})
    assert body.settings()[GRADIENT] == checked({GRADIENT: gradient})[GRADIENT]


def test_every_kind_of_live_setting_can_be_keyed(scene):
    body = small_planet()
    first = body.settings()
    last = first | checked({s.key: another_value(s, first[s.key]) for s in live.IN_GROUPS})
    for frame, values in (1, first), (9, last):
        for setting in live.IN_GROUPS:
            body.keyframe(setting.key, values[setting.key], frame)
    for frame, values in (1, first), (9, last):
        scene.frame_set(frame)
        assert body.settings() == values


def test_keys_move_the_shells(scene):
    body = small_planet(changes={"body.size": 2, "rings.inner_radius": 2, "rings.width": 1})
    body.keyframe("rings.enabled", False, 1)
    body.keyframe("rings.enabled", True, 9)
    scene.frame_set(9)
    assert shell_radii(body.object)[-1] == pytest.approx(6)
    scene.frame_set(1)
    assert shell_radii(body.object)[-1] < 4


@SLOW_EEVEE
@pytest.mark.slow
def test_an_animation_in_eevee_matches_its_single_frames(scene, tmp_path):
    body = small_planet()
    body.stage()
    for frame, level, density in (1, 0, 0.25), (3, 2000, 2):
        body.keyframe("ocean.level", level, frame)
        body.keyframe("atmosphere.density", density, frame)
    set_up_render("eevee", samples=1)
    scene.frame_end = 3
    scene.render.filepath = str(tmp_path / "#")
    bpy.ops.render.render(animation=True)
    film = {frame: pixels_in(tmp_path / f"{frame}.exr") for frame in (1, 2, 3)}
    assert min(difference(film[1], film[2]), difference(film[2], film[3])) > 1e-3
    scene.frame_set(2)
    assert difference(render_pixels("eevee", samples=1), film[2]) < 1e-5
