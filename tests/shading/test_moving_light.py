import math
import sys
from dataclasses import replace

import bpy
import numpy as np
import pytest

import planetgen
from planetgen.cli import run
from planetgen.core.system import ZONES
from planetgen.scene.motion import is_moving
from planetgen.scene.parts import parts_of
from planetgen.scene.sun import sun_of
from tests.scene.test_saving import SAVED
from tests.shading.pictures import aim_sun, look_from, relative_error
from tests.stars import small_star
from tests.support import (
    SMALL,
    assert_shows_its_settings,
    difference,
    pixels_in,
    render_pixels,
    run_python,
    small_planet,
)

RESTLESS = {
    "clouds.coverage": 0.5,
    "clouds.speed": 1,
    "aurora.brightness": 4,
    "aurora.extent": 60,
    "aurora.speed": 9,
}


def picture_at(frame, size=32, samples=1):
    bpy.context.scene.frame_set(math.floor(frame), subframe=frame % 1)
    return render_pixels(size=size, samples=samples)


@pytest.mark.parametrize(
    "make",
    [
        lambda: small_planet(changes=RESTLESS),
        lambda: small_planet("jupiter", changes={"giant.speed": 1}),
        lambda: small_star({"star.granule_size": 0.2, "star.granulation": 4}),
    ],
    ids=["solid", "giant", "star"],
)
def test_one_scale_drives_the_weather_and_a_turntables_last_frame_leads_into_its_first(scene, capfd, make):
    body = make()
    body.stage()
    early, late = picture_at(10), picture_at(30)
    planetgen.set_time({"time.scale": 3})
    assert difference(picture_at(10), late) < 1e-6 < 1e-3 < difference(early, late)

    bpy.context.scene.frame_end = 20
    planetgen.set_time({"time.scale": 1})
    bpy.ops.planetgen.turntable()
    assert difference(picture_at(21), picture_at(1)) < 2e-5
    assert body.object.matrix_world.to_euler().z == pytest.approx(math.tau / 20, abs=1e-5)
    # With the turn out of the way, the step across the seam is like any other.
    bpy.ops.planetgen.remove_motion(part="spin")
    first, before_last, last = (picture_at(frame) for frame in (1, 19, 20))
    assert 0 < difference(last, first) < 1.5 * difference(before_last, last)
    assert "SVM stack" not in "".join(capfd.readouterr())


def test_a_planet_of_the_first_format_moves_as_it_did_and_takes_the_clock(scene):
    bpy.ops.wm.open_mainfile(filepath=str(SAVED[0]))
    planetgen.body_of(bpy.context.object).update(RESTLESS)
    later, blocks = picture_at(80), parts_of(bpy.context.object)
    planetgen.set_time()
    assert difference(picture_at(80), later) < 1e-6 < difference(picture_at(60), later)
    planetgen.set_time({"time.offset": 20})
    assert difference(picture_at(60), later) < 1e-6
    assert bpy.context.object.planetgen.format == 1 and parts_of(bpy.context.object) == blocks


def test_a_moons_shadow_darkens_thick_air_until_the_moon_is_gone(scene, capfd):
    """The air is lit by formula, so the renderer's own shadow alone leaves it glowing."""
    changes = {"atmosphere.density": 4, "atmosphere.thickness": 0.08, "clouds.coverage": 0.5, "body.size": 1}
    body = small_planet(changes=changes)
    planetgen.set_time({"time.loop": 1000})
    aim_sun((1, 0, 0))
    look_from((1, 0, 1), 2.2)
    below = np.s_[5:7, 15:17, :3]
    lit = render_pixels(size=32)[below].mean()
    bpy.ops.object.duplicate()
    moon = bpy.context.object
    moon.location, moon.scale = (4, 0, 0), (0.4, 0.4, 0.4)
    glowing = render_pixels(size=32)[below].mean()
    planetgen.motion_of(moon).orbit(body)
    assert render_pixels(size=32)[below].mean() < 0.02 * lit < 0.2 * lit < glowing
    moon.hide_render = True
    assert render_pixels(size=32)[below].mean() == pytest.approx(lit, rel=0.05)
    moon.hide_render = False
    bpy.ops.object.delete()
    assert render_pixels(size=32)[below].mean() == pytest.approx(lit, rel=0.05)
    assert "SVM stack" not in "".join(capfd.readouterr())


def test_a_stars_falloff_evens_out_its_planets(scene):
    star = small_star({"star.light_distance": 10})
    planetgen.add("classic", 1, SMALL | {"body.size": 0.2})

    def brightness(distance, falloff):
        star.object.location.x = distance
        star.update({"star.falloff": falloff})
        return render_pixels(size=24)[..., :3].mean()

    look_from((1, -1, 0), 0.45)
    near = brightness(10, 2)
    far = [brightness(40, falloff) / near for falloff in (2, 1, 0)]
    assert far == pytest.approx([1 / 16, 1 / 4, 1], rel=0.06)


def test_a_system_is_lit_editable_and_plays_with_no_add_on_and_motion_blur(scene, tmp_path, monkeypatch):
    # A living world would take most of the time of these tests.
    monkeypatch.setitem(ZONES, "mild", replace(ZONES["mild"], presets=("classic",), maps=64))
    path = tmp_path / "system.blend"
    assert (
        run(
            [
                "build",
                "sun",
                "--system",
                "3",
                "--seed",
                "5",
                "--set",
                "time.scale=20",
                "--transparent",
                "--no-finish",
                "-o",
                str(path),
            ]
        )
        == 0
    )
    scene = bpy.context.scene
    star, planet, moon = bodies = planetgen.system_of(bpy.data.collections[0].objects[0]).bodies
    assert all(is_moving(body.object) and sun_of(body.object) == star.object for body in bodies)
    assert not set(parts_of(planet.object).values()) & set(parts_of(moon.object).values())
    assert parts_of(star.object)["lamp_light"].use_shadow_jitter, "or Eevee would show no eclipse"
    assert not any(obj.type == "LIGHT" for obj in scene.objects)

    called = []
    scene.frame_set(1)
    sys.setprofile(lambda frame, event, _: event == "call" and called.append(frame.f_code.co_name))
    scene.frame_set(2)
    sys.setprofile(None)
    assert set(called) <= {"_after_frame_change"}, "which only looks for a newly copied scene"

    planet.stage()
    sharp = picture_at(3)
    scene.render.use_motion_blur = True
    blurred = picture_at(3)
    assert sharp[..., :3].mean() > 0.01 and relative_error(blurred, sharp) > 0.1
    scene.frame_set(40)
    bpy.ops.wm.save_as_mainfile(filepath=str(path))
    run_python("-m", "tests.scene.reopen", path, "without", 3)
    assert difference(pixels_in(tmp_path / "3.exr"), blurred) < 1e-5

    moon.update({"seed": 2})
    assert_shows_its_settings(moon.object)
