"""A planet's three materials, each a short chain of its groups."""

from collections.abc import Callable
from typing import Any

import bpy
from bpy.types import Material

from ..compat import node_tree_of
from .air import haze
from .biomes import biome_color, climate, snow_and_ice
from .detail import detail
from .ice import Ice, polar_ice
from .land import ground_features, land_color
from .lava import lava_glow
from .light import lit_surface
from .night import city_lights
from .nodes.functions import emission, mix, ray_is, smoothstep, transparent
from .nodes.graph import building, node, only_node
from .nodes.groups import STAMP, find_stamped
from .nodes.sockets import Float, Rgb, Shader
from .rings import ring_slab
from .sea import sea
from .settings_group import Planet
from .terrain import terrain


def surface_material(planet: Planet) -> Material:
    """For the terrain and the sea's shell alike: each pixel decides which it shows."""

    def shader() -> Shader:
        ground = terrain(planet)
        fine = detail(planet, ground.up, ground.normal)
        flatness = fine.normal.dot(ground.up)
        living, here = planet.number("is_living"), climate(planet, ground.up, ground.height)
        color = mix(
            land_color(planet, ground.height, ground.region, fine.tint),
            biome_color(planet, here.mean, here.summer, here.today, here.wetness, ground.region, fine.tint),
            living,
        )
        color = ground_features(
            planet, color, flatness, ground.region, ground.lowland, ground.ejecta, fine.tint
        )
        water = sea(planet, ground.height, mix(0, here.fresh_water, living), ground.up, color)
        caps = polar_ice(planet, ground.up, ground.height, water.cover, fine.tint)
        snow = snow_and_ice(
            planet, ground.region, here.summer, here.today, here.wetness, water.cover, flatness, fine.tint
        )
        ice = Ice(
            mix(caps.cover, snow.cover, living),
            mix(caps.burial, snow.burial, living),
            mix(caps.color, snow.color, living),
        )
        color = mix(mix(color, water.color, water.cover), ice.color, ice.cover)
        normal = mix(mix(fine.normal, ground.level, water.cover), ground.level, ice.burial).normalized()
        lights = mix(0, here.lights * (1 - water.cover) * smoothstep(here.summer, 0, 8), living)
        glow = city_lights(planet, ground.up, lights) + lava_glow(
            planet, ground.up, ground.height, water.cover, mix(0, here.embers, living), fine.tint
        )
        return lit_surface(
            planet, Rgb(color.output), normal, water.cover * (1 - ice.cover), water.roughness, glow
        )

    return _material("Planet Surface", shader, (0.42, 0.4, 0.3, 1))


def air_material(planet: Planet) -> Material:
    """Only the far side of the shell draws, and only where nothing hides it: that is the sky."""

    def shader() -> Shader:
        air = haze(planet)
        far_side = Float(only_node("ShaderNodeNewGeometry").outputs["Backfacing"]) * ray_is("Camera")
        return mix(transparent(), emission(air.added) + transparent(air.kept), far_side)

    material = _material("Planet Air", shader, (0.3, 0.5, 1, 0))
    material.surface_render_method = "BLENDED"
    return material


def ring_material(planet: Planet) -> Material:
    return _material("Planet Rings", lambda: ring_slab(planet), (0.6, 0.52, 0.4, 0.6))


def solid_sea_material() -> Material:
    """Blue in Solid view, which has no shaders to tell sea from land, and invisible in any other."""
    material = find_stamped(bpy.data.materials, "solid sea")
    if material is None:
        material = _material("Planet Sea in Solid View", transparent, (0.04, 0.14, 0.36, 1))
        material[STAMP] = "solid sea"
    return material


def _material(name: str, shader: Callable[[], Shader], viewport_color: tuple[float, ...]) -> Material:
    material: Any = bpy.data.materials.new(name)
    material.diffuse_color = viewport_color
    material.roughness = 0.8
    material.use_transparent_shadow = True
    # The emission stands for scattered light; it must not be sampled as a lamp.
    material.cycles.emission_sampling = "NONE"
    tree = node_tree_of(material)
    tree.nodes.clear()
    with building(tree):
        node("ShaderNodeOutputMaterial", {"Surface": shader()})
    return material
