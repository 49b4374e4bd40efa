import bpy

from tests.faults.bodies import each_kind, layers_of
from tests.kinds import KINDS, SITE, TINY
from tests.scene.compositor import add_compositor
from tests.support import coarsely_eroded, datablocks, difference, render_pixels, select


def values_of(struct, depth=2):
    """Every plain property of a struct and of the structs inside it, with datablocks by name."""
    values = {}
    for prop in struct.bl_rna.properties:
        if prop.type == "COLLECTION" or prop.identifier in {"rna_type", "users", "planetgen", "use_nodes"}:
            continue
        value = getattr(struct, prop.identifier)
        if prop.type != "POINTER":
            values[prop.identifier] = repr(value[:] if getattr(prop, "is_array", False) else value)
        elif isinstance(value, bpy.types.ID):
            values[prop.identifier] = value.name
        elif value and depth:
            values[prop.identifier] = values_of(value, depth - 1)
    return values


@each_kind(quick=["solid"])
@coarsely_eroded()
def test_adding_and_deleting_a_body_changes_nothing_of_the_users(kind):
    bpy.ops.wm.read_homefile(use_factory_startup=True)
    scene = bpy.context.scene
    bpy.ops.object.light_add(type="SUN", rotation=(1, 0, 1))
    add_compositor(scene)
    scene.view_settings.exposure = 0.5
    bpy.data.orphans_purge(do_recursive=True)
    picture = render_pixels(size=16)
    owned = [scene, scene.world, *scene.objects, *(obj.data for obj in scene.objects)]

    def users_state():
        bpy.context.view_layer.update()
        return [(values_of(block), set(block.keys())) for block in owned]

    before, blocks = users_state(), datablocks()
    body = KINDS[kind](layers_of(kind) | TINY)
    body.update({"seed": 2})
    assert users_state() == before
    added = set(scene.objects) - set(owned)
    assert added == {body.object} or kind == "moving"  # which has a moon and a clock
    assert not any(obj.is_property_set("planetgen") for obj in set(scene.objects) - added)
    if kind == "landed":  # this borrows the camera, the sun, the world and the exposure
        added.add(body.land(*SITE))

    select(*added)
    bpy.ops.object.delete()
    bpy.data.orphans_purge(do_recursive=True)
    assert (users_state(), datablocks()) == (before, blocks)
    assert difference(render_pixels(size=16), picture) < 1e-6
