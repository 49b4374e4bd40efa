"""The sidebar's Ground panel: detail for a camera, landing and descent."""

from typing import Any

from bpy.props import BoolProperty, EnumProperty, FloatProperty
from bpy.types import Context, Event

from ..core.errors import PlanetError
from ..core.settings.sections.style import REALISTIC
from ..core.views import EYE_M, MAX_EYE_M
from ..scene.properties import SHAPE_COLLECTIONS, state_of
from . import scheduler
from .deferred import api, detail_parts, landing, places, styles, upgrades
from .operators import OnPlanet, declare
from .panels import InSidebar, PLANETGEN_PT_planet, draw_properties, split

_SITES = [
    ("SCENIC", "Scenic", "A place with a view, in good light"),
    ("PLACE", "Latitude and Longitude", "The place that you give"),
    ("CURSOR", "3D Cursor", "The ground below the 3D cursor"),
]
_VIEW_REACH_M = 30_000


class _OnGround(OnPlanet):
    """The timer computes the detail, so there is progress to see and Esc cancels."""

    bl_options = {"UNDO"}

    @classmethod
    def poll(cls, context: Any) -> bool:
        return super().poll(context) and styles.look_of(context.object) == (REALISTIC, "solid")


class PLANETGEN_OT_add_detail(
    declare(
        whole_range=BoolProperty(
            name="Frame Range", description="For every frame of the scene", options={"SKIP_SAVE"}
        )
    ),
    _OnGround,
):
    """Refine the ground that the active camera sees. Press it again when the camera has moved"""

    bl_idname = "planetgen.add_detail"
    bl_label = "Detail for Camera"

    def run(self, context: Any) -> None:
        frames = (context.scene.frame_start, context.scene.frame_end) if self.whole_range else None
        api.body_of(context.object).add_detail(frames, wait=not scheduler.has_timer())
        scheduler.wake()


class PLANETGEN_OT_remove_detail(_OnGround):
    """Remove the refined ground, and show the planet's own mesh again"""

    bl_idname = "planetgen.remove_detail"
    bl_label = "Remove Detail"

    def run(self, context: Any) -> None:
        api.body_of(context.object).remove_detail()


class PLANETGEN_OT_land(
    declare(
        site=EnumProperty(name="Site", items=_SITES),
        latitude=FloatProperty(name="Latitude", description="Degrees north", min=-90, max=90, precision=4),
        longitude=FloatProperty(name="Longitude", description="Degrees east", min=-360, max=360, precision=4),
        height=FloatProperty(
            name="Height (m)",
            description="Of the camera, above the ground or the sea",
            default=EYE_M,
            min=0.2,
            max=MAX_EYE_M,
        ),
        underwater=BoolProperty(name="Under Water", description="Stand on the sea's bed"),
    ),
    _OnGround,
):
    """Bring a site to the origin at true scale, stand a camera on it, and refine the ground"""

    bl_idname = "planetgen.land"
    bl_label = "Land Camera"

    def invoke(self, context: Any, event: Event) -> set[Any]:
        if stand := landing.stand_of(context.object):
            self.latitude, self.longitude = places.place_of(stand.site)
        return context.window_manager.invoke_props_dialog(self, confirm_text="Land")

    def draw(self, context: Context) -> None:
        place = ["latitude", "longitude"] * (self.site == "PLACE")
        draw_properties(self, ["site", *place, "height", "underwater"])

    def run(self, context: Any) -> None:
        obj, place = context.object, (self.latitude, self.longitude) if self.site == "PLACE" else ()
        if self.site == "CURSOR":
            local = obj.matrix_world.inverted_safe() @ context.scene.cursor.location
            if local.length < 1e-3 * state_of(obj).body.size:
                raise PlanetError("The 3D cursor is at the planet's centre; put it on the ground")
            place = places.place_of(local)
        api.body_of(obj).land(
            *place, height=self.height, underwater=self.underwater, wait=not scheduler.has_timer()
        )
        _look_through_camera(context)
        if landing.is_night(obj):
            self.report({"WARNING"}, "It is night there; turn the sun to light it")


class PLANETGEN_OT_descend(_OnGround):
    """Key a flight from orbit to the landing site over the scene's frames, and refine the ground for it"""

    bl_idname = "planetgen.descend"
    bl_label = "Descent"

    def run(self, context: Any) -> None:
        api.body_of(context.object).descend(wait=not scheduler.has_timer())
        _look_through_camera(context)


class PLANETGEN_OT_take_off(OnPlanet):
    """Put the planet and its sun back as they were before the landing, and remove the detail"""

    bl_idname = "planetgen.take_off"
    bl_label = "Take Off"
    bl_options = {"UNDO"}

    def run(self, context: Any) -> None:
        api.body_of(context.object).take_off()


def _look_through_camera(context: Any) -> None:
    scheduler.wake()
    if context.area and context.area.type == "VIEW_3D":
        view = context.space_data
        view.region_3d.view_perspective = "CAMERA"
        view.clip_end = max(view.clip_end, _VIEW_REACH_M)


class PLANETGEN_PT_ground(InSidebar):
    bl_parent_id = PLANETGEN_PT_planet.__name__
    bl_label = "Orbit to Ground"
    bl_options = {"DEFAULT_CLOSED"}

    @classmethod
    def poll(cls, context: Any) -> bool:
        return PLANETGEN_OT_land.poll(context) or (
            OnPlanet.poll(context) and bool(landing.carrier_of(context.object))
        )

    def draw(self, context: Any) -> None:
        layout: Any = self.layout
        obj, row = context.object, layout.row(align=True)
        row.operator("planetgen.land")
        row.operator("planetgen.descend")
        if stand := landing.stand_of(obj):
            latitude, longitude = places.place_of(stand.site)
            north, east = "NS"[latitude < 0], "EW"[longitude < 0]
            layout.label(
                text=f"{abs(latitude):.3f}° {north}, {abs(longitude):.3f}° {east}",
                icon="PINNED",
            )
            layout.operator("planetgen.take_off")
        column = layout.column(align=True)
        column.operator("planetgen.add_detail", icon="CAMERA_DATA")
        column.operator(
            "planetgen.add_detail", text="Detail for All Frames", icon="RENDER_ANIMATION"
        ).whole_range = True
        if detail_parts.land_of(obj):
            column.operator("planetgen.remove_detail", icon="X")
        if upgrades.has_outdated_ground(obj):
            layout.operator("planetgen.upgrade", text="Upgrade the Ground's Material")
        column = split(layout).column()
        for name in SHAPE_COLLECTIONS:
            column.prop(state_of(obj), name)


CLASSES = [
    PLANETGEN_OT_add_detail,
    PLANETGEN_OT_remove_detail,
    PLANETGEN_OT_land,
    PLANETGEN_OT_descend,
    PLANETGEN_OT_take_off,
    PLANETGEN_PT_ground,
]
