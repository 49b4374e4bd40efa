"""A grid of variations of the planet. A click adopts one."""

from typing import Any

from bpy.props import IntProperty
from bpy.types import Object

from ..core.errors import PlanetError
from ..core.settings import scopes
from ..core.settings.schema import Settings
from ..core.settings.scopes import GRID_SIDE
from ..scene.properties import state_of
from . import thumbnails
from .deferred import randomising, store
from .operators import OnPlanet, declare
from .random_controls import Rolling, draw_scopes, roll_to

_grids: dict[tuple[int, str, str], list[Settings]] = {}
"""The last grid, by the planet that it is of. It is not saved."""


def _identity(obj: Object) -> tuple[int, str, str]:
    return obj.session_uid, state_of(obj).preset, state_of(obj).terrain.source


def grid_of(obj: Object) -> list[Settings]:
    return _grids.get(_identity(obj), [])


def thumbnail_name(index: int) -> str:
    return f"variation {index}"


def _changes_for(obj: Object, chosen: Settings) -> dict[str, Any]:
    held = randomising.held(obj)
    settings = scopes.in_scope("everything", chosen.terrain.source)
    return {setting.key: chosen[setting.key] for setting in settings if setting.key not in held}


class PLANETGEN_OT_explore(Rolling, OnPlanet):
    """Show nine variations of this planet"""

    bl_idname = "planetgen.explore"
    bl_label = "Explore Planet"
    bl_options = set()

    @classmethod
    def description(cls, context: Any, properties: Any) -> str:
        return f"Show nine variations of this planet, each with {scopes.SCOPES[properties.what].lower()}"

    def run(self, context: Any) -> None:
        grid = randomising.variations(context.object, self.what, self.given_seed(), None)
        for index, settings in enumerate(grid):
            thumbnails.request(thumbnail_name(index), settings)
        _grids.clear()
        _grids[_identity(context.object)] = grid


class PLANETGEN_OT_adopt(declare(index=IntProperty(name="Variation", min=0, max=GRID_SIDE**2 - 1)), OnPlanet):
    """Make this variation the planet"""

    bl_idname = "planetgen.adopt"
    bl_label = "Adopt Variation"
    bl_options = {"UNDO", "INTERNAL"}

    def run(self, context: Any) -> None:
        grid = grid_of(context.object)
        if not grid:
            raise PlanetError(f"Explore {context.object.name!r} first")
        roll_to(context.object, _changes_for(context.object, grid[self.index]))


def draw_explore(layout: Any, context: Any) -> None:
    header, body = layout.panel("planetgen_explore", default_closed=True)
    header.label(text="Explore")
    if not body:
        return
    draw_scopes(body.row(align=True), "planetgen.explore", scopes.SCOPES)
    grid, units = grid_of(context.object), thumbnails.tile_units(context, GRID_SIDE)
    now = store.read(context.object) if grid else None
    cells = body.grid_flow(row_major=True, columns=GRID_SIDE, even_columns=True)
    for index, settings in enumerate(grid):
        icon = thumbnails.icon(thumbnail_name(index))
        thumbnails.tile(cells, units, icon, "planetgen.adopt", chosen=settings == now).index = index


CLASSES = [PLANETGEN_OT_explore, PLANETGEN_OT_adopt]
