import bpy
import pytest

import planetgen
from planetgen.scene.parts import SETTINGS_GROUP, SHELLS_GROUP, part, parts_of
from planetgen.scene.sun import sun_of
from tests.support import (
    assert_shows_its_settings,
    contents_of,
    datablocks,
    difference,
    drivers_of,
    render_pixels,
    select,
    small_planet,
    unshaded,
    write_image,
)


def shift_d():
    bpy.ops.object.duplicate()
    return bpy.context.object


def shift_d_with_materials():
    preferences = bpy.context.preferences.edit
    preferences.use_duplicate_material = True
    try:
        return shift_d()
    finally:
        preferences.use_duplicate_material = False


def alt_d():
    bpy.ops.object.duplicate(linked=True)
    return bpy.context.object


def alt_d_then_single_user():
    alt_d()
    bpy.ops.object.make_single_user(object=True, obdata=True)
    return bpy.context.object


def full_scene_copy():
    bpy.ops.scene.new(type="FULL_COPY")
    copy = next(obj for obj in bpy.context.scene.objects if obj.type == "MESH")
    # Copying a scene brings no depsgraph update; the next click does.
    select(copy)
    bpy.context.view_layer.update()
    return copy


COPIERS = [shift_d, shift_d_with_materials, alt_d_then_single_user, full_scene_copy]


def keys_of(body, key, frames):
    values = []
    for frame in frames:
        bpy.context.scene.frame_set(frame)
        values.append(body.settings()[key])
    return values


@pytest.mark.parametrize("copier", COPIERS)
def test_a_copy_owns_every_part_with_no_extra_step(scene, copier):
    body = small_planet()
    body.keyframe("atmosphere.density", 0.5, 1)
    body.keyframe("rings.width", 0.5, 1)
    copy = copier()
    own, originals = set(parts_of(copy).values()), set(parts_of(body.object).values())
    assert len(own) == len(originals)
    assert not own & originals
    assert copy.data.materials[0] in own
    assert copy.modifiers[0].node_group in own
    users = bpy.data.user_map(subset=originals)
    assert not (own | {copy, copy.data}) & set().union(*users.values())
    for role in SETTINGS_GROUP, SHELLS_GROUP:
        assert part(copy, role).animation_data.action != part(body.object, role).animation_data.action
    assert len(drivers_of(copy)) == len(drivers_of(body.object))


@pytest.mark.parametrize("copier", COPIERS)
def test_editing_keying_and_reseeding_a_copy_leaves_the_original(scene, copier, tmp_path):
    body = small_planet()
    body.keyframe("atmosphere.density", 0.5, 1)
    body.keyframe("atmosphere.density", 1.5, 9)
    body.stage()
    scene.frame_set(1)
    settings, contents, picture = body.settings(), contents_of(body.object), render_pixels()
    copy = planetgen.body_of(copier())
    assert keys_of(copy, "atmosphere.density", (9, 1)) == [1.5, 0.5]

    image = write_image(tmp_path / "red.png", (1, 0, 0))
    copy.update({"seed": 2, "rings.enabled": True, "ocean.level": 300, "detail.first_color": image})
    copy.keyframe("atmosphere.density", 0.25, 9)
    assert keys_of(copy, "atmosphere.density", (9, 1)) == [0.25, 0.5]
    assert_shows_its_settings(copy.object)

    copy.object.hide_render = True
    bpy.context.window.scene = scene
    assert keys_of(body, "atmosphere.density", (9, 1)) == [1.5, 0.5]
    assert body.settings() == settings
    assert contents_of(body.object) == contents
    assert difference(render_pixels(), picture) < 1e-6


def test_a_copy_renders_like_its_original(scene):
    body = small_planet(changes={"rings.enabled": True})
    body.stage()
    picture = render_pixels()
    shift_d()
    bpy.data.objects.remove(body.object)
    bpy.data.orphans_purge(do_recursive=True)
    assert difference(render_pixels(), picture) < 1e-6


def test_a_copied_scene_is_separate_before_the_first_click(scene):
    small_planet()
    bpy.ops.scene.new(type="FULL_COPY")
    assert len({part(obj, SETTINGS_GROUP) for obj in bpy.data.objects if obj.type == "MESH"}) == 2


def test_a_copied_scene_follows_its_own_sun(scene):
    body = small_planet()
    copy = full_scene_copy()
    assert sun_of(copy).users_scene == (bpy.context.scene,)
    assert sun_of(body.object).users_scene == (scene,)


def test_a_script_can_edit_its_copy_before_any_redraw(scene):
    body = small_planet()
    contents = contents_of(body.object)
    copy = body.object.copy()
    copy.data = copy.data.copy()
    scene.collection.objects.link(copy)
    planetgen.body_of(copy).update({"seed": 2, "ocean.level": 300})
    assert contents_of(body.object) == contents


def test_linked_duplicates_stay_one_planet(scene):
    body = small_planet()
    before = datablocks()
    twin = planetgen.body_of(alt_d())
    twin.update({"seed": 2, "ocean.level": 300})
    assert {kind for kind, _ in datablocks() - before} == {"OBJECT"}
    assert body.settings() == twin.settings()
    assert_shows_its_settings(body.object)


@pytest.mark.parametrize("giver", [0, 1])
@unshaded()
def test_linking_object_data_makes_two_planets_one(scene, giver):
    bodies = [small_planet(seed=1), small_planet(seed=2, changes={"ocean.level": 300})]
    source, target = bodies[giver], bodies[1 - giver]
    settings = source.settings()
    select(target.object, source.object)
    bpy.ops.object.make_links_data(type="OBDATA")
    assert source.settings() == target.settings() == settings
    assert target.object.modifiers[0].node_group == source.object.modifiers[0].node_group
    assert_shows_its_settings(target.object)


def test_a_users_material_that_reads_the_planet_is_copied_too(scene):
    body = small_planet()
    own = body.object.data.materials[0].copy()
    plain = bpy.data.materials.new("Plain")
    body.object.data.materials[0] = own
    body.object.data.materials.append(plain)
    copy = shift_d()
    assert copy.data.materials[1] == plain
    groups = {node.node_tree for node in copy.data.materials[0].node_tree.nodes if node.type == "GROUP"}
    assert groups & set(parts_of(copy).values())
    assert not groups & set(parts_of(body.object).values())
