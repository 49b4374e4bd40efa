import bpy

from tests.support import datablocks, difference, render_pixels, select, small_planet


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


def add_compositor(scene):
    """One that inverts the picture."""
    if hasattr(scene, "compositing_node_group"):
        tree = scene.compositing_node_group = bpy.data.node_groups.new("Mine", "CompositorNodeTree")
        tree.interface.new_socket("Image", in_out="OUTPUT", socket_type="NodeSocketColor")
        output = tree.nodes.new("NodeGroupOutput")
    else:
        scene.use_nodes = True
        tree = scene.node_tree
        tree.nodes.clear()
        output = tree.nodes.new("CompositorNodeComposite")
    invert = tree.nodes.new("CompositorNodeInvert")
    tree.links.new(tree.nodes.new("CompositorNodeRLayers").outputs[0], invert.inputs["Color"])
    tree.links.new(invert.outputs[0], output.inputs[0])
    scene.render.compositor_device = "CPU"


def test_adding_and_deleting_a_planet_changes_nothing_of_the_users(scene):
    bpy.ops.wm.read_homefile(use_factory_startup=True)
    scene = bpy.context.scene
    bpy.ops.object.light_add(type="SUN", rotation=(1, 0, 1))
    add_compositor(scene)
    scene.view_settings.exposure = 0.5
    bpy.data.orphans_purge(do_recursive=True)
    picture = render_pixels()
    owned = [scene, scene.world, *scene.objects, *(obj.data for obj in scene.objects)]

    def users_state():
        bpy.context.view_layer.update()
        return [(values_of(block), set(block.keys())) for block in owned]

    before, blocks = users_state(), datablocks()
    body = small_planet()
    body.update({"seed": 2})
    assert users_state() == before
    assert set(scene.objects) - set(owned) == {body.object}
    assert not any(obj.is_property_set("planetgen") for obj in scene.objects if obj != body.object)

    select(body.object)
    bpy.ops.object.delete()
    bpy.data.orphans_purge(do_recursive=True)
    assert (users_state(), datablocks()) == (before, blocks)
    assert difference(render_pixels(), picture) < 1e-6
