"""A planet as text, to and from the clipboard."""

from typing import Any

from bpy.props import StringProperty

from ..core.settings import preset_files
from .deferred import api, edit_api
from .operators import Adding, OnPlanet, declare, select_only
from .preset_controls import replace_settings


class _Pasting(
    declare(text=StringProperty(name="Text", description="In place of the clipboard", options={"SKIP_SAVE"}))
):
    bl_options = {"UNDO"}

    def pasted(self, context: Any) -> dict[str, Any]:
        return preset_files.from_text(self.text or context.window_manager.clipboard).as_dict()


class PLANETGEN_OT_copy(OnPlanet):
    """Copy this planet's settings to the clipboard, as the text of a preset file"""

    bl_idname = "planetgen.copy"
    bl_label = "Copy Planet as Text"
    bl_options = set()

    def run(self, context: Any) -> None:
        context.window_manager.clipboard = api.body_of(context.object).as_text()
        self.report({"INFO"}, f"Copied {context.object.name}")


class PLANETGEN_OT_paste(_Pasting, OnPlanet):
    """Replace this planet's settings by those on the clipboard"""

    bl_idname = "planetgen.paste"
    bl_label = "Paste Planet from Text"

    def run(self, context: Any) -> None:
        replace_settings(context.object, self.pasted(context))


class PLANETGEN_OT_add_pasted(_Pasting, Adding):
    """Add the planet whose settings are on the clipboard"""

    bl_idname = "planetgen.add_pasted"
    bl_label = "Add Planet from Text"

    def run(self, context: Any) -> None:
        obj = api.add(settings=self.pasted(context)).object
        edit_api.leave_behind(obj)
        select_only(context, obj)


CLASSES = [PLANETGEN_OT_copy, PLANETGEN_OT_paste, PLANETGEN_OT_add_pasted]
