"""The sidebar's Planet tab, drawn from the settings' declarations."""

import textwrap
from typing import Any

from bpy.types import Context, Object, Panel

from ..core.errors import EditedMeshError, PlanetError
from ..core.settings.declaration import Kind, Setting
from ..core.settings.schema import SECTIONS, SETTINGS
from ..core.settings.sections.atmosphere import Atmosphere
from ..scene.properties import holder_of, is_planet, is_registered, predates, state_of, why_read_only
from . import explore, lists, menus, random_controls, scheduler
from .deferred import height_image, live, staleness, store, sun, user_images
from .relevance import relevant
from .stage_controls import PLANETGEN_OT_gallery_light

_PIXELS_A_LETTER = 7
_READINGS = {
    "sketch": "Read as a sketch. If land and sea are swapped, use Invert",
    "shades": "Read as heights, from black to white",
    "metres": "Read as heights in metres",
}


class InSidebar(Panel):
    bl_space_type = "VIEW_3D"
    bl_region_type = "UI"
    bl_category = "Planet"


class PLANETGEN_PT_planet(InSidebar):
    bl_label = "Planet"

    def draw(self, context: Any) -> None:
        layout: Any = self.layout
        obj = context.object
        if not is_planet(obj):
            layout.menu("PLANETGEN_MT_add", text="Add Planet", icon="WORLD")
            return
        if reason := why_read_only(obj):
            draw_message(layout, context, f"This planet {reason}", "LOCKED")
            return
        # Progress takes over a row, because a new one would move the slider that is being dragged.
        row, progress = layout.row(), scheduler.progress_of(obj)
        if progress is None:
            row.menu("PLANETGEN_MT_presets", icon="PRESET")
            row = row.row(align=True)
            row.operator("planetgen.stage", icon="CAMERA_DATA")
            row.operator_menu_enum("planetgen.stage", "view", text="", icon="DOWNARROW_HLT")
        else:
            row.progress(factor=progress, text="Refining (Esc cancels)" if progress else "Preview")
        if context.space_data.shading.type != "RENDERED":
            layout.prop_enum(context.space_data.shading, "type", "RENDERED", text="Show Rendered")
        column = split(layout).column()
        for setting in relevant(obj, (setting for setting in SETTINGS.values() if setting.headline)):
            draw_setting(random_controls.beside_lock(column, obj, setting), obj, setting, setting.headline)
        if state_of(obj).terrain.source != "star":
            lamp, row = sun.sun_of(obj), column.split(factor=0.4)
            row.alignment = "RIGHT"
            row.label(text="Sun")
            row.menu(
                "PLANETGEN_MT_suns", text=lamp.name if lamp else "None", icon="LIGHT_SUN", translate=False
            )
        if PLANETGEN_OT_gallery_light.poll(context):
            layout.operator("planetgen.gallery_light", icon="LIGHT")
        layout.menu("PLANETGEN_MT_moons", icon="SPHERE")
        if progress is None:
            _draw_problems(layout, context, obj)
        random_controls.draw_randomise(layout, obj)
        explore.draw_explore(layout, context)
        menus.draw_gallery(layout, context)


class _SectionPanel(InSidebar):
    bl_order = 1  # below the panels of actions
    bl_parent_id = PLANETGEN_PT_planet.__name__
    bl_options = {"DEFAULT_CLOSED"}

    @classmethod
    def poll(cls, context: Any) -> bool:
        obj = context.object
        return is_planet(obj) and not why_read_only(obj) and bool(cls._rows(obj))

    @classmethod
    def _rows(cls, obj: Object) -> list[Setting]:
        mine = (
            setting
            for setting in SETTINGS.values()
            if setting.section and SECTIONS[setting.section].panel == cls.bl_label
        )
        return relevant(obj, mine)

    def draw(self, context: Any) -> None:
        obj, rows = context.object, self._rows(context.object)
        random_controls.draw_section(self.layout, obj, rows)
        column = split(self.layout).column()
        for setting in rows:
            if not predates(obj, setting):
                draw_setting(random_controls.beside_lock(column, obj, setting), obj, setting, setting.label)
                if setting.key == "terrain.invert" and (kind := height_image.kind_of(obj)):
                    draw_message(column, context, _READINGS[kind], "INFO")
                image = setting.kind is Kind.IMAGE and getattr(holder_of(obj, setting), setting.name)
                if image and (fault := user_images.fault_of(setting, image)):
                    draw_message(column.box(), context, fault, "ERROR")
        if any(predates(obj, setting) for setting in rows):
            column.operator("planetgen.upgrade")
        if self.bl_label == Atmosphere.panel:
            column.separator()
            column.operator("planetgen.add_haze")


def split(layout: Any) -> Any:
    layout.use_property_split = True
    return layout


def draw_properties(operator: Any, names: list[str]) -> None:
    column = split(operator.layout).column()
    column.use_property_decorate = False
    for name in names:
        column.prop(operator, name)


def draw_setting(layout: Any, obj: Any, setting: Setting, label: str) -> None:
    """`obj` is a planet, or the World of a sky."""
    label = setting.with_unit(label)
    if setting.key == "ocean.coverage" and height_image.kind_of(obj) in {"sketch", "metres"}:
        layout = layout.column()
        layout.active = False  # the image sets the coast, and this only turns the sea off
    if setting.kind is Kind.GRADIENT:
        box = layout.box()
        box.use_property_split = False
        box.label(text=label)
        box.template_color_ramp(live.ramp_of(obj, setting), "color_ramp", expand=True)
    elif setting.kind is Kind.IMAGE:
        layout.label(text=label)
        layout.template_ID(holder_of(obj, setting), setting.name, open="image.open")
    elif setting.kind is Kind.LIST:
        lists.draw_list(layout, obj, setting)
    elif is_registered(setting):
        layout.prop(holder_of(obj, setting), setting.name, text=label)
    else:
        layout.prop(live.home_of(obj, setting), live.path_of(setting), text=label)


def _draw_problems(layout: Any, context: Context, obj: Object) -> None:
    if failure := scheduler.failure_of(obj):
        draw_message(layout.box(), context, failure, "ERROR")
    try:
        staleness.require_safe(obj, staleness.needs_of(obj, store.read(obj)))
    except PlanetError as error:
        box = layout.box()
        draw_message(box, context, str(error), "ERROR")
        if isinstance(error, EditedMeshError):
            row = box.row()
            row.operator("planetgen.rebuild", text="Rebuild")
            row.operator("planetgen.revert", text="Keep Mesh")


def draw_message(layout: Any, context: Any, text: str, icon: str) -> None:
    letters = context.region.width / context.preferences.system.ui_scale / _PIXELS_A_LETTER - 10
    column = layout.column(align=True)
    for index, line in enumerate(textwrap.wrap(text, max(int(letters), 12))):
        column.label(text=line, icon="BLANK1" if index else icon)


CLASSES = [
    PLANETGEN_PT_planet,
    *(
        type(f"PLANETGEN_PT_{label.lower().replace(' ', '_')}", (_SectionPanel,), {"bl_label": label})
        for label in dict.fromkeys(section.panel for section in SECTIONS.values())
    ),
]
