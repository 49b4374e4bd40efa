"""The camera of a landing, and what any camera sees of a planet."""

import math
from collections.abc import Iterable
from typing import Any

import bpy
import numpy as np
from bpy.types import Collection, Scene

from ..core.arrays import Floats, normalised
from ..core.ground.descent import Flight
from ..core.ground.scenery import Stand
from ..core.settings.declaration import Triple
from .drivers import curves_of, remove_keys
from .landing import axes_at

_TAG = "planetgen_lands"
_LENS = 28.0
_NEAREST_M, _FARTHEST_RADII = 0.1, 12
_CLIP_SHARE = 0.004  # of the height still to lose
_MARGIN = 1.06
_ORTHO_DISTANCE = 30  # in widths of its picture: from that far, perspective is much the same


def stand_camera(scene: Scene, collection: Collection, stand: Stand, eye_z: float, radius_m: float) -> Any:
    """The scene's landing camera, or a new one, at rest. It becomes the active camera."""
    camera = landing_camera(scene) or _new_camera(collection)
    _remove_flight(camera)
    east, north, _ = axes_at(stand.site) @ stand.ahead
    camera.location, camera.rotation_mode = (0, 0, eye_z), "XYZ"
    camera.rotation_euler = math.pi / 2 + stand.pitch, 0, math.atan2(-east, north)
    camera.data.clip_start, camera.data.clip_end = _NEAREST_M, _FARTHEST_RADII * radius_m
    scene.camera = camera
    return camera


def _new_camera(collection: Collection) -> Any:
    data = bpy.data.cameras.new("Landing Camera")
    data.lens = _LENS
    collection.objects.link(camera := bpy.data.objects.new(data.name, data))
    camera[_TAG] = True
    return camera


def landing_camera(scene: Scene) -> Any:
    return next((obj for obj in scene.objects if _TAG in obj and obj.is_editable), None)


def come_to_rest(camera: Any) -> None:
    """Leave the camera as its last keys have it, and without them."""
    for curve in (curve for curves in curves_of(camera)[1:] for curve in curves if curve.keyframe_points):
        if curve.data_path in {"location", "rotation_euler"}:
            getattr(camera, curve.data_path)[curve.array_index] = curve.keyframe_points[-1].co.y
    _remove_flight(camera)


def _remove_flight(camera: Any) -> None:
    """The user's keys of the lens and the focus stay."""
    remove_keys(camera, ("location", "rotation_"))
    remove_keys(camera.data, ("clip_start",))


def stand_under(camera: Any, site: Triple, site_m: float) -> tuple[Stand, float]:
    """Where the camera is and how it faces, and its distance from the planet's centre."""
    to_planet, (pitch, _, heading) = axes_at(site).T, camera.rotation_euler
    place = to_planet @ (np.array(camera.location) + (0, 0, site_m))
    up, ahead = normalised(place), to_planet @ (-math.sin(heading), math.cos(heading), 0)
    level = normalised(ahead - up * (ahead @ up))
    return Stand(tuple(up), tuple(level), pitch - math.pi / 2), float(place @ up)


def key_flight(camera: Any, flight: Flight, frames: range) -> None:
    """A key on every frame, ending where the camera stands."""
    x, y, z = camera.location
    heading = camera.rotation_euler.z
    places = (
        x + flight.behind_m * math.sin(heading),
        y - flight.behind_m * math.cos(heading),
        z + flight.above_m,
    )
    for axis, values in enumerate(places):
        _key(camera, "location", axis, frames, values)
    _key(camera, "rotation_euler", 0, frames, math.pi / 2 + flight.pitches)
    _key(camera.data, "clip_start", 0, frames, np.maximum(_CLIP_SHARE * flight.above_m, _NEAREST_M))


def _key(block: Any, path: str, index: int, frames: range, values: Floats) -> None:
    block.keyframe_insert(path, index=index if block.id_type == "OBJECT" else -1, frame=frames[0])
    curve = next(filter(None, (curves.find(path, index=index) for curves in curves_of(block))))
    curve.keyframe_points.clear()
    curve.keyframe_points.add(len(frames))
    curve.keyframe_points.foreach_set("co", np.stack([frames, values], axis=1).astype(np.float32).ravel())
    curve.update()


def view_of(scene: Any, camera: Any, to_planet: Floats) -> Iterable[float]:
    """One view of a request. `to_planet` takes the world to metres along the planet's axes."""
    matrix = to_planet @ np.array(camera.matrix_world.normalized())
    matrix[:, 3] = to_planet @ (*camera.matrix_world.translation, 1)
    corners = np.array(camera.data.view_frame(scene=scene))
    width = scene.render.resolution_x * scene.render.resolution_percentage / 100
    if camera.data.type == "PANO":
        return [*matrix[:3, 3], width / math.pi, *[0] * 12]
    if camera.data.type == "ORTHO":
        corners[:, 2] = -_ORTHO_DISTANCE * camera.data.ortho_scale
        matrix[:, 3] -= matrix[:, 2] * corners[0, 2]
    focal = width * abs(corners[0, 2]) / np.ptp(corners[:, 0])
    middle = corners.mean(axis=0)
    rays = (middle + (corners - middle) * _MARGIN) @ matrix[:3, :3].T
    sides = normalised(np.cross(rays, np.roll(rays, 1, axis=0)).T).T
    return [*matrix[:3, 3], focal, *(sides * np.sign(sides @ rays.mean(axis=0))[:, None]).ravel()]
