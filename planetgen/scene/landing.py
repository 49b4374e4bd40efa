"""Brings a place on a planet to the scene's origin, at one unit a metre and with up along Z.

The planet, its sun and the other planets become children of one empty, so their own transforms and keys
stay as they were.
"""

from collections.abc import Iterable, Sequence
from typing import Any

import bpy
import numpy as np
from bpy.types import Collection, Object, Scene
from mathutils import Matrix, Vector

from ..core.arrays import Floats
from ..core.errors import PlanetError
from ..core.ground.scenery import Stand
from ..core.settings.schema import SETTINGS, Settings
from ..core.sphere.places import tangents
from . import exposure, live
from .drivers import curves_of
from .motion import BAKED
from .parts import keep, kept
from .properties import is_local, is_planet
from .stage import is_darkened
from .sun import direction_to, sun_of

_CARRIER, _STAND, _HOME, _SPEED = "landing", "planetgen_stand", "planetgen_home", "planetgen_cloud_speed"
_CAMERA, _WORLD, _WAS_KEPT = "planetgen_camera", "planetgen_world", "planetgen_world_had_fake_user"
_CLOUD_SPEED = SETTINGS["clouds.speed"]
_WIND_M_A_FRAME = 1.2
_TRANSFORMS = ("location", "rotation_", "scale", "delta_")


def carrier_of(obj: Object) -> Any:
    """The empty, if the scene has landed on this planet."""
    carrier = kept(obj, _CARRIER)
    return carrier if carrier and _chain(obj)[-1] == carrier and carrier.users_collection else None


def empty_over(obj: Object) -> Any:
    """The empty of any landing that carries this object."""
    return root if _STAND in (root := _chain(obj)[-1]) else None


def stand_of(obj: Object) -> Stand | None:
    if not (carrier := carrier_of(obj)):
        return None
    numbers = list(carrier[_STAND])
    return Stand(tuple(numbers[:3]), tuple(numbers[3:6]), numbers[6])


def axes_at(site: Any) -> Floats:
    """Rows of east, north and up: it turns the planet's axes into the scene's."""
    up = np.array(site)[:, None]
    return np.concatenate([*tangents(up), up], axis=1).T


def require_landable(obj: Object, scene: Scene) -> None:
    lamp: Any = sun_of(obj)
    carried = [link for link in _chain(obj) if _STAND not in link]
    if any(map(_is_constrained, carried)) or any(map(_is_keyed, carried)):
        raise PlanetError(f"{obj.name!r} moves; clear its spin, orbit, constraints and keys to land on it")
    scale = obj.matrix_world.to_scale()
    if min(scale) <= 0 or max(scale) > 1.001 * min(scale):
        raise PlanetError(f"{obj.name!r} is scaled unevenly or mirrored; clear its scale to land on it")
    if lamp and lamp.type == "LIGHT" and lamp.data.type != "SUN":
        raise PlanetError(f"{obj.name!r} is lit by a point lamp; give it a sun or a star to land on it")
    if lamp and (any(map(_is_constrained, _chain(lamp))) or not _chain(lamp)[-1].is_editable):
        raise PlanetError(
            f"{lamp.name!r} is linked or held by a constraint, and could not follow the landing"
        )
    for other in (other for other in scene.objects if other != obj and is_planet(other)):
        if carrier_of(other):
            raise PlanetError(f"This scene has landed on {other.name!r}; take off from it first")
        if BAKED in other.constraints and other.constraints[BAKED].enabled:
            raise PlanetError(f"{other.name!r} has a baked path, which cannot follow a landing; remove it")


def land(
    obj: Object, scene: Any, collection: Collection, stand: Stand, settings: Settings, site_m: float
) -> None:
    """`site_m` is the site's distance from the centre. Matrices must be up to date."""
    carrier = carrier_of(obj)
    if carrier is None:
        carrier = bpy.data.objects.new(f"{obj.name} Landing", None)
        carrier.empty_display_size, carrier.hide_select = 0, True
        carrier[_HOME] = np.array(obj.matrix_world).ravel().tolist()
        _remember(carrier, scene)
        collection.objects.link(carrier)
        keep(obj, _CARRIER, carrier)
        for body in filter(None, (sun_of(obj), *filter(is_planet, scene.objects))):
            root = _chain(body)[-1]
            if root != carrier and is_local(root):
                root.parent = carrier
        slow_clouds(obj, settings)
    carrier[_STAND] = [*stand.site, *stand.ahead, stand.pitch]
    place(obj, settings, site_m)


def slow_clouds(obj: Object, settings: Settings) -> None:
    """Weather that suits a shot from orbit would cross a landing's sky in a frame."""
    if (carrier := carrier_of(obj)) and not live.is_animated(obj, _CLOUD_SPEED):
        carrier[_SPEED] = speed = live.read(obj, _CLOUD_SPEED)
        wind = np.degrees(_WIND_M_A_FRAME / (1000 * settings.body.radius))
        live.write(obj, _CLOUD_SPEED, float(np.clip(speed, -wind, wind)))


def borrowed(obj: Object) -> dict[str, float]:
    """The settings that taking off gives back."""
    carrier = kept(obj, _CARRIER)
    is_slowed = carrier and _SPEED in carrier and not live.is_animated(obj, _CLOUD_SPEED)
    return {_CLOUD_SPEED.key: carrier[_SPEED]} if is_slowed else {}


def _remember(carrier: Any, scene: Any) -> None:
    """What taking off puts back."""
    exposure.remember(carrier, scene)
    carrier[_CAMERA], carrier[_WAS_KEPT] = scene.camera, bool(scene.world and scene.world.use_fake_user)
    # On the empty, appending the planet would bring the world along. Another landing may hold it already.
    if not (_WORLD in scene and is_darkened(scene)):
        scene[_WORLD] = scene.world


def adopt(appended: Iterable[Any], scene: Scene) -> None:
    """A landing from another file must not put that file's camera and exposure back."""
    for carrier in appended:
        if _STAND in carrier and scene.objects.get(carrier.name) == carrier:
            _remember(carrier, scene)


def place(obj: Object, settings: Settings, site_m: float) -> None:
    carrier, wanted = carrier_of(obj), np.eye(4)
    wanted[:3, :3] = axes_at(list(carrier[_STAND])[:3]) * (1000 * settings.body.radius / settings.body.size)
    wanted[2, 3] = -site_m
    carrier.matrix_basis = Matrix((wanted @ np.linalg.inv(np.reshape(carrier[_HOME], (4, 4)))).tolist())


def is_night(obj: Object) -> bool:
    lamp = sun_of(obj)
    return bool(lamp) and direction_to(lamp, Vector()).z < 0


def take_off(obj: Any) -> None:
    """Also clears up after an empty that the user has deleted."""
    if carrier := kept(obj, _CARRIER):
        _give_settings_back(obj)
        _remove(carrier, obj.users_scene or carrier.users_scene)


def _give_settings_back(obj: Object) -> None:
    for key, value in borrowed(obj).items():
        live.write(obj, SETTINGS[key], value)


def remove_abandoned(planets: list[Object]) -> None:
    """The empties of planets that have been deleted from the whole file, and the worlds held for them."""
    landed = {obj: carrier for obj in planets if (carrier := kept(obj, _CARRIER))}
    carriers: Any = [obj for obj in bpy.data.objects if _STAND in obj]
    in_use: list[Any] = [*landed]
    for carrier in carriers:
        if carrier not in landed.values() and is_local(carrier):
            _remove(carrier, carrier.users_scene)
        else:
            in_use.append(carrier)
    for scene in bpy.data.scenes:
        if _WORLD in scene and is_local(scene) and not any(scene in obj.users_scene for obj in in_use):
            _give_world_back(scene, {})


def _give_world_back(scene: Any, carrier: Any) -> None:
    """Without the empty to say otherwise, the world keeps the fake user that the landing gave it."""
    world: Any = scene.pop(_WORLD, None) or bpy.data.worlds.get(carrier.get(_WORLD, ""))  # 0.5.0's name
    if world and is_darkened(scene):
        scene.world, world.use_fake_user = world, bool(carrier.get(_WAS_KEPT, world.use_fake_user))


def _remove(carrier: Any, scenes: Sequence[Any]) -> None:
    # Other scenes may share the planet. Up to 0.5.0 the one that landed had no mark.
    for scene in [scene for scene in scenes if _WORLD in scene] or scenes:
        exposure.give_back(carrier, scene)
        if (camera := carrier.get(_CAMERA)) and scene in camera.users_scene:
            scene.camera = camera
        _give_world_back(scene, carrier)
    for child in carrier.children:
        child.parent = None
    bpy.data.objects.remove(carrier)


def keep_landing(obj: Any, others: list[Object]) -> None:
    """A copy of a landed planet is only carried along. Deleting it or its empty is taking off."""
    carrier = kept(obj, _CARRIER)
    older = (other for other in others if other.session_uid < obj.session_uid)
    if carrier and (original := next((other for other in older if kept(other, _CARRIER) == carrier), None)):
        if original.data != obj.data:
            _give_settings_back(obj)
        keep(obj, _CARRIER, None)
    elif carrier and carrier.is_editable and not (carrier.users_collection and obj.users_collection):
        take_off(obj)


def _chain(obj: Any) -> list[Any]:
    """The object and its ancestors."""
    return [obj, *(_chain(obj.parent) if obj.parent else ())]


def _is_constrained(obj: Any) -> bool:
    return any(constraint.enabled for constraint in obj.constraints)


def _is_keyed(obj: Object) -> bool:
    return any(curve.data_path.startswith(_TRANSFORMS) for curves in curves_of(obj) for curve in curves)
