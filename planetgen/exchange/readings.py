"""What a planet's materials and a sky show, as maps."""

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from typing import Any

import numpy as np
from bpy.types import Object, World

from ..core.arrays import Floats, dot, normalised
from ..core.baking import texels
from ..core.baking.biomes import biome_ids
from ..core.baking.request import maps_of
from ..core.baking.sheets import RingStrip, Sheet
from ..core.settings.schema import Settings
from ..core.settings.sections.style import PIXEL
from ..core.sphere.field import Bilinear, face_directions
from ..core.sphere.topology import cube_vertex_ids
from ..core.steps import Steps
from ..core.surface import radii_at
from ..scene import sky
from ..scene.clock import time_shown
from ..scene.context import current_scene
from ..scene.mesh import vectors
from ..scene.parts import SETTINGS_GROUP, part, parts_of
from ..scene.wiring import planet_from
from ..shading.materials import plain_material
from ..shading.probe import CLIMATE_PASS, SHINE, WATER_PASS, Probe, reflects, still_copy
from ..shading.settings_group import SUN_DIRECTION, SUN_LIGHT
from ..shading.space import world as sky_nodes
from ..shading.styles import pixel
from ..shading.terrain import REST_POSITION
from .bands import COMBINED, DIFFUSE, EMISSION, GLOSSY, Band, Recipe, mapped
from .meshes import ring_mesh, sphere_mesh, write_vectors
from .reckoner import Radii, formula_of, reckoned
from .scanner import scanned
from .scratch import add_object, scratch_scene

_PIXEL_ANGLE = 1 / 3000  # the materials leave out what is finer than this, seen from the camera
_WHOLE_RIVERS, _MOST_WIDENING = 16_384, 6  # on a narrower map, rivers of their true width break into dots
_SHORES = (f"{WATER_PASS}.R", f"{WATER_PASS}.B")
_PIXEL_LAYERS = {"cloud_material": pixel.clouds_alone, "ring_material": pixel.rings_alone}
_SHELL_SEGMENTS = 128
_RING_DEGREES = (30, 30)  # the heights of the sun and the eye
_MODEL_RING_DEGREES = (20, 14)  # the same, as staged
_RING_SAMPLES, _RING_ROWS = 16, 16


def _roughness(band: Band) -> np.ndarray:
    gloss, weighted = band.values(GLOSSY, "R"), band.values(GLOSSY, "G")
    return texels.linear_bytes([1 - (gloss - weighted) / np.maximum(gloss, SHINE)])


def shine(band: Band) -> np.ndarray:
    """Open water, in the alpha, where glTF keeps it."""
    cover = band.values(GLOSSY, "R") / SHINE
    return texels.linear_bytes([np.ones_like(cover)] * 3 + [cover])


def _rivers(band: Band) -> np.ndarray:
    water, fresh, widened = band.vectors(WATER_PASS)
    return texels.linear_bytes([widened * (1 - water + fresh)])


_RECIPES: dict[str, Recipe] = {
    "color": lambda band: texels.srgb_bytes(band.vectors(DIFFUSE)),
    "roughness": _roughness,
    "emission": lambda band: texels.light_halves(band.vectors(EMISSION)),
    "water": lambda band: texels.linear_bytes([band.values(WATER_PASS, "R")]),
    "rivers": _rivers,
    "moisture": lambda band: band.values(CLIMATE_PASS, "B")[..., None],
    "biomes": lambda band: biome_ids(*band.vectors(CLIMATE_PASS), *band.vectors(WATER_PASS)[:2])[..., None],
}
SURFACE_MAPS = tuple(_RECIPES)


def surface(
    obj: Object,
    settings: Settings,
    sheets: Sequence[Sheet],
    samples: int,
    names: Iterable[str],
    more: Mapping[str, Recipe] | None = None,
    for_model: bool = False,
) -> Steps[dict[str, np.ndarray]]:
    """Some of SURFACE_MAPS. `more` recipes may read the normals, which are in the planet's own space."""
    names = list(names)
    with scratch_scene() as scene:
        probe = _probe(obj, settings, sheets, {"clouds.coverage": 0, "rings.enabled": 0}, for_model)
        mesh: Any = obj.data.copy()  # pyright: ignore[reportOptionalMemberAccess]
        for index, slot in enumerate(obj.material_slots):
            mesh.materials[index] = slot.material and probe.of(slot.material)
        # Maps go with the unsculpted body, as the planet's own do.
        rest = rest_positions(mesh)
        write_vectors(mesh, "position", rest)
        add_object(scene, "Ground", mesh).shape_key_clear()
        materials, radii = set(mesh.materials) - {None}, [np.linalg.norm(rest, axis=1).max(initial=0)]
        sea = _shell_materials(obj).get("surface_material")
        if sea and sea_radius(settings):
            radii.append(sea_radius(settings))
            materials.add(probe.of(sea))
            add_object(scene, "Sea", _shell(radii[-1], sheets), probe.of(sea))
        has_water = "water" in maps_of(settings, "cube")
        if has_water:
            widening = min(_WHOLE_RIVERS / sheets[0].around, _MOST_WIDENING)
            for material in materials:
                probe.add_readings(material, settings.erosion.rivers * widening)
        recipes = _RECIPES | ({} if is_lit(obj) else {"color": _RECIPES["emission"]})
        chosen = {name: recipes[name] for name in names} | dict(more or {})
        # Faces with no material show Cycles' own.
        shape = (
            _ground_radii(rest, settings)
            if len(materials) == 1 and set(mesh.materials) == materials
            else None
        )
        maps = yield from _read(scene, sheets, max(radii), samples, chosen, shape, _SHORES * has_water)
    if "color" in maps and not is_lit(obj):
        maps["color"] = texels.exposed(maps["color"])[0]
    return maps


def clouds(obj: Object, settings: Settings, sheets: Sequence[Sheet], samples: int) -> Steps[np.ndarray]:
    radius = cloud_radius(settings)
    with scratch_scene() as scene:
        material = _probe(obj, settings, sheets, {}).of(_layer_material(obj, settings, "cloud_material"))
        add_object(scene, "Clouds", _shell(radius, sheets), material)
        name = DIFFUSE if reflects(material.node_tree) else EMISSION
        return (yield from _read(scene, sheets, radius, samples, _layer(name), lambda _: radius))[name]


def rings(obj: Object, settings: Settings, width: int, for_model: bool = False) -> Steps[np.ndarray]:
    """The colour of a matte sheet that would look as bright, and the cover, both seen at a slant."""
    inner, outer = ring_radii(settings)
    heights = np.radians(_MODEL_RING_DEGREES if for_model else _RING_DEGREES)
    (sun_flat, flat), (sun_up, up) = np.cos(heights).tolist(), np.sin(heights).tolist()
    # They are a sixth of a turn apart.
    strip = RingStrip(width, 4, inner=inner / outer, view=(flat / 2, flat * 0.75**0.5, up))
    light = {SUN_DIRECTION: (sun_flat, 0, sun_up), SUN_LIGHT: (math.pi / sun_up,) * 3}
    with scratch_scene() as scene:
        probe = _probe(obj, settings, [strip], light)
        add_object(
            scene,
            "Rings",
            ring_mesh("Rings", inner, outer),
            probe.of(_layer_material(obj, settings, "ring_material")),
        )
        maps = yield from mapped(
            scanned(scene, [strip], outer, _RING_SAMPLES, [EMISSION]), [strip], _layer(EMISSION)
        )
    return maps[EMISSION][0, :1].repeat(_RING_ROWS, axis=0)


def surroundings(world: World, sheets: Sequence[Sheet], samples: int) -> Steps[np.ndarray]:
    """A sky from space, with stars as wide in texels as they are in a render's pixels."""
    around = sheets[0].around
    values = sky.read(world) | {
        sky_nodes.FOCAL_PIXELS: around / math.tau,
        sky_nodes.PICTURE_PIXELS: around,
        sky_nodes.IS_PANORAMA: 1,
        sky_nodes.AIR_DENSITY: 0,
    }
    with scratch_scene() as scene:
        scene.world = still_copy(world, values)
        recipes = {COMBINED: lambda band: np.dstack(list(band.vectors(COMBINED)))}
        return (yield from mapped(scanned(scene, sheets, 1, samples, []), sheets, recipes))[COMBINED]


def is_lit(obj: Object) -> bool:
    """False where the surface draws its own light, as a star's does."""
    materials = [slot.material for slot in obj.material_slots if slot.material]
    return not materials or any(
        not material.node_tree or reflects(material.node_tree) for material in materials
    )


def rest_positions(mesh: Any) -> Floats:
    return vectors(mesh, REST_POSITION if REST_POSITION in mesh.attributes else "position")


def sea_radius(settings: Settings) -> float:
    """0 where there is none."""
    level = radii_at(settings, np.array([settings.ocean.level]))[0]
    return float(settings.body.size * level * (settings.ocean.coverage > 0))


def cloud_radius(settings: Settings) -> float:
    return settings.body.size * (1 + settings.clouds.height)


def ring_radii(settings: Settings) -> tuple[float, float]:
    inner = settings.body.size * settings.rings.inner_radius
    return inner, inner + settings.body.size * settings.rings.width


def _read(
    scene: Any,
    sheets: Sequence[Sheet],
    radius: float,
    samples: int,
    recipes: Mapping[str, Recipe],
    shape: Radii | None,
    outlines: Sequence[str] = (),
) -> Steps[dict[str, np.ndarray]]:
    """Give a `shape` if the scene is one surface with one material."""
    # A trial on one texel finds the channels that the recipes read.
    channels = defaultdict(lambda: np.ones((1, 1), np.float32))
    for recipe in recipes.values():
        recipe(Band(0, slice(0, 1), 1, channels))
    if shape and (formula := formula_of(scene.objects[0].active_material, [*channels, *outlines])):
        return mapped(reckoned(formula, shape, sheets, samples, outlines), sheets, recipes)
    passes = {channel.rpartition(".")[0] for channel in channels}
    return mapped(scanned(scene, sheets, 1.1 * radius, samples, passes), sheets, recipes)


def _ground_radii(rest: Floats, settings: Settings) -> Radii | None:
    """Of the mesh or the sea above it. None unless the mesh is still a cube sphere."""
    cells, sea = settings.mesh.resolution, sea_radius(settings)
    if len(rest) != 6 * cells**2 + 2:
        return None
    faces = rest.T.take(cube_vertex_ids(cells), axis=1)
    if np.abs(normalised(faces) - face_directions(cells)).max() > 1e-4:
        return None
    return lambda up: np.maximum(dot(np.stack([*map(Bilinear.toward(up, cells), faces)]), up), sea)


def _layer(name: str) -> dict[str, Recipe]:
    return {name: lambda band: texels.layer_bytes(band.vectors(name), band.values(COMBINED, "A"))}


def _probe(
    obj: Object,
    settings: Settings,
    sheets: Sequence[Sheet],
    changes: Mapping[str, Any],
    for_model: bool = False,
) -> Probe:
    """From the distance at which a pixel of a render is as large as a texel."""
    values = settings.as_dict() | time_shown(obj, current_scene().frame_current_final) | dict(changes)
    distance = settings.body.size * math.tau / sheets[0].around / _PIXEL_ANGLE
    return Probe(part(obj, SETTINGS_GROUP), parts_of(obj), values, distance, for_model)


def _shell(radius: float, sheets: Sequence[Sheet]) -> Any:
    return sphere_mesh("Shell", radius, min(sheets[0].around // 8, _SHELL_SEGMENTS))


def _layer_material(obj: Object, settings: Settings, role: str) -> Any:
    parts, worn = parts_of(obj), _shell_materials(obj)
    if settings.style.mode == PIXEL:
        planet = planet_from(parts)
        return plain_material("Layer", partial(_PIXEL_LAYERS[role], planet), (1, 1, 1, 1))
    return (parts | {"cloud_material": worn.get("clouds") or parts.get("cloud_material")} | worn)[role]


def _shell_materials(obj: Object) -> dict[str, Any]:
    """Those that the modifier gives out now, by the labels of its nodes."""
    ours, modifiers = parts_of(obj).values(), list[Any](obj.modifiers)
    trees = [modifier.node_group for modifier in modifiers if modifier.type == "NODES"]
    setters = [node for tree in trees if tree in ours for node in tree.nodes if node.type == "SET_MATERIAL"]
    return {node.label: worn for node in setters if (worn := node.inputs["Material"].default_value)}
