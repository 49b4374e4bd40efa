"""Makes the object and the datablocks of a planet: a new one's, and those that a change calls for.

Never call this from a timer, as undo cannot cope with datablocks that appear after its step.
"""

from collections.abc import Iterable
from typing import Any

import bpy
from bpy.types import Object

from ..core import png
from ..core.cloud_maps import CLOUD_MAPS
from ..core.fluid_maps import FLUID_MAPS
from ..core.maps import HEIGHT_MAP, TERRAIN_MAPS
from ..core.settings.declaration import is_among
from ..core.settings.schema import DEFAULTS, FORMAT, SETTINGS, Settings
from ..core.settings.sections.terrain import family_of
from ..shading.materials import RECIPES, SURFACES, Recipe, new_material
from ..shading.nodes.groups import title
from ..shading.rings import RING_MAP
from ..shading.settings_group import Planet, fill_settings_group, new_settings_group
from ..shading.shells import fill_shells_group, new_shells_group
from . import images, live, own_maps, stamps, star_lamp, user_images
from .parts import SETTINGS_GROUP, SHELLS_GROUP, part, parts_of, set_part, share
from .properties import state_of


def new_planet(name: str, settings: Settings) -> Object:
    """An object with every part in place, and as yet no vertices or pixels."""
    mesh = bpy.data.meshes.new(name)
    obj = bpy.data.objects.new(name, mesh)
    state_of(obj).terrain.source = settings.terrain.source
    set_part(obj, SETTINGS_GROUP, new_settings_group())
    set_part(obj, SHELLS_GROUP, new_shells_group())
    _add_maps(obj, (*TERRAIN_MAPS, *CLOUD_MAPS, RING_MAP))
    live.install(obj)
    _extend_settings(obj, settings)
    _fill_shells(obj)
    add_family(obj, settings.terrain.source)
    mesh.materials.append(part(obj, SURFACES[settings.terrain.family]))
    modifier: Any = obj.modifiers.new("Planet Shells", "NODES")
    modifier.node_group = part(obj, SHELLS_GROUP)
    return obj


def add_family(obj: Object, source: str) -> None:
    """Give the planet the parts that it lacks for this `terrain.source`. Only a star's lamp is on."""
    _add_parts(obj, source)
    _give_materials_to_shells(obj)
    star_lamp.switch_lamp(obj, source == "star")


def _add_parts(obj: Object, source: str) -> None:
    recipes = {
        role: recipe
        for role, recipe in RECIPES.items()
        if is_among(source, recipe.only_for) and role not in state_of(obj).parts
    }
    if not recipes:
        return
    _extend_settings(obj, DEFAULTS.changed({"terrain.source": source}))
    _add_maps(obj, FLUID_MAPS.get(source, ()))
    add_materials(obj, recipes)
    if source == "star":
        share(obj, star_lamp.new_lamp(obj))


def add_materials(obj: Object, recipes: dict[str, Recipe]) -> None:
    """Those that the planet lacks, by role."""
    parts = parts_of(obj)
    recipes = {role: recipe for role, recipe in recipes.items() if role not in parts}
    details = images.DETAILS if any(recipe.only_for == "solid" for recipe in recipes.values()) else []
    pictures = {setting.key: user_images.chosen(obj, setting) for setting in details}
    planet = Planet(parts[SETTINGS_GROUP], parts | pictures, parts)
    parts |= {role: new_material(planet, recipe) for role, recipe in recipes.items()}
    share(obj, parts)
    for setting in details:
        user_images.show_chosen(obj, setting)
    own_maps.show_all(obj)


def _give_materials_to_shells(obj: Object) -> None:
    parts = parts_of(obj)
    for node in parts[SHELLS_GROUP].nodes:
        if node.type == "SET_MATERIAL" and node.label in parts and not node.inputs["Material"].default_value:
            node.inputs["Material"].default_value = parts[node.label]


def refill_groups(obj: Object) -> None:
    """Give the settings and the shells today's nodes. Values and keys stay, as they are not in the nodes."""
    part(obj, SHELLS_GROUP).nodes.clear()
    live.install(obj)
    for source in SETTINGS["terrain.source"].choices:
        if SURFACES[family_of(source)] in state_of(obj).parts:
            _extend_settings(obj, DEFAULTS.changed({"terrain.source": source}))
    _fill_shells(obj)


def _fill_shells(obj: Object) -> None:
    shells = part(obj, SHELLS_GROUP)
    fill_shells_group(shells, parts_of(obj))
    live.connect_nodes(obj, shells, shells.nodes)
    state_of(obj).format = FORMAT


def _extend_settings(obj: Object, settings: Settings) -> None:
    group = part(obj, SETTINGS_GROUP)
    live.connect_nodes(obj, group, fill_settings_group(group, settings))


def _add_maps(obj: Object, roles: Iterable[str]) -> None:
    for role in roles:
        if role not in state_of(obj).parts:
            set_part(obj, role, images.new_map(f"Planet {title(role)}"))
            images.fill(part(obj, role), png.BLANK)
            stamps.copy(part(obj, HEIGHT_MAP), part(obj, role))  # blank is right for the body as built
