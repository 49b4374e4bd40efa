"""The operators that the sidebar offers when a rebuild or an upgrade needs consent."""

from typing import Any

from bpy.types import Event

from . import scheduler
from .deferred import api, upgrades
from .operators import OnPlanet


class PLANETGEN_OT_rebuild(OnPlanet):
    """Rebuild the mesh from the settings, discarding the changes made to it by hand"""

    bl_idname = "planetgen.rebuild"
    bl_label = "Rebuild Planet"

    def invoke(self, context: Any, event: Event) -> set[Any]:
        message = "The changes made to this mesh by hand will be lost."
        return context.window_manager.invoke_confirm(
            self, event, message=message, confirm_text="Rebuild", icon="WARNING"
        )

    def run(self, context: Any) -> None:
        api.body_of(context.object).update({}, discard_edits=True)


class PLANETGEN_OT_revert(OnPlanet):
    """Keep the mesh as it is, and put the shape settings back to those that made it"""

    bl_idname = "planetgen.revert"
    bl_label = "Keep Planet Mesh"

    def run(self, context: Any) -> None:
        scheduler.revert(context.object)


class PLANETGEN_OT_upgrade(OnPlanet):
    """Give this planet from an earlier planetgen today's settings. What is replaced stays in the file"""

    bl_idname = "planetgen.upgrade"
    bl_label = "Upgrade for More Settings"

    def run(self, context: Any) -> None:
        upgrades.upgrade(context.object)


CLASSES = [PLANETGEN_OT_rebuild, PLANETGEN_OT_revert, PLANETGEN_OT_upgrade]
