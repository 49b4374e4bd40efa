"""The operators that frame a planet, light it, and put other things into its air."""

from typing import Any

from bpy.props import EnumProperty, StringProperty
from bpy.types import Context, Object

from ..core.errors import PlanetError
from ..core.views import VIEWS
from ..scene.properties import is_planet, why_unreadable
from .deferred import api, sun, upkeep
from .operators import OnPlanet, Reporting, declare, look_through_camera


class _BesidePlanet(Reporting):
    """Changes other things than the planet, which may therefore be linked."""

    @classmethod
    def poll(cls, context: Context) -> bool:
        return is_planet(context.object)


_VIEW = EnumProperty(
    name="View", items=[(name, name.title(), view.description) for name, view in VIEWS.items()]
)


class PLANETGEN_OT_stage(declare(view=_VIEW), _BesidePlanet):
    """Add a camera that frames this planet, and switch to a dark sky. Your own world stays in the file"""

    bl_idname = "planetgen.stage"
    bl_label = "Stage"

    def run(self, context: Any) -> None:
        api.body_of(context.object).stage(self.view)
        look_through_camera(context)


class PLANETGEN_OT_gallery_light(Reporting):
    """Hide the lamps that no planet follows, and use the Standard view transform, which keeps colours rich"""

    bl_idname = "planetgen.gallery_light"
    bl_label = "Light as in the Gallery"

    @classmethod
    def poll(cls, context: Any) -> bool:
        return context.scene.is_editable and (
            context.scene.view_settings.view_transform != "Standard" or bool(_stray_lamps(context))
        )

    def run(self, context: Any) -> None:
        context.scene.view_settings.view_transform = "Standard"
        for lamp in _stray_lamps(context):
            lamp.hide_render = True
            lamp.hide_set(True)


def _stray_lamps(context: Any) -> set[Object]:
    objects = context.view_layer.objects
    lamps = {obj for obj in objects if obj.type == "LIGHT" and obj.is_editable and not obj.hide_render}
    return lamps.difference(sun.sun_of(obj) for obj in objects if is_planet(obj) and not why_unreadable(obj))


class PLANETGEN_OT_follow_sun(declare(lamp=StringProperty(name="Sun")), OnPlanet):
    """Light this planet's air, clouds and rings by this lamp"""

    bl_idname = "planetgen.follow_sun"
    bl_label = "Follow Sun"
    bl_options = {"UNDO", "INTERNAL"}

    def run(self, context: Any) -> None:
        lamp = next((lamp for lamp in sun.lamps_in(context.scene) if lamp.name == self.lamp), None)
        if lamp is None:
            raise PlanetError(f"This scene has no sun or point lamp named {self.lamp!r}")
        sun.follow(context.object, lamp)
        upkeep.tidy()


class PLANETGEN_OT_add_haze(_BesidePlanet):
    """Make the other selected objects fade into this planet's air, by a node group in their materials"""

    bl_idname = "planetgen.add_haze"
    bl_label = "Add Haze to Selected"

    def run(self, context: Any) -> None:
        others = (obj for obj in context.selected_objects if not is_planet(obj))
        materials = {slot.material for obj in others for slot in obj.material_slots if slot.material}
        materials = [material for material in materials if material.is_editable]
        if not materials:
            raise PlanetError("Select objects that have materials, and then the planet")
        for material in materials:
            api.body_of(context.object).add_haze(material)


CLASSES = [PLANETGEN_OT_stage, PLANETGEN_OT_gallery_light, PLANETGEN_OT_follow_sun, PLANETGEN_OT_add_haze]
