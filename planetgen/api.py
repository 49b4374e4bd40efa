"""What operators, the command line, scripts and tests all call."""

import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

import bpy
from bpy.types import Material, Object

from . import ground_api
from .core.arrays import Floats
from .core.baking.request import DEFAULT_WIDTH, bake_request, export_request
from .core.build import Needs, compute
from .core.errors import PlanetError, SettingError, unknown
from .core.imported.picture import identity
from .core.settings import preset_files
from .core.settings.preset_files import DEFAULT_PRESET, Source
from .core.settings.schema import Settings, checked, setting_named
from .core.settings.sections.style import REALISTIC
from .core.settings.sprites import sprites_for
from .core.sketch.picture import sketch
from .core.steps import Steps, finish
from .core.views import VIEWS
from .exchange.bake import bake
from .exchange.export import export
from .exchange.output import Progress
from .exchange.sprites import save_sheet
from .scene import (
    haze,
    height_image,
    landing,
    live,
    motion,
    randomising,
    rebuild,
    stage,
    store,
    style_stage,
    sun,
    switching,
    upgrades,
    upkeep,
)
from .scene.assembly import new_planet
from .scene.handles import Handle, refuse
from .scene.parts import parts_of
from .scene.properties import is_planet, why_read_only, why_unreadable
from .scene.star_lamp import is_star


class Variation(NamedTuple):
    settings: dict[str, Any]
    """`Body.update` adopts them."""
    thumbnail: Floats
    """(128, 128, 4) sRGB pixels with premultiplied alpha, from the bottom row up."""


class Body(Handle):
    """A planet in the open file. It stays valid through undo and renaming."""

    @property
    def object(self) -> Object:
        return self._among(bpy.data.objects, "planet")

    def settings(self) -> dict[str, Any]:
        """Every key and its value."""
        return store.read(self._tidied()).as_dict()

    def update(self, changes: Mapping[str, Any], *, discard_edits: bool = False) -> None:
        """Change settings, and return when the planet is complete.

        Raises EditedMeshError if that would overwrite work on the mesh, unless `discard_edits`.
        """
        obj = self._editable()
        height_image.pack_painting(obj)
        before = store.read(obj)
        settings = before.changed(changes)
        different = {
            key: value
            for key, value in settings.as_dict().items()
            if identity(value) != identity(before[key])
        }
        # Live settings are always free to change, even while a rebuild waits for consent.
        only_live = bool(changes) and all(setting_named(key).is_live for key in changes)
        with store.with_images(different) as values:
            settings = store.holding(settings, values)
            needs = rebuild.needs_of(obj, settings)
            if not only_live:
                rebuild.require_safe(obj, needs, discard_edits)
            build = (
                None if only_live or not rebuild.is_stale(obj, settings) else finish(compute(settings, needs))
            )
        store.write(obj, values)
        if build:
            rebuild.commit(obj, build)
            upkeep.tidy()  # a star may have come or gone
        else:
            rebuild.supply(obj, settings)

    def keyframe(self, key: str, value: Any, frame: float) -> None:
        """Set a live setting and key it on a frame."""
        live.require_frame(frame)
        setting = setting_named(key)
        obj = self._editable()
        value = checked({key: value})[setting.key]
        live.require_keyable(obj, setting, value)
        upgrades.make_room(obj, [setting])
        live.keyframe(obj, setting, value, frame)
        rebuild.supply(obj, store.read(obj))

    def save_preset(self, path: str | os.PathLike[str]) -> None:
        """Write every setting to a TOML file, which `add` and the command line accept."""
        preset_files.save(store.read(self._tidied()), Path(path))

    def as_text(self) -> str:
        """Every setting, as the text of a preset file."""
        return preset_files.as_text(store.read(self._tidied()))

    def paste(self, text: str, *, discard_edits: bool = False) -> None:
        """Replace every setting by those in the text of a preset file."""
        self.update(preset_files.from_text(text).as_dict(), discard_edits=discard_edits)
        leave_behind(self.object)

    def randomise(
        self,
        what: str = "everything",
        *,
        section: str | None = None,
        seed: int | None = None,
        variation: float | None = None,
        discard_edits: bool = False,
    ) -> dict[str, Any]:
        """Vary "shape", "colors" or "everything" around the planet's own values. Returns the changes."""
        changes = randomising.randomised(self._editable(), what, section, seed, variation)
        return self._roll_to(changes, discard_edits)

    def reset(self, section: str | None = None, *, discard_edits: bool = False) -> dict[str, Any]:
        """Go back to the values from before randomising. Returns the changes."""
        return self._roll_to(randomising.restored(self._editable(), section), discard_edits)

    def lock(self, *names: str) -> None:
        """Keep these keys or sections as they are through `randomise`, `explore` and `reset`."""
        randomising.set_locks(self._editable(), names, True)

    def unlock(self, *names: str) -> None:
        randomising.set_locks(self._editable(), names, False)

    def locks(self) -> set[str]:
        return randomising.locks_of(self._tidied())

    def explore(
        self, what: str = "everything", *, seed: int | None = None, variation: float | None = None
    ) -> list[Variation]:
        """Nine variations of the planet, which is left as it is."""
        grid = randomising.variations(self._tidied(), what, seed, variation)
        return [Variation(settings.as_dict(), finish(sketch(settings))) for settings in grid]

    def save_sprites(
        self,
        path: str | os.PathLike[str],
        *,
        progress: Progress = lambda _done, _frames: None,
        **options: Any,
    ) -> tuple[int, int, int]:
        """Render one turn to a PNG with alpha. Returns its columns, its rows and the side of a picture.

        The options are frames, size, columns, view, engine and samples.
        """
        frames = sprites_for(Path(path), options).frames
        return finish(self.sprite_steps(path, **options), lambda done: progress(round(done * frames), frames))

    def sprite_steps(self, path: str | os.PathLike[str], **options: Any) -> Steps[tuple[int, int, int]]:
        """The same, as a generator like `bake_steps`."""
        return save_sheet(self._tidied(), Path(path), sprites_for(Path(path), options))

    def add_haze(self, material: Material) -> None:
        """Make one of your own materials fade into this planet's air. A second call changes nothing."""
        if not isinstance(material, Material) or not material.is_editable:
            raise PlanetError(f"{getattr(material, 'name', material)!r} is not a material that can be edited")
        obj = self._tidied()
        refuse(obj, "is a star, and has no air" * is_star(obj))
        if material not in parts_of(obj).values():
            haze.add_haze(obj, material)

    def stage(self, view: str = "orbit") -> Object:
        """Give the scene a dark sky and a new camera that frames this planet. Returns the camera."""
        if view not in VIEWS:
            raise unknown("view", view, VIEWS)
        obj, scene, collection = self._tidied(), *destination()
        if VIEWS[view].is_landed:
            return self.land()
        refuse(obj, "has been landed on; take off to stage it from space" * bool(landing.carrier_of(obj)))
        stage.require_ground(obj, VIEWS[view])
        lamp = sun.sun_of(obj)
        if lamp and why_read_only(obj):
            # A linked planet can follow only the sun of its own file.
            if not (sun.suns_in(scene) or sun.is_sun_in(scene, lamp)):
                collection.objects.link(lamp)
        elif not (lamp and sun.is_sun_in(scene, lamp)):
            lamp = self._light()
        update_matrices()
        settings = store.read(obj).in_effect
        camera = stage.add_camera(scene, collection, obj, settings, lamp, VIEWS[view])
        motion.carry_along(camera, obj)
        style_stage.set_up_render(scene, settings.style.mode)
        if settings.style.mode == REALISTIC:
            stage.darken_sky(scene)
        else:
            style_stage.add_backdrop(scene, obj, settings.style.mode)
        return camera

    def add_detail(self, frames: tuple[int, int] | None = None, *, wait: bool = True) -> None:
        """Refine the ground for the active camera, now or over the frames from the first to the last."""
        obj, span = self._editable(), None if frames is None else ground_api.frame_range(frames)
        update_matrices()
        ground_api.ask_for_detail(obj, destination()[0], span)
        if wait:
            rebuild.supply(obj, store.read(obj))

    def remove_detail(self) -> None:
        ground_api.remove_detail(self._editable())

    def land(
        self,
        latitude: float | None = None,
        longitude: float | None = None,
        *,
        height: float = ground_api.EYE_M,
        underwater: bool = False,
        wait: bool = True,
    ) -> Object:
        """Stand a camera on the ground at true scale, by default at a scenic site. Returns the camera."""
        camera = self._land(latitude, longitude, height, underwater)
        self.add_detail(wait=wait)
        return camera

    def descend(self, frames: tuple[int, int] | None = None, *, wait: bool = True) -> Object:
        """Key a flight from orbit to the landing's site, or to a scenic one. Returns the camera."""
        obj, scene, collection = self._editable(), *destination()
        span = ground_api.frame_range((scene.frame_start, scene.frame_end) if frames is None else frames)
        if len(span) < 2:
            raise SettingError("A descent needs at least two frames")
        if not landing.carrier_of(obj):
            self._land(None, None, ground_api.EYE_M, False)
        camera = ground_api.descend(obj, scene, collection, span)
        self.add_detail((span[0], span[-1]), wait=wait)
        return camera

    def take_off(self) -> None:
        """Put the planet and its sun back as they were before the landing, without the detail."""
        ground_api.take_off(self._editable())

    def _land(self, latitude: Any, longitude: Any, height: Any, underwater: bool) -> Object:
        obj, scene, collection = self._editable(), *destination()
        update_matrices()
        ground_api.require_site(obj, scene, latitude, longitude, height)
        if not sun.is_sun_in(scene, sun.sun_of(obj)):
            self._light()
            update_matrices()
        camera = ground_api.land(obj, scene, collection, latitude, longitude, height, underwater)
        stage.darken_sky(scene)
        return camera

    def _roll_to(self, changes: dict[str, Any], discard_edits: bool) -> dict[str, Any]:
        before = store.read(self.object)
        if changes:
            self.update(changes, discard_edits=discard_edits)
        randomising.remember(self.object, before, changes)
        return changes

    def bake(
        self, folder: str | os.PathLike[str], maps: Iterable[str] | None = None, **options: Any
    ) -> list[Path]:
        """Write flat maps into a folder, and return their paths. The options are those of `bake_steps`."""
        return finish(self.bake_steps(folder, maps, **options))

    def export(self, path: str | os.PathLike[str], **options: Any) -> list[Path]:
        """Write a model, and return its files' paths. The options are those of `export_steps`."""
        return finish(self.export_steps(path, **options))

    def bake_steps(
        self,
        folder: str | os.PathLike[str],
        maps: Iterable[str] | None = None,
        *,
        width: int = DEFAULT_WIDTH,
        layout: str = "equirectangular",
        normals: str = "opengl",
        height_format: str = "exr",
        samples: int | None = None,
    ) -> Steps[list[Path]]:
        """A generator of the share that is done. Close it to cancel, and edit nothing while it runs."""
        obj, settings = self._as_built()
        request = bake_request(settings, maps, width, layout, normals, height_format, samples)
        return bake(obj, settings, Path(folder), request)

    def export_steps(
        self,
        path: str | os.PathLike[str],
        *,
        width: int = DEFAULT_WIDTH,
        resolution: int | None = None,
        lods: int = 1,
        samples: int | None = None,
        city_lights: bool = False,
    ) -> Steps[list[Path]]:
        """The same, for a model."""
        obj, settings = self._as_built()
        request = export_request(settings, Path(path), width, resolution, lods, samples, city_lights)
        return export(obj, settings, request)

    def _as_built(self) -> tuple[Object, Settings]:
        """The settings that the planet shows, even while a rebuild waits for consent."""
        obj = self._tidied()
        settings = store.read(obj).changed(rebuild.last_built(obj))
        if not why_read_only(obj):
            rebuild.supply(obj, settings)
        return obj, settings.in_effect

    def _light(self) -> Object:
        obj, scene, collection = self._editable(), *destination()
        suns = [obj] if is_star(obj) else sun.suns_in(scene)
        lamp = suns[0] if suns else sun.add_sun(scene, collection)
        sun.follow(obj, lamp)
        return lamp

    def _editable(self) -> Object:
        obj = self._tidied()
        refuse(obj, why_read_only(obj))
        return obj

    def _tidied(self) -> Object:
        """The object, with what a script has done to it since the last redraw taken into account."""
        obj = self.object
        refuse(obj, why_unreadable(obj))
        upkeep.tidy()
        return obj


def add(
    source: Source = DEFAULT_PRESET, seed: int | None = None, settings: Mapping[str, Any] | None = None
) -> Body:
    """Add a planet at the 3D cursor, lit by the scene's sun or star, or by a new sun."""
    resolved = preset_files.resolve(source, seed, settings)
    with store.with_images(resolved.as_dict()) as values:
        resolved = store.holding(resolved, values)
        has_clouds = resolved.clouds.coverage > 0 and resolved.style.mode == REALISTIC
        build = finish(compute(resolved, Needs(clouds=has_clouds)))
    scene, collection = destination()
    update_matrices()
    obj = new_planet(Path(source).stem.title(), resolved)
    store.write(obj, values)
    rebuild.commit(obj, build)
    randomising.note(obj, preset=preset_files.preset_of(source, resolved.seed))
    obj.location = scene.cursor.location
    body = Body(obj)
    body._light()
    collection.objects.link(obj)
    return body


def body_of(obj: Object) -> Body:
    if not isinstance(obj, Object) or not is_planet(obj):
        raise PlanetError(f"{getattr(obj, 'name', obj)!r} is not a planet")
    return Body(obj)


def leave_behind(obj: Object, preset: str = "") -> None:
    """Call it once other settings have replaced a planet's. One that was a star needs a sun."""
    switching.forget_former(obj, preset)
    if sun.sun_of(obj) == obj and not is_star(obj):
        Body(obj)._light()


def destination() -> tuple[bpy.types.Scene, bpy.types.Collection]:
    scene, collection = bpy.context.scene, bpy.context.collection
    assert scene
    return (
        scene,
        collection
        if collection and collection.is_editable and not collection.override_library
        else scene.collection,
    )


def update_matrices() -> None:
    assert bpy.context.view_layer
    bpy.context.view_layer.update()
