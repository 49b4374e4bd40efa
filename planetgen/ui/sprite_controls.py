"""The operator that saves a sprite sheet."""

from pathlib import Path
from typing import Any

from bpy.props import EnumProperty, IntProperty, StringProperty

from ..core.settings.declaration import Setting
from ..core.settings.sprites import SPRITE_SETTINGS
from ..core.steps import Steps
from ..scene.properties import slider_range
from .deferred import api
from .file_for_each import FileForEach
from .operators import declare, ensure_ending


def _option(setting: Setting) -> Any:
    common = {"name": setting.label, "description": setting.description, "default": setting.default}
    if setting.choices:
        return EnumProperty(
            items=[(name, name.title(), tip) for name, tip in setting.choices.items()], **common
        )
    return IntProperty(**slider_range(setting), **common)


_PROPERTIES = declare(
    filter_glob=StringProperty(default="*.png", options={"HIDDEN"}),
    **{key: _option(setting) for key, setting in SPRITE_SETTINGS.items()},
)


class PLANETGEN_OT_save_sprites(_PROPERTIES, FileForEach):
    """Render one turn of this body as a PNG of many pictures, with alpha. The scene stays as it is"""

    bl_idname = "planetgen.save_sprites"
    bl_label = "Save Sprite Sheet"

    def invoke(self, context: Any, event: Any) -> set[Any]:
        return self.browse(context, ".png")

    def draw(self, context: Any) -> None:
        self.draw_options(context, [*SPRITE_SETTINGS])

    def check(self, context: Any) -> bool:
        return ensure_ending(self, ".png")

    def write(self, body: "api.Body", path: Path) -> Steps[list[Path]]:
        options = {key: getattr(self, key) for key in SPRITE_SETTINGS}
        columns, rows, size = yield from body.sprite_steps(path, **options)
        self.remark = f": {columns} by {rows} pictures" + f" of {size} pixels" * (not self.selected)
        return [path]


CLASSES = [PLANETGEN_OT_save_sprites]
