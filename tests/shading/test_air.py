import math

import bpy
import numpy as np
import pytest

from planetgen.core.errors import PlanetError
from planetgen.scene.sun import sun_of
from tests.shading import volume
from tests.shading.pictures import aim_sun, look_from, reduced, relative_error
from tests.support import coarsely_eroded, drivers_of, render_pixels, select, small_planet

SMOOTH = {"body.size": 1, "body.exaggeration": 0, "mesh.resolution": 96, "ice.extent": 0, "craters.count": 0}
DRY = SMOOTH | {"ocean.coverage": 0}
STRIP = 32, 4


def stand(height, pitch_degrees=90):
    """A camera above the north pole, facing +Y."""
    camera = bpy.data.objects.new("Eye", bpy.data.cameras.new("Eye"))
    camera.data.clip_start, camera.data.lens = 1e-5, 24
    camera.location, camera.rotation_euler = (0, 0, 1 + height), (math.radians(pitch_degrees), 0, 0)
    bpy.context.scene.collection.objects.link(camera)
    bpy.context.scene.camera = camera
    return camera


def mean_color(pixels):
    return pixels[..., :3].mean(axis=(0, 1))


def test_single_scattering_matches_cycles_own_volume(scene):
    views = [(volume.from_orbit, 60, 0.05), (volume.from_orbit, 130, 0.05)]
    views += [(volume.from_ground, 70, 0.08), (volume.from_ground, 1, 0.08)]
    body, ours = volume.dark_ball_in_air(), []
    for view, degrees, _ in views:
        view(degrees)
        ours.append(render_pixels(size=STRIP, samples=64).mean(axis=0))
    volume.swap_for_volume(body)
    for (view, degrees, limit), picture in zip(views, ours, strict=True):
        view(degrees)
        assert relative_error(picture, volume.volume_pixels(STRIP, 400).mean(axis=0)) < limit


def test_nothing_jumps_as_the_camera_enters_the_air(scene):
    small_planet(changes=SMOOTH | {"atmosphere.thickness": 0.02, "clouds.coverage": 0.5, "ocean.waves": 0})
    aim_sun((1, 0.3, 0.6))
    # The shell, and both ends of the change from the quick model to the full one.
    for height in 0.02, 0.022, 0.05:
        above, below = (
            stand(height + step, 70) and render_pixels(size=16, samples=32) for step in (2e-5, -2e-5)
        )
        assert relative_error(reduced(above, 4), reduced(below, 4)) < 0.02


@coarsely_eroded()
def test_earths_sky_is_blue_by_day_red_at_sunset_and_fades_through_twilight(scene):
    small_planet("earth", changes=DRY | {"clouds.coverage": 0})
    stand(0.0003)
    skies = {}
    for degrees in 60, 0, -4, -8, -30:
        aim_sun((0.3 * (degrees > 0), math.cos(math.radians(degrees)), math.sin(math.radians(degrees))))
        skies[degrees] = render_pixels(size=32)
    red, _, blue = mean_color(skies[60][24:])
    assert blue > 2 * red
    red, _, blue = mean_color(skies[0][15:17])
    assert red > 2 * blue
    dusk = [mean_color(skies[degrees][18:]).sum() for degrees in (0, -4, -8, -30)]
    assert dusk == sorted(dusk, reverse=True) and dusk[2] > 0 and dusk[3] < 1e-4 * dusk[0]


def test_mars_has_a_tan_sky_and_a_blue_sunset(scene):
    small_planet("mars", changes=DRY)
    stand(0.0003, 105)
    aim_sun((0, -1, 1))
    red, _, blue = mean_color(render_pixels(size=16)[8:])
    assert red > 1.2 * blue
    aim_sun((0, 1, 0.03))
    red, _, blue = mean_color(render_pixels(size=16)[7:10, 7:9])
    assert blue > 1.2 * red


@pytest.mark.parametrize("preset", ["venus", "titan"])
def test_thick_air_hides_the_ground(scene, preset):
    body = small_planet(preset)
    body.stage("full")
    before = render_pixels(size=16)
    body.update(dict.fromkeys(("land.colors", "land.dry_colors"), ((0, (0, 0, 1)),)))
    red, _, blue = mean_color(before)
    assert relative_error(render_pixels(size=16), before) < 0.05 and red > 1.2 * blue


def test_murky_air_has_no_dark_band_inside_its_limb(scene):
    small_planet("titan", changes=DRY | {"atmosphere.high_layer": 0})
    look_from((0, -1, 0), 2.4)
    aim_sun((0.8, -0.6, 0))
    light = render_pixels(size=(192, 2), samples=16)[:, 96:, :3].sum(axis=(0, 2))
    outward = light[light.argmax() :] / light.max()
    assert (outward - np.minimum.accumulate(outward)).max() < 0.005


def test_backlit_air_is_a_whole_bright_ring(scene):
    small_planet(changes=DRY)
    look_from((0, -1, 0), 2.2)
    aim_sun((0, 1, 0))
    light = render_pixels(size=96)[..., :3].sum(axis=2)
    assert min(edge.max() for edge in (light[48, :8], light[48, -8:], light[:8, 48], light[-8:, 48])) > 0.2
    assert light[40:56, 40:56].max() < 1e-3


def test_the_sky_lights_shadows_blue(scene):
    grey = [(0, (0.4, 0.4, 0.4))]
    body = small_planet(
        changes=DRY | {"land.colors": grey, "land.dry_colors": grey, "detail.color_strength": 0}
    )
    stand(0.001, 0)
    aim_sun((0, 0, 1))
    bpy.ops.mesh.primitive_plane_add(size=0.2, location=(0, 0, 1.3))
    filled = mean_color(render_pixels(size=8))
    body.update({"atmosphere.bounce": 0})
    red, _, blue = filled - mean_color(render_pixels(size=8))
    assert blue > 1.5 * red > 0.01


def test_a_distant_point_lamp_lights_the_air_as_a_sun_does(scene):
    body = small_planet(changes=SMOOTH | {"clouds.coverage": 0.5, "atmosphere.density": 1.5})
    body.stage()
    lamp = sun_of(body.object)
    lamp.data.use_temperature, lamp.data.temperature = True, 4000
    by_sun = reduced(render_pixels(size=32, samples=8), 4)
    distance, strength = 200, lamp.data.energy
    lamp.location, lamp.rotation_euler = lamp.matrix_world.col[2].xyz * distance, (0, 0, 0)
    lamp.data.type = "POINT"
    lamp.data.energy = strength * 4 * math.pi * distance**2
    assert relative_error(reduced(render_pixels(size=32, samples=8), 4), by_sun) < 0.04
    assert all(driver.is_valid for driver in drivers_of(body.object))


def test_the_air_follows_a_keyed_lamps_colour_and_strength(scene):
    lamp = sun_of(small_planet(changes=DRY).object).data
    stand(0.001, 150)
    aim_sun((0, 1, 0.3))
    for frame, color, energy in (1, (1, 1, 1), 4), (9, (1, 0.5, 0.25), 8):
        lamp.color, lamp.energy = color, energy
        lamp.keyframe_insert("color", frame=frame)
        lamp.keyframe_insert("energy", frame=frame)
    first, last = (scene.frame_set(frame) or mean_color(render_pixels(size=8)) for frame in (1, 9))
    assert last / first == pytest.approx((2, 1, 0.5), rel=1e-3)


def test_haze_in_a_users_material_matches_the_ground_behind_it(scene):
    black = [(0, (0, 0, 0))]
    body = small_planet(
        changes=DRY | {"land.colors": black, "land.dry_colors": black, "atmosphere.density": 2}
    )
    body.object.location, body.object.scale = (0, 0, -2), (3, 3, 3)
    stand(0.1, 0).data.lens = 200
    aim_sun((1, 0, 1))
    ground = render_pixels(size=8)
    bpy.ops.mesh.primitive_plane_add(size=0.4, location=(0, 0, 1.0002))
    plane, material = bpy.context.object, bpy.data.materials.new("Mine")
    plane.data.materials.append(material)
    material.use_nodes = True
    surface = material.node_tree.nodes["Principled BSDF"].inputs
    surface["Base Color"].default_value, surface["Specular IOR Level"].default_value = (0, 0, 0, 1), 0
    assert render_pixels(size=8)[..., :3].max() == 0
    select(plane, body.object)
    bpy.ops.planetgen.add_haze()
    groups, nodes = len(bpy.data.node_groups), len(material.node_tree.nodes)
    body.add_haze(material)
    assert (len(bpy.data.node_groups), len(material.node_tree.nodes)) == (groups, nodes)
    assert relative_error(render_pixels(size=8), ground) < 0.03
    small_planet().add_haze(material)
    assert len(material.node_tree.nodes) == nodes
    with pytest.raises(PlanetError, match="not a material"):
        body.add_haze(plane)


@pytest.mark.parametrize("preset", ["earth", "mars"])
@coarsely_eroded()
def test_the_sunset_view_has_ground_below_and_a_sunset_above(scene, preset):
    body = small_planet(preset, changes={"mesh.resolution": 64, "clouds.coverage": 0})
    body.object.rotation_euler = (0.5, 0.2, 1)
    body.stage("sunset")
    scene.render.film_transparent = True
    pixels = render_pixels(size=32)
    assert pixels[:4, :, 3].min() > 0.99 and pixels[-8:, :, 3].max() < 0.9
    assert np.ptp(pixels[12:16, :, :3].sum(axis=2)) > 0.1


def test_the_sunset_view_sees_the_sun_over_a_lumpy_body_and_refuses_edit_mode(scene):
    body = small_planet("asteroid", 2, {"mesh.resolution": 96})
    eye = body.stage("sunset").location
    assert not body.object.ray_cast(eye, sun_of(body.object).matrix_world.col[2].xyz)[0]
    bpy.ops.object.mode_set(mode="EDIT")
    with pytest.raises(PlanetError, match="Edit Mode"):
        body.stage("sunset")


def test_haze_keeps_a_plain_materials_colour_and_follows_its_alpha(scene):
    body, material = small_planet(), bpy.data.materials.new("Leaf")
    material.diffuse_color = (0.8, 0.8, 0.8, 1) if material.node_tree else (0, 0.5, 0, 1)
    body.add_haze(material)
    nodes = material.node_tree.nodes
    assert nodes["Principled BSDF"].inputs["Base Color"].default_value[:] == pytest.approx(
        material.diffuse_color[:]
    )
    nodes.remove(nodes["Group"])
    material.node_tree.links.new(nodes["Principled BSDF"].outputs[0], nodes["Material Output"].inputs[0])
    nodes["Principled BSDF"].inputs["Alpha"].default_value = 0.25
    body.add_haze(material)
    assert nodes["Group"].inputs["Alpha"].default_value == 0.25
