import math

import bpy
import numpy as np
import pytest

import planetgen
from planetgen.core.settings.declaration import Kind
from planetgen.core.settings.schema import SETTINGS
from planetgen.scene.parts import SETTINGS_GROUP, parts_of
from planetgen.shading.nodes.functions import vector
from planetgen.shading.settings_group import Planet
from planetgen.shading.terrain import terrain
from tests.shading.pictures import look_from, reduced, relative_error, show, shown_values
from tests.support import (
    another_value,
    coarsely_eroded,
    difference,
    render_pixels,
    set_up_render,
    small_planet,
)

BARE = {"ocean.coverage": 0, "atmosphere.density": 0, "ice.extent": 0, "craters.count": 0}
EVERY_LAYER = {"rings.enabled": True, "maps.resolution": 128, "mesh.resolution": 64}


@coarsely_eroded()
@pytest.mark.both_versions
def test_cycles_has_room_for_every_feature_at_once(scene, capfd):
    changes = {"detail.craters": 0.1, "lava.glow": 0.05, "clouds.loop": 100, "atmosphere.thickness": 0.07}
    changes |= {"land.dustiness": 0.5, "land.tinting": 0.5, "aurora.brightness": 1, "ice.extent": 30}
    for preset in "earth", "classic":
        small_planet(
            preset, changes=EVERY_LAYER | changes | {"clouds.coverage": 0.1, "ice.layers": 0.5}
        ).stage()
        assert render_pixels(size=16, samples=1)[..., :3].mean() > 0.01
    assert "SVM stack" not in "".join(capfd.readouterr())


@coarsely_eroded()
@pytest.mark.both_versions
def test_the_engines_agree_with_every_layer_on(scene, capfd):
    changes = {"rings.width": 0.4, "rings.inner_radius": 1.2, "lava.glow": 0.05, "detail.craters": 0.1}
    small_planet(
        "earth", changes=EVERY_LAYER | changes | {"aurora.brightness": 8, "aurora.extent": 60}
    ).stage()
    cycles, eevee = (reduced(render_pixels(engine, 128, 4), 8) for engine in ("cycles", "eevee"))
    assert cycles[..., :3].mean() > 0.01
    assert relative_error(eevee, cycles) < 0.08
    assert "SVM stack" not in "".join(capfd.readouterr())


@pytest.mark.parametrize("topology", ["cube", "ico"])
def test_shaded_height_and_normal_are_the_worlds_all_over_the_sphere(scene, topology):
    """These four corners' views hold all 12 edges, both poles and the date line."""
    changes = BARE | {"maps.resolution": 512, "mesh.topology": topology, "mesh.resolution": 48}
    changes |= {"continents.octaves": 4, "mountains.height": 0, "continents.height": 2000, "body.size": 1}
    changes |= {"ground.ridges": 0, "ground.dunes": 0, "ground.roughness": 0}  # too fine for any map
    body = small_planet(changes=changes)
    world, parts = planetgen.generate("classic", 1, body.settings()), parts_of(body.object)
    planet = Planet(parts[SETTINGS_GROUP], parts)
    body.object.modifiers.clear()

    def seen(formula):
        show(parts["surface_material"], lambda: formula(terrain(planet)))
        return shown_values(64).reshape(-1, 3).astype(float)

    for corner in (1, 1, 1), (-1, -1, 1), (-1, 1, -1), (1, -1, -1):
        look_from(corner, 1.95)
        up = seen(lambda ground: ground.up)
        on = np.abs(np.linalg.norm(up, axis=1) - 1) < 1e-3
        up, normal = up[on], seen(lambda ground: ground.normal)[on]
        height = seen(lambda ground: vector(ground.height / 1e4, 0, 0))[on, 0] * 1e4
        assert on.sum() > 3000 and np.abs(height - world.height(up)).max() < 8
        gradient = np.stack(
            [(world.height(up + step) - world.height(up - step)) / 2e-3 for step in np.eye(3) * 1e-3], axis=1
        )
        slope = up - normal / (normal * up).sum(axis=1, keepdims=True)
        expected = gradient * world.settings.body.radii_per_metre
        assert np.abs(slope - expected).max() < 0.05 * np.abs(expected).max()


def test_a_sculpted_bump_is_shaded(scene):
    body = small_planet(changes=BARE | {"mountains.height": 0})
    body.stage("full")
    before = render_pixels()
    for vertex in body.object.data.vertices:
        vertex.co *= 1 + 0.04 * math.sin(6 * vertex.co.z)
    middle = np.s_[22:42, 22:42]
    assert relative_error(render_pixels()[middle], before[middle]) > 0.05


def test_the_air_is_a_thin_blue_limb_that_follows_the_sun(scene):
    body = small_planet(changes={"body.size": 1, "body.exaggeration": 0, "atmosphere.thickness": 0.1})
    sun = bpy.data.objects["Sun"]
    look_from((0, -1, 0), 2.56)
    for side, turn in (-1, math.pi / 2), (1, -math.pi / 2):
        sun.rotation_euler = (0, turn, 0)
        row = render_pixels(size=128)[64, ::side, :3]  # from the sunlit side; the ground begins at 14
        assert row[12, 2] > 1.5 * row[12, 0] > 0.003
        assert row[:8].max() == 0 and row[-20:].max() < 1e-3
    body.update({"atmosphere.density": 0})
    assert render_pixels(size=128)[64, :13, :3].max() == 0


def test_rings_and_planet_shade_each_other(scene):
    body = small_planet(changes=BARE | {"body.size": 1, "rings.density": 4, "rings.gaps": 0})
    bpy.data.objects["Sun"].rotation_euler = (0, math.radians(70), 0)
    look_from((1, 0, -0.1), 2)
    unshaded = render_pixels()[19:25, 24:40, :3].mean()
    body.update({"rings.enabled": True})
    assert render_pixels()[19:25, 24:40, :3].mean() < 0.6 * unshaded
    right, _, _ = look_from((0, 0, 1), 5)
    row = render_pixels()[32, :: round(right[0]), :3]
    assert row[8:12].max() == 0 and row[52:56].min() > 0.02


def test_a_dusty_full_disc_is_flat(scene):
    body = small_planet(changes=BARE | {"body.size": 1, "body.exaggeration": 0, "detail.bump_strength": 0})
    bpy.data.objects["Sun"].rotation_euler = (0, 0, 0)
    look_from((0, 0, 1), 2)
    matte = render_pixels()[32, :, 1]
    body.update({"land.dustiness": 1})
    gain = render_pixels()[32, :, 1] / matte
    cosine = np.sqrt(1 - ((np.arange(64) - 31.5) / 32) ** 2)
    assert (gain * cosine)[3:-3] == pytest.approx(1, abs=0.03)


NOISE_WITH_EVERYTHING = {
    "rings.enabled": True,
    "rings.inner_radius": 1.05,
    "rings.width": 0.2,
    "rings.gaps": 20,
    "cells.depth": 600,
    "craters.count": 150,
    "craters.ray_brightness": 0.5,
    "continents.lowlands": 0.4,
    "continents.octaves": 3,
    "mountains.octaves": 3,
    "ocean.coverage": 0.45,
    "ocean.floor_depth": 150,
    "ice.extent": 35,
    "lava.glow": 0.1,
    "landforms.volcanoes": 1,
    "landforms.volcano_height": 3000,
    "landforms.canyons": 1,
    "landforms.canyon_depth": 500,
    "body.exaggeration": 4,
    "land.dustiness": 0.3,
    "land.tinting": 0.5,
    "craters.smallest": 0.06,
    "craters.largest": 0.4,
    "craters.basins": 1,
    "craters.placed": [(0, -20, 1, 0.2)],  # only so wide a crater throws chains that these maps can show
    "craters.secondaries": 0.85,
    "craters.saturation": 0.5,
    "maria.coverage": 0.1,
    "cracks.count": 12,
    "cracks.width": 0.08,
    "maps.resolution": 96,
    "calderas.count": 6,
    "figure.boulders": 0.8,
    "figure.boulder_size": 0.15,
    "clouds.coverage": 0.4,
    "clouds.height": 0.1,
    "aurora.brightness": 1,
    "aurora.height": 0.3,
    "aurora.extent": 50,
    "atmosphere.thickness": 0.3,
    "ocean.shore_softness": 60,
    "ocean.wave_scale": 3,
}
PLATES_WITH_EVERYTHING = {
    "maps.resolution": 480,
    "landforms.dunes": 300,
    "ocean.coverage": 0.8,
    "clouds.coverage": 0,
}


@pytest.mark.slow
@pytest.mark.parametrize("half", [0, 1])
@pytest.mark.parametrize(
    ("preset", "changes", "sources"),
    [
        ("classic", NOISE_WITH_EVERYTHING, ("", "planet", "solid", "noise")),
        ("earth", PLATES_WITH_EVERYTHING, ("plates",)),
    ],
    ids=["noise", "plates"],
)
@coarsely_eroded()
def test_every_setting_changes_the_picture(scene, tmp_path, preset, changes, sources, half):
    body = small_planet(preset, changes=changes)
    set_up_render()
    scene.render.use_persistent_data = True
    body.stage()
    if preset == "classic":
        scene.camera.location *= 1.7 * 2 / scene.camera.location.length  # near enough for the waves
        scene.camera.data.lens = 20
    else:
        body.object.rotation_euler.z = -0.7  # the first continent straddles the terminator
    image = bpy.data.images.new("Grid", 32, 16)
    image.generated_type = "COLOR_GRID"
    image.save(filepath=str(tmp_path / "grid.png"))
    start = body.settings()
    before = {size: render_pixels(size=size, samples=1) for size in (24, 64)}
    dead = []
    # The live ones come first, so that none waits for the undoing of a shape. Most show in the small picture.
    for key, setting in sorted(list(SETTINGS.items())[half::2], key=lambda item: not item[1].is_live):
        # Their own tests measure rocks, the close ground, styles and the settings that need an image.
        if setting.only_for in sources and not (
            key.startswith(("rings.rock", "ground.", "style.")) or setting.needs
        ):
            is_image = setting.kind is Kind.IMAGE
            body.update(
                start | {key: str(tmp_path / "grid.png") if is_image else another_value(setting, start[key])}
            )
            if all(difference(render_pixels(size=size, samples=1), before[size]) < 1e-7 for size in before):
                dead.append(key)
    body.update(start)
    assert all(difference(render_pixels(size=size, samples=1), before[size]) < 1e-7 for size in before)
    assert dead == []


@coarsely_eroded()
def test_the_climate_is_live_and_moves_as_its_names_say(scene):
    body = small_planet(
        "earth", 8, {"craters.count": 0, "atmosphere.density": 0, "clouds.coverage": 0, "ocean.coverage": 0.3}
    )
    body.stage("full")

    def seen(changes):
        body.update(
            {"climate.warmth": 0, "climate.moisture": 1, "climate.season": 0.25, "ocean.level": 0} | changes
        )
        return render_pixels(size=48)[..., :3]

    def snow(pixels):
        return np.mean(pixels[..., 2] > 0.25)

    def plants(pixels):
        return np.mean(pixels[..., 1] > np.maximum(pixels[..., 0], pixels[..., 2]) * 1.1)

    usual = seen({})
    assert (
        plants(seen({"climate.moisture": 0})) < 0.002 < plants(usual) < plants(seen({"climate.moisture": 3}))
    )
    assert snow(seen({"climate.warmth": -30})) > 2 * snow(usual)
    winter, summer = (seen({"climate.season": season, "climate.warmth": -8})[28:] for season in (0, 0.5))
    assert snow(winter) > 1.3 * snow(summer)
    assert plants(seen({"ocean.level": 3500})) < 0.5 * plants(usual)


@coarsely_eroded()
def test_city_lights_show_on_the_dark_side_only(scene):
    body = small_planet("earth", 8, {"craters.count": 0, "maps.resolution": 128, "body.size": 1})
    bpy.data.objects["Sun"].rotation_euler = (0, math.pi / 2, 0)
    look_from((0, -1, 0), 2)
    lit = render_pixels()
    body.update({"night.brightness": 0})
    lights = (lit - render_pixels())[..., :3]
    assert lights[:, :30].max() > 0.01 and np.abs(lights[:, 34:]).max() < 1e-3


def test_the_sunset_view_stands_on_a_planet_of_uneven_scale(scene):
    body = small_planet(changes={"ocean.coverage": 1})
    body.object.scale, body.object.rotation_euler = (1, 0.5, 2), (0.3, 0.2, 1)
    camera = body.stage("sunset")
    assert (body.object.matrix_world.inverted() @ camera.location).length == pytest.approx(2, abs=0.002)
