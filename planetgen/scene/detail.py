"""A planet's detail: the request that it keeps, and the arrays that answer it."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

import numpy as np
from bpy.types import Mesh, Object, Scene
from mathutils import Matrix

from ..core.arrays import Floats, normalised
from ..core.errors import PlanetError
from ..core.ground.refine import Refined
from ..core.ground.request import VIEW_NUMBERS, Request
from ..core.ground.sheets import Sheet
from ..core.ground.tiles import SEGMENTS, SIDE
from ..core.settings.schema import SETTINGS, Settings
from ..core.settings.sections.style import REALISTIC
from ..core.sphere.topology import squares
from ..shading.close import modifiers
from ..shading.close.fresh_water import WATER
from ..shading.close.land import COVER, HEIGHT
from ..shading.close.props import TRAITS
from ..shading.close.view import RADIUS_M
from . import detail_parts, landing, live, stamps
from .detail_parts import LAND, PROPS, SEA, group_of, land_of, sights_of
from .ground_camera import view_of
from .mesh import fill_topology
from .parts import kept
from .properties import is_planet

MAX_FRAMES = 5000

_VIEWS, _SITE, _RADIUS, _KEYED, _ANSWERED, _LANDED = (
    f"planetgen_{name}" for name in ("views", "site", "radius", "keyed", "answered", "landed")
)
_LIVE = [SETTINGS[key] for key in ("ocean.level", "climate.warmth", "climate.moisture")]


def look(obj: Object, scene: Scene, settings: Settings, frames: Iterable[int] | None) -> dict[str, Any]:
    """What the scene's camera sees of the planet, on these frames or now. It changes nothing."""
    if not (scene.camera and scene.camera.type == "CAMERA"):
        raise PlanetError("The scene has no camera to refine the ground for")
    stand, radius_m = landing.stand_of(obj), 1000 * settings.body.radius
    views, values = [], []
    for _ in _visiting(scene, frames) if frames else [None]:
        to_planet = np.eye(4)
        if stand:
            to_planet[:3, :3] = landing.axes_at(stand.site).T
        else:
            to_planet = np.array(obj.matrix_world.inverted_safe()) * (radius_m / settings.body.size)
        views.append(view_of(scene, scene.camera, to_planet))
        values.append([live.read(obj, setting) for setting in _LIVE])
    rows = np.unique(views, axis=0)
    site = np.array(stand.site) if stand else normalised(min(rows[:, :3], key=np.linalg.norm) + 1e-9)
    rows[:, :3] -= 0 if stand else site * radius_m
    keyed = [*np.min(values, axis=0).tolist(), *np.max(values, axis=0).tolist()]
    return {
        _VIEWS: rows.ravel().tolist(),
        _SITE: site.tolist(),
        _RADIUS: radius_m,
        _KEYED: keyed,
        _LANDED: bool(stand),
    }


def _visiting(scene: Scene, frames: Iterable[int]) -> Iterator[None]:
    """Goes to each frame and back. Shells and waves rest meanwhile, as they are most of a frame's cost."""
    planets = [obj for obj in scene.objects if is_planet(obj) and obj.is_editable]
    owners = [*planets, *(piece for obj in planets for role in (SEA, PROPS) if (piece := kept(obj, role)))]
    resting = [modifier for obj in owners for modifier in obj.modifiers if modifier.show_viewport]
    frame, subframe = scene.frame_current, scene.frame_subframe
    try:
        for modifier in resting:
            modifier.show_viewport = False
        for visited in frames:
            scene.frame_set(visited)
            yield
    finally:
        for modifier in resting:
            modifier.show_viewport = True
        scene.frame_set(frame, subframe=subframe)


def ask(obj: Object, seen: dict[str, Any]) -> None:
    """The planet is then stale."""
    land = land_of(obj)
    for name, value in seen.items():
        land[name] = value
    ask_again(obj)


def ask_again(obj: Object) -> None:
    land_of(obj)[_ANSWERED] = ""


def wanted(obj: Object, settings: Settings) -> Request | None:
    """The request, if the detail does not yet answer it under these settings."""
    land = land_of(obj)
    if not (land and _can_have_detail(settings)):
        return None
    figures = _live_figures(obj, settings.__getitem__)
    if land[_ANSWERED] == _record(figures) and stamps.DETAIL.matches(land.data, settings):
        return None
    views = np.reshape(land[_VIEWS], (-1, VIEW_NUMBERS))
    views[:, :3] *= 1 if land[_LANDED] else 1000 * settings.body.radius / land[_RADIUS]
    return Request(
        tuple(land[_SITE]), bool(land[_LANDED]), tuple(views.ravel().tolist()), figures[:2], *figures[2:]
    )


def is_outdated(obj: Object) -> bool:
    """A quick test of whether a live setting has moved the shore or the tree line."""
    land = land_of(obj)
    return bool(land) and land[_ANSWERED] != _record(
        _live_figures(obj, lambda key: live.read(obj, SETTINGS[key]))
    )


def _record(figures: Iterable[float]) -> str:
    return " ".join(f"{figure:.5g}" for figure in figures)


def _live_figures(obj: Object, value_of: Callable[[str], float]) -> Any:
    """The sea's lowest and highest levels, the warmth and the moisture. Keyed ones are as they were seen."""
    (low, high), (warmth, _), (moisture, _) = (
        seen if live.is_animated(obj, setting) else (value_of(setting.key),) * 2
        for setting, seen in zip(_LIVE, np.reshape(land_of(obj)[_KEYED], (2, -1)).T.tolist(), strict=True)
    )
    return low, high, warmth, moisture


def forgo(obj: Object, settings: Settings) -> None:
    """Let the detail that there is stand for what was asked."""
    if request := wanted(obj, settings):
        _stamp(obj, request, settings)


def commit(obj: Object, refined: Refined, settings: Settings) -> None:
    land, sea, props = (kept(obj, role) for role in (LAND, SEA, PROPS))
    radius_m, ground = 1000 * settings.body.radius, refined.land
    _fill_sheet(
        land.data, ground, {"custom_normal": ground.normals, COVER: ground.cover, WATER: ground.water}
    )
    _fill_sheet(sea.data, refined.sea, {modifiers.SPACING: refined.sea.spacings})
    points = refined.props
    props.data.clear_geometry()
    props.data.vertices.add(len(points.positions))
    _write(
        props.data,
        {
            "position": points.positions,
            modifiers.UPRIGHT: points.uprights,
            TRAITS: points.traits,
            HEIGHT: points.heights,
        },
    )

    if waves := group_of(sea):
        waves.nodes[modifiers.RELIEF].outputs[0].default_value = refined.relief
        for socket, metres in zip(waves.nodes[modifiers.SITE].inputs, refined.site_m, strict=True):
            socket.default_value = metres
    for radius in (sight.nodes[RADIUS_M].outputs[0] for sight in sights_of(obj)):
        if radius.default_value != np.float32(radius_m):  # a write would have Eevee compile again
            radius.default_value = radius_m
    if refined.request.is_landed:
        land.parent, land.matrix_basis = None, Matrix(landing.axes_at(refined.request.site).tolist()).to_4x4()
        landing.place(obj, settings, float(np.linalg.norm(refined.site_m)))
    else:
        scale = settings.body.size / radius_m
        land.parent, land.matrix_basis = (
            obj,
            Matrix.LocRotScale((refined.site_m * scale).tolist(), None, (scale,) * 3),
        )
    _stamp(obj, refined.request, settings)


def clear(obj: Object) -> None:
    """For when it would be wrong to show what was refined for another site."""
    for role in detail_parts.ROLES if land_of(obj) else ():
        kept(obj, role).data.clear_geometry()
    detail_parts.show(obj, False)


def show(obj: Object, settings: Settings) -> None:
    """Only a realistic, solid body has detail, and only once it has been computed."""
    if land := land_of(obj):
        is_made = len(land.data.vertices) + len(kept(obj, SEA).data.vertices) > 0
        detail_parts.show(obj, is_made and _can_have_detail(settings))


def _can_have_detail(settings: Settings) -> bool:
    return settings.terrain.family == "solid" and settings.style.mode == REALISTIC


def keep_detail(obj: Object) -> None:
    """Detail goes when its planet, one of its objects or its landing does. A planet's copy has none."""
    land = land_of(obj)
    if not detail_parts.is_whole(obj) or (land and land.get(_LANDED) and not landing.carrier_of(obj)):
        detail_parts.remove(obj)


def _stamp(obj: Object, request: Request, settings: Settings) -> None:
    land = land_of(obj)
    land[_ANSWERED] = _record((*request.sea_levels, request.warmth, request.moisture))
    stamps.DETAIL.write(land.data, settings)


def _fill_sheet(mesh: Mesh, sheet: Sheet, attributes: dict[str, Floats]) -> None:
    fill_topology(mesh, squares(SEGMENTS, len(sheet.positions) // SIDE**2))
    _write(mesh, {"position": sheet.positions, HEIGHT: sheet.heights} | attributes)


def _write(mesh: Any, attributes: dict[str, Floats]) -> None:
    for name, values in attributes.items():
        kind, field = ("FLOAT_VECTOR", "vector") if values.ndim == 2 else ("FLOAT", "value")
        if len(values):
            layer = mesh.attributes.get(name) or mesh.attributes.new(name, kind, "POINT")
            layer.data.foreach_set(field, values.ravel())
    mesh.update()
