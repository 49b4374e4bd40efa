"""Add > Planet, and the sidebar's menus."""

from typing import Any

from bpy.types import Context, Menu

from ..core.settings.preset_files import BUILT_IN
from ..scene.sun import lamps_in
from . import user_presets


def _list_presets(layout: Any, operator: str) -> None:
    for index, name in enumerate(user_presets.all_presets()):
        if index == len(BUILT_IN):
            layout.separator()
        label = name.replace("-", " ").title() if name in BUILT_IN else name
        layout.operator(operator, text=label, translate=False).preset = name


class PLANETGEN_MT_add(Menu):
    bl_label = "Planet"

    def draw(self, context: Any) -> None:
        layout: Any = self.layout
        _list_presets(layout, "planetgen.add")
        layout.separator()
        layout.operator("planetgen.add_sky", text="Sky", icon="WORLD")


class PLANETGEN_MT_presets(Menu):
    bl_label = "Presets"
    bl_description = "Switch to a preset, or save and load your own"

    def draw(self, context: Any) -> None:
        layout: Any = self.layout
        _list_presets(layout, "planetgen.use_preset")
        layout.separator()
        layout.operator_context = "INVOKE_DEFAULT"
        layout.operator("planetgen.load_preset", text="Load...", icon="FILE_FOLDER")
        layout.operator("planetgen.save_preset", text="Save As...", icon="FILE_TICK")


class PLANETGEN_MT_suns(Menu):
    bl_label = "Sun"
    bl_description = "The sun lamp that lights this planet's air and rings"

    def draw(self, context: Any) -> None:
        layout: Any = self.layout
        for lamp in lamps_in(context.scene):
            layout.operator(
                "planetgen.follow_sun", text=lamp.name, icon="LIGHT_SUN", translate=False
            ).lamp = lamp.name


def draw_add_menu(menu: Any, _context: Context) -> None:
    menu.layout.separator()
    menu.layout.menu(PLANETGEN_MT_add.__name__, icon="WORLD")


CLASSES = [PLANETGEN_MT_add, PLANETGEN_MT_presets, PLANETGEN_MT_suns]
