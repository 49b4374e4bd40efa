"""The operator that bakes maps."""

from pathlib import Path
from typing import Any

import bpy
from bpy.props import BoolProperty, EnumProperty, IntProperty, StringProperty

from ..core.baking import request
from ..core.errors import PlanetError
from ..core.steps import Steps
from .deferred import api, sky, store
from .long_work import LongWork
from .operators import declare
from .panels import draw_properties

_LABELS = {"opengl": "OpenGL", "directx": "DirectX", "exr": "EXR", "png": "PNG"}


def _items(choices: dict[str, str]) -> list[Any]:
    return [(name, _LABELS.get(name, name.replace("_", " ").title()), text) for name, text in choices.items()]


TEXELS = {
    "width": IntProperty(
        name="Width",
        description="Texels around the equator",
        default=request.DEFAULT_WIDTH,
        min=request.LEAST_WIDTH,
        max=request.MOST_WIDTH,
        step=4,
        subtype="PIXEL",
    ),
    "samples": IntProperty(
        name="Samples",
        description="For each texel. At 0 it is from 1 to 16, by the width",
        min=0,
        max=request.MOST_SAMPLES,
    ),
}


def _offered(context: Any, layout: str) -> list[str]:
    return request.maps_of(store.read(context.object), layout) + ["sky"] * sky.is_sky(context.scene.world)


class PLANETGEN_OT_bake(
    declare(
        directory=StringProperty(subtype="DIR_PATH"),
        filter_folder=BoolProperty(default=True, options={"HIDDEN"}),
        maps=EnumProperty(
            name="Maps",
            items=_items(request.MAPS),
            options={"ENUM_FLAG"},
            default=set(request.MAPS) - {"sky"},
        ),
        projection=EnumProperty(name="Layout", items=_items(request.LAYOUTS)),
        normals=EnumProperty(name="Normals", items=_items(request.NORMALS)),
        height_format=EnumProperty(name="Height", items=_items(request.HEIGHT_FORMATS)),
        **TEXELS,
    ),
    LongWork,
):
    """Write this planet's colour, height and other maps into a folder, replacing any of the same names"""

    bl_idname = "planetgen.bake"
    bl_label = "Bake Maps"

    def invoke(self, context: Any, event: Any) -> set[Any]:
        context.window_manager.fileselect_add(self)
        return {"RUNNING_MODAL"}

    def draw(self, context: Any) -> None:
        layout: Any = self.layout
        if not self.poll(context):
            return
        chosen, grid = self._chosen(context), layout.grid_flow(columns=2, even_columns=True, align=True)
        for name in _offered(context, self.projection):
            grid.prop_enum(self, "maps", name)
        more = ["normals"] * ("normal" in chosen) + ["height_format"] * ("height" in chosen)
        draw_properties(self, ["width", "samples", "projection", *more])

    def steps(self, body: "api.Body") -> Steps[list[Path]]:
        if not self.directory:
            raise PlanetError("Choose a folder to bake into")
        return body.bake_steps(
            self.directory,
            self._chosen(bpy.context),
            width=self.width,
            layout=self.projection,
            normals=self.normals,
            height_format=self.height_format,
            samples=self.samples or None,
        )

    def _chosen(self, context: Any) -> list[str]:
        return [name for name in _offered(context, self.projection) if name in self.maps]


CLASSES = [PLANETGEN_OT_bake]
