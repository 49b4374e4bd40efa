"""Makes the object and the datablocks of a new planet."""

from typing import Any

import bpy
from bpy.types import Object

from ..core.cloud_maps import CLOUD_MAPS, blank_png
from ..core.maps import HEIGHT_MAP, TERRAIN_MAPS
from ..core.settings.declaration import Kind
from ..core.settings.schema import FORMAT, SETTINGS, Settings
from ..shading.materials import new_materials
from ..shading.nodes.groups import title
from ..shading.rings import RING_MAP
from ..shading.settings_group import Planet, new_settings_group
from ..shading.shells import new_shells_group
from . import images, live
from .parts import SETTINGS_GROUP, SHELLS_GROUP, set_part
from .properties import state_of


def new_planet(name: str, settings: Settings) -> Object:
    """An object with every part in place, and as yet no vertices or pixels."""
    maps = {role: images.new_map(f"Planet {title(role)}") for role in (*TERRAIN_MAPS, *CLOUD_MAPS, RING_MAP)}
    for role in CLOUD_MAPS:
        images.fill(maps[role], blank_png())
    details = {
        key: images.built_in_detail(key) for key, setting in SETTINGS.items() if setting.kind is Kind.IMAGE
    }
    planet = Planet(new_settings_group(), maps | details)
    # Before anything reads the group, as each write to a ramp updates all that do.
    for key, setting in SETTINGS.items():
        if setting.kind is Kind.GRADIENT:
            live.write_gradient(planet.settings, key, settings[key])
    materials = new_materials(planet)
    shells = new_shells_group(materials, maps[HEIGHT_MAP])

    mesh = bpy.data.meshes.new(name)
    mesh.materials.append(materials.surface)
    obj = bpy.data.objects.new(name, mesh)
    modifier: Any = obj.modifiers.new("Planet Shells", "NODES")
    modifier.node_group = shells
    parts = {SETTINGS_GROUP: planet.settings, SHELLS_GROUP: shells, **maps, **planet.groups}
    parts |= {f"{name}_material": material for name, material in materials._asdict().items()}
    for role, block in parts.items():
        set_part(obj, role, block)
    live.install(obj)
    state_of(obj).format = FORMAT
    return obj
