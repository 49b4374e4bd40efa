"""Add > Planet, and the sidebar's menus."""

from functools import cache
from typing import Any

from bpy.types import Context, Menu

from ..core.settings.preset_files import BUILT_IN, load
from ..scene.sun import lamps_in
from . import user_presets

_HEADINGS = "Worlds", "Moons", "Giants", "Stars", "Yours"


@cache
def _heading_of(name: str) -> str:
    if name not in BUILT_IN:
        return "Yours"
    settings = load(name)
    solid = "Worlds" if settings.atmosphere.density else "Moons"
    return {"giant": "Giants", "star": "Stars"}.get(settings.terrain.family, solid)


def _list_presets(layout: Any, operator: str) -> Any:
    """A column for each kind of body. Returns the last."""
    row, names, column = layout.row(), user_presets.all_presets(), None
    for heading in _HEADINGS:
        if listed := [name for name in names if _heading_of(name) == heading]:
            column = row.column()
            column.label(text=heading)
            column.separator()
            for name in listed:
                label = name.replace("-", " ").title() if name in BUILT_IN else name
                column.operator(operator, text=label, translate=False).preset = name
    return column


class PLANETGEN_MT_add(Menu):
    bl_label = "Planet"

    def draw(self, context: Any) -> None:
        layout = _list_presets(self.layout, "planetgen.add")
        layout.separator()
        layout.operator("planetgen.add_sky", text="Sky")


class PLANETGEN_MT_presets(Menu):
    bl_label = "Presets"
    bl_description = "Switch to a preset, or save and load your own"

    def draw(self, context: Any) -> None:
        layout = _list_presets(self.layout, "planetgen.use_preset")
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
