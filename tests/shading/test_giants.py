import bpy
import numpy as np
import pytest

from planetgen.core.settings.schema import SETTINGS
from tests.shading.pictures import aim_sun, look_from, reduced, relative_error
from tests.support import (
    SLOW_EEVEE,
    another_value,
    difference,
    render_pixels,
    small_planet,
)

PLAIN = {"body.size": 1, "atmosphere.density": 0, "maps.resolution": 128, "mesh.resolution": 32}


def facing(direction, width):
    aim_sun(direction)
    look_from(direction, width)


def test_bands_slide_apart_and_stay_sharp_for_ever(scene):
    small_planet("jupiter", 2, PLAIN | {"giant.storms": [], "giant.speed": 1})
    facing((0, -1, 0), 1.2)
    pictures = []
    for frame in 0, 6, 100_000:
        scene.frame_set(frame)
        pictures.append(render_pixels(size=96, samples=2)[..., 2])
    early, later, latest = (np.diff(picture, axis=1) for picture in pictures)
    shifts = range(-10, 11)
    best = [
        max(shifts, key=lambda shift: np.roll(old, shift) @ new)
        for old, new in zip(early, later, strict=True)
    ]
    assert np.quantile(best, 0.15) < -1 and np.quantile(best, 0.85) > 1
    for axis in 0, 1:
        first, last = (np.abs(np.diff(picture, axis=axis)).mean() for picture in pictures[::2])
        assert last == pytest.approx(first, rel=0.3)
    assert np.abs(latest - early).mean() > 0.5 * np.abs(early).mean()


def test_a_storm_turns_as_it_drifts(scene):
    changes = {
        "giant.storms": [(30, -90, 0.5, 0)],
        "giant.ovals": 0,
        "giant.limb": 0.5,
        "giant.flattening": 0,
    }
    body = small_planet("jupiter", 2, PLAIN | changes | {"giant.speed": 1, "maps.resolution": 256})
    lanes = next(image for image in bpy.data.images if "Lane" in image.name)
    speed = np.array(lanes.pixels).reshape(-1, 4)[round(4096 * (0.5 + 30 / 180)), 0] * 2 - 1
    facing((0, -(3**0.5), 1), 0.2)
    radius = 0.25 / (1 + 0.55 * 3**0.5 / 2)
    pictures = []
    for frame in 0, np.degrees(2 * np.pi * radius):  # half a turn later
        body.update({"giant.time": frame - 1})
        body.object.rotation_euler.z = -np.radians(frame * speed)
        pictures.append(reduced(render_pixels(size=64, samples=2), 2)[..., 1])
    before, after = (picture - picture[::-1, ::-1] for picture in pictures)
    assert np.corrcoef(before.ravel(), after.ravel())[0, 1] < -0.3


def test_the_disc_is_flattened_and_its_air_with_it(scene):
    small_planet(
        "saturn", 1, PLAIN | {"rings.enabled": False, "atmosphere.density": 1, "giant.flattening": 0.25}
    )
    facing((0, -1, 0), 2.2)
    lit = render_pixels(size=88)[..., 2] > 0.002
    assert (lit.any(axis=1).sum(), lit.any(axis=0).sum()) == pytest.approx((61, 81), abs=1.5)


def test_the_hexagon_has_six_sides(scene):
    small_planet("saturn", 1, PLAIN | {"rings.enabled": False})
    facing((0, 0, 1), 0.64)
    red = render_pixels()[..., 0]
    angles = np.linspace(0, 2 * np.pi, 120, endpoint=False)
    ring = red[tuple((32 + 22.5 * wave(angles)).astype(int) for wave in (np.sin, np.cos))]
    assert np.abs(np.fft.rfft(ring))[1:].argmax() + 1 == 6


@pytest.mark.parametrize("half", [0, 1])
def test_every_giant_setting_changes_the_picture(scene, half):
    body = small_planet("jupiter", 1, {"maps.resolution": 96, "giant.glow": (0.1, 0, 0), "giant.ovals": 160})
    scene.render.use_persistent_data = True
    start, before = body.settings(), {}
    for pole in -1, 1:
        facing((0.3, -0.4, pole), 4)
        before[pole] = render_pixels(samples=1)
    dead = []
    for key, setting in [item for item in SETTINGS.items() if item[1].only_for == "giant"][half::2]:
        pole = -1 if "south" in key else 1
        facing((0.3, -0.4, pole), 4)
        body.update(start | {key: another_value(setting, start[key])})
        if difference(render_pixels(samples=1), before[pole]) < 1e-7:
            dead.append(key)
    body.update(start)
    assert difference(render_pixels(samples=1), before[pole]) < 1e-7
    assert dead == []


@SLOW_EEVEE
def test_the_engines_agree_on_saturn_and_both_its_shadows(scene):
    small_planet("saturn", 1, PLAIN | {"atmosphere.density": 0.1})
    aim_sun((0.7, -0.5, 0.45))
    look_from((0, -1, 0.45), 4)
    cycles, eevee = (reduced(render_pixels(engine, 128, 4), 8) for engine in ("cycles", "eevee"))
    assert relative_error(eevee, cycles) < 0.08
