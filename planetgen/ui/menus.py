"""Add > Planet, and the sidebar's menus."""

from functools import cache
from itertools import chain
from typing import Any

from bpy.types import Context, Menu

from ..core.settings.preset_files import BUILT_IN, RANDOM, load
from ..scene.properties import state_of
from . import thumbnails, user_presets
from .deferred import sun

_HEADINGS = "Worlds", "Moons", "Giants", "Stars", "Yours"
_MOONS_WITH_AIR = {"titan"}
_GALLERY_COLUMNS = 3


@cache
def _heading_of(name: str) -> str:
    if name not in BUILT_IN:
        return "Yours"
    settings = load(name)
    is_world = settings.atmosphere.density and name not in _MOONS_WITH_AIR
    solid = "Worlds" if is_world else "Moons"
    return {"giant": "Giants", "star": "Stars"}.get(settings.terrain.family, solid)


def _by_heading(headings: tuple[str, ...] = _HEADINGS) -> dict[str, list[str]]:
    names = user_presets.all_presets()
    groups = {heading: [name for name in names if _heading_of(name) == heading] for heading in headings}
    return {heading: listed for heading, listed in groups.items() if listed}


def _label_of(name: str) -> str:
    return name.replace("-", " ").title() if name in BUILT_IN else name


def _list_presets(layout: Any, operator: str, headings: tuple[str, ...] = _HEADINGS) -> Any:
    """A column for each kind of body. Returns the last."""
    row, column = layout.row(), None
    for heading, listed in _by_heading(headings).items():
        column = row.column()
        column.label(text=heading)
        column.separator()
        for name in listed:
            icon = thumbnails.preset_icon(name)
            column.operator(operator, text=_label_of(name), icon_value=icon, translate=False).preset = name
    return column


def draw_gallery(layout: Any, context: Any) -> None:
    header, body = layout.panel("planetgen_gallery", default_closed=True)
    header.label(text="Preset Gallery")
    if not body:
        return
    units, current = thumbnails.tile_units(context, _GALLERY_COLUMNS), state_of(context.object).preset
    cells = body.grid_flow(row_major=True, columns=_GALLERY_COLUMNS, even_columns=True)
    for name in chain(*_by_heading().values()):
        cell = cells.column(align=True)
        icon = thumbnails.preset_icon(name)
        thumbnails.tile(cell, units, icon, "planetgen.use_preset", chosen=name == current).preset = name
        cell.label(text=_label_of(name), translate=False)


class PLANETGEN_MT_add(Menu):
    bl_label = "Planet"

    def draw(self, context: Any) -> None:
        layout = _list_presets(self.layout, "planetgen.add")
        layout.separator()
        layout.operator("planetgen.add", text="Random").preset = RANDOM
        layout.operator("planetgen.add_pasted", text="From Clipboard")
        layout.operator_context = "INVOKE_DEFAULT"
        layout.operator("planetgen.add_system", text="Solar System")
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
        layout.operator("planetgen.copy", text="Copy as Text", icon="COPYDOWN")
        layout.operator("planetgen.paste", text="Paste", icon="PASTEDOWN")


class PLANETGEN_MT_moons(Menu):
    bl_label = "Add Moon"
    bl_description = "Add a small body in orbit around this one"

    def draw(self, context: Any) -> None:
        _list_presets(self.layout, "planetgen.add_moon", ("Moons", "Worlds", "Yours"))


class PLANETGEN_MT_suns(Menu):
    bl_label = "Sun"
    bl_description = "The sun lamp that lights this planet's air and rings"

    def draw(self, context: Any) -> None:
        layout: Any = self.layout
        for lamp in sun.lamps_in(context.scene):
            layout.operator(
                "planetgen.follow_sun", text=lamp.name, icon="LIGHT_SUN", translate=False
            ).lamp = lamp.name


def draw_add_menu(menu: Any, _context: Context) -> None:
    menu.layout.separator()
    menu.layout.menu(PLANETGEN_MT_add.__name__, icon="WORLD")


CLASSES = [PLANETGEN_MT_add, PLANETGEN_MT_presets, PLANETGEN_MT_moons, PLANETGEN_MT_suns]
