"""The sidebar's list of placed craters, and the operators that add to it and take from it."""

from typing import Any

from bpy.props import FloatProperty
from bpy.types import Object, UIList

from ..core.errors import PlanetError
from ..core.settings.schema import SETTINGS, require_affordable
from ..core.sphere.places import place_of
from ..scene import store
from ..scene.properties import active_row_name, holder_of, slider_range
from .operators import OnPlanet, declare

PLACED = SETTINGS["craters.placed"]

_ACTIVE = active_row_name(PLACED)
_LEAST_DISTANCE = 0.01  # of the cursor from the centre, in radii
_FARTHEST_GROUND = 0.6  # behind the cursor, against its distance from the centre
_SIZE_AND_AGE = {
    column.name: FloatProperty(
        name=column.label, description=column.description, default=column.default, **slider_range(column)
    )
    for column in PLACED.columns[2:]
}


def draw_list(layout: Any, obj: Object) -> None:
    holder = holder_of(obj, PLACED)
    rows, active = getattr(holder, PLACED.name), getattr(holder, _ACTIVE)
    layout.separator()
    buttons = layout.row(align=True)
    buttons.operator(PLANETGEN_OT_place_crater.bl_idname, text="Place at Cursor", icon="CURSOR")
    buttons.operator(PLANETGEN_OT_remove_crater.bl_idname, text="", icon="REMOVE")
    if rows:
        layout.template_list(PLANETGEN_UL_craters.__name__, "", holder, PLACED.name, holder, _ACTIVE, rows=3)
    if active < len(rows):
        for column in PLACED.columns:
            layout.prop(rows[active], column.name)


def ground_behind(obj: Object, point: Any, view: Any, is_perspective: bool) -> Any:
    """A click leaves the cursor on the air's shell. This carries it along the line of sight to the ground."""
    eye = obj.matrix_world.inverted_safe() @ view
    sight = point - eye.translation if is_perspective else -eye.col[2].xyz
    is_hit, ground, normal, _ = obj.ray_cast(
        point, sight.normalized(), distance=_FARTHEST_GROUND * point.length
    )
    return ground if is_hit and normal.dot(sight) < 0 else point


def _store(obj: Object, rows: list[Any], active: int) -> None:
    """As any edit in the sidebar, this shows a preview at once and is refined in slices."""
    settings = store.read(obj).changed({PLACED.key: rows})
    require_affordable(settings)
    store.write(obj, {PLACED.key: settings[PLACED.key]})
    setattr(holder_of(obj, PLACED), _ACTIVE, max(min(active, len(rows) - 1), 0))


class PLANETGEN_UL_craters(UIList):
    def draw_item(  # pyright: ignore[reportIncompatibleMethodOverride]
        self, _context: Any, layout: Any, _holder: Any, crater: Any, _icon: Any, _active: Any, _name: Any
    ) -> None:
        north, east = round(crater.latitude), round(crater.longitude)
        width_km = crater.diameter * crater.id_data.planetgen.body.radius
        size = f"{width_km:,.0f} km" if width_km >= 10 else f"{width_km:.2g} km"
        place = f"{abs(north)}°{'NS'[north < 0]} {abs(east)}°{'EW'[east < 0]}"
        layout.label(text=f"{size} at {place}", icon="MESH_CIRCLE", translate=False)


class PLANETGEN_OT_place_crater(declare(**_SIZE_AND_AGE), OnPlanet):
    """Add a crater on the ground under the 3D cursor. Shift+right-click the planet to put the cursor there"""

    bl_idname = "planetgen.place_crater"
    bl_label = "Place Crater"

    def run(self, context: Any) -> None:
        obj = context.object
        settings = store.read(obj)
        rows = list(settings[PLACED.key])
        if len(rows) >= PLACED.high:
            raise PlanetError(f"A planet holds at most {PLACED.high} placed craters; remove one first")
        context.view_layer.update()
        cursor = obj.matrix_world.inverted_safe() @ context.scene.cursor.location
        if cursor.length < _LEAST_DISTANCE * settings.body.size:
            raise PlanetError("The 3D cursor is at the planet's centre; Shift+right-click its surface first")
        if view := getattr(context.space_data, "region_3d", None):
            cursor = ground_behind(obj, cursor, view.view_matrix.inverted(), view.is_perspective)
        _store(obj, [*rows, (*place_of(cursor), self.diameter, self.age)], len(rows))


class PLANETGEN_OT_remove_crater(OnPlanet):
    """Remove the crater that is selected in the list"""

    bl_idname = "planetgen.remove_crater"
    bl_label = "Remove Crater"

    @classmethod
    def poll(cls, context: Any) -> bool:
        return super().poll(context) and bool(getattr(holder_of(context.object, PLACED), PLACED.name))

    def run(self, context: Any) -> None:
        obj = context.object
        rows = list(store.read(obj)[PLACED.key])
        active = min(getattr(holder_of(obj, PLACED), _ACTIVE), len(rows) - 1)
        del rows[active]
        _store(obj, rows, active)


CLASSES = [PLANETGEN_UL_craters, PLANETGEN_OT_place_crater, PLANETGEN_OT_remove_crater]
