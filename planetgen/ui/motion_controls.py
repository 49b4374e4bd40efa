"""The operators and the panel of motion, and Add > Planet > Solar System."""

from collections.abc import Iterable
from typing import Any

from bpy.props import EnumProperty, IntProperty, StringProperty
from bpy.types import Context, Menu

from ..core.errors import PlanetError
from ..core.settings.declaration import Setting
from ..core.settings.motion import MASS, ORBIT_SETTINGS, SPIN_SETTINGS, TIME_SETTINGS, Spin
from ..core.settings.system import SYSTEM_SETTINGS
from ..scene.properties import is_local, is_planet, slider_range
from .deferred import clock, kepler_drivers, live, motion, motion_api, star_lamp, system, system_api
from .operators import Adding, Reporting, declare, look_through_camera, select_only
from .panels import InSidebar, split
from .preset_controls import PresetAndSeed

_FIRST_DAY = 240
_PARTS = {"spin": "the day and the tilt", "orbit": "the orbit", "gravity": "the baked path"}


class _OnObject(Reporting):
    @classmethod
    def poll(cls, context: Context) -> bool:
        obj = context.object
        return bool(obj and is_local(obj))


class PLANETGEN_OT_add_spin(_OnObject):
    """Give it a day and a tilt, on top of its own rotation"""

    bl_idname = "planetgen.add_spin"
    bl_label = "Spin"

    def run(self, context: Any) -> None:
        moving = motion_api.motion_of(context.object)
        moving.update({"spin.day": moving.settings()["spin.day"] or _FIRST_DAY})


class PLANETGEN_OT_turntable(_OnObject):
    """Turn it once in the frame range, and make clouds, bands, stars and orbits repeat without a seam"""

    bl_idname = "planetgen.turntable"
    bl_label = "Turntable"

    def run(self, context: Any) -> None:
        motion_api.motion_of(context.object).turntable()


def _centres_for(context: Any) -> list[Any]:
    """Planets first."""
    others = (
        obj
        for obj in context.scene.objects
        if not clock.is_clock(obj) and context.object not in motion.chain_of(obj)
    )
    return sorted(others, key=lambda obj: (not is_planet(obj), obj.name))


class PLANETGEN_OT_orbit(declare(centre=StringProperty(name="Centre")), _OnObject):
    """Orbit this object"""

    bl_idname = "planetgen.orbit"
    bl_label = "Orbit"
    bl_options = {"UNDO", "INTERNAL"}

    def run(self, context: Any) -> None:
        if self.centre not in context.scene.objects:
            raise PlanetError(f"This scene has no object named {self.centre!r}")
        motion_api.motion_of(context.object).orbit(context.scene.objects[self.centre])


class PLANETGEN_MT_centres(Menu):
    bl_label = "Orbit"
    bl_description = "Choose the object that it orbits"
    bl_options = {"SEARCH_ON_KEY_PRESS"}

    def draw(self, context: Any) -> None:
        layout: Any = self.layout
        for obj in _centres_for(context):
            icon = "WORLD" if is_planet(obj) else "OBJECT_DATA"
            layout.operator("planetgen.orbit", text=obj.name, icon=icon, translate=False).centre = obj.name


class PLANETGEN_OT_add_moon(PresetAndSeed, _OnObject):
    """Add a small body in orbit around this one"""

    bl_idname = "planetgen.add_moon"
    bl_label = "Add Moon"

    @classmethod
    def poll(cls, context: Context) -> bool:
        return _OnObject.poll(context) and Adding.poll(context)

    def run(self, context: Any) -> None:
        if not self.properties.is_property_set("preset"):
            self.preset = "moon"
        moon = motion_api.motion_of(context.object).add_moon(*self.source_and_seed())
        self.seed = moon.settings()["seed"]


class PLANETGEN_OT_bake_gravity(Reporting):
    """Key the paths that the selected bodies take under each other's pull, through the frame range"""

    bl_idname = "planetgen.bake_gravity"
    bl_label = "Bake Gravity"

    def run(self, context: Any) -> None:
        # Select All takes in cameras and lamps too.
        bodies = [
            obj
            for obj in context.selected_objects
            if is_planet(obj) or motion.centre_of(obj) or MASS.key in obj
        ]
        if len(bodies) < 2 and not any(map(motion.centre_of, bodies)):
            raise PlanetError("Select two or more planets, or an object that has an orbit")
        baked = motion_api.bake_gravity(bodies)
        self.report({"INFO"}, f"Baked {len(baked)} bodies")


class PLANETGEN_OT_remove_motion(
    declare(part=EnumProperty(name="Part", items=[(name, name.title(), "") for name in _PARTS])), _OnObject
):
    """Remove a part of its motion, with its keys"""

    bl_idname = "planetgen.remove_motion"
    bl_label = "Remove Motion"
    bl_options = {"UNDO", "INTERNAL"}

    @classmethod
    def description(cls, context: Any, properties: Any) -> str:
        return f"Remove {_PARTS[properties.part]}, keys included"

    def run(self, context: Any) -> None:
        getattr(motion_api.motion_of(context.object), f"remove_{self.part}")()


class PLANETGEN_OT_add_clock(Reporting):
    """Give the scene one time scale for every spin, orbit, cloud, band, wave, aurora and star"""

    bl_idname = "planetgen.add_clock"
    bl_label = "Add Time Scale"

    def run(self, context: Any) -> None:
        motion_api.set_time()


_SYSTEM_PROPERTIES = {
    setting.name: IntProperty(
        name=setting.label, description=setting.description, default=setting.default, **slider_range(setting)
    )
    for setting in SYSTEM_SETTINGS.values()
}


class PLANETGEN_OT_add_system(declare(**_SYSTEM_PROPERTIES), Adding):
    """Add a star at the 3D cursor, with planets, moons and an asteroid belt. It takes some seconds"""

    bl_idname = "planetgen.add_system"
    bl_label = "Add Solar System"

    def invoke(self, context: Any, event: Any) -> set[Any]:
        # It is too slow to be tuned in the redo panel alone.
        return context.window_manager.invoke_props_dialog(self, confirm_text="Add")

    def run(self, context: Any) -> None:
        select_only(context, system_api.add_system(self.seed, self.bodies).star.object)


class PLANETGEN_OT_stage_system(Reporting):
    """Add a camera that holds this star and all its planets, and switch to a dark sky"""

    bl_idname = "planetgen.stage_system"
    bl_label = "Stage System"

    @classmethod
    def poll(cls, context: Context) -> bool:
        return star_lamp.is_star(context.object)

    def run(self, context: Any) -> None:
        system_api.system_of(context.object).stage()
        look_through_camera(context)


class PLANETGEN_PT_motion(InSidebar):
    bl_label = Spin.panel
    bl_order = 0

    @classmethod
    def poll(cls, context: Any) -> bool:
        obj = context.object
        return _OnObject.poll(context) and (is_planet(obj) or motion.is_moving(obj) or MASS.key in obj)

    def draw(self, context: Any) -> None:
        layout, obj = split(self.layout), context.object
        if star_lamp.is_star(obj) and len(system.family_of(obj)) > 1:
            layout.operator("planetgen.stage_system", icon="CAMERA_DATA")
        _draw_spin(layout, obj)
        _draw_orbit(layout, obj)
        row = layout.row(align=True)
        row.operator("planetgen.bake_gravity", icon="PHYSICS")
        if motion.BAKED in obj.constraints:
            _draw_remove(row, "gravity")
        _draw_rows(layout, obj, [MASS])
        layout.separator(type="LINE")
        if timer := clock.clock_in(context.scene):
            _draw_rows(layout, timer, TIME_SETTINGS.values())
        else:
            layout.operator("planetgen.add_clock", icon="TIME")


def _draw_spin(layout: Any, obj: Any) -> None:
    row, is_spinning = layout.row(align=True), motion.SPIN in obj.constraints
    if is_spinning:
        row.label(text="Spin", icon="FILE_REFRESH")
        _draw_remove(row, "spin")
        _draw_rows(layout, obj, SPIN_SETTINGS.values())
    else:
        row.operator("planetgen.add_spin", icon="FILE_REFRESH")
    layout.operator("planetgen.turntable", icon="LOOP_FORWARDS")


def _draw_orbit(layout: Any, obj: Any) -> None:
    row, centre = layout.row(align=True), motion.centre_of(obj)
    row.menu("PLANETGEN_MT_centres", text=f"Orbits {centre.name}" if centre else "Orbit", translate=False)
    if motion.ORBIT in obj.constraints:
        _draw_remove(row, "orbit")
    if centre:
        column = _draw_rows(layout, obj, ORBIT_SETTINGS.values())
        column.active = motion.BAKED not in obj.constraints
        column.label(text=f"One orbit takes {obj.get(kepler_drivers.PERIOD, 0):,.0f} frames")


def _draw_remove(row: Any, part: str) -> None:
    row.operator("planetgen.remove_motion", text="", icon="X").part = part


def _draw_rows(layout: Any, home: Any, settings: Iterable[Setting]) -> Any:
    column = layout.column()
    for setting in settings:
        if setting.key in home:
            column.prop(home, live.path_of(setting), text=setting.with_unit(setting.label))
    return column


CLASSES = [
    PLANETGEN_OT_add_spin,
    PLANETGEN_OT_turntable,
    PLANETGEN_OT_orbit,
    PLANETGEN_MT_centres,
    PLANETGEN_OT_add_moon,
    PLANETGEN_OT_bake_gravity,
    PLANETGEN_OT_remove_motion,
    PLANETGEN_OT_add_clock,
    PLANETGEN_OT_add_system,
    PLANETGEN_OT_stage_system,
    PLANETGEN_PT_motion,
]
