"""What a sky knows of the scene that shows it: the lens, and the air that the camera may be in.

The World reads whichever scene is rendered, and points to no object. So it can be shared between
scenes, and appending it brings no planet along.
"""

from collections.abc import Mapping
from typing import Any

from bpy.types import ID, NodeTree, Object, Scene

from ..core.settings.schema import SETTINGS
from ..shading.settings_group import SUN_IS_POINT, SUN_LIGHT
from ..shading.space import world
from . import live
from .drivers import OBJECT_SCALE, drive, scale_sources
from .parts import SETTINGS_GROUP, part
from .properties import is_planet, state_of, why_unreadable
from .sun import sun_of

AIR = "planetgen_air"
"""The scene's property: the nearest planet's centre, the way to its sun, these, the light and the pole."""
_AIR_NUMBERS = world.AIR_RADIUS, world.AIR_THICKNESS, world.AIR_DENSITY
_THICKNESS, _DENSITY = SETTINGS["atmosphere.thickness"], SETTINGS["atmosphere.density"]

_PICTURE = {
    "width": ("render.resolution_x", 1920),
    "height": ("render.resolution_y", 1080),
    "percent": ("render.resolution_percentage", 100),
}
_PROJECTION = {"kind": ("camera.data.type", 0)}  # perspective, orthographic, and then the panoramic ones
_LENS = {
    "lens": ("camera.data.lens", 50),
    "fit": ("camera.data.sensor_fit", 0),  # automatic, horizontal, vertical
    "wide": ("camera.data.sensor_width", 36),
    "tall": ("camera.data.sensor_height", 24),
}
_FOCAL_LENGTH = (
    "(kind != 1) * percent / 100 * (height / pi if kind > 1 else"
    " lens * (height / tall if fit == 2 else (width if fit == 1 else max(width, height)) / wide))"
)


def follow_scene(tree: NodeTree) -> None:
    nodes: Any = tree.nodes
    _drive_by_scene(nodes[world.FOCAL_PIXELS].outputs[0], _FOCAL_LENGTH, _PICTURE | _PROJECTION | _LENS)
    _drive_by_scene(nodes[world.PICTURE_PIXELS].outputs[0], "max(width, height) * percent / 100", _PICTURE)
    _drive_by_scene(nodes[world.IS_PANORAMA].outputs[0], "kind > 1", _PROJECTION)
    sockets = [*nodes[world.AIR_CENTRE].inputs, *nodes[world.AIR_SUN].inputs]
    sockets += [*(nodes[name].outputs[0] for name in _AIR_NUMBERS), *nodes[world.AIR_LIGHT].inputs]
    sockets += nodes[world.AIR_POLE].inputs
    for index, socket in enumerate(sockets):
        _drive_by_scene(socket, "value", {"value": (f'["{AIR}"][{index}]', 0)})


def follow_nearest_air(scene: Any, has_sky: bool) -> None:
    """Writes nothing when all is in order, so it is safe in a handler of updates."""
    planet = _nearest_planet(scene) if has_sky else None
    formulas = _air_formulas(planet) if planet else []
    curves = scene.animation_data.drivers if scene.animation_data else ()
    drivers: Any = [curve.driver for curve in curves if curve.data_path == f'["{AIR}"]']
    known = [[variable.targets[0].id for variable in driver.variables] for driver in drivers]
    if known == [[block for block, _ in sources.values()] for _, sources in formulas]:
        return
    if AIR in scene:
        scene.driver_remove(f'["{AIR}"]')
        del scene[AIR]
    if formulas:
        scene[AIR] = [0.0] * len(formulas)
    for index, (expression, sources) in enumerate(formulas):
        drive(scene, expression, sources, index, f'["{AIR}"]')
    if scene.world and scene.world.node_tree:
        scene.world.node_tree.update_tag()


def _nearest_planet(scene: Scene) -> Object | None:
    """Of those that can have air, the one whose ground is nearest to the camera."""
    eye: Any = scene.camera.matrix_world.translation if scene.camera else scene.cursor.location

    def altitude(obj: Object) -> float:
        radius = state_of(obj).body.size * obj.matrix_world.median_scale
        return (obj.matrix_world.translation - eye).length - radius

    planets = (obj for obj in scene.objects if is_planet(obj) and not why_unreadable(obj))
    airy = (obj for obj in planets if _DENSITY.applies_to(state_of(obj).terrain.source) and sun_of(obj))
    return min(airy, key=altitude, default=None)


def _air_formulas(obj: Object) -> list[tuple[str, dict[str, tuple[ID, str]]]]:
    lamp, group = sun_of(obj), part(obj, SETTINGS_GROUP)
    formulas: list[Any] = [("centre", {"centre": (obj, f"matrix_world[3][{axis}]")}) for axis in range(3)]
    is_point = {"is_point": (group, f'nodes["{SUN_IS_POINT}"].outputs[0].default_value')}
    for axis in range(3):
        sources = is_point | {
            "toward": (lamp, f"matrix_world[2][{axis}]"),
            "place": (lamp, f"matrix_world[3][{axis}]"),
        }
        formulas.append(("place - centre if is_point else toward", sources | formulas[axis][1]))
    size = {"size": (group, 'nodes["size"].outputs[0].default_value')}
    formulas.append((f"size * {OBJECT_SCALE}", scale_sources(obj) | size))
    for setting in _THICKNESS, _DENSITY:
        formulas.append(("value", {"value": (live.home_of(obj, setting), live.path_of(setting))}))
    for channel in range(3):  # a star shows itself, and a point lamp is no sun
        light = {"light": (group, f'nodes["{SUN_LIGHT}"].inputs[{channel}].default_value')}
        formulas.append(("0 if is_point else light", is_point | light))
    # The square of the pole's length is what a stretch along it adds to make the planet round.
    flat = scale_sources(obj) | {"flat": (group, 'nodes["flattening"].outputs[0].default_value')}
    for axis in range(3):
        pole = {"pole": (obj, f"matrix_world[2][{axis}]")}
        formula = f"pole * sqrt(flat / (1 - flat)) / max({OBJECT_SCALE}, 1e-9)"
        formulas.append((formula, flat | pole) if "flattening" in group.nodes else ("0", {}))
    return formulas


def _drive_by_scene(socket: Any, expression: str, sources: Mapping[str, tuple[str, float]]) -> None:
    """Each source is a path from the rendered scene, and its value where that leads nowhere."""
    drive(socket, expression, {name: (None, *source) for name, source in sources.items()})
