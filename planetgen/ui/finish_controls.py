"""The finish's operators and panel."""

from typing import Any

from bpy.props import FloatProperty
from bpy.types import Context

from ..core.settings.finish import FINISH_SETTINGS, FLARE, Finish
from ..scene.properties import slider_range
from .deferred import finish, sky_api
from .operators import Reporting, declare
from .panels import InSidebar, draw_message, split

_SLIDERS = {
    setting.name: FloatProperty(
        name=setting.label,
        description=setting.description,
        default=setting.default,
        options={"SKIP_SAVE"},
        **slider_range(setting),
    )
    for setting in FINISH_SETTINGS.values()
}


class PLANETGEN_OT_add_finish(declare(**_SLIDERS), Reporting):
    """Put bloom, an optional flare, a vignette and a grade last in the compositor. Your own nodes stay"""

    bl_idname = "planetgen.add_finish"
    bl_label = "Add Finish"

    def run(self, context: Any) -> None:
        given = {
            key: getattr(self, setting.name)
            for key, setting in FINISH_SETTINGS.items()
            if self.properties.is_property_set(setting.name)
        }
        for key, value in sky_api.add_finish(given).items():
            setattr(self, FINISH_SETTINGS[key].name, value)


class PLANETGEN_OT_remove_finish(Reporting):
    """Take the finish out of the compositor"""

    bl_idname = "planetgen.remove_finish"
    bl_label = "Remove Finish"

    @classmethod
    def poll(cls, context: Context) -> bool:
        return bool(context.scene and finish.finish_node_of(context.scene))

    def run(self, context: Any) -> None:
        sky_api.remove_finish()


class PLANETGEN_PT_finish(InSidebar):
    bl_label = Finish.panel
    bl_order = 2

    def draw(self, context: Any) -> None:
        layout: Any = self.layout
        node = finish.finish_node_of(context.scene)
        if reason := finish.why_read_only(context.scene) or finish.why_idle(context.scene):
            draw_message(layout, context, f"This scene {reason}", "LOCKED")
        elif node is None:
            layout.operator(PLANETGEN_OT_add_finish.bl_idname, icon="NODE_COMPOSITING")
        else:
            column, sockets = split(layout).column(), finish.sockets_of(node)
            for setting, socket in sockets.items():
                column.prop(socket, "default_value", text=setting.label)
            if FLARE not in sockets:
                layout.operator(PLANETGEN_OT_add_finish.bl_idname, text="Add Flare").flare = 1
            layout.prop(context.space_data.shading, "use_compositor", text="In Viewport")
            layout.operator(PLANETGEN_OT_remove_finish.bl_idname, icon="X")


CLASSES = [PLANETGEN_OT_add_finish, PLANETGEN_OT_remove_finish, PLANETGEN_PT_finish]
