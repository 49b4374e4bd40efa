"""What staging adds for a stylised planet: a drawn sky, and render settings that keep its colours exact."""

import json
import math
from contextlib import suppress
from typing import Any

import bpy
from bpy.types import Object, Scene, World

from ..compat import node_tree_of
from ..core.maps import HEIGHT_MAP
from ..core.settings.schema import Settings
from ..core.settings.sections.style import PIXEL, REALISTIC, TOON
from ..shading.nodes.graph import building, node
from ..shading.nodes.groups import STAMP
from ..shading.styles.backdrop import GRID_ORIGIN, GRID_SIZE, TOON_GRID, pixel_backdrop, toon_backdrop
from ..shading.styles.land import LUMPY
from ..shading.styles.layers import CLOUD_HEIGHT, FLAME_REACH
from .drivers import drive
from .finish import finish_node_of
from .parts import SETTINGS_GROUP, SHELLS_GROUP, part, parts_of
from .sky import is_sky, switch_world
from .wiring import planet_from

# A pixel camera's properties: the sprite's reach in radii, how often it fits, and that in whole numbers.
_EXTENT, _FIT, _ZOOM = "planetgen_extent", "planetgen_fit", "planetgen_zoom"
_MARGIN = 4  # of the art's pixels, on both sides together
_BORROWED = "planetgen_render_settings"
WORLD_ROLE = "planetgen_role"
"""Not the usual stamp: 4.5 keeps a world's sky settings under that name, in place of what was there."""
_SCENE, _PALETTE, _COVERED_SKY = "planetgen_scene", "planetgen_palette", "planetgen_covered_sky"
_TRUE_COLORS = {"view_settings.look": "None", "view_settings.view_transform": "Standard"}
_RENDER_SETTINGS = {
    REALISTIC: {},
    TOON: _TRUE_COLORS | {"render.dither_intensity": 0},
    PIXEL: _TRUE_COLORS
    | {
        "view_settings.exposure": 0,
        "view_settings.gamma": 1,
        "view_settings.use_curve_mapping": False,
        "view_settings.use_white_balance": False,
        "render.dither_intensity": 0,
        "render.use_motion_blur": False,
        "render.filter_size": 0,
        "cycles.filter_width": 0.01,
        "cycles.film_exposure": 1,
        "cycles.use_denoising": False,
        "cycles.samples": 1,
        "eevee.taa_render_samples": 1,
    },
}
_WIDTH, _HEIGHT = "floor(width * percent / 100)", "floor(height * percent / 100)"


def role_of(world: World) -> Any:
    """Formats before 5 have it under the usual stamp."""
    return world.get(WORLD_ROLE) or world.get(STAMP)


def set_up_render(scene: Any, mode: str) -> None:
    """What an earlier staging changed comes back first, unless the user has changed it since."""
    for path, (own, ours) in reversed(json.loads(scene.pop(_BORROWED, "{}")).items()):
        if _swap(scene, path, None) == ours:
            with suppress(TypeError):  # a look belongs to one view transform
                _swap(scene, path, own)
    wanted = _RENDER_SETTINGS[mode] | ({"finish.mute": True} if mode == PIXEL else {})
    if wanted:
        scene[_BORROWED] = json.dumps(
            {path: (_swap(scene, path, value), _swap(scene, path, None)) for path, value in wanted.items()}
        )


def _swap(scene: Scene, path: str, value: Any) -> Any:
    """Returns what the setting was. A value of None changes nothing."""
    group, name = path.split(".")
    holder = finish_node_of(scene) if group == "finish" else getattr(scene, group)
    before = getattr(holder, name, None)
    if holder and value is not None:
        setattr(holder, name, value)
    return before


def drawn_top(obj: Object, settings: Settings) -> float:
    """How far from the centre, in radii, the style draws the body and its rim."""
    style, heights, scale = settings.style, part(obj, HEIGHT_MAP), settings.body.radii_per_metre
    if settings.terrain.family == "star":
        return 1 + style.rim * FLAME_REACH
    peak = max(heights["highest"], settings.ocean.level) * scale * (settings.terrain.family == "solid")
    rim = style.rim * (settings.atmosphere.density > 0)
    if style.mode == PIXEL:
        return 1 + rim + peak * ((heights["highest"] - heights["lowest"]) * scale > LUMPY)
    return 1 + style.line_width + max(peak, rim, CLOUD_HEIGHT)


def sprite_side(camera: Any, pixels: int) -> int:
    """The least square that holds the art, in its own pixels."""
    return 2 * math.ceil(max(camera[_EXTENT]) * (pixels // 2)) + _MARGIN


def align_to_pixels(
    scene: Scene, camera: Any, obj: Object, radius: float, extent: tuple[float, float]
) -> None:
    """Drivers keep each of the art's pixels a whole number of the render's, whatever the size of either."""
    camera.type = "ORTHO"
    camera[_EXTENT], camera[_FIT], camera[_ZOOM] = extent, 1.0, 1.0
    sources = _picture(scene) | {"pixels": (part(obj, SHELLS_GROUP), '["style.pixels"]')}
    across, up = (f"({2 * reach - 1e-4:.4f} * floor(pixels / 2) + {_MARGIN})" for reach in extent)
    drive(camera, f"min({_WIDTH} / {across}, {_HEIGHT} / {up})", sources, path=f'["{_FIT}"]')
    drive(camera, "max(floor(fit), min(fit, 1))", {"fit": (camera, f'["{_FIT}"]')}, path=f'["{_ZOOM}"]')
    sources["zoom"] = camera, f'["{_ZOOM}"]'
    longest = f"max({_WIDTH}, {_HEIGHT})"
    drive(camera, f"{radius!r} / floor(pixels / 2) * {longest} / zoom", sources, path="ortho_scale")
    # The body's centre must lie between pixels, even in a picture of odd size.
    for path, side in ("shift_x", _WIDTH), ("shift_y", _HEIGHT):
        drive(camera, f"fmod({side}, 2) / 2 / {longest}", _picture(scene), path=path)


def add_backdrop(scene: Any, obj: Object, mode: str) -> None:
    """The scene's camera must be staged. A toon planet may keep a sky of stars."""
    uncover_sky(scene)
    if mode == TOON and is_sky(scene.world):
        return
    world = _backdrop_for(scene, obj, mode)
    nodes = node_tree_of(world).nodes
    sources, unit = _picture(scene), f"(min({_WIDTH}, {_HEIGHT}) / {TOON_GRID})"
    if mode == PIXEL:
        sources, unit = sources | {"zoom": (scene.camera.data, f'["{_ZOOM}"]')}, "zoom"
    for axis, side in enumerate((_WIDTH, _HEIGHT)):
        drive(nodes[GRID_SIZE].inputs[axis], f"{side} / {unit}", sources)
        drive(nodes[GRID_ORIGIN].inputs[axis], f"floor({side} / 2) / {unit}", sources)
    world[_COVERED_SKY] = scene.world if is_sky(scene.world) else None
    switch_world(scene, world)


def uncover_sky(scene: Any) -> None:
    if scene.world and (sky := scene.world.get(_COVERED_SKY)):
        switch_world(scene, sky)


def _backdrop_for(scene: Scene, obj: Object, mode: str) -> Any:
    """An earlier staging's if there is one, which keeps the user's edits and lets none pile up."""
    palette = part(obj, SETTINGS_GROUP) if mode == PIXEL else None
    for world in list[Any](bpy.data.worlds):
        is_same = (world.get(_SCENE), world.get(_PALETTE)) == (scene, palette)
        if is_same and {GRID_SIZE, GRID_ORIGIN} <= set(world.node_tree.nodes.keys()):
            return world
    world: Any = bpy.data.worlds.new(f"{mode.title()} Sky")
    world[WORLD_ROLE], world[_SCENE], world[_PALETTE], world.color = "backdrop", scene, palette, (0, 0, 0)
    world.cycles.sampling_method, world.probe_resolution = "NONE", "128"
    tree = node_tree_of(world)
    tree.nodes.clear()
    with building(tree):
        shader = toon_backdrop() if mode == TOON else pixel_backdrop(planet_from(parts_of(obj)))
        node("ShaderNodeOutputWorld", {"Surface": shader})
    return world


def _picture(scene: Scene) -> dict[str, Any]:
    names = {"width": "x", "height": "y", "percent": "percentage"}
    return {name: (scene, f"render.resolution_{suffix}") for name, suffix in names.items()}
