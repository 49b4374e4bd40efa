"""What must be true of every planet and sky in the open file, whatever has been done to it."""

import sys
from contextlib import contextmanager

import bpy
import pytest

from planetgen.scene import staleness, store
from planetgen.scene.parts import LAND, kept, parts_of, tree_in, unlink_everywhere
from planetgen.scene.properties import editable_planets, is_planet, why_unreadable
from planetgen.scene.upkeep import tidy
from planetgen.ui import scheduler
from tests.support import datablocks


@contextmanager
def failing_on_callbacks():
    """Blender only prints what a handler or a property's callback raises."""
    errors = []
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sys, "excepthook", lambda _kind, error, _trace: errors.append(error))
        yield
    if errors:
        raise errors[0]


def settle():
    """What the application does when it is left alone. Its timer must not make or remove datablocks."""
    bpy.context.view_layer.update()
    blocks = datablocks()
    scheduler.finish_all()
    assert datablocks() == blocks, datablocks() ^ blocks
    bpy.context.view_layer.update()


def audit():
    tidy()
    settle()
    owners = {}
    for obj in filter(is_planet, bpy.data.objects):
        assert not why_unreadable(obj), obj.name
    for obj in editable_planets():
        assert not staleness.is_stale(obj, store.read(obj)), f"{obj.name} is stale"
        for role, block in parts_of(obj).items():
            assert owners.setdefault(block, obj.data) == obj.data, f"{obj.name} shares its {role}"
    for obj in editable_planets():
        _audit_parts(obj, owners)
    held = {kept(obj, LAND) for obj in filter(is_planet, bpy.data.objects)}
    lands = {obj for obj in bpy.context.scene.objects if obj.name.split(".")[0].endswith(LAND)}
    assert lands <= held, "detail has outlived its planet"
    assert _updates_after(tidy) == [], "upkeep never comes to rest"


def _audit_parts(obj, owners):
    worn = [getattr(modifier, "node_group", None) for modifier in obj.modifiers]
    worn += [slot.material for slot in obj.material_slots]
    assert all(owners.get(block, obj.data) == obj.data for block in worn), f"{obj.name} wears another's part"
    for role, block in parts_of(obj).items():
        if isinstance(block, bpy.types.Image):
            assert block.packed_file, f"{obj.name}: {role}"
        tree = tree_in(block)
        for node in tree.nodes if tree else ():
            read = [getattr(node, name, None) for name in ("node_tree", "image")]
            read += [socket.default_value for socket in node.inputs if socket.type in {"MATERIAL", "OBJECT"}]
            assert all(owners.get(other, obj.data) == obj.data for other in read), f"{obj.name}: {role}"
        for curve in tree.animation_data.drivers if tree and tree.animation_data else ():
            assert curve.driver.is_simple_expression, f"{obj.name}: {role} {curve.data_path}"


def _updates_after(work):
    updated = []

    def note(_scene, depsgraph):
        updated.extend(update.id.name for update in depsgraph.updates)

    bpy.app.handlers.depsgraph_update_post.append(note)
    try:
        work()
        bpy.context.view_layer.update()
    finally:
        bpy.app.handlers.depsgraph_update_post.remove(note)
    return updated


def leftovers():
    """The file's own datablocks that are left once the user has deleted everything, and purged."""
    for obj in [obj for obj in bpy.data.objects if obj.override_library or not obj.hide_select]:
        unlink_everywhere(obj)
    for scene in bpy.data.scenes:
        scene.world = None
    for world in bpy.data.worlds:
        world.use_fake_user = False
    bpy.context.view_layer.update()
    bpy.data.orphans_purge(do_recursive=True)
    lasting = {"SCENE", "SCREEN", "WORKSPACE", "WINDOWMANAGER", "LIBRARY"}
    return [block.name for block in bpy.data.user_map() if not (block.library or block.id_type in lasting)]
