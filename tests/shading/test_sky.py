import bpy
import numpy as np
import pytest
from mathutils import Vector

import planetgen
from planetgen.compat import node_tree_of
from planetgen.core.sky.stars import catalogue
from planetgen.shading.nodes.functions import diffuse, geometry
from planetgen.shading.nodes.graph import building, node
from tests.shading.pictures import aim_sun, reduced, relative_error
from tests.shading.stars import (
    STARS_ALONE,
    UNTURNED,
    brightest_star,
    look_toward,
    magnitude_of,
    magnitudes_of_the_whole_sky,
)
from tests.support import render_pixels, small_planet

SEED = 4
STARS = catalogue(SEED, np.radians(14))
BRIGHTEST = Vector(STARS.directions[:, 0])


def test_the_rendered_stars_have_the_real_skys_numbers(scene):
    planetgen.add_sky(SEED, STARS_ALONE)
    magnitudes = magnitudes_of_the_whole_sky(320, 2)
    counts = np.array([(magnitudes < limit).sum() for limit in (3, 4, 5)])
    assert counts == pytest.approx(4559 / 3.1 ** np.array([3, 2, 1]), rel=0.2)
    assert counts[1:] / counts[:-1] == pytest.approx(3.1, rel=0.1)


def test_a_star_is_the_same_point_at_any_lens_and_size(scene):
    planetgen.add_sky(SEED, STARS_ALONE)
    for lens, size in (50, 48), (50, 128), (4000, 48):
        look_toward(BRIGHTEST, lens)
        light, deviations = brightest_star(render_pixels(size=size, samples=16))
        assert deviations == pytest.approx([0.73, 0.73], abs=0.08)
        assert magnitude_of(light, lens, size) == pytest.approx(STARS.magnitudes[0], abs=0.2)


def test_a_star_is_round_at_the_edge_of_a_wide_picture_and_in_a_panorama(scene):
    planetgen.add_sky(SEED, STARS_ALONE)
    camera = look_toward(BRIGHTEST, 200)
    camera.rotation_euler.rotate_axis("Y", np.arctan(1.2))
    camera.data.shift_x = 1.2 * 200 / 36
    assert brightest_star(render_pixels(size=48, samples=16))[1] == pytest.approx([0.73, 0.73], abs=0.08)
    camera = look_toward(BRIGHTEST)
    camera.data.type, camera.data.panorama_type, camera.data.shift_x = "PANO", "FISHEYE_EQUIDISTANT", 0
    render = scene.render
    render.use_border = render.use_crop_to_border = True
    render.border_min_x = render.border_min_y = 0.49
    render.border_max_x = render.border_max_y = 0.51
    assert brightest_star(render_pixels(size=2000, samples=16))[1] == pytest.approx([0.73, 0.73], abs=0.08)


def test_stars_do_not_flicker_as_the_camera_turns(scene):
    planetgen.add_sky(SEED, STARS_ALONE)
    camera, lights = look_toward(BRIGHTEST, 400), []
    scene.cycles.filter_width = 1.3
    for step in range(12):
        scene.cycles.seed = step
        camera.rotation_euler.rotate_axis("XY"[step % 2], 0.37 * 36 / 400 / 24)
        lights.append(brightest_star(render_pixels(size=24, samples=16))[0])
    assert np.std(lights) / np.mean(lights) < 0.06


def test_the_band_has_dark_lanes_and_a_nebula_has_filaments(scene):
    sky = planetgen.add_sky(SEED, UNTURNED | {"sky.stars": 0, "sky.nebulae": 0})
    look_toward((1, 0, 0), 18)
    dusty = render_pixels(size=64)[..., 1]
    sky.update({"sky.dust": 0})
    clear = render_pixels(size=64)[..., 1]
    assert clear[28:36].mean() > 20 * clear[:8].mean()
    assert 0.1 < (dusty < clear / 3)[28:36].mean() < 0.8
    sky.update({"sky.galaxy": 0, "sky.nebulae": 1})
    look_toward((0.87, -0.48, 0.11), 200)
    gas = render_pixels(size=64)[..., :1]
    blurred = reduced(gas, 4).repeat(4, axis=0).repeat(4, axis=1)
    assert gas.max() > 0.01 and relative_error(blurred, gas) > 0.15


def test_the_sky_lights_nothing_unless_asked(scene):
    sky = planetgen.add_sky(SEED, {"sky.brightness": 100})
    look_toward((0, 1, 0))
    bpy.ops.mesh.primitive_uv_sphere_add(location=(0, 4, 0))
    pixels = render_pixels(size=16)[..., :3]
    assert pixels[6:10, 6:10].max() == 0 < pixels[0].min()
    sky.update({"sky.lighting": 1})
    assert render_pixels(size=16)[6:10, 6:10, :3].mean() > 0.003


def test_daylight_hides_the_sky_and_night_and_vacuum_do_not(scene):
    sky = planetgen.add_sky(SEED, UNTURNED)
    body = small_planet()
    up = body.stage("sunset").location.normalized()
    look_toward(up, 30)
    assert scene.world == sky.world

    def shown():
        sky.update({"sky.brightness": 1000})
        with_sky = render_pixels(size=8, samples=1)
        sky.update({"sky.brightness": 0})
        return (with_sky - render_pixels(size=8, samples=1))[..., :3].mean()

    at_sunset = shown()
    aim_sun(-up)
    at_night = shown()
    aim_sun(up)
    body.update({"atmosphere.density": 0})
    assert at_sunset < 1e-5 * at_night
    assert shown() > at_night > 0.01


def test_eevee_shows_the_same_sky_and_is_not_lit_by_it(scene):
    planetgen.add_sky(SEED, UNTURNED | {"sky.brightness": 20, "sky.stars": 30})
    look_toward((0.9, -0.4, 0.05), 85)
    bpy.ops.mesh.primitive_uv_sphere_add(radius=0.3, location=(9, -4, 0.5))
    chalk = bpy.data.materials.new("Chalk")  # the default material takes far longer to compile
    node_tree_of(chalk).nodes.clear()
    with building(chalk.node_tree):
        node("ShaderNodeOutputMaterial", {"Surface": diffuse((1, 1, 1), geometry("Normal"))})
    bpy.context.object.data.materials.append(chalk)
    scene.eevee.use_shadows = False
    cycles, eevee = (render_pixels(engine, 48, 4) for engine in ("cycles", "eevee"))
    assert relative_error(reduced(eevee, 4), reduced(cycles, 4)) < 0.12
    assert eevee[23:25, 23:25, :3].max() < 1e-3
