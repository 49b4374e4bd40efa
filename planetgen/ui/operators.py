"""What the operators are built from. Each is a thin call of the API."""

from typing import Any

import bpy
from bpy.types import Context, Object, Operator

from ..core.errors import PlanetError
from ..scene.properties import is_planet, why_read_only


def declare(**properties: Any) -> Any:
    """A base class with these properties; type checkers reject Blender's annotation syntax."""
    return type("Properties", (), {"__annotations__": properties})


def select_only(context: Any, obj: Object) -> None:
    for other in context.selected_objects:
        other.select_set(False)
    obj.select_set(True)
    context.view_layer.objects.active = obj


def ensure_ending(operator: Any, ending: str) -> bool:
    """For an operator's `check`: the file browser must see the final name, to warn that it exists."""
    typed, operator.filepath = operator.filepath, bpy.path.ensure_ext(operator.filepath, ending)
    return typed != operator.filepath


def look_through_camera(context: Any) -> None:
    if context.area and context.area.type == "VIEW_3D":
        context.space_data.region_3d.view_perspective = "CAMERA"


class Reporting(Operator):
    """Shows a refusal as one line."""

    bl_options = {"REGISTER", "UNDO"}

    def run(self, context: Any) -> None:
        raise NotImplementedError

    def execute(self, context: Context) -> set[Any]:
        try:
            self.run(context)
        except PlanetError as error:
            self.report({"ERROR"}, str(error))
            return {"CANCELLED"}
        return {"FINISHED"}


class OnPlanet(Reporting):
    @classmethod
    def poll(cls, context: Context) -> bool:
        obj = context.object
        return bool(obj and is_planet(obj) and not why_read_only(obj))


class Adding(Reporting):
    """Adds objects, which the undo of other modes would not take back."""

    @classmethod
    def poll(cls, context: Context) -> bool:
        return context.mode == "OBJECT"
