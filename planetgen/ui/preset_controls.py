"""Adding a planet from a preset, switching to one, and loading and saving them."""

from pathlib import Path
from typing import Any

import bpy
from bpy.props import BoolProperty, IntProperty, StringProperty
from bpy.types import Object

from ..core.errors import EditedMeshError
from ..core.settings import preset_files
from ..core.settings.preset_files import BUILT_IN, DEFAULT_PRESET
from ..core.settings.schema import SETTINGS
from ..scene.properties import slider_range, state_of
from . import user_presets
from .deferred import api, edit_api, randomising, store, switching
from .operators import Adding, OnPlanet, declare, ensure_ending, select_only

_KEPT_BY_BUILT_IN_PRESETS = ("seed", "body.size", "mesh.", "maps.", "star.light_distance", "star.falloff")


class _Preset(
    declare(
        preset=StringProperty(
            name="Preset",
            description="A preset's name, or the path of a TOML file",
            default=DEFAULT_PRESET,
            search=lambda _self, _context, _typed: list(user_presets.all_presets()),
        )
    )
):
    @classmethod
    def description(cls, context: Any, properties: Any) -> str:
        if preset_files.is_random(properties.preset):
            return "A world, a moon or a giant, with a shape and a palette of its own"
        return (
            preset_files.description_of(properties.preset)
            if properties.preset in BUILT_IN
            else cls.__doc__ or ""
        )


class _TomlFile(
    declare(
        filepath=StringProperty(subtype="FILE_PATH"),
        filter_glob=StringProperty(default="*.toml", options={"HIDDEN"}),
    )
):
    def invoke(self, context: Any, event: Any) -> set[Any]:
        self.filepath = str(
            user_presets.folder(create=True) / f"{bpy.path.clean_name(context.object.name)}.toml"
        )
        context.window_manager.fileselect_add(self)
        return {"RUNNING_MODAL"}


_SEED = IntProperty(
    name="Seed",
    description=SETTINGS["seed"].description,
    options={"SKIP_SAVE"},
    **slider_range(SETTINGS["seed"]),
)


class PresetAndSeed(_Preset, declare(seed=_SEED)):
    def source_and_seed(self) -> tuple[Any, int | None]:
        is_random = preset_files.is_random(self.preset)
        # Repeat Last would give the same random planet again.
        if self.properties.is_property_set("seed") and not (is_random and self.options.is_repeat_last):
            return user_presets.source_of(self.preset), self.seed
        return user_presets.source_of(self.preset), randomising.fresh_seed() if is_random else None


class PLANETGEN_OT_add(PresetAndSeed, Adding):
    """Add a planet at the 3D cursor"""

    bl_idname = "planetgen.add"
    bl_label = "Add Planet"

    def run(self, context: Any) -> None:
        body = api.add(*self.source_and_seed())
        self.seed = body.settings()["seed"]
        select_only(context, body.object)

    def draw(self, context: Any) -> None:
        layout: Any = self.layout
        layout.use_property_split = True
        layout.prop(self, "preset")
        layout.prop(self, "seed")


def replace_settings(obj: Object, values: dict[str, Any], preset: str = "") -> None:
    try:
        api.body_of(obj).update(values)
    except EditedMeshError:
        # Store the settings alone; the sidebar then asks before it rebuilds.
        with store.with_images(values) as loaded:
            store.write(obj, loaded)
    edit_api.leave_behind(obj, preset)


class PLANETGEN_OT_use_preset(_Preset, OnPlanet):
    """Replace this planet's settings by the preset's"""

    bl_idname = "planetgen.use_preset"
    bl_label = "Use Planet Preset"

    def run(self, context: Any) -> None:
        obj, preset = context.object, preset_files.load(user_presets.source_of(self.preset))
        kept = _KEPT_BY_BUILT_IN_PRESETS if self.preset in BUILT_IN else ()
        if preset.style.mode != state_of(obj).style.mode:
            kept = tuple(prefix for prefix in kept if prefix != "mesh.")  # facets are part of a style
        left = {key for key in SETTINGS if key.startswith(kept)} - switching.inherited(obj)
        left |= switching.needless(obj, preset) if kept else set()
        values = {key: value for key, value in preset.as_dict().items() if key not in left}
        replace_settings(obj, values, self.preset if self.preset in BUILT_IN else "")


class PLANETGEN_OT_load_preset(_TomlFile, OnPlanet):
    """Replace this planet's settings by those in a TOML file"""

    bl_idname = "planetgen.load_preset"
    bl_label = "Load Preset"
    bl_options = {"UNDO"}

    def run(self, context: Any) -> None:
        replace_settings(context.object, preset_files.load(Path(bpy.path.abspath(self.filepath))).as_dict())


class PLANETGEN_OT_save_preset(
    _TomlFile, declare(check_existing=BoolProperty(default=True, options={"HIDDEN"})), OnPlanet
):
    """Save this planet's settings as a TOML file. Those in the presets folder appear in the menus"""

    bl_idname = "planetgen.save_preset"
    bl_label = "Save Preset"
    bl_options = set()

    def check(self, context: Any) -> bool:
        return ensure_ending(self, ".toml")

    def run(self, context: Any) -> None:
        self.check(context)
        api.body_of(context.object).save_preset(self.filepath)
        self.report({"INFO"}, f"Saved {Path(self.filepath).name}")


CLASSES = [PLANETGEN_OT_add, PLANETGEN_OT_use_preset, PLANETGEN_OT_load_preset, PLANETGEN_OT_save_preset]
