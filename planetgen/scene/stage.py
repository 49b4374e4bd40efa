"""A framed camera and a dark sky for a planet."""

import math
from typing import Any

import bpy
from bpy.types import Collection, Object, Scene, World
from mathutils import Matrix, Vector

from ..compat import node_tree_of
from ..core.errors import PlanetError
from ..core.maps import HEIGHT_MAP
from ..core.settings.schema import Settings
from ..core.settings.sections.style import PIXEL, REALISTIC
from ..core.views import View
from . import lookout, style_stage
from .aiming import facing, perpendicular, turned
from .parts import part
from .properties import state_of
from .sky import is_sky, switch_world
from .star_lamp import is_star
from .sun import direction_to, distance_to

_GLOBE_LENS, _HORIZON_LENS = 85.0, 35.0
_GROUND_LENS = 26.0
_MARGIN = 1.06
_LOW_ORBIT = 0.4  # in radii above the top of the ground and air
_SUNRISE_HEIGHT = 0.3  # as a share of that top, where the air warms the sun and does not yet hide it
_SUN_CLEARANCE = 0.002  # in radii


def darken_sky(scene: Scene) -> None:
    """Switch to a black world, unless the scene has a sky of ours."""
    style_stage.uncover_sky(scene)
    if is_sky(scene.world):
        return
    space: World | None = next(filter(_is_space, bpy.data.worlds), None)
    if space is None:
        space = bpy.data.worlds.new("Space")
        space[style_stage.WORLD_ROLE] = "space"
        space.color = (0, 0, 0)
        background: Any = next(node for node in node_tree_of(space).nodes if node.type == "BACKGROUND")
        background.inputs["Color"].default_value = (0, 0, 0, 1)
    switch_world(scene, space)


def is_darkened(scene: Scene) -> bool:
    return scene.world is not None and _is_space(scene.world)


def _is_space(world: World) -> bool:
    return not world.library and style_stage.role_of(world) == "space"


def require_ground(obj: Any, view: View) -> None:
    if is_star(obj) and (view.on_ground or view.phase_degrees > 90):
        raise PlanetError(f"{obj.name!r} is a star, with no ground and no night; use orbit, full or limb")
    if (view.on_ground or view.at_horizon) and state_of(obj).style.mode == PIXEL:
        raise PlanetError(f"{obj.name!r} is pixel art, which shows whole discs; use orbit, full or crescent")
    if view.on_ground and state_of(obj).terrain.source == "giant":
        raise PlanetError(f"{obj.name!r} is a giant, with no ground; the limb view shows its cloud tops")
    if view.on_ground and obj.data.is_editmode:
        raise PlanetError(f"{obj.name!r} is in Edit Mode; leave it to stand a camera on its ground")
    if view.on_ground and len(obj.data.polygons) < lookout.NEIGHBOURS:
        raise PlanetError(f"{obj.name!r} has no ground left for a camera to stand on")


def add_camera(
    scene: Scene, collection: Collection, obj: Object, settings: Settings, lamp: Object, view: View
) -> Object:
    """Make a camera the scene's, placed against the sun as it stands. Matrices must be up to date."""
    radius = settings.body.size * max(map(abs, obj.matrix_world.to_scale()))
    north, sun = _z_axis(obj), direction_to(lamp, obj.matrix_world.translation)
    side = perpendicular(sun, north)
    phase = math.radians(view.phase_degrees)

    data = bpy.data.cameras.new("Planet Camera")
    data.lens = _HORIZON_LENS if view.at_horizon else _GLOBE_LENS
    top = _top_of(obj, settings)
    nearest = 0.02
    if view.on_ground:
        data.lens = _GROUND_LENS
        outward, distance, rotation, nearest = lookout.stand(obj, settings, lamp, radius, phase)
    elif view.faces_sun:
        parallax = radius / distance_to(lamp, obj)
        outward, distance, rotation = _facing_sunrise(obj, settings, top, sun, side, parallax)
    elif view.at_horizon:
        outward, distance = turned(sun, side, phase), top + _LOW_ORBIT
        rotation = _looking_down(perpendicular(side, sun), outward, math.acos(1 / distance) + 0.1)
    else:
        outward = turned(sun, side, phase)
        rotation = facing(outward, north)
        if settings.style.mode == REALISTIC:
            top += is_star(obj) * max(settings.star.prominence_height, settings.star.corona_reach / 5)
        else:
            top = style_stage.drawn_top(obj, settings)
        outline = _ring_outline(settings, rotation, north)
        distance = _MARGIN * _distance_to_fit(scene, data, top, outline)
        if settings.style.mode == PIXEL:
            across, up = (max([top, *(abs(point[axis]) for point in outline)]) for axis in range(2))
            style_stage.align_to_pixels(scene, data, obj, radius, (across, up))
    data.clip_start, data.clip_end = radius * nearest, max(radius * (distance + 30), 1000)
    camera = bpy.data.objects.new("Planet Camera", data)
    camera.location = obj.matrix_world.translation + outward * (distance * radius)
    camera.rotation_euler = rotation.to_euler()
    collection.objects.link(camera)
    scene.camera = camera
    return camera


def _facing_sunrise(
    obj: Object, settings: Settings, top: float, sun: Vector, side: Vector, parallax: float
) -> tuple[Vector, float, Matrix]:
    """Direction, distance in radii and rotation. `parallax` is the radius over the sun's distance."""
    is_drawn = settings.style.mode != REALISTIC
    top = style_stage.drawn_top(obj, settings) if is_drawn else top
    horizon = top + _SUN_CLEARANCE if is_drawn else _grazed(obj, settings, top, sun, side)
    distance = top + _LOW_ORBIT
    dip = math.acos(horizon / distance)
    phase = dip + math.acos(min(horizon * parallax, 1))
    outward = turned(sun, side, phase)
    return outward, distance, _looking_down(turned(sun, side, phase - math.pi / 2), outward, dip + 0.025)


def _looking_down(ahead: Vector, up: Vector, dip: float) -> Matrix:
    return facing(turned(-ahead, up, dip), up)


def _grazed(obj: Any, settings: Settings, top: float, sun: Vector, side: Vector) -> float:
    """How far from the centre, in radii, the rising sun's ray passes."""
    in_air = 1 + (top - 1) * _SUNRISE_HEIGHT
    if obj.data.is_editmode or not obj.data.vertices:
        return in_air
    ground = min(lookout.skyline_toward(obj, settings, sun, side), top) + _SUN_CLEARANCE
    return max(ground, in_air) if settings.atmosphere.density or settings.ocean.coverage else ground


def _top_of(obj: Object, settings: Settings) -> float:
    """The distance from the centre, in radii, of the highest peak or the visible top of the air."""
    peak = max(part(obj, HEIGHT_MAP)["highest"], settings.ocean.level) * settings.body.radii_per_metre
    return 1 + max(peak, settings.atmosphere.thickness * (settings.atmosphere.density > 0))


def _z_axis(obj: Object) -> Vector:
    return Vector([row[2] for row in obj.matrix_world.to_3x3()]).normalized()


def _ring_outline(settings: Settings, rotation: Any, north: Vector) -> list[Vector]:
    """Points around the rings' outer edge, along the camera's axes."""
    if not settings.rings.enabled:
        return []
    first = north.orthogonal().normalized()
    second = perpendicular(north, first)
    radius = settings.rings.inner_radius + settings.rings.width
    angles = (math.tau * step / 64 for step in range(64))
    return [turned(first, second, angle) * radius @ rotation for angle in angles]


def _distance_to_fit(scene: Scene, camera: bpy.types.Camera, radius: float, points: list[Vector]) -> float:
    corner = camera.view_frame(scene=scene)[0]
    across, up = abs(corner[0] / corner[2]), abs(corner[1] / corner[2])
    sphere = radius / math.sin(math.atan(min(across, up)))
    return max([sphere, *(point.z + max(abs(point.x) / across, abs(point.y) / up) for point in points)])
