"""The operator that exports a model."""

from pathlib import Path
from typing import Any

from bpy.props import BoolProperty, EnumProperty, IntProperty, StringProperty

from ..core.baking import request
from ..core.steps import Steps
from ..scene.properties import state_of
from .bake_controls import TEXELS
from .deferred import api
from .file_for_each import FileForEach, selected_planets
from .operators import declare

_FORMATS = {
    ".glb": ("glTF", "For engines and the web, with materials, clouds and rings"),
    ".usdz": ("USDZ", "For film tools and AR, with materials, clouds and rings"),
    ".obj": ("OBJ", "The surface, with its textures beside it"),
    ".stl": ("STL", "A closed solid for printing, 100 mm across"),
}


class PLANETGEN_OT_export(
    declare(
        filter_glob=StringProperty(default=";".join(f"*{suffix}" for suffix in _FORMATS), options={"HIDDEN"}),
        suffix=EnumProperty(name="Format", items=[(suffix, *texts) for suffix, texts in _FORMATS.items()]),
        resolution=IntProperty(
            name="Mesh",
            description="Segments along an edge of the cube. At 0 it is the planet's own",
            options={"SKIP_SAVE"},
            min=0,
            max=request.MOST_SEGMENTS,
        ),
        lods=IntProperty(
            name="Levels",
            description="Levels of detail, each with half the segments of the last",
            default=1,
            min=1,
            max=request.MOST_LODS,
        ),
        city_lights=BoolProperty(name="City Lights", description="Keep them, though they shine by day too"),
        **TEXELS,
    ),
    FileForEach,
):
    """Write the active planet as a model with baked materials"""

    bl_idname = "planetgen.export"
    bl_label = "Export Planet"

    def invoke(self, context: Any, event: Any) -> set[Any]:
        if len(selected_planets(context)) < 2:
            self.resolution = self.resolution or state_of(context.object).mesh.resolution
        self._shown_suffix = self.suffix
        return self.browse(context, self.suffix)

    def check(self, context: Any) -> bool:
        """The format follows a typed ending, and the ending a chosen format."""
        typed, path = self.filepath, Path(self.filepath)
        has_ending = path.suffix.lower() in _FORMATS
        if has_ending and self.suffix == getattr(self, "_shown_suffix", self.suffix):
            self.suffix = path.suffix.lower()
        elif path.name:
            self.filepath = str(path.with_suffix(self.suffix)) if has_ending else typed + self.suffix
        self._shown_suffix = self.suffix
        return typed != self.filepath

    def draw(self, context: Any) -> None:
        textures = ["width", "samples", "city_lights"] * (self.suffix != ".stl")
        levels = ["lods"] * (self.suffix in request.WITH_LAYERS)
        self.draw_options(context, ["suffix", "resolution", *levels, *textures])

    def write(self, body: "api.Body", path: Path) -> Steps[list[Path]]:
        return body.export_steps(
            path,
            width=self.width,
            resolution=self.resolution or None,
            lods=self.lods if self.suffix in request.WITH_LAYERS else 1,
            city_lights=self.city_lights,
            samples=self.samples or None,
        )


CLASSES = [PLANETGEN_OT_export]
