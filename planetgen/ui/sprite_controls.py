"""The operator that saves a sprite sheet."""

from pathlib import Path
from typing import Any

import bpy
from bpy.props import BoolProperty, EnumProperty, IntProperty, StringProperty

from ..core.settings.declaration import Setting
from ..core.settings.sprites import SPRITE_SETTINGS
from ..scene.properties import slider_range
from . import scheduler
from .deferred import api
from .operators import OnPlanet, declare


def _option(setting: Setting) -> Any:
    common = {"name": setting.label, "description": setting.description, "default": setting.default}
    if setting.choices:
        return EnumProperty(
            items=[(name, name.title(), tip) for name, tip in setting.choices.items()], **common
        )
    return IntProperty(**slider_range(setting), **common)


_PROPERTIES = declare(
    filepath=StringProperty(subtype="FILE_PATH"),
    filter_glob=StringProperty(default="*.png", options={"HIDDEN"}),
    check_existing=BoolProperty(default=True, options={"HIDDEN"}),
    **{key: _option(setting) for key, setting in SPRITE_SETTINGS.items()},
)


class PLANETGEN_OT_save_sprites(_PROPERTIES, OnPlanet):
    """Render one turn of this body as a PNG of many pictures, with alpha. The scene stays as it is"""

    bl_idname = "planetgen.save_sprites"
    bl_label = "Save Sprite Sheet"
    bl_options = set()

    def invoke(self, context: Any, event: Any) -> set[Any]:
        self.filepath = self.filepath or f"{bpy.path.clean_name(context.object.name)}.png"
        context.window_manager.fileselect_add(self)
        return {"RUNNING_MODAL"}

    def check(self, context: Any) -> bool:
        # The file browser must see the final name, to warn that it exists.
        typed, self.filepath = self.filepath, bpy.path.ensure_ext(self.filepath, ".png")
        return typed != self.filepath

    def run(self, context: Any) -> None:
        self.check(context)
        scheduler.finish_all()
        manager, options = context.window_manager, {key: getattr(self, key) for key in SPRITE_SETTINGS}
        manager.progress_begin(0, self.frames)
        try:
            columns, rows, size = api.body_of(context.object).save_sprites(
                bpy.path.abspath(self.filepath),
                progress=lambda done, _: manager.progress_update(done),
                **options,
            )
        finally:
            manager.progress_end()
        self.report(
            {"INFO"}, f"Saved {Path(self.filepath).name}: {columns} by {rows} pictures of {size} pixels"
        )


CLASSES = [PLANETGEN_OT_save_sprites]
