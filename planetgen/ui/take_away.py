"""The Bake and Export operators, their panel, and File > Export."""

import re
import time
from pathlib import Path
from typing import Any

import bpy
from bpy.props import BoolProperty, EnumProperty, IntProperty, StringProperty

from ..core.baking import request
from ..core.errors import PlanetError
from ..core.steps import Steps, finish, portion
from ..scene.properties import is_planet, state_of, why_unreadable
from . import scheduler
from .deferred import api, sky, store
from .operators import Reporting, declare
from .panels import InSidebar, PLANETGEN_PT_planet, split

_SLICE_SECONDS = 0.2
_NOT_IN_NAMES = r"[^\w.-]"
_FORMATS = {
    ".glb": ("glTF", "For engines and the web, with materials, clouds and rings"),
    ".usdz": ("USDZ", "For film tools and AR, with materials, clouds and rings"),
    ".obj": ("OBJ", "The surface, with its textures beside it"),
    ".stl": ("STL", "A closed solid for printing, 100 mm across"),
}
_LABELS = {"opengl": "OpenGL", "directx": "DirectX", "exr": "EXR", "png": "PNG"}


def _items(choices: dict[str, str]) -> list[Any]:
    return [(name, _LABELS.get(name, name.replace("_", " ").title()), text) for name, text in choices.items()]


_TEXELS = {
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


class LongWork(Reporting):
    """From a file browser it runs in slices, with progress and Esc. From a script it runs to its end."""

    bl_options = set()
    remark = ""

    @classmethod
    def poll(cls, context: Any) -> bool:
        obj = context.object
        cls.poll_message_set("Select a planet, in Object Mode")  # pyright: ignore[reportCallIssue]
        return is_planet(obj) and not why_unreadable(obj) and context.mode == "OBJECT"

    def steps(self, body: "api.Body") -> Steps[list[Path]]:
        raise NotImplementedError

    def run(self, context: Any) -> None:
        scheduler.finish_all()
        self._work = self.steps(api.body_of(context.object))
        if not self.options.is_invoke:
            self._announce(finish(self._work))

    def execute(self, context: Any) -> set[Any]:
        result = super().execute(context)
        if "CANCELLED" in result or not self.options.is_invoke:
            return result
        self._timer = context.window_manager.event_timer_add(0.01, window=context.window)
        context.window_manager.modal_handler_add(self)
        context.window.cursor_modal_set("WAIT")
        return {"RUNNING_MODAL"}

    def modal(self, context: Any, event: Any) -> set[Any]:
        """It takes every event, so that nothing is undone or saved while its datablocks exist."""
        if event.type == "ESC":
            self.report({"INFO"}, "Cancelled; no unfinished file was kept")
            return self._end(context, "CANCELLED")
        if event.type != "TIMER":
            return {"RUNNING_MODAL"}
        deadline = time.monotonic() + _SLICE_SECONDS
        try:
            done = next(self._work)
            while time.monotonic() < deadline:
                done = next(self._work)
        except StopIteration as end:
            self._announce(end.value)
            return self._end(context, "FINISHED")
        except Exception as error:
            self.cancel(context)
            if not isinstance(error, PlanetError):
                raise
            self.report({"ERROR"}, str(error))
            return {"CANCELLED"}
        text = f"{self.bl_label}: {done:.0%}. Esc cancels"
        context.workspace.status_text_set(lambda header, _: _draw_progress(header.layout, done, text))
        return {"RUNNING_MODAL"}

    def cancel(self, context: Any) -> None:
        self._work.close()
        context.window_manager.event_timer_remove(self._timer)
        context.window.cursor_modal_restore()
        context.workspace.status_text_set(None)

    def _end(self, context: Any, result: str) -> set[Any]:
        self.cancel(context)
        return {result}

    def _announce(self, paths: list[Path]) -> None:
        files = f"{len(paths)} files" if len(paths) > 1 else paths[0].name
        self.report({"INFO"}, f"Wrote {files} to {paths[0].parent}{self.remark}")


def _draw_progress(layout: Any, done: float, text: str) -> None:
    row = layout.row()
    row.ui_units_x = 16
    row.progress(factor=done, text=text)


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
        **_TEXELS,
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
        column = split(layout).column()
        column.use_property_decorate = False
        for name in (
            "width",
            "samples",
            "projection",
            *["normals"] * ("normal" in chosen),
            *["height_format"] * ("height" in chosen),
        ):
            column.prop(self, name)

    def steps(self, body: "api.Body") -> Steps[list[Path]]:
        if not self.directory:
            raise PlanetError("Choose a folder to bake into")
        return body.bake_steps(
            bpy.path.abspath(self.directory),
            self._chosen(bpy.context),
            width=self.width,
            layout=self.projection,
            normals=self.normals,
            height_format=self.height_format,
            samples=self.samples or None,
        )

    def _chosen(self, context: Any) -> list[str]:
        return [name for name in _offered(context, self.projection) if name in self.maps]


class FileForEach(
    declare(
        filepath=StringProperty(subtype="FILE_PATH"),
        check_existing=BoolProperty(default=True, options={"HIDDEN"}),
        selected=BoolProperty(
            name="All Selected",
            description="One file for each selected planet, with its name after the one that you type",
            options={"SKIP_SAVE"},
        ),
    ),
    LongWork,
):
    def write(self, body: "api.Body", path: Path) -> Steps[list[Path]]:
        raise NotImplementedError

    def browse(self, context: Any, suffix: str) -> set[Any]:
        self.selected = len(_selected_planets(context)) > 1
        name = "planet" if self.selected else bpy.path.clean_name(context.object.name)
        self.filepath = str(Path(self.filepath or "_").with_name(name + suffix))
        context.window_manager.fileselect_add(self)
        return {"RUNNING_MODAL"}

    def draw_options(self, context: Any, names: list[str]) -> None:
        column = split(self.layout).column()
        column.use_property_decorate = False
        for name in ["selected"] * (len(_selected_planets(context)) > 1) + names:
            column.prop(self, name)

    def steps(self, body: "api.Body") -> Steps[list[Path]]:
        self.check(bpy.context)
        path = Path(bpy.path.abspath(self.filepath))
        planets = _selected_planets(bpy.context) if self.selected else []
        if not planets:
            return self.write(body, path)
        paths = [path.with_stem(f"{path.stem}_{re.sub(_NOT_IN_NAMES, '_', obj.name)}") for obj in planets]
        if len({str(path).lower() for path in paths}) < len(paths):
            raise PlanetError("Two selected planets have names that give the same file; rename one")
        return _one_by_one([*map(self.write, map(api.body_of, planets), paths)])


def _selected_planets(context: Any) -> list[Any]:
    return [obj for obj in context.view_layer.objects.selected if is_planet(obj)]


def _one_by_one(jobs: list[Steps[list[Path]]]) -> Steps[list[Path]]:
    written: list[Path] = []
    for done, job in enumerate(jobs):
        written += yield from portion(job, done / len(jobs), (done + 1) / len(jobs))
    return written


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
        **_TEXELS,
    ),
    FileForEach,
):
    """Write the active planet as a model with baked materials"""

    bl_idname = "planetgen.export"
    bl_label = "Export Planet"

    def invoke(self, context: Any, event: Any) -> set[Any]:
        if len(_selected_planets(context)) < 2:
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


class PLANETGEN_PT_take_away(InSidebar):
    bl_label = "Bake and Export"
    bl_parent_id = PLANETGEN_PT_planet.__name__
    bl_options = {"DEFAULT_CLOSED"}

    @classmethod
    def poll(cls, context: Any) -> bool:
        return is_planet(context.object)

    def draw(self, context: Any) -> None:
        layout: Any = self.layout
        layout.operator(PLANETGEN_OT_bake.bl_idname, text="Bake Maps...", icon="TEXTURE")
        layout.operator(PLANETGEN_OT_export.bl_idname, text="Export Model...", icon="EXPORT")
        layout.operator("planetgen.save_sprites", text="Save Sprite Sheet...", icon="RENDERLAYERS")


def draw_export_menu(menu: Any, _context: Any) -> None:
    menu.layout.operator(PLANETGEN_OT_export.bl_idname, text=f"Planet ({'/'.join(_FORMATS)})")
    menu.layout.operator("planetgen.save_sprites", text="Planet Sprite Sheet (.png)")


CLASSES = [PLANETGEN_OT_bake, PLANETGEN_OT_export, PLANETGEN_PT_take_away]
