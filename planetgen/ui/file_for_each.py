"""Operators that write one file for the active planet, or one for each selected planet."""

from pathlib import Path
from typing import Any

import bpy
from bpy.props import BoolProperty, StringProperty

from ..core.baking import request
from ..core.errors import PlanetError
from ..core.steps import Steps, portion
from ..scene.properties import is_planet
from .deferred import api
from .long_work import LongWork
from .operators import declare
from .panels import draw_properties


class FileForEach(
    declare(
        filepath=StringProperty(subtype="FILE_PATH"),
        check_existing=BoolProperty(default=True, options={"HIDDEN"}),
        selected=BoolProperty(
            name="All Selected",
            description="Write or replace a file for each, with its name after the one that you type",
            options={"SKIP_SAVE"},
        ),
    ),
    LongWork,
):
    def write(self, body: "api.Body", path: Path) -> Steps[list[Path]]:
        raise NotImplementedError

    def browse(self, context: Any, suffix: str) -> set[Any]:
        self.selected = len(selected_planets(context)) > 1
        name = "planet" if self.selected else bpy.path.clean_name(context.object.name)
        self.filepath = str(Path(self.filepath or "_").with_name(name + suffix))
        context.window_manager.fileselect_add(self)
        return {"RUNNING_MODAL"}

    def draw_options(self, context: Any, names: list[str]) -> None:
        draw_properties(self, ["selected"] * (len(selected_planets(context)) > 1) + names)

    def steps(self, body: "api.Body") -> Steps[list[Path]]:
        self.check(bpy.context)
        path = Path(bpy.path.abspath(self.filepath))
        if not path.name:
            raise PlanetError("Give the file a name")
        planets = selected_planets(bpy.context) if self.selected else []
        if not planets:
            return self.write(body, path)
        paths = [path.with_stem(f"{path.stem}_{request.plain_name(obj.name)}") for obj in planets]
        if len({str(path).lower() for path in paths}) < len(paths):
            raise PlanetError("Two selected planets have names that give the same file; rename one")
        return _one_by_one([*map(self.write, map(api.body_of, planets), paths)])


def selected_planets(context: Any) -> list[Any]:
    return [obj for obj in context.view_layer.objects.selected if is_planet(obj)]


def _one_by_one(jobs: list[Steps[list[Path]]]) -> Steps[list[Path]]:
    written: list[Path] = []
    for done, job in enumerate(jobs):
        written += yield from portion(job, done / len(jobs), (done + 1) / len(jobs))
    return written
