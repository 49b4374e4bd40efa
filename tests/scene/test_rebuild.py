import bpy
import numpy as np
import pytest

import planetgen
from planetgen import edit_api
from planetgen.core.settings.schema import SETTINGS
from planetgen.scene import stamps
from planetgen.scene.parts import parts_of
from tests.support import (
    SMALL,
    another_value,
    assert_shows_its_settings,
    coarsely_eroded,
    contents_of,
    datablocks,
    miniature,
    positions_of,
    select,
    shell_radii,
    small_planet,
    unshaded,
    write_image,
)


def in_edit_mode(operator):
    bpy.ops.object.mode_set(mode="EDIT")
    bpy.ops.mesh.select_all(action="SELECT")
    operator()
    bpy.ops.object.mode_set(mode="OBJECT")


def move_a_vertex(obj):
    obj.data.vertices[5].co.z += 1e-3


def subdivide(_):
    in_edit_mode(bpy.ops.mesh.subdivide)


def delete_every_vertex(_):
    in_edit_mode(bpy.ops.mesh.delete)


def add_a_shape_key(obj):
    obj.shape_key_add()


def join_a_cube(obj):
    bpy.ops.mesh.primitive_cube_add(location=(5, 0, 0))
    select(bpy.context.object, obj)
    bpy.ops.object.join()


def join_another_planet(obj):
    with unshaded():
        select(small_planet(seed=9).object, obj)
    bpy.ops.object.join()


def remesh(obj):
    obj.data.remesh_voxel_size = 0.5
    bpy.ops.object.voxel_remesh()


def apply_a_rotation(obj):
    obj.rotation_euler.x = 0.4
    bpy.ops.object.transform_apply()


@pytest.mark.parametrize("topology", ["cube", "ico"])
@pytest.mark.parametrize("resolution", [1, 2, 7])
def test_meshes_are_valid_closed_smooth_and_face_outward(scene, topology, resolution):
    mesh = small_planet(changes={"mesh.topology": topology, "mesh.resolution": resolution}).object.data
    assert not mesh.validate(verbose=True)
    assert len(mesh.vertices) - len(mesh.edges) + len(mesh.polygons) == 2
    assert all(face.use_smooth and face.normal.dot(face.center) > 0 for face in mesh.polygons)


def test_a_rebuild_keeps_the_users_work(scene):
    body = small_planet()
    obj = body.object
    obj.modifiers.new("Mine", "SUBSURF").levels = 0
    obj.vertex_groups.new(name="Towns").add([3], 0.5, "REPLACE")
    obj.data.uv_layers.new(name="Mine")
    obj.data.materials[0].node_tree.nodes.new("ShaderNodeGamma").name = "Mine"
    obj.data.materials.append(bpy.data.materials.new("Mine"))
    obj.location.x = 7
    obj.keyframe_insert("location", frame=9)
    obj.location.x = 0
    body.keyframe("ocean.level", 200, 9)
    body.keyframe("ocean.level", 0, 1)
    positions = positions_of(obj)

    body.update({"seed": 2, "maps.resolution": 32})
    scene.frame_set(9)
    assert not np.array_equal(positions_of(obj), positions)
    assert obj.modifiers[-1].name == obj.data.uv_layers[0].name == obj.data.materials[1].name == "Mine"
    assert obj.vertex_groups["Towns"].weight(3) == 0.5
    assert "Mine" in obj.data.materials[0].node_tree.nodes
    assert (obj.location.x, body.settings()["ocean.level"]) == (7, 200)


@pytest.mark.parametrize(
    "edit",
    [
        move_a_vertex,
        subdivide,
        delete_every_vertex,
        add_a_shape_key,
        join_a_cube,
        join_another_planet,
        remesh,
        apply_a_rotation,
    ],
)
def test_work_on_the_mesh_is_overwritten_only_on_request(scene, edit):
    body = small_planet()
    edit(body.object)
    settings, contents = body.settings(), contents_of(body.object)
    with pytest.raises(planetgen.EditedMeshError):
        body.update({"seed": 2, "ocean.level": 300})
    assert (body.settings(), contents_of(body.object)) == (settings, contents)

    body.update({"ocean.level": 300, "maps.resolution": 32})
    assert contents_of(body.object)["positions"] == contents["positions"]
    body.update({"seed": 2}, discard_edits=True)
    assert not body.object.data.validate()
    assert_shows_its_settings(body.object)


def test_a_new_topology_asks_before_it_drops_weights_and_keeps_the_groups_names(scene):
    body = small_planet()
    body.object.vertex_groups.new(name="Towns").add([3], 0.5, "REPLACE")
    with pytest.raises(planetgen.EditedMeshError, match="vertex groups"):
        body.update({"mesh.topology": "ico"})
    body.update({"mesh.topology": "ico"}, discard_edits=True)
    assert body.object.vertex_groups.keys() == ["Towns"]
    assert not body.object.data.validate()
    assert_shows_its_settings(body.object)


@pytest.mark.parametrize("mode", ["EDIT", "SCULPT", "WEIGHT_PAINT"])
def test_visiting_a_mode_is_not_an_edit(scene, mode):
    body = small_planet()
    bpy.ops.object.mode_set(mode=mode)
    bpy.ops.object.mode_set(mode="OBJECT")
    body.update({"mesh.resolution": 5})
    assert_shows_its_settings(body.object)


def test_flat_shading_survives_a_new_topology(scene):
    body = small_planet()
    bpy.ops.object.shade_flat()
    body.update({"mesh.topology": "ico"})
    assert not any(face.use_smooth for face in body.object.data.polygons)


def test_edit_mode_allows_live_changes_only(scene):
    body = small_planet()
    bpy.ops.object.mode_set(mode="EDIT")
    body.update({"ocean.level": 300})
    with pytest.raises(planetgen.PlanetError, match="Edit Mode"):
        body.update({"seed": 2}, discard_edits=True)
    bpy.ops.object.mode_set(mode="OBJECT")
    assert_shows_its_settings(body.object)


def test_a_build_that_fails_changes_nothing(scene, monkeypatch, tmp_path):
    def out_of_memory(*_):
        yield 0.5
        raise MemoryError

    body = small_planet()
    before = body.settings(), contents_of(body.object), datablocks()
    changes = {"seed": 2, "ocean.level": 300, "detail.first_color": write_image(tmp_path / "a.png", 1)}
    for name in "compute", "compute_whole":
        monkeypatch.setattr(edit_api, name, out_of_memory)
    for attempt in body.update, lambda changes: small_planet(changes=changes):
        with pytest.raises(MemoryError):
            attempt(changes)
        assert (body.settings(), contents_of(body.object), datablocks()) == before


@pytest.mark.parametrize(
    "changes, rebuilt",
    [
        ({"seed": 1, "ocean.level": 300}, set()),
        ({"seed": 2}, {"positions", "height_map", "cover_map", "ring_map"}),
        ({"craters.count": 30}, {"positions", "height_map", "cover_map"}),
        ({"maps.resolution": 32}, {"height_map", "cover_map"}),
        ({"mesh.resolution": 8}, {"positions"}),
        ({"body.size": 3.21}, {"positions"}),
        ({"rings.gaps": 11}, {"ring_map"}),
    ],
)
def test_only_stale_parts_are_rebuilt(scene, changes, rebuilt):
    with unshaded():
        # Just made, so that maps which come out the same are known.
        body = planetgen.add("classic", 1, SMALL | miniature("classic"))
    maps = {role: block for role, block in parts_of(body.object).items() if block.id_type == "IMAGE"}
    fillings = {role: image["planetgen_filling"] for role, image in maps.items()}
    move_a_vertex(body.object)
    marked = positions_of(body.object)
    body.update(changes, discard_edits=True)
    written = {role for role, image in maps.items() if image["planetgen_filling"] != fillings[role]}
    assert (
        written | (set() if np.array_equal(positions_of(body.object), marked) else {"positions"}) == rebuilt
    )


@pytest.mark.slow
@pytest.mark.parametrize("half", [0, 1])
@coarsely_eroded()
def test_no_shape_setting_leaves_a_stale_part_or_a_stray_datablock(scene, half):
    body = small_planet(changes={"maps.resolution": 16, "mesh.resolution": 4})
    with unshaded():
        fresh = small_planet()
    for source in "giant", "star", "noise":
        body.update({"terrain.source": source})
        with unshaded():
            fresh.update({"terrain.source": source})
    before = datablocks()
    for key, value in list(body.settings().items())[half::2]:
        # test_height_maps.py tries the image, and a style brings its own datablocks.
        if not SETTINGS[key].is_live and key not in {"terrain.image", "style.mode"}:
            # Plates are slow to simulate, so only their own settings get them.
            source = next(
                name for name in SETTINGS["terrain.source"].choices if SETTINGS[key].applies_to(name)
            )
            body.update({"terrain.source": source, key: another_value(SETTINGS[key], value)})
            maps = (block for block in parts_of(fresh.object).values() if block.id_type == "IMAGE")
            for block in fresh.object.data, *maps:
                stamps.erase(block)  # so that every part is computed again
            fresh.update(body.settings())
            assert contents_of(body.object) == contents_of(fresh.object), key
    assert datablocks() == before


def test_a_deleted_modifier_stays_deleted(scene):
    body = small_planet()
    body.object.modifiers.clear()
    bpy.data.orphans_purge(do_recursive=True)
    body.update({"seed": 2, "rings.enabled": True})
    assert body.settings()["rings.enabled"]
    assert not shell_radii(body.object)


@pytest.mark.parametrize("role", ["settings", "shells", "height_map", "surface_material"])
def test_a_planet_that_lost_a_part_says_so(scene, role):
    body = small_planet()
    bpy.data.batch_remove([parts_of(body.object)[role]])
    for attempt in body.settings, body.stage, lambda: body.update({"seed": 2}):
        with pytest.raises(planetgen.PlanetError, match="has lost"):
            attempt()


@pytest.mark.parametrize("role, name", [("settings", "rings.colors"), ("shells", "previewing")])
def test_a_planet_that_lost_a_node_it_needs_says_so(scene, role, name):
    body = small_planet()
    nodes = parts_of(body.object)[role].nodes
    nodes.remove(nodes[name])
    with pytest.raises(planetgen.PlanetError, match="has lost"):
        body.update({"seed": 2})
