import bpy

from planetgen.core.settings.declaration import Kind
from planetgen.scene.parts import SETTINGS_GROUP, SHELLS_GROUP, part
from planetgen.scene.sun import sun_of
from tests.faults.bodies import each_kind, shown_settings
from tests.support import another_value, difference, pixels_in, render_pixels, run_python, set_up_render

FRAMES = FIRST, LAST = 1, 50


def key_everything(body):
    """Key the sun, and each live setting from its value to another. Returns those other values."""
    start, lamp = body.settings(), sun_of(body.object)
    end = {
        key: another_value(setting, start[key])
        for key, setting in shown_settings(body).items()
        if setting.is_live and setting.kind not in {Kind.IMAGE, Kind.SWITCH}  # a switch would hide a layer
    }
    for frame, values in (FIRST, start), (LAST, end):
        for key in end:
            body.keyframe(key, values[key], frame)
        lamp.keyframe_insert("rotation_euler", frame=frame)
        lamp.rotation_euler.z += 0.3
    return end


@each_kind(quick=["solid", "star"])
def test_a_film_matches_single_frames_with_no_add_on_and_a_still_with_no_keys(body, tmp_path):
    scene, end = bpy.context.scene, key_everything(body)
    set_up_render(size=24, samples=1)
    scene.frame_set(25)
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "film.blend"))
    run_python("-m", "tests.scene.reopen", tmp_path / "film.blend", "without", *FRAMES)
    singles = {frame: pixels_in(tmp_path / f"{frame}.exr") for frame in FRAMES}
    assert difference(*singles.values()) > 1e-3

    scene.frame_end, scene.frame_step, scene.render.filepath = LAST, LAST - FIRST, str(tmp_path / "film-#")
    scene.render.use_persistent_data = True  # the likelier to keep something of an earlier frame
    bpy.ops.render.render(animation=True)
    scene.render.use_persistent_data = False
    for frame, single in singles.items():
        assert difference(pixels_in(tmp_path / f"film-{frame}.exr"), single) < 1e-6, frame

    scene.frame_set(FIRST)
    for role in SETTINGS_GROUP, SHELLS_GROUP:
        part(body.object, role).animation_data.action = None
    body.update(end)
    scene.frame_set(LAST)
    assert difference(render_pixels(size=24, samples=1), singles[LAST]) < 1e-5
