"""The sky's operator and panel, and the handlers that keep it true."""

import threading
from typing import Any

import bpy
from bpy.props import IntProperty
from bpy.types import Depsgraph, Scene

from .. import sky_api
from ..core.settings.sky import SKY_SETTINGS, Sky
from ..scene import images, sky
from ..scene.properties import slider_range
from ..scene.sky_drivers import follow_nearest_air
from .operators import Reporting, declare
from .panels import InSidebar, draw_message, draw_setting, split

_handlers: Any = bpy.app.handlers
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
            for setting in SKY_SETTINGS.values():
                if setting.name in _STARTS_A_GROUP:
                    column.separator()
                draw_setting(column, world, setting, setting.label)


@_handlers.persistent
def _follow_air(*_: object) -> None:
    # F12 calls from the render's thread, which must not touch data.
    if threading.current_thread() is threading.main_thread():
        for scene in bpy.data.scenes:
            if scene.is_editable:
                follow_nearest_air(scene, sky.is_sky(scene.world))


@_handlers.persistent
def _after_update(_scene: Scene, depsgraph: Depsgraph) -> None:
    if any(depsgraph.id_type_updated(kind) for kind in ("COLLECTION", "SCENE")):
        _follow_air()


@_handlers.persistent
def _after_undo(*_: object) -> None:
    for world in filter(sky.is_sky, bpy.data.worlds):
        for image in sky.maps_of(world):
            images.forget_if_outdated(image)


CLASSES = [PLANETGEN_OT_add_sky, PLANETGEN_PT_sky]
HANDLERS: list[tuple[Any, Any]] = [
    (_handlers.depsgraph_update_post, _after_update),
    (_handlers.undo_post, _after_undo),
    (_handlers.redo_post, _after_undo),
    (_handlers.save_pre, _follow_air),
    (_handlers.render_init, _follow_air),
]
