"""A planet's materials, each a short chain of its groups."""

from collections.abc import Callable
from typing import Any, NamedTuple

import bpy
from bpy.types import Material

from ..compat import node_tree_of
from .aurora import aurora
from .clouds import cloud_layer
from .corona import corona, prominence
from .giant import giant_surface
from .ground import ground_shaders
from .nodes.functions import transparent
from .nodes.graph import building, node
from .nodes.groups import STAMP, find_stamped
from .nodes.sockets import ByEngine, Shader
from .rings import ring_rock, ring_slab
from .settings_group import Planet
from .sky import sky
from .star import star_surface

_UNSEEN = (1, 1, 1, 0)  # keeps a shell out of the way in Solid view


class Recipe(NamedTuple):
    name: str
    only_for: str
    shader: Callable[[Planet], Shader | ByEngine]
    viewport_color: tuple[float, ...] = _UNSEEN
    is_blended: bool = False
    """Eevee sorts blended surfaces by object, so only those that can be drawn in any order are."""


RECIPES = {
    "surface_material": Recipe("Planet Surface", "solid", ground_shaders, (0.42, 0.4, 0.3, 1)),
    "giant_material": Recipe("Planet Cloud Tops", "giant", giant_surface, (0.62, 0.5, 0.36, 1)),
    "star_material": Recipe("Planet Star", "star", star_surface, (1, 0.8, 0.4, 1)),
    "corona_material": Recipe("Planet Corona", "star", corona, is_blended=True),
    "prominence_material": Recipe("Planet Prominences", "star", prominence, is_blended=True),
    "cloud_material": Recipe("Planet Clouds", "solid", cloud_layer),
    "air_material": Recipe("Planet Air", "planet", sky, is_blended=True),
    "aurora_material": Recipe("Planet Aurora", "planet", aurora, is_blended=True),
    "ring_material": Recipe("Planet Rings", "", ring_slab, (0.6, 0.52, 0.4, 0.6)),
    "rock_material": Recipe("Planet Ring Rocks", "", ring_rock, (0.5, 0.45, 0.38, 1)),
}
"""By role. A planet gets each when it first becomes that kind of body."""

SURFACES = {"solid": "surface_material", "giant": "giant_material", "star": "star_material"}
"""The role of the mesh's own material, by family."""


def new_material(planet: Planet, recipe: Recipe) -> Material:
    material = plain_material(recipe.name, lambda: recipe.shader(planet), recipe.viewport_color)
    if recipe.is_blended:
        material.surface_render_method = "BLENDED"
    # Unseen shells cast no shadows, and this halves what Eevee draws to find that out.
    material.use_backface_culling_shadow = recipe.viewport_color == _UNSEEN
    return material


def solid_sea_material() -> Material:
    """Blue in Solid view, which has no shaders to tell sea from land, and invisible in any other."""
    material = find_stamped(bpy.data.materials, "solid sea")
    if material is None:
        material = plain_material("Planet Sea in Solid View", transparent, (0.04, 0.14, 0.36, 1))
        material[STAMP] = "solid sea"
    return material


def plain_material(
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
