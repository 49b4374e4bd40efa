"""The add-on's operators. Each is a thin call of the API."""

from pathlib import Path
from typing import Any

import bpy
from bpy.props import EnumProperty, IntProperty, StringProperty
from bpy.types import Context, Event, Object, Operator

from ..core.errors import EditedMeshError, PlanetError
from ..core.settings import preset_files
from ..core.settings.declaration import is_among
from ..core.settings.preset_files import BUILT_IN, DEFAULT_PRESET
from ..core.settings.schema import SETTINGS
from ..core.views import VIEWS
from ..scene.properties import is_planet, predates, slider_range, state_of, why_read_only, why_unreadable
from . import scheduler, user_presets
from .deferred import api, edit_api, randomising, store, sun, switching, upgrades, upkeep

_KEPT_BY_BUILT_IN_PRESETS = ("seed", "body.size", "mesh.", "maps.", "star.light_distance", "star.falloff")


def declare(**properties: Any) -> Any:
    """A base class with these properties; type checkers reject Blender's annotation syntax."""
    return type("Properties", (), {"__annotations__": properties})


def look_through_camera(context: Any) -> None:
    if context.area and context.area.type == "VIEW_3D":
        context.space_data.region_3d.view_perspective = "CAMERA"


class Reporting(Operator):
    """Shows a refusal as one line."""

    bl_options = {"REGISTER", "UNDO"}

    def run(self, context: Any) -> None:
        raise NotImplementedError

    def execute(self, context: Context) -> set[Any]:
        try:
            self.run(context)
        except PlanetError as error:
            self.report({"ERROR"}, str(error))
            return {"CANCELLED"}
        return {"FINISHED"}


class OnPlanet(Reporting):
    @classmethod
    def poll(cls, context: Context) -> bool:
        obj = context.object
        return bool(obj and is_planet(obj) and not why_read_only(obj))


class _BesidePlanet(Reporting):
    """Changes other things than the planet, which may therefore be linked."""

    @classmethod
    def poll(cls, context: Context) -> bool:
        return is_planet(context.object)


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
            return "A planet of any kind, with a shape and a palette of its own"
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


def select_only(context: Any, obj: Object) -> None:
    for other in context.selected_objects:
        other.select_set(False)
    obj.select_set(True)
    context.view_layer.objects.active = obj


class PresetAndSeed(_Preset, declare(seed=_SEED)):
    def source_and_seed(self) -> tuple[Any, int | None]:
        is_random = preset_files.is_random(self.preset)
        # Repeat Last would give the same random planet again.
        if self.properties.is_property_set("seed") and not (is_random and self.options.is_repeat_last):
            return user_presets.source_of(self.preset), self.seed
        return user_presets.source_of(self.preset), randomising.fresh_seed() if is_random else None


class PLANETGEN_OT_add(PresetAndSeed, Reporting):
    """Add a planet at the 3D cursor"""

    bl_idname = "planetgen.add"
    bl_label = "Add Planet"

    @classmethod
    def poll(cls, context: Context) -> bool:
        return context.mode == "OBJECT"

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
        values = preset_files.load(user_presets.source_of(self.preset)).as_dict()
        kept = _KEPT_BY_BUILT_IN_PRESETS if self.preset in BUILT_IN else ()
        if values["style.mode"] != state_of(context.object).style.mode:
            kept = tuple(prefix for prefix in kept if prefix != "mesh.")  # facets are part of a style
        elif kept and is_among(values["terrain.source"], "solid") and not values["rings.enabled"]:
            # No upgrade, which would replace edited shells, for settings that do not show.
            kept += tuple(key for key, setting in SETTINGS.items() if predates(context.object, setting))
        inherited = switching.inherited(context.object)
        values = {key: value for key, value in values.items() if key in inherited or not key.startswith(kept)}
        replace_settings(context.object, values, self.preset if self.preset in BUILT_IN else "")


class PLANETGEN_OT_load_preset(_TomlFile, OnPlanet):
    """Replace this planet's settings by those in a TOML file"""

    bl_idname = "planetgen.load_preset"
    bl_label = "Load Preset"
    bl_options = {"UNDO"}

    def run(self, context: Any) -> None:
        replace_settings(context.object, preset_files.load(Path(bpy.path.abspath(self.filepath))).as_dict())


class PLANETGEN_OT_save_preset(
    _TomlFile, declare(check_existing=bpy.props.BoolProperty(default=True, options={"HIDDEN"})), OnPlanet
):
    """Save this planet's settings as a TOML file. Those in the presets folder appear in the menus"""

    bl_idname = "planetgen.save_preset"
    bl_label = "Save Preset"
    bl_options = set()

    def check(self, context: Any) -> bool:
        # The file browser must see the final name, to warn that it exists.
        typed, self.filepath = self.filepath, bpy.path.ensure_ext(self.filepath, ".toml")
        return typed != self.filepath

    def run(self, context: Any) -> None:
        self.check(context)
        api.body_of(context.object).save_preset(bpy.path.abspath(self.filepath))
        self.report({"INFO"}, f"Saved {Path(self.filepath).name}")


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


CLASSES = [
    PLANETGEN_OT_add,
    PLANETGEN_OT_use_preset,
    PLANETGEN_OT_load_preset,
    PLANETGEN_OT_save_preset,
    PLANETGEN_OT_stage,
    PLANETGEN_OT_gallery_light,
    PLANETGEN_OT_follow_sun,
    PLANETGEN_OT_add_haze,
    PLANETGEN_OT_rebuild,
    PLANETGEN_OT_revert,
    PLANETGEN_OT_upgrade,
]
