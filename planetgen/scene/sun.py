"""The lamp or the star that lights a planet's air and rings."""

import math
from collections.abc import Iterator
from typing import Any

import bpy
from bpy.types import ID, Collection, Object, Scene
from mathutils import Vector

from ..core.views import FIRST_SUN
from ..shading.settings_group import SUN_DIRECTION, SUN_IS_POINT, SUN_LIGHT, SUN_POSITION
from .drivers import Source, drive, source_of
from .parts import SETTINGS_GROUP, part
from .star_lamp import LIGHT, Sources, color_of, is_star

STRENGTH = 4.0

_STANDS_IN = "planetgen_lamp_stands_in"
_KINDS = ("SUN", "STAR", "POINT")
"""What a planet can follow, from the first choice to the last."""
_ON_OWN_RINGS = 110  # power for each unit of a star's brightness, which leaves its rings dimmer than its disc
_FROM_FRONT = Vector(FIRST_SUN)
_FROM_CAMERA = Vector((0.68, 0.25, 0.69))


def first_sun(scene: Scene) -> Object | None:
    """The strongest sun lamp that renders, or else the strongest star."""
    return next((lamp for lamp in lamps_in(scene) if _type_of(lamp) != "POINT"), None)


def lamps_in(scene: Scene) -> list[Object]:
    """Those that a planet can follow: the suns, then the stars, and then the point lamps."""
    rendered: Any = {
        obj for layer in scene.view_layers for obj in _rendered_in(layer.layer_collection) if _is_sun(obj)
    }
    return sorted(rendered, key=_strongest_first)


def toward_new_sun(scene: Any) -> Vector:
    """Over the camera's shoulder, so that the first render shows the day side."""
    return scene.camera.matrix_world.to_quaternion() @ _FROM_CAMERA if scene.camera else _FROM_FRONT


def add_sun(scene: Scene, collection: Collection) -> Object:
    light: Any = bpy.data.lights.new("Sun", "SUN")
    light.energy = STRENGTH
    lamp = bpy.data.objects.new("Sun", light)
    toward = toward_new_sun(scene)
    lamp.rotation_euler = toward.to_track_quat("Z", "Y").to_euler()
    lamp.location = scene.cursor.location + toward * 8
    collection.objects.link(lamp)
    return lamp


def sun_of(obj: Object) -> Object | None:
    return _driving(obj, SUN_DIRECTION)


def _driving(obj: Object, name: str) -> Any:
    """The datablock that one of the sunlight's vectors is read from."""
    return source_of(part(obj, SETTINGS_GROUP), f'nodes["{name}"].inputs[0].default_value')


def direction_to(lamp: Any, place: Vector) -> Vector:
    """From a lamp's own place, as when a star is staged, it is the direction that a first sun has."""
    toward = (
        lamp.matrix_world.col[2].xyz if _type_of(lamp) == "SUN" else lamp.matrix_world.translation - place
    )
    return (toward if toward.length else _FROM_FRONT).normalized()


def distance_to(lamp: Object, obj: Object) -> float:
    apart = lamp.matrix_world.translation - obj.matrix_world.translation
    return math.inf if _type_of(lamp) == "SUN" else max(apart.length, 1e-6)


def is_sun_in(scene: Scene, lamp: Object | None) -> bool:
    """Hidden suns count: the user may have hidden one for a moment, or keyed it."""
    return bool(lamp and _is_sun(lamp) and scene in _scenes_of(lamp))


def follow(obj: Object, lamp: Object, stands_in: bool = False) -> None:
    """Drive the sunlight by the lamp's place, direction, colour and strength. A star follows itself."""
    lamp = obj if is_star(obj) else lamp
    nodes = part(obj, SETTINGS_GROUP).nodes
    part(obj, SETTINGS_GROUP)[_STANDS_IN] = stands_in
    # A star's lamp reads its settings, so they cannot read the lamp.
    is_point = ("1", {}) if lamp == obj else ("kind != 1", {"kind": _in_light(lamp, "type")})
    drive(nodes[SUN_IS_POINT].outputs[0], *is_point)
    for axis in range(3):
        drive(nodes[SUN_POSITION].inputs[axis], "place", {"place": (lamp, f"matrix_world[3][{axis}]")})
        drive(nodes[SUN_DIRECTION].inputs[axis], "toward", {"toward": (lamp, f"matrix_world[2][{axis}]")})
        drive(nodes[SUN_LIGHT].inputs[axis], *(_own_light if lamp == obj else _light_of)(lamp, axis))


def _light_of(lamp: Object, channel: int) -> tuple[str, Sources]:
    paths = {
        "color": f"color[{channel}]",
        "warmth": f"temperature_color[{channel}]",
        "is_warmed": "use_temperature",
        "energy": "energy",
        "exposure": "exposure",
    }
    sources = {name: _in_light(lamp, path) for name, path in paths.items()}
    return "color * lerp(1, warmth, is_warmed) * energy * pow(2, exposure)", sources


def _own_light(star: Object, channel: int) -> tuple[str, Sources]:
    """Its rings are exposed as its disc is. The light that suits a far planet would burn them out."""
    group, (color, sources) = part(star, SETTINGS_GROUP), color_of(star, channel)
    sources |= {"tint": (group, f'["star.filter"][{channel}]'), "brightness": (group, '["star.brightness"]')}
    return f"{_ON_OWN_RINGS} * tint * brightness * {color}", sources


def radius_of(lamp: Object) -> tuple[str, dict[str, Source]]:
    """A driver for a lamp's radius: an angle for a sun, and a length for the others."""
    sources: dict[str, Source] = {
        name: (*_in_light(lamp, path), 0)
        for name, path in {"kind": "type", "angle": "angle", "radius": "shadow_soft_size"}.items()
    }
    return "angle / 2 if kind == 1 else radius", sources


def _in_light(lamp: Object, path: str) -> tuple[ID, str]:
    return (part(lamp, LIGHT), path) if is_star(lamp) else (lamp, f"data.{path}")


def adopt_sun(obj: Object) -> None:
    """If the planet's sun has left its scenes, follow one that is there. A point lamp serves until one is."""
    scenes, lamp = _scenes_of(obj), sun_of(obj)
    if is_star(obj):
        if not (lamp and lamp.data == obj.data):
            follow(obj, obj)
        return
    is_lost = not any(is_sun_in(scene, lamp) for scene in scenes)
    if is_lost or part(obj, SETTINGS_GROUP).get(_STANDS_IN):
        found = [sun for scene in scenes for sun in lamps_in(scene)]
        if found and (is_lost or _type_of(found[0]) != "POINT"):
            follow(obj, found[0], stands_in=_type_of(found[0]) == "POINT")
    elif lamp and is_star(lamp) and _driving(obj, SUN_LIGHT) != part(lamp, LIGHT):
        follow(obj, lamp)  # the star was a copy, and has been given its own lamp since


def _scenes_of(obj: Any) -> tuple[Scene, ...]:
    return obj.users_scene


def _is_sun(obj: Any) -> bool:
    return _type_of(obj) in _KINDS


def _type_of(obj: Any) -> str:
    return obj.data.type if obj.type == "LIGHT" else "STAR" if is_star(obj) else ""


def _strongest_first(lamp: Any) -> tuple[int, float, str]:
    light = part(lamp, LIGHT) if is_star(lamp) else lamp.data
    return _KINDS.index(_type_of(lamp)), -light.energy * 2**light.exposure, lamp.name


def _rendered_in(layer: Any) -> Iterator[Any]:
    if layer.collection.hide_render:
        return
    if not layer.exclude:
        yield from (obj for obj in layer.collection.objects if not obj.hide_render)
    for child in layer.children:
        yield from _rendered_in(child)
