"""Detail for a camera, landing and descent, in Blender."""

from pathlib import Path

import bpy
import numpy as np
import pytest
from mathutils import Vector

import planetgen
from planetgen.core.ground import selection
from planetgen.core.settings.schema import FORMAT, SETTINGS
from planetgen.scene import detail_parts, landing, staleness, store, upgrades
from planetgen.scene.detail_parts import LAND, PROPS, SEA
from planetgen.scene.parts import kept, part, unlink_everywhere
from planetgen.scene.sun import sun_of
from planetgen.scene.upkeep import tidy
from planetgen.shading.nodes.functions import emission, is_backfacing, mix, transparent
from planetgen.shading.nodes.graph import building, node
from planetgen.shading.nodes.sockets import Vector as Shown
from planetgen.ui import scheduler
from tests.audit import failing_on_callbacks, leftovers
from tests.support import (
    ROOT,
    SMALL,
    another_value,
    datablocks,
    difference,
    miniature,
    pixels_in,
    positions_of,
    render_pixels,
    run_python,
    select,
    set_up_render,
    shell_radii,
    small_planet,
)


@pytest.fixture(scope="module")
def landed_file(tmp_path_factory):
    """Making the materials is most of the cost, so the tests share one landing."""
    bpy.ops.wm.read_homefile(use_empty=True, use_factory_startup=True)
    body = planetgen.add(
        "classic", 1, SMALL | miniature("classic") | {"ocean.coverage": 0.5, "ice.extent": 0}
    )
    body.object.location, body.object.rotation_euler = (3, 1, 2), (0.3, 0, 1)
    select(body.object)
    set_up_render(size=32)
    body.stage()
    body.land()
    path = str(tmp_path_factory.mktemp("landed") / "planet.blend")
    bpy.ops.wm.save_as_mainfile(filepath=path)
    return path


@pytest.fixture
def landed(landed_file):
    bpy.ops.wm.open_mainfile(filepath=landed_file)
    return planetgen.body_of(bpy.context.object)


def drop_to(obj, start=(0, 0, 50)):
    """The height at which a plumb line meets the object."""
    depsgraph = bpy.context.evaluated_depsgraph_get()
    inverse = obj.matrix_world.inverted()
    hit, place, *_ = obj.ray_cast(
        inverse @ Vector(start), inverse.to_3x3() @ Vector((0, 0, -1)), depsgraph=depsgraph
    )
    return (obj.matrix_world @ place).z if hit else None


def test_a_landing_is_at_the_origin_in_metres_and_follows_the_planet(landed):
    obj, scene = landed.object, bpy.context.scene
    assert scene.camera.location.z == pytest.approx(1.7) and abs(drop_to(kept(obj, LAND))) < 0.05
    assert obj.matrix_world.translation.normalized().z == pytest.approx(-1)
    assert obj.matrix_world.median_scale * 2 == pytest.approx(200_000, rel=1e-5)
    assert not obj.evaluated_get(bpy.context.evaluated_depsgraph_get()).data.vertices
    before = positions_of(kept(obj, LAND))
    obj.planetgen.ground.roughness = 2
    blocks = datablocks()
    scheduler.finish_all()
    assert datablocks() == blocks and not staleness.is_stale(obj, store.read(obj))
    assert not np.array_equal(positions_of(kept(obj, LAND)), before) and abs(drop_to(kept(obj, LAND))) < 0.05
    landed.update({"terrain.source": "giant"})
    assert (
        kept(obj, LAND).hide_render and obj.evaluated_get(bpy.context.evaluated_depsgraph_get()).data.vertices
    )


def test_taking_off_puts_everything_back(landed):
    obj, scene = landed.object, bpy.context.scene
    assert landed.settings()["clouds.speed"] < 1e-3
    scene.camera.location = 4, 5, 60
    for _ in range(2):
        landed.descend((1, 2))
    scene.frame_set(2)
    assert scene.camera.location[:] == (4, 5, 60)
    landed.take_off()
    bpy.context.view_layer.update()
    assert obj.matrix_world.translation[:] == (3, 1, 2) and sun_of(
        obj
    ).matrix_world.median_scale == pytest.approx(1)
    assert (scene.camera.name, scene.view_settings.exposure) == ("Planet Camera", 0)
    assert landed.settings()["clouds.speed"] == SETTINGS["clouds.speed"].default
    assert {found.name for found in bpy.data.objects} == {obj.name, "Sun", "Planet Camera", "Landing Camera"}
    assert list(bpy.data.meshes) == [obj.data] and not bpy.data.collections and len(obj.modifiers) == 1


def test_detail_from_orbit_is_the_same_world(landed):
    landed.take_off()
    landed.update({"maps.resolution": 128, "mesh.resolution": 64, "body.exaggeration": 2})
    before = render_pixels(size=48, samples=8)
    landed.add_detail()
    assert kept(landed.object, LAND).parent == landed.object
    assert difference(render_pixels(size=48, samples=8), before) < 0.08 * before[..., :3].mean()
    bpy.ops.planetgen.remove_detail()
    assert difference(render_pixels(size=48, samples=8), before) < 1e-6


def test_a_saved_descent_has_no_jump_and_renders_the_same_with_no_add_on(landed, tmp_path):
    scene = bpy.context.scene
    set_up_render(size=24)
    scene.render.use_persistent_data = True
    landed.descend((1, 600))
    pictures = {}
    for frame in 1, 2, 150, 151, 300, 301, 450, 451, 599, 600:
        scene.frame_set(frame)
        pictures[frame] = render_pixels(size=24, samples=8)
    for frame in 1, 150, 300, 450, 599:
        assert difference(pictures[frame], pictures[frame + 1]) < 0.08 * pictures[frame][..., :3].mean()
    assert difference(pictures[1], pictures[600]) > 0.02
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "film.blend"))
    run_python(Path(__file__).with_name("reopen.py"), tmp_path / "film.blend", "without", 600)
    assert difference(pixels_in(tmp_path / "600.exr"), pictures[600]) < 1e-5


def test_waves_rise_and_fall_and_water_dims_what_lies_far_under_it(landed):
    camera, scene = landed.land(underwater=True), bpy.context.scene
    sea, levels = kept(landed.object, SEA), []
    for frame in 1, 25, 50, 75:
        scene.frame_set(frame)
        levels.append(drop_to(sea))
    assert camera.location.z < -1 and 0.02 < np.ptp(levels) < 1.4
    camera.rotation_euler.x, camera.data.lens = np.pi / 2, 6
    picture = render_pixels(size=32)[..., :3]
    bed, far, window = (
        picture[rows, 12:20].mean(axis=(0, 1)) for rows in (slice(0, 3), slice(15, 17), slice(29, 32))
    )
    assert far[0] / far[2] < 0.5 * bed[0] / bed[2] and window.sum() > 1.5 * far.sum()


def test_wave_height_scales_the_sea_and_rocks_the_stones(landed):
    obj, lifts = landed.object, []
    landed.land(underwater=True)
    for height in 0, 1, 2:
        landed.update({"ground.wave_height": height})
        sea = kept(obj, SEA)
        moved = positions_of(sea.evaluated_get(bpy.context.evaluated_depsgraph_get()))
        lifts.append(np.linalg.norm(moved - positions_of(sea), axis=1).max())
    assert lifts[0] < 1e-3 < lifts[1] and lifts[2] == pytest.approx(2 * lifts[1], rel=0.1)
    stones = len(kept(obj, PROPS).data.vertices)
    landed.update({"ground.rocks": 0.25})
    assert 0.1 * stones < len(kept(obj, PROPS).data.vertices) < 0.5 * stones


def paint(material, shader):
    material.node_tree.nodes.clear()
    with building(material.node_tree):
        node("ShaderNodeOutputMaterial", {"Surface": shader()})


@pytest.mark.slow
def test_eevee_sorts_ground_sea_clouds_and_air_as_cycles_does_all_the_way_down(landed):
    """Each is a flat colour, so a fight for depth would show as pixels of the wrong one."""
    obj, scene = landed.object, bpy.context.scene
    set_up_render(size=48)
    landed.update({"body.radius": 6371, "clouds.coverage": 0.5, "ground.rocks": 0})
    landed.land(underwater=True).location.z = 2
    landed.descend((1, 30))

    def left_half():
        return Shown(node("ShaderNodeTexCoord").outputs["Window"]).xyz[0] < 0.5

    for material in bpy.data.materials:
        paint(material, transparent)
    paint(part(obj, "close_land_material"), lambda: emission((1, 0, 0)))
    paint(part(obj, "close_sea_material"), lambda: emission((0, 0, 1)))
    paint(part(obj, "cloud_material"), lambda: mix(transparent(), emission((0, 1, 0)), left_half()))
    paint(part(obj, "air_material"), lambda: mix(transparent(), emission((1, 1, 1)), is_backfacing()))
    scene.eevee.use_shadows, scene.render.filter_size, scene.cycles.filter_width = False, 0.01, 0.01
    seen = np.zeros(3)
    for frame in 1, 9, 14, 30:
        scene.frame_set(frame)
        eevee, cycles = (render_pixels(engine, 48, 1)[..., :3] for engine in ("eevee", "cycles"))
        assert (np.abs(eevee - cycles).max(axis=-1) > 0.5).mean() < 0.01, frame
        seen += cycles[cycles.sum(axis=-1) < 1.5].sum(axis=0)
    assert seen.min() > 200


def test_users_rocks_take_the_place_of_ours(landed):
    mine = bpy.data.collections.new("Mine")
    mine.objects.link(bpy.data.objects.new("Boulder", bpy.data.meshes.new("Boulder")))

    def instanced():
        instances = bpy.context.evaluated_depsgraph_get().object_instances
        props = kept(landed.object, PROPS)
        return {
            found.object.name[:11]
            for found in instances
            if found.is_instance and found.parent.original == props
        }

    assert instanced() == {"Planet Rock"}
    landed.object.planetgen.rock_shapes = mine
    assert instanced() == {"Boulder"}
    landed.remove_detail()
    assert mine.objects


@pytest.mark.parametrize("lost", [LAND, "landing", "planet"])
def test_deleting_any_part_takes_the_detail_away(landed, lost):
    obj = landed.object
    gone = obj if lost == "planet" else kept(obj, lost)
    gone.users_collection[0].objects.unlink(gone)
    tidy()
    assert not detail_parts.land_of(obj) and list(bpy.data.meshes) == [obj.data]


@pytest.mark.parametrize("from_the_file", [False, True])
def test_deleting_a_landed_planet_takes_off(landed, from_the_file):
    scene = bpy.context.scene
    if from_the_file:
        bpy.data.objects.remove(landed.object)
    else:
        bpy.ops.object.delete()
    bpy.context.view_layer.update()
    assert {obj.name for obj in scene.objects} == {"Sun", "Planet Camera", "Landing Camera"}
    assert (scene.camera.name, scene.view_settings.exposure) == ("Planet Camera", 0)
    assert not scene.objects["Sun"].parent and not leftovers()


@pytest.mark.parametrize("how", ["append", "link", "override"])
def test_a_landed_planet_arrives_with_its_ground_and_leaves_with_it(landed_file, scene, how):
    bpy.ops.object.camera_add()
    scene.camera, scene.view_settings.exposure = bpy.context.object, -2
    bring = bpy.ops.wm.append if how == "append" else bpy.ops.wm.link
    with failing_on_callbacks():
        bring(directory=f"{landed_file}/Object", filename="Classic")
        obj = scene.objects["Classic"]
        if how == "override":
            linked, obj = obj, obj.override_hierarchy_create(scene, bpy.context.view_layer)
            unlink_everywhere(linked)
        bpy.context.view_layer.update()
        meshes = {found for found in scene.objects if found.type == "MESH"}
        assert meshes == {obj, *(kept(obj, role) for role in detail_parts.ROLES)}
        unlink_everywhere(obj)
        bpy.context.view_layer.update()
    assert not any(found.type == "MESH" for found in scene.objects)
    assert (scene.camera.name, scene.view_settings.exposure) == ("Camera", -2)


def test_a_linked_planet_that_a_script_removes_takes_its_ground_along(landed_file, scene):
    bpy.ops.wm.link(directory=f"{landed_file}/Object", filename="Classic")
    tidy()
    bpy.data.objects.remove(scene.objects["Classic"])
    tidy()
    assert not any(found.type == "MESH" for found in scene.objects)


def test_a_landing_can_be_appended_where_a_driver_reads_another_scene(landed_file, scene):
    planetgen.add("sun", 1, SMALL | {"style.mode": "pixel"}).stage()
    bpy.ops.scene.new(type="LINK_COPY")
    bpy.ops.wm.append(directory=f"{landed_file}/Object", filename="Classic")
    assert detail_parts.land_of(bpy.context.scene.objects["Classic"])
    assert not bpy.context.scene.collection.children


def test_a_copy_has_no_detail_and_leaves_the_original_its_own(landed):
    obj = landed.object
    bpy.ops.object.duplicate()
    tidy()
    assert detail_parts.land_of(obj) and landing.carrier_of(obj) and len(obj.modifiers) == 2
    assert not detail_parts.land_of(bpy.context.object) and len(shell_radii(bpy.context.object)) > len(
        shell_radii(obj)
    )
    bpy.ops.scene.new(type="FULL_COPY")
    tidy()
    assert (
        detail_parts.land_of(obj)
        and kept(obj, LAND).data.vertices
        and kept(obj, PROPS).modifiers[0].node_group
    )


def test_escape_leaves_the_detail_that_there_was(landed):
    obj, before = landed.object, positions_of(kept(landed.object, LAND))
    bpy.context.scene.camera.location.z = 500
    landed.add_detail(wait=False)
    scheduler.tick()
    scheduler.cancel()
    scheduler.finish_all()
    assert np.array_equal(positions_of(kept(obj, LAND)), before) and not staleness.is_stale(
        obj, store.read(obj)
    )


def test_bad_requests_change_nothing(scene):
    body = small_planet(changes={"ocean.coverage": 0})
    blocks = datablocks()
    for message, attempt in {
        "no camera": body.add_detail,
        "in order": lambda: body.add_detail((5, 1)),
        "at most 5,000": lambda: body.descend((1, 9000)),
        "two frames": lambda: body.descend((1, 1)),
        "both a latitude": lambda: body.land(10),
        "latitude must be": lambda: body.land(91, 0),
        "height must be": lambda: body.land(height=float("nan")),
        "no sea": lambda: body.land(underwater=True),
        "m of sea": lambda: body.land(0, 0, underwater=True),
    }.items():
        with pytest.raises(planetgen.PlanetError, match=message):
            attempt()
    body.object.scale.x = 2
    with pytest.raises(planetgen.PlanetError, match="unevenly"):
        body.land()
    assert datablocks() == blocks and not body.object.parent


def test_a_planet_of_format_1_can_be_landed_on_at_the_cursor(scene):
    bpy.ops.wm.open_mainfile(filepath=str(ROOT / "tests/saved/format-1.blend"))
    set_up_render(size=24)
    obj = bpy.context.object
    bpy.context.scene.cursor.location = sun_of(obj).matrix_world.col[2].xyz * 5
    bpy.ops.planetgen.land(site="CURSOR", height=3)
    assert sun_of(obj).matrix_world.col[2].normalized().z == pytest.approx(1)
    assert render_pixels(size=24)[:6, :, :3].mean() > 0.01


def test_a_landing_of_format_3_is_refreshed_as_it_is_and_upgrades_with_its_look(scene):
    bpy.ops.wm.open_mainfile(filepath=str(ROOT / "tests/saved/landed-3.blend"))
    obj = bpy.context.object
    body, ground = planetgen.body_of(obj), kept(obj, LAND)
    material = ground.active_material
    body.add_detail()
    assert (obj.planetgen.format, ground.active_material) == (3, material)
    assert upgrades.has_outdated_ground(obj)
    before = render_pixels(size=16, samples=8)
    body.update({"ground.dune_variety": 0.01})
    assert obj.planetgen.format == FORMAT and ground.active_material not in (material, None)
    assert not upgrades.has_outdated_ground(obj)
    assert difference(render_pixels(size=16, samples=8), before) < 0.05 * before[..., :3].mean()


@pytest.mark.slow
def test_each_ground_setting_shows_on_a_living_world(scene, monkeypatch, capfd):
    monkeypatch.setattr(selection, "FINEST_M", 2)
    changes = {"ocean.coverage": 0.6, "clouds.coverage": 0, "ground.dunes": 2, "ground.craters": 0.5}
    body = small_planet("earth", changes=changes)
    set_up_render(size=32)
    body.land(height=30)
    start = body.settings()
    assert {1, 2, 3} & {
        round(point.vector.x) for point in kept(body.object, PROPS).data.attributes["planet_traits"].data
    }
    before = render_pixels(size=32, samples=1)
    assert before[:8, :, :3].mean() > 0.005 and "SVM" not in "".join(capfd.readouterr())
    for name in ["ridges", "cliffs", "cliff_variety", "roughness", "craters", "plants", "haze"]:
        key = f"ground.{name}"
        body.update(start | {key: another_value(SETTINGS[key], start[key])})
        assert difference(render_pixels(size=32, samples=1), before) > 1e-6, key
