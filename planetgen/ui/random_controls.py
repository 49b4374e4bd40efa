"""Randomise, reset and locks, for the planet and for each section."""

from collections.abc import Mapping
from typing import Any

from bpy.props import EnumProperty, IntProperty, StringProperty
from bpy.types import Object

from ..core.errors import PlanetError
from ..core.settings import scopes
from ..core.settings.declaration import Setting
from ..core.settings.schema import SETTINGS
from ..scene.properties import slider_range, state_of
from .deferred import randomising, store
from .operators import OnPlanet, declare

_LABELS = {"shape": "Shape", "colors": "Colors", "everything": "All"}
_SECTION = StringProperty(name="Section", description="Only this section", options={"SKIP_SAVE", "HIDDEN"})


class Rolling(
    declare(
        what=EnumProperty(
            name="What",
            items=[(name, name.title(), tip) for name, tip in scopes.SCOPES.items()],
            default="everything",
        ),
        seed=IntProperty(
            name="Seed",
            description="The same seed gives the same result",
            options={"SKIP_SAVE"},
            **slider_range(SETTINGS["seed"]),
        ),
    )
):
    bl_options = {"UNDO"}

    def given_seed(self) -> int | None:
        return self.seed if self.properties.is_property_set("seed") else None


def roll_to(obj: Object, changes: Mapping[str, Any]) -> None:
    """As if by hand, so that a preview shows at once and the interface stays alive."""
    before = store.read(obj)
    store.write(obj, {key: value for key, value in changes.items() if value != before[key]})
    randomising.remember(obj, before, changes)


class PLANETGEN_OT_randomise(Rolling, declare(section=_SECTION), OnPlanet):
    """Give this planet other settings, near its own"""

    bl_idname = "planetgen.randomise"
    bl_label = "Randomise Planet"

    @classmethod
    def description(cls, context: Any, properties: Any) -> str:
        if not properties.section:
            return scopes.SCOPES[properties.what]
        return f"Randomise {_LABELS[properties.what].lower()} settings of this section only. The seed stays"

    def run(self, context: Any) -> None:
        obj = context.object
        roll_to(obj, randomising.randomised(obj, self.what, self.section or None, self.given_seed(), None))


class PLANETGEN_OT_reset(declare(section=_SECTION), OnPlanet):
    """Go back to the values from before randomising. Locked settings and your own edits stay"""

    bl_idname = "planetgen.reset"
    bl_label = "Reset Randomised Settings"
    bl_options = {"UNDO"}

    @classmethod
    def poll(cls, context: Any) -> bool:
        return super().poll(context) and bool(state_of(context.object).rolls)

    def run(self, context: Any) -> None:
        roll_to(context.object, randomising.restored(context.object, self.section or None))


class PLANETGEN_OT_lock(declare(key=StringProperty(name="Key or Section")), OnPlanet):
    """Keep this as it is through Randomise, Explore and Reset, or free it again"""

    bl_idname = "planetgen.lock"
    bl_label = "Toggle Lock"
    bl_options = {"UNDO", "INTERNAL"}

    def run(self, context: Any) -> None:
        if not scopes.keys_named([self.key]):
            raise PlanetError(f"{self.key} is never randomised")
        randomising.set_locks(context.object, [self.key], not _is_locked(context.object, self.key))


def draw_randomise(layout: Any, obj: Object) -> None:
    header, body = layout.panel("planetgen_randomise")
    header.label(text="Randomise")
    if body:
        draw_scopes(body.row(align=True), "planetgen.randomise", scopes.SCOPES)
        body.prop(state_of(obj), "variation")
        row = body.row()
        row.use_property_split = False
        row.prop(state_of(obj), "shows_locks", icon="LOCKED" if state_of(obj).locks else "UNLOCKED")
        row.operator("planetgen.reset", text="Reset", icon="LOOP_BACK")


def draw_scopes(row: Any, operator: str, names: Any, **properties: str) -> None:
    for scope in names:
        button = row.operator(operator, text=_LABELS[scope])
        for name, value in {"what": scope, **properties}.items():
            setattr(button, name, value)


def draw_section(layout: Any, obj: Object, rows: list[Setting]) -> None:
    """The buttons at the top of a panel that has these rows."""
    for section in dict.fromkeys(setting.section for setting in rows if scopes.varies(setting)):
        source = state_of(obj).terrain.source
        found = {scope: scopes.in_scope(scope, source, section) for scope in scopes.SCOPES}
        # A narrower button is shown only if it differs from All.
        narrower = [scope for scope in ("shape", "colors") if found[scope] not in ([], found["everything"])]
        row = layout.row(align=True)
        buttons = row.row(align=True)
        buttons.enabled = not _is_locked(obj, section)
        if narrower:
            draw_scopes(buttons, "planetgen.randomise", [*narrower, "everything"], section=section)
        else:
            button = buttons.operator("planetgen.randomise", text="Randomise")
            button.what, button.section = "everything", section
        buttons.operator("planetgen.reset", text="", icon="LOOP_BACK").section = section
        _draw_lock(row, obj, section, emboss=True)


def beside_lock(layout: Any, obj: Object, setting: Setting) -> Any:
    """Where to draw a setting, which has its padlock if locks are shown."""
    if not state_of(obj).shows_locks:
        return layout
    row = layout.row(align=True)
    row.use_property_decorate = False  # the padlock takes its place, or labels would be cut
    place = row.column()
    if scopes.varies(setting):
        _draw_lock(row, obj, setting.key, emboss=False)
    else:
        row.label(icon="BLANK1")
    return place


def _draw_lock(row: Any, obj: Object, name: str, emboss: bool) -> None:
    locked = _is_locked(obj, name)
    icon = "LOCKED" if locked else "UNLOCKED"
    row.operator("planetgen.lock", text="", icon=icon, emboss=emboss, depress=locked and emboss).key = name


def _is_locked(obj: Object, name: str) -> bool:
    return scopes.keys_named([name]) <= randomising.locks_of(obj)


CLASSES = [PLANETGEN_OT_randomise, PLANETGEN_OT_reset, PLANETGEN_OT_lock]
