"""Landing on a planet, and its detail. `Body` offers these as methods."""

import math
from collections.abc import Callable
from numbers import Integral, Real
from typing import Any

import numpy as np
from bpy.types import Object, Scene

from .core.arrays import Floats, smoothstep
from .core.cloud_maps import CLOUD_MAPS, DEPTHS
from .core.errors import PlanetError, SettingError
from .core.ground.descent import descent
from .core.ground.refine import forget, site_height_m, tiles_of
from .core.ground.scenery import scenic_stand, stand_at
from .core.settings.schema import Settings
from .core.settings.sections.style import REALISTIC
from .core.sphere.places import direction_at
from .core.views import EYE_M, MAX_EYE_M
from .core.world.terrain import World
from .scene import (
    detail,
    detail_parts,
    exposure,
    ground_camera,
    landing,
    live,
    rebuild,
    stage,
    store,
    style_stage,
    sun,
    upgrades,
)
from .scene.context import current_scene, destination, update_matrices
from .scene.parts import objects_sharing, part
from .stage_api import light

_STOPS_UNDER_AIR = 1.0


def require_solid(obj: Object) -> Settings:
    settings = store.read(obj)
    if settings.terrain.family != "solid":
        raise PlanetError(f"{obj.name!r} is a {settings.terrain.family}, with no ground")
    if settings.style.mode != REALISTIC:
        raise PlanetError(f"{obj.name!r} is in the {settings.style.mode} style, which has no close ground")
    if obj.mode != "OBJECT":
        raise PlanetError(f"{obj.name!r} is not in Object Mode")
    if twin := next(
        (twin for twin in objects_sharing(obj) if twin != obj and detail_parts.land_of(twin)), None
    ):
        raise PlanetError(f"{twin.name!r} is the same planet, and has its detail; remove that first")
    return settings


def frame_range(frames: Any) -> range:
    is_pair = isinstance(frames, tuple | list) and len(frames) == 2
    if not (is_pair and all(isinstance(frame, Integral) for frame in frames) and frames[0] <= frames[1]):
        raise SettingError(f"frames must be a first and a last frame, in order, not {frames!r}")
    for frame in frames:
        live.require_frame(frame)
    if frames[1] - frames[0] >= detail.MAX_FRAMES:
        raise SettingError(f"frames must span at most {detail.MAX_FRAMES:,}; refine a longer film in parts")
    return range(frames[0], frames[1] + 1)


def ask_for_detail(obj: Any, frames: range | None) -> None:
    """Leaves the planet stale, for the sidebar's timer or `rebuild.supply` to compute."""
    scene = current_scene()
    update_matrices()
    seen = detail.look(obj, scene, require_solid(obj), frames)
    upgrades.prepare_detail(obj)
    if not detail_parts.land_of(obj):
        detail_parts.add(obj, obj.users_collection[0] if obj.users_collection else scene.collection)
    detail.ask(obj, seen)


def _require_site(obj: Object, scene: Scene, latitude: Any, longitude: Any, height: Any) -> None:
    require_solid(obj)
    if (latitude is None) != (longitude is None):
        raise SettingError("Give both a latitude and a longitude, or neither for a scenic site")
    for name, number, low, high in (
        ("latitude", latitude, -90, 90),
        ("longitude", longitude, -360, 360),
        ("height", height, 0.2, MAX_EYE_M),
    ):
        if (number is not None or name == "height") and not (
            isinstance(number, Real) and low <= float(number) <= high
        ):
            raise SettingError(f"{name} must be a number from {low:,} to {high:,}, not {number!r}")
    landing.require_landable(obj, scene)


def land(obj: Object, latitude: Any, longitude: Any, height: Any, underwater: bool) -> Object:
    scene, collection = destination()
    update_matrices()
    _require_site(obj, scene, latitude, longitude, height)
    settings = store.read(obj)
    world, sea_m = _world(obj, settings), settings.ocean.level if settings.ocean.coverage else 0
    toward = _sun_over(obj, scene)
    if latitude is None:
        stand = scenic_stand(world, toward, sea_m, _cloudiness(obj, settings), underwater)
    else:
        stand = stand_at(world, np.array(direction_at(latitude, longitude)), toward, sea_m)
    ground_m, origin_m = float(world.height([stand.site])[0]), site_height_m(world, stand.site)
    if underwater and not (settings.ocean.coverage and ground_m + height < sea_m):
        raise PlanetError(f"There is not {height:g} m of sea there for the camera to go under")
    footing_m = (
        ground_m
        if underwater or not settings.ocean.coverage
        else max(ground_m, sea_m + settings.ground.wave_height / 2)
    )
    radius_m = 1000 * settings.body.radius
    if not sun.is_sun_in(scene, sun.sun_of(obj)):
        light(obj)
        update_matrices()
    style_stage.set_up_render(scene, REALISTIC)  # first, as the landing remembers the exposure
    detail.clear(obj)
    landing.land(obj, scene, collection, stand, settings, radius_m + origin_m)
    exposure.open_up(landing.carrier_of(obj), scene, _stops_for(settings))
    stage.darken_sky(scene)
    return ground_camera.stand_camera(scene, collection, stand, footing_m + height - origin_m, radius_m)


def descend(obj: Object, frames: range) -> Object:
    """It ends where the landing's camera stands, wherever the user has moved it."""
    if len(frames) < 2:
        raise SettingError("A descent needs at least two frames")
    if not landing.carrier_of(obj):
        land(obj, None, None, EYE_M, underwater=False)
    scene, collection = destination()
    settings, stand, camera = require_solid(obj), landing.stand_of(obj), ground_camera.landing_camera(scene)
    assert stand
    world = _world(obj, settings)
    radius_m, origin_m = 1000 * settings.body.radius, site_height_m(world, stand.site)
    if camera is None or camera.rotation_mode != "XYZ" or camera.parent:
        camera = ground_camera.stand_camera(scene, collection, stand, EYE_M, radius_m)
    scene.camera = camera
    ground_camera.come_to_rest(camera)
    ending, distance_m = ground_camera.stand_under(camera, stand.site, radius_m + origin_m)
    ground_camera.key_flight(camera, descent(world, ending, distance_m - radius_m, len(frames)), frames)
    opening = frames[len(frames) // 6], frames[len(frames) // 2]
    exposure.open_up(landing.carrier_of(obj), scene, _stops_for(settings), opening)
    return camera


def remove_detail(obj: Object) -> None:
    detail_parts.remove(obj)
    forget()


def take_off(obj: Object) -> None:
    remove_detail(obj)
    landing.take_off(obj)


def _stops_for(settings: Settings) -> float:
    return _STOPS_UNDER_AIR * (settings.atmosphere.density > 0)


def _world(obj: Object, settings: Settings) -> World:
    """The one that the detail will use, so that what it works out on the way is kept."""
    world = rebuild.world_of(obj, settings)
    assert isinstance(world, World)
    return tiles_of(world, 1).world


def _sun_over(obj: Object, scene: Scene) -> Floats:
    """Toward the sun that it has or is about to get, in its own axes."""
    own = sun.sun_of(obj)
    lamp = own if sun.is_sun_in(scene, own) else sun.first_sun(scene)
    toward = (
        sun.direction_to(lamp, obj.matrix_world.translation)
        if lamp
        else sun.toward_new_sun(scene).normalized()
    )
    return np.array(obj.matrix_world.to_quaternion().inverted() @ toward)


def _cloudiness(obj: Object, settings: Settings) -> Callable[[Floats], Floats]:
    """Roughly, from the cloud maps as they lie before they turn."""

    def cloudiness(directions: Floats) -> Floats:
        if not settings.clouds.coverage:
            return np.zeros_like(directions[0])
        storms, trades = (_read(part(obj, role), directions) for role in CLOUD_MAPS)
        depth = np.maximum(storms[..., 0], trades[..., 0]) * (DEPTHS[1] - DEPTHS[0]) - 1.2 * trades[..., 2]
        clear, edge = np.quantile(depth, (1 - settings.clouds.coverage) * np.array([0.35, 0.9]))
        return smoothstep(depth, clear, edge + 1e-3)

    return cloudiness


def _read(image: Any, directions: Floats) -> Floats:
    width, height = image.size
    pixels = np.empty((height, width, 4), np.float32)
    image.pixels.foreach_get(pixels.ravel())
    x, y, z = directions
    rows = np.rint((np.arcsin(z.clip(-1, 1)) / math.pi + 0.5) * (height - 1)).astype(int)
    return pixels[rows, np.rint((np.arctan2(y, x) / math.tau + 0.5) * width).astype(int) % width]
