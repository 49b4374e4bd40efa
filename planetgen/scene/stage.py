"""A framed camera and a dark sky for a planet."""

import math
from typing import Any

import bpy
import numpy as np
from bpy.types import Collection, Object, Scene, World
from mathutils import Matrix, Vector

from ..compat import node_tree_of
from ..core.arrays import Floats
from ..core.errors import PlanetError
from ..core.maps import HEIGHT_MAP
from ..core.settings.schema import Settings
from ..core.settings.sections.style import PIXEL, REALISTIC
from ..core.views import View
from . import mesh, style_stage
from .parts import part
from .properties import state_of
from .sky import is_sky, switch_world
from .star_lamp import is_star
from .sun import direction_to, distance_to

_GLOBE_LENS, _HORIZON_LENS = 85.0, 35.0
_GROUND_LENS = 26.0
_EYE_HEIGHT = 0.0003  # in radii: the maps have no detail to show from lower
_CLEARING = 0.02  # radians around the camera in which no ground is higher
_NEIGHBOURS = 4
_MARGIN = 1.06
_LOW_ORBIT = 0.4  # in radii above the top of the ground and air


def darken_sky(scene: Scene) -> None:
    """Switch to a black world, unless the scene has a sky of ours."""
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
    return not world.library and world.get(style_stage.WORLD_ROLE) == "space"


def require_ground(obj: Any, view: View) -> None:
    if is_star(obj) and (view.on_ground or view.phase_degrees > 90):
        raise PlanetError(f"{obj.name!r} is a star, with no ground and no night; use orbit, full or limb")
    if (view.on_ground or view.at_horizon) and state_of(obj).style.mode == PIXEL:
        raise PlanetError(f"{obj.name!r} is pixel art, which shows whole discs; use orbit, full or crescent")
    if view.on_ground and state_of(obj).terrain.source == "giant":
        raise PlanetError(f"{obj.name!r} is a giant, with no ground; the limb view shows its cloud tops")
    if view.on_ground and obj.data.is_editmode:
        raise PlanetError(f"{obj.name!r} is in Edit Mode; leave it to stand a camera on its ground")
    if view.on_ground and len(obj.data.polygons) < _NEIGHBOURS:
        raise PlanetError(f"{obj.name!r} has no ground left for a camera to stand on")


def add_camera(
    scene: Scene, collection: Collection, obj: Object, settings: Settings, lamp: Object, view: View
) -> Object:
    """Make a camera the scene's, placed against the sun as it stands. Matrices must be up to date."""
    radius = settings.body.size * max(map(abs, obj.matrix_world.to_scale()))
    north, sun = _z_axis(obj), direction_to(lamp, obj.matrix_world.translation)
    side = _perpendicular(sun, north)
    phase = math.radians(view.phase_degrees)
    outward = sun * math.cos(phase) + side * math.sin(phase)

    data = bpy.data.cameras.new("Planet Camera")
    data.lens = _HORIZON_LENS if view.at_horizon else _GLOBE_LENS
    top = _top_of(obj, settings)
    nearest = 0.02
    if view.on_ground:
        # The place is found on the planet as it would be without any uneven scale.
        placing: Any = obj.matrix_world
        uneven = (
            placing.to_3x3() @ placing.to_quaternion().inverted().to_matrix() * (settings.body.size / radius)
        )
        sun = (uneven.inverted_safe() @ sun).normalized()
        # A near lamp sets sooner than a far one.
        outward, ground = _lookout(
            obj, settings, sun, phase - math.asin(min(radius / distance_to(lamp, obj), 0.9))
        )
        data.lens, distance, nearest = _GROUND_LENS, ground + _EYE_HEIGHT, _EYE_HEIGHT / 2
        ahead = _perpendicular(_perpendicular(outward, sun), outward) + _perpendicular(outward, sun) * 0.25
        up = (uneven.inverted_safe().transposed() @ outward).normalized()
        ahead, outward = (uneven @ ahead).normalized() * ahead.length, uneven @ outward
        rotation, nearest = _facing(-(ahead + up * 0.2).normalized(), up), nearest * outward.dot(up)
    elif view.at_horizon:
        distance = top + _LOW_ORBIT
        dip = math.acos(1 / distance) + 0.1
        ahead = _perpendicular(side, sun)  # along the ground, with the sun to one side
        rotation = _facing(outward * math.sin(dip) - ahead * math.cos(dip), outward)
    else:
        rotation = _facing(outward, north)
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


def _lookout(obj: Object, settings: Settings, sun: Vector, phase: float) -> tuple[Vector, float]:
    """A direction at this angle from the sun that has a clear horizon, and its ground's distance in radii."""
    data: Any = obj.data
    turn = obj.matrix_world.to_quaternion()
    positions = mesh.vectors(data, "position") / np.float32(settings.body.size)
    radii = np.linalg.norm(positions, axis=1).clip(1e-6, None)

    def cosines_to(direction: Vector) -> Floats:
        local: Any = turn.inverted() @ direction
        return np.einsum("ij,j->i", positions, np.array(local, np.float32)) / radii

    off_ring = np.abs(cosines_to(sun) - math.cos(phase))
    candidates = np.flatnonzero(off_ring <= np.quantile(off_ring, 0.02))
    sea = 1 + settings.ocean.level * settings.body.radii_per_metre if settings.ocean.coverage else 0
    # The lowest warm place has all the air above it, and is likely to be far from hills and ice.
    chill = np.abs(positions[candidates, 2]) ** 4 * np.ptp(radii)
    place: Any = turn @ Vector(positions[candidates[(radii[candidates] + chill).argmin()]].tolist())
    outward = sun * math.cos(phase) + _perpendicular(_perpendicular(sun, place), sun) * math.sin(phase)
    cosines = cosines_to(outward)
    around = radii[cosines >= min(math.cos(_CLEARING), np.partition(cosines, -_NEIGHBOURS)[-_NEIGHBOURS])]
    # On a lumpy body, high enough to see the sun over whatever lies that way.
    sideways, upward = _perpendicular(outward, sun), _perpendicular(_perpendicular(sun, outward), sun)
    ahead = (np.abs(cosines_to(sideways)) < _CLEARING) & (cosines_to(sun) > math.cos(phase))
    skyline = (cosines_to(upward) * radii)[ahead].max(initial=0)
    return outward, max(float(around.max()), float(skyline), sea)


def _top_of(obj: Object, settings: Settings) -> float:
    """The distance from the centre, in radii, of the highest peak or the visible top of the air."""
    peak = max(part(obj, HEIGHT_MAP)["highest"], settings.ocean.level) * settings.body.radii_per_metre
    return 1 + max(peak, settings.atmosphere.thickness * (settings.atmosphere.density > 0))


def _facing(backward: Vector, up: Vector) -> Matrix:
    """The rotation of a camera whose back points along `backward`."""
    right = _perpendicular(up, backward)
    return Matrix(
        [axis.to_tuple() for axis in (right, _perpendicular(backward, right), backward)]
    ).transposed()


def _z_axis(obj: Object) -> Vector:
    return Vector([row[2] for row in obj.matrix_world.to_3x3()]).normalized()


def _perpendicular(first: Vector, second: Vector) -> Vector:
    """The unit cross product, or any perpendicular if the two are parallel."""
    product: Any = first.cross(second)
    return (product if product.length > 1e-3 else second.orthogonal()).normalized()


def _ring_outline(settings: Settings, rotation: Any, north: Vector) -> list[Vector]:
    """Points around the rings' outer edge, along the camera's axes."""
    if not settings.rings.enabled:
        return []
    first = north.orthogonal().normalized()
    second = _perpendicular(north, first)
    radius = settings.rings.inner_radius + settings.rings.width
    angles = (math.tau * step / 64 for step in range(64))
    return [(first * math.cos(angle) + second * math.sin(angle)) * radius @ rotation for angle in angles]


def _distance_to_fit(scene: Scene, camera: bpy.types.Camera, radius: float, points: list[Vector]) -> float:
    corner = camera.view_frame(scene=scene)[0]
    across, up = abs(corner[0] / corner[2]), abs(corner[1] / corner[2])
    sphere = radius / math.sin(math.atan(min(across, up)))
    return max([sphere, *(point.z + max(abs(point.x) / across, abs(point.y) / up) for point in points)])
