"""Makes and removes the objects of a planet's detail: its land, its sea, and its stones and plants.

Their materials are the planet's, and stay with it when the detail goes.
"""

from functools import partial
from itertools import product, starmap
from typing import Any

import bpy
from bpy.types import Collection, Object

from ..core.ground.props import Prop
from ..core.ground.shapes import shapes_of
from ..core.settings.schema import SETTINGS
from ..shading.close import modifiers
from ..shading.close.heaps import heaped_outputs
from ..shading.close.land import land_shaders
from ..shading.close.props import SHADE, plant_shaders, rock_shaders
from ..shading.close.sea import sea_shaders
from ..shading.close.view import COLUMNS, close_sight
from ..shading.clouds import near_cloud
from ..shading.materials import Recipe
from ..shading.nodes.takeover import give_back, take_over
from ..shading.settings_group import FRAME
from . import assembly, live, own_maps
from .drivers import drive
from .parts import (
    LAND,
    SETTINGS_GROUP,
    groups_named,
    keep,
    kept,
    part,
    planets_sharing,
    unlink_everywhere,
)
from .properties import is_local, state_of
from .wiring import wiring

SEA, PROPS = "Sea", "Rocks and Plants"
ROLES = LAND, SEA, PROPS
LAND_MATERIAL = "close_land_material"
COLLECTIONS = {
    "rock_shapes": [Prop.ROCK],
    "tree_shapes": [Prop.CONIFER, Prop.BROADLEAF],
    "grass_shapes": [Prop.GRASS],
}
"""The properties that can hold a user's collections, and what each stands in for."""

_OWNER, _SETTINGS, _BUILT_IN = "planetgen_planet", "planetgen_settings", "planetgen_shapes"
_MODIFIER, _HEAPS = "Planet Detail", "Heaps"
_RECIPES = {
    LAND_MATERIAL: Recipe("Planet Land", "solid", land_shaders, (0.42, 0.4, 0.3, 1)),
    "close_sea_material": Recipe("Planet Sea", "solid", sea_shaders, (0.04, 0.14, 0.36, 1)),
    "close_rock_material": Recipe("Planet Rocks", "solid", rock_shaders, (0.35, 0.33, 0.3, 1)),
    "close_plant_material": Recipe("Planet Plants", "solid", plant_shaders, (0.1, 0.22, 0.06, 1)),
}


def land_of(obj: Object) -> Any:
    """The object that holds the request, if this planet has detail."""
    land = kept(obj, LAND)
    return land if land and land.get(_OWNER) == obj else None


def sights_of(obj: Object) -> list[Any]:
    """The groups that tell the materials where the planet is: one for each format that made any."""
    return groups_named(obj, close_sight.__name__)


def add_materials(obj: Object) -> None:
    assembly.add_materials(obj, _RECIPES)
    for sight, (column, name), axis in product(sights_of(obj), enumerate(COLUMNS), range(3)):
        drive(sight.nodes[name].inputs[axis], "value", {"value": (obj, f"matrix_world[{column}][{axis}]")})


def add(obj: Object, collection: Collection) -> None:
    """With nothing in them yet."""
    add_materials(obj)
    land, sea, props = (_new_object(obj, role, collection) for role in ROLES)
    land[_OWNER], land[_SETTINGS] = obj, part(obj, SETTINGS_GROUP)
    sea.parent = props.parent = land
    land.data.materials.append(part(obj, LAND_MATERIAL))
    sea.data.materials.append(part(obj, "close_sea_material"))
    sea.visible_shadow = False

    waves = sea.modifiers.new("Waves", "NODES").node_group = modifiers.new_waves_group()
    for key in "ocean.level", "ocean.wave_speed", "ground.wave_height":
        live.connect(live.home_of(obj, SETTINGS[key]), SETTINGS[key], waves)
    frame = part(obj, SETTINGS_GROUP), f'nodes["{FRAME}"].outputs[0].default_value'
    drive(waves.nodes[modifiers.FRAME].outputs[0], "value", {"value": frame})

    props.modifiers.new("Scatter", "NODES").node_group = modifiers.new_props_group()
    props[_BUILT_IN] = {
        modifiers.shapes_name(*kind): _new_shapes(obj, *kind)
        for kind in product(Prop, modifiers.COARSENESSES)
    }
    show_collections(obj)
    modifier: Any = obj.modifiers.new(_MODIFIER, "NODES")
    modifier.node_group = modifiers.new_blank_group()
    obj.modifiers.move(len(obj.modifiers) - 1, 0)
    update_takeovers(obj)
    show(obj, False)


def update_takeovers(obj: Object) -> None:
    """Linked duplicates share their groups, so these follow the one that has detail."""
    holder = next(filter(land_of, planets_sharing(obj)), obj)
    heap_clouds(holder, bool(land_of(holder)))
    own_maps.show_all(holder)


def heap_clouds(obj: Object, is_heaped: bool) -> None:
    with wiring(obj) as planet:
        for tree in groups_named(obj, near_cloud.__name__):
            give_back(tree, _HEAPS)
            if is_heaped:
                take_over(tree, _HEAPS, partial(heaped_outputs, planet))


def can_heap_clouds(obj: Object) -> bool:
    """The clouds of formats 1 to 3 stay a flat sheet, even once they are upgraded."""
    return bool(groups_named(obj, near_cloud.__name__))


def show(obj: Any, is_shown: bool) -> None:
    """The detail, or else the planet's own mesh and sea."""
    modifier = obj.modifiers.get(_MODIFIER)
    if modifier and modifier.show_render != is_shown:
        modifier.show_render = modifier.show_viewport = is_shown
        for piece in filter(None, (kept(obj, role) for role in ROLES)):
            piece.hide_render = piece.hide_viewport = not is_shown


def show_collections(obj: Object) -> None:
    if land_of(obj) and (props := kept(obj, PROPS)) and group_of(props):
        for name, kinds in COLLECTIONS.items():
            for kind in starmap(modifiers.shapes_name, product(kinds, modifiers.COARSENESSES)):
                if found := group_of(props).nodes.get(kind):  # format 3 has one coarseness
                    found.inputs["Collection"].default_value = (
                        getattr(state_of(obj), name) or props[_BUILT_IN][kind]
                    )


def group_of(piece: Any) -> Any:
    """None if the user has removed the modifier."""
    return next((modifier.node_group for modifier in piece.modifiers if modifier.type == "NODES"), None)


def remove(obj: Any) -> None:
    pieces, modifier = _pieces_of(obj), obj.modifiers.get(_MODIFIER)
    blank = modifier and modifier.node_group
    if modifier:
        obj.modifiers.remove(modifier)
    for role in ROLES:
        keep(obj, role, None)
    update_takeovers(obj)
    _delete(pieces, blank)


def remove_abandoned() -> None:
    """Deleting a planet from the whole file leaves its detail, which cannot be selected."""
    lands: Any = [obj for obj in bpy.data.objects if obj.get(_OWNER, obj) is None]
    for land in lands:
        pieces = [land, *(child for child in land.children if child.hide_select and group_of(child))]
        if land.library:
            for piece in pieces:
                unlink_everywhere(piece)
        else:
            _delete(pieces)


def hide_shapes(obj: Object) -> None:
    """Appending or overriding a planet puts the built-in rocks and plants into the scene."""
    shapes = set(_shapes_in(_pieces_of(obj)))
    members = {member for collection in shapes for member in collection.objects}
    parents: Any = (*bpy.data.collections, *(scene.collection for scene in bpy.data.scenes)) if shapes else ()
    for parent in (parent for parent in parents if is_local(parent) and parent not in shapes):
        for child in shapes.intersection(parent.children):
            parent.children.unlink(child)
        for member in members.intersection(parent.objects):
            parent.objects.unlink(member)


def follow_linked(obj: Any) -> None:
    """Linking brings the planet alone, whose mesh is hidden. Its detail comes and goes with it."""
    homes = obj.users_collection
    for piece in _pieces_of(obj):
        if not homes:
            unlink_everywhere(piece)
        elif is_local(homes[0]) and not piece.users_collection:
            homes[0].objects.link(piece)


def _pieces_of(obj: Object) -> list[Any]:
    return [kept(obj, role) for role in ROLES if kept(obj, role)] if land_of(obj) else []


def _shapes_in(pieces: list[Any]) -> list[Any]:
    return [collection for piece in pieces for collection in piece.get(_BUILT_IN, {}).values() if collection]


def _delete(pieces: list[Any], *others: Any) -> None:
    owned: list[Any] = [*others, *(piece.data for piece in pieces)]
    owned += [
        modifier.node_group for piece in pieces for modifier in piece.modifiers if modifier.type == "NODES"
    ]
    for collection in _shapes_in(pieces):
        owned += [collection, *collection.objects, *(shape.data for shape in collection.objects)]
    bpy.data.batch_remove(pieces)
    # A copy of the scene may share some of these.
    for block in owned:
        if block and not block.users:
            bpy.data.batch_remove([block])


def is_whole(obj: Object) -> bool:
    """Whether the planet's detail, or its lack of any, is in order."""
    if not (land := land_of(obj)):
        return _MODIFIER not in obj.modifiers and not kept(obj, LAND)
    pieces = [obj, *(kept(obj, role) for role in ROLES)]
    return all(piece and piece.users_collection for piece in pieces) and land.get(_SETTINGS) == part(
        obj, SETTINGS_GROUP
    )


def _new_object(obj: Object, role: str, collection: Collection) -> Any:
    piece: Any = bpy.data.objects.new(f"{obj.name} {role}", bpy.data.meshes.new(f"{obj.name} {role}"))
    piece.lock_location = piece.lock_rotation = piece.lock_scale = (True,) * 3
    piece.hide_select = True  # or a click on the ground would take the sidebar away from the planet
    collection.objects.link(piece)
    keep(obj, role, piece)
    return piece


def _new_shapes(obj: Object, kind: Prop, coarseness: int) -> Collection:
    """In no scene."""
    name = f"Planet {modifiers.shapes_name(kind, coarseness).title()}"
    collection = bpy.data.collections.new(name)
    for shape in shapes_of(kind, coarseness):
        mesh: Any = bpy.data.meshes.new(name)
        mesh.from_pydata(shape.vertices, [], shape.triangles.tolist(), shade_flat=kind is not Prop.ROCK)
        mesh.attributes.new(SHADE, "FLOAT", "POINT").data.foreach_set("value", shape.shades)
        mesh.materials.append(
            part(obj, "close_rock_material" if kind is Prop.ROCK else "close_plant_material")
        )
        collection.objects.link(bpy.data.objects.new(name, mesh))
    return collection
