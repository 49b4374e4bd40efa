"""A planet's materials, each a short chain of its groups."""

from collections.abc import Callable
from typing import Any, NamedTuple

import bpy
from bpy.types import Material

from ..compat import node_tree_of
from .aurora import aurora
from .clouds import cloud_layer
from .ground import ground_shaders
from .nodes.functions import transparent
from .nodes.graph import building, node
from .nodes.groups import STAMP, find_stamped
from .nodes.sockets import ByEngine, Shader
from .rings import ring_slab
from .settings_group import Planet
from .sky import sky

_UNSEEN = (1, 1, 1, 0)  # keeps a shell out of the way in Solid view


class Materials(NamedTuple):
    surface: Material
    cloud: Material
    air: Material
    aurora: Material
    ring: Material


def new_materials(planet: Planet) -> Materials:
    materials = Materials(
        _material("Planet Surface", lambda: ground_shaders(planet), (0.42, 0.4, 0.3, 1)),
        _material("Planet Clouds", lambda: cloud_layer(planet), _UNSEEN),
        _material("Planet Air", lambda: sky(planet), _UNSEEN),
        _material("Planet Aurora", lambda: aurora(planet), _UNSEEN),
        _material("Planet Rings", lambda: ring_slab(planet), (0.6, 0.52, 0.4, 0.6)),
    )
    # Eevee sorts blended surfaces by object, so only those that can be drawn in any order are blended.
    materials.air.surface_render_method = materials.aurora.surface_render_method = "BLENDED"
    # They cast no shadows, and this halves what Eevee draws to find that out.
    for material in materials.cloud, materials.air, materials.aurora:
        material.use_backface_culling_shadow = True
    return materials


def solid_sea_material() -> Material:
    """Blue in Solid view, which has no shaders to tell sea from land, and invisible in any other."""
    material = find_stamped(bpy.data.materials, "solid sea")
    if material is None:
        material = _material("Planet Sea in Solid View", transparent, (0.04, 0.14, 0.36, 1))
        material[STAMP] = "solid sea"
    return material


def _material(
    name: str, shader: Callable[[], Shader | ByEngine], viewport_color: tuple[float, ...]
) -> Material:
    material: Any = bpy.data.materials.new(name)
    material.diffuse_color = viewport_color
    material.roughness = 0.8
    material.use_transparent_shadow = True
    # The emission stands for scattered light; it must not be sampled as a lamp.
    material.cycles.emission_sampling = "NONE"
    tree = node_tree_of(material)
    tree.nodes.clear()
    with building(tree):
        made = shader()
        for engine, surface in (made._asdict() if isinstance(made, ByEngine) else {"all": made}).items():
            node("ShaderNodeOutputMaterial", {"Surface": surface}, target=engine.upper())
    return material
