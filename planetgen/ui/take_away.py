"""The Bake and Export panel, and File > Export."""

from typing import Any

from ..core.baking import request
from ..scene.properties import is_planet
from .panels import InSidebar, PLANETGEN_PT_planet


class PLANETGEN_PT_take_away(InSidebar):
    bl_label = "Bake and Export"
    bl_parent_id = PLANETGEN_PT_planet.__name__
    bl_options = {"DEFAULT_CLOSED"}

    @classmethod
    def poll(cls, context: Any) -> bool:
        return is_planet(context.object)

    def draw(self, context: Any) -> None:
        layout: Any = self.layout
        layout.operator("planetgen.bake", text="Bake Maps...", icon="TEXTURE")
        layout.operator("planetgen.export", text="Export Model...", icon="EXPORT")
        layout.operator("planetgen.save_sprites", text="Save Sprite Sheet...", icon="RENDERLAYERS")


def draw_export_menu(menu: Any, _context: Any) -> None:
    menu.layout.operator("planetgen.export", text=f"Planet ({'/'.join(request.MODEL_SUFFIXES)})")
    menu.layout.operator("planetgen.save_sprites", text="Planet Sprite Sheet (.png)")


CLASSES = [PLANETGEN_PT_take_away]
