"""The sky's operator and panel."""

from typing import Any

from bpy.props import IntProperty

from ..core.settings.sky import SKY_SETTINGS, Sky
from ..scene.properties import predates, slider_range
from .deferred import sky, sky_api
from .operators import Reporting, declare
from .panels import InSidebar, draw_message, draw_setting, split

_SEED = SKY_SETTINGS["sky.seed"]
_STARTS_A_GROUP = {"stars", "galaxy", "longitude", "nebulae"}


class PLANETGEN_OT_add_sky(
    declare(seed=IntProperty(name="Seed", description=_SEED.description, **slider_range(_SEED))), Reporting
):
    """Switch to a new world of stars, with a galaxy and nebulae. Your own world stays in the file"""

    bl_idname = "planetgen.add_sky"
    bl_label = "Add Sky"

    def run(self, context: Any) -> None:
        sky_api.add_sky(self.seed)


class PLANETGEN_PT_sky(InSidebar):
    bl_label = Sky.panel
    bl_order = 1

    def draw(self, context: Any) -> None:
        layout: Any = self.layout
        world = context.scene.world
        if not sky.is_sky(world):
            layout.operator(PLANETGEN_OT_add_sky.bl_idname, icon="WORLD")
        elif reason := sky.why_read_only(world):
            draw_message(layout, context, f"This sky {reason}", "LOCKED")
        else:
            column = split(layout).column()
            for setting in (setting for setting in SKY_SETTINGS.values() if not predates(world, setting)):
                if setting.name in _STARTS_A_GROUP:
                    column.separator()
                draw_setting(column, world, setting, setting.label)


CLASSES = [PLANETGEN_OT_add_sky, PLANETGEN_PT_sky]
