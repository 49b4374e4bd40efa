"""The sidebar's lists of placed craters and storms, and the operators that add to them and take from them."""

from typing import Any, ClassVar

from bpy.props import FloatProperty
from bpy.types import Object, UIList

from ..core.errors import PlanetError
from ..core.settings.declaration import Setting
from ..core.settings.schema import SETTINGS, require_affordable
from ..scene.properties import active_row_name, holder_of, slider_range
from .deferred import places, store
from .operators import OnPlanet, declare

_CRATERS, _STORMS = SETTINGS["craters.placed"], SETTINGS["giant.storms"]
_NOUNS = {_CRATERS: "crater", _STORMS: "storm"}
_LEAST_DISTANCE = 0.01  # of the cursor from the centre, in radii
_FARTHEST_GROUND = 0.6  # behind the cursor, against its distance from the centre


def draw_list(layout: Any, obj: Object, setting: Setting) -> None:
    holder, noun = holder_of(obj, setting), _NOUNS[setting]
    rows, active = getattr(holder, setting.name), active_row_name(setting)
    layout.separator()
    buttons = layout.row(align=True)
    buttons.operator(f"planetgen.place_{noun}", text=f"{noun.title()} at Cursor", icon="CURSOR")
    buttons.operator(f"planetgen.remove_{noun}", text="", icon="REMOVE")
    if rows:
        layout.template_list(PLANETGEN_UL_places.__name__, noun, holder, setting.name, holder, active, rows=3)
    if getattr(holder, active) < len(rows):
        for column in setting.columns:
            layout.prop(rows[getattr(holder, active)], column.name)
        layout.separator()


def ground_behind(obj: Object, point: Any, view: Any, is_perspective: bool) -> Any:
    """A click leaves the cursor on the air's shell. This carries it along the line of sight to the ground."""
    eye = obj.matrix_world.inverted_safe() @ view
    sight = point - eye.translation if is_perspective else -eye.col[2].xyz
    is_hit, ground, normal, _ = obj.ray_cast(
        point, sight.normalized(), distance=_FARTHEST_GROUND * point.length
    )
    return ground if is_hit and normal.dot(sight) < 0 else point


def _store(obj: Object, setting: Setting, rows: list[Any], active: int) -> None:
    """As any edit in the sidebar, this shows a preview at once and is refined in slices."""
    settings = store.read(obj).changed({setting.key: rows})
    require_affordable(settings)
    store.write(obj, {setting.key: settings[setting.key]})
    setattr(holder_of(obj, setting), active_row_name(setting), max(min(active, len(rows) - 1), 0))


def _options(setting: Setting) -> Any:
    """A base class with a property for each column after the latitude and the longitude."""
    return declare(
        **{
            column.name: FloatProperty(
                name=column.label,
                description=column.description,
                default=column.default,
                **slider_range(column),
            )
            for column in setting.columns[2:]
        }
    )


class PLANETGEN_UL_places(UIList):
    def draw_item(  # pyright: ignore[reportIncompatibleMethodOverride]
        self, _context: Any, layout: Any, _holder: Any, row: Any, _icon: Any, _active: Any, name: str
    ) -> None:
        north, east = round(row.latitude), round(row.longitude)
        width_km = row.diameter * row.id_data.planetgen.body.radius
        size = f"{width_km:,.0f} km" if width_km >= 10 else f"{width_km:.2g} km"
        if name == active_row_name(_STORMS):  # a giant's real radius is not in the sidebar
            size = f"{row.diameter:.2g} radii"
        place = f"{abs(north)}°{'NS'[north < 0]} {abs(east)}°{'EW'[east < 0]}"
        layout.label(text=f"{size} at {place}", icon="MESH_CIRCLE", translate=False)


class _Placing(OnPlanet):
    setting: ClassVar[Setting]

    def run(self, context: Any) -> None:
        obj, setting = context.object, self.setting
        settings = store.read(obj)
        rows = list(settings[setting.key])
        if len(rows) >= setting.high:
            raise PlanetError(
                f"A planet holds at most {setting.high} placed {_NOUNS[setting]}s; remove one first"
            )
        context.view_layer.update()
        cursor = obj.matrix_world.inverted_safe() @ context.scene.cursor.location
        if cursor.length < _LEAST_DISTANCE * settings.body.size:
            raise PlanetError("The 3D cursor is at the planet's centre; Shift+right-click its surface first")
        if view := getattr(context.space_data, "region_3d", None):
            cursor = ground_behind(obj, cursor, view.view_matrix.inverted(), view.is_perspective)
        options = (getattr(self, column.name) for column in setting.columns[2:])
        (latitude, longitude), limit = places.place_of(cursor), setting.columns[0].high
        if abs(latitude) > limit:
            raise PlanetError(f"A {_NOUNS[setting]} must lie within {limit:g}° of the equator")
        _store(obj, setting, [*rows, (latitude, longitude, *options)], len(rows))


class _Removing(OnPlanet):
    setting: ClassVar[Setting]

    @classmethod
    def poll(cls, context: Any) -> bool:
        return super().poll(context) and bool(
            getattr(holder_of(context.object, cls.setting), cls.setting.name)
        )

    def run(self, context: Any) -> None:
        obj, setting = context.object, self.setting
        rows = list(store.read(obj)[setting.key])
        active = min(getattr(holder_of(obj, setting), active_row_name(setting)), len(rows) - 1)
        del rows[active]
        _store(obj, setting, rows, active)


class PLANETGEN_OT_place_crater(_options(_CRATERS), _Placing):
    """Add a crater on the ground under the 3D cursor. Shift+right-click the planet to put the cursor there"""

    bl_idname = "planetgen.place_crater"
    bl_label = "Place Crater"
    setting = _CRATERS


class PLANETGEN_OT_remove_crater(_Removing):
    """Remove the crater that is selected in the list"""

    bl_idname = "planetgen.remove_crater"
    bl_label = "Remove Crater"
    setting = _CRATERS


class PLANETGEN_OT_place_storm(_options(_STORMS), _Placing):
    """Add a storm under the 3D cursor. Shift+right-click the planet to put the cursor there"""

    bl_idname = "planetgen.place_storm"
    bl_label = "Place Storm"
    setting = _STORMS


class PLANETGEN_OT_remove_storm(_Removing):
    """Remove the storm that is selected in the list"""

    bl_idname = "planetgen.remove_storm"
    bl_label = "Remove Storm"
    setting = _STORMS


CLASSES = [
    PLANETGEN_UL_places,
    PLANETGEN_OT_place_crater,
    PLANETGEN_OT_remove_crater,
    PLANETGEN_OT_place_storm,
    PLANETGEN_OT_remove_storm,
]
