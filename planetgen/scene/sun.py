"""The lamp that lights a planet's air and rings."""

import math
from collections.abc import Iterator
from typing import Any

import bpy
from bpy.types import Collection, Object, Scene
from mathutils import Vector

from ..shading.settings_group import SUN_DIRECTION, SUN_IS_POINT, SUN_LIGHT, SUN_POSITION
from .drivers import drive
from .parts import SETTINGS_GROUP, part

STRENGTH = 4.0

_STANDS_IN = "planetgen_lamp_stands_in"
_STRENGTH_PATHS = {"energy": "energy", "exposure": "exposure"}
_FROM_FRONT = Vector((0.66, -0.66, 0.36))
_FROM_CAMERA = Vector((0.68, 0.25, 0.69))


def suns_in(scene: Scene) -> list[Object]:
    """The sun lamps that render, strongest first."""
    return [lamp for lamp in lamps_in(scene) if _type_of(lamp) == "SUN"]


def lamps_in(scene: Scene) -> list[Object]:
    """Those that a planet can follow: the suns, and then the point lamps."""
    rendered: Any = {
        obj for layer in scene.view_layers for obj in _rendered_in(layer.layer_collection) if _is_sun(obj)
    }
    return sorted(rendered, key=_strongest_first)


def add_sun(scene: Scene, collection: Collection) -> Object:
    """A sun over the camera's shoulder, so that the first render shows the day side."""
    light: Any = bpy.data.lights.new("Sun", "SUN")
    light.energy = STRENGTH
    lamp = bpy.data.objects.new("Sun", light)
    toward: Any = scene.camera.matrix_world.to_quaternion() @ _FROM_CAMERA if scene.camera else _FROM_FRONT
    lamp.rotation_euler = toward.to_track_quat("Z", "Y").to_euler()
    lamp.location = scene.cursor.location + toward * 8
    collection.objects.link(lamp)
    return lamp


def sun_of(obj: Object) -> Object | None:
    path = f'nodes["{SUN_DIRECTION}"].inputs[0].default_value'
    animation = part(obj, SETTINGS_GROUP).animation_data
    curve = animation.drivers.find(path) if animation else None
    return curve.driver.variables[0].targets[0].id if curve and curve.driver.variables else None


def direction_to(lamp: Any, place: Vector) -> Vector:
    toward = (
        lamp.matrix_world.translation - place if _type_of(lamp) == "POINT" else lamp.matrix_world.col[2].xyz
    )
    return toward.normalized()


def distance_to(lamp: Object, obj: Object) -> float:
    apart = lamp.matrix_world.translation - obj.matrix_world.translation
    return max(apart.length, 1e-6) if _type_of(lamp) == "POINT" else math.inf


def is_sun_in(scene: Scene, lamp: Object | None) -> bool:
    """Hidden suns count: the user may have hidden one for a moment, or keyed it."""
    return bool(lamp and _is_sun(lamp) and scene in _scenes_of(lamp))


def follow(obj: Object, lamp: Object, stands_in: bool = False) -> None:
    """Drive the planet's sunlight by the lamp's place, direction, colour and strength."""
    nodes = part(obj, SETTINGS_GROUP).nodes
    part(obj, SETTINGS_GROUP)[_STANDS_IN] = stands_in
    drive(nodes[SUN_IS_POINT].outputs[0], "kind != 1", {"kind": (lamp, "data.type")})
    for axis in range(3):
        drive(nodes[SUN_POSITION].inputs[axis], "place", {"place": (lamp, f"matrix_world[3][{axis}]")})
        drive(nodes[SUN_DIRECTION].inputs[axis], "toward", {"toward": (lamp, f"matrix_world[2][{axis}]")})
        paths = {
            "color": f"color[{axis}]",
            "warmth": f"temperature_color[{axis}]",
            "is_warmed": "use_temperature",
        }
        light = {name: (lamp, f"data.{path}") for name, path in (paths | _STRENGTH_PATHS).items()}
        drive(
            nodes[SUN_LIGHT].inputs[axis],
            "color * lerp(1, warmth, is_warmed) * energy * pow(2, exposure)",
            light,
        )


def adopt_sun(obj: Object) -> None:
    """If the planet's sun has left its scenes, follow one that is there. A point lamp serves until one is."""
    scenes, lamp = _scenes_of(obj), sun_of(obj)
    is_lost = not any(is_sun_in(scene, lamp) for scene in scenes)
    if is_lost or part(obj, SETTINGS_GROUP).get(_STANDS_IN):
        found = [sun for scene in scenes for sun in lamps_in(scene)]
        if found and (is_lost or _type_of(found[0]) == "SUN"):
            follow(obj, found[0], stands_in=_type_of(found[0]) != "SUN")


def _scenes_of(obj: Any) -> tuple[Scene, ...]:
    return obj.users_scene


def _is_sun(obj: Any) -> bool:
    return _type_of(obj) in {"SUN", "POINT"}


def _type_of(obj: Any) -> str:
    return obj.data.type if obj.type == "LIGHT" else ""


def _strongest_first(lamp: Any) -> tuple[bool, float, str]:
    return _type_of(lamp) != "SUN", -lamp.data.energy * 2**lamp.data.exposure, lamp.name


def _rendered_in(layer: Any) -> Iterator[Any]:
    if layer.collection.hide_render:
        return
    if not layer.exclude:
        yield from (obj for obj in layer.collection.objects if not obj.hide_render)
    for child in layer.children:
        yield from _rendered_in(child)
