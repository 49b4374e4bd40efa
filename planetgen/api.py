"""What operators, the command line, scripts and tests all call."""

import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

import bpy
from bpy.types import Material, Object

from . import edit_api, ground_api, stage_api
from .core.arrays import Floats
from .core.baking.request import DEFAULT_WIDTH, bake_request, export_request
from .core.errors import PlanetError, unknown
from .core.settings import preset_files
from .core.settings.preset_files import DEFAULT_PRESET, Source
from .core.settings.schema import Settings
from .core.settings.sprites import sprites_for
from .core.sketch.picture import sketch
from .core.steps import Steps, finish
from .core.views import EYE_M, VIEWS
from .exchange.bake import bake
from .exchange.export import export
from .exchange.output import Progress
from .exchange.sprites import save_sheet
from .scene import landing, randomising, rebuild, staleness, store, upkeep
from .scene.context import current_scene
from .scene.handles import Handle, refuse
from .scene.properties import is_planet, why_read_only, why_unreadable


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
        edit_api.update(self._editable(), changes, discard_edits)

    def keyframe(self, key: str, value: Any, frame: float) -> None:
        """Set a live setting and key it on a frame."""
        edit_api.keyframe(self._editable(), key, value, frame)

    def save_preset(self, path: str | os.PathLike[str]) -> None:
        """Write every setting to a TOML file, which `add` and the command line accept."""
        preset_files.save(self._as_preset(), _located(path))

    def as_text(self) -> str:
        """Every setting, as the text of a preset file."""
        return preset_files.as_text(self._as_preset())

    def paste(self, text: str, *, discard_edits: bool = False) -> None:
        """Replace every setting by those in the text of a preset file."""
        self.update(preset_files.from_text(text).as_dict(), discard_edits=discard_edits)
        edit_api.leave_behind(self.object)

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
        return save_sheet(self._tidied(), _located(path), sprites_for(Path(path), options))

    def add_haze(self, material: Material) -> None:
        """Make one of your own materials fade into this planet's air. A second call changes nothing."""
        stage_api.add_haze(self._tidied(), material)

    def stage(self, view: str = "orbit") -> Object:
        """Give the scene a dark sky and a new camera that frames this planet. Returns the camera."""
        if view not in VIEWS:
            raise unknown("view", view, VIEWS)
        return self.land() if VIEWS[view].is_landed else stage_api.frame(self._tidied(), VIEWS[view])

    def add_detail(self, frames: tuple[int, int] | None = None, *, wait: bool = True) -> None:
        """Refine the ground for the active camera, now or over the frames from the first to the last."""
        obj, span = self._editable(), None if frames is None else ground_api.frame_range(frames)
        ground_api.ask_for_detail(obj, span)
        if wait:
            rebuild.supply(obj, store.read(obj))

    def remove_detail(self) -> None:
        ground_api.remove_detail(self._editable())

    def land(
        self,
        latitude: float | None = None,
        longitude: float | None = None,
        *,
        height: float = EYE_M,
        underwater: bool = False,
        wait: bool = True,
    ) -> Object:
        """Stand a camera on the ground at true scale, by default at a scenic site. Returns the camera."""
        camera = ground_api.land(self._editable(), latitude, longitude, height, underwater)
        self.add_detail(wait=wait)
        return camera

    def descend(self, frames: tuple[int, int] | None = None, *, wait: bool = True) -> Object:
        """Key a flight from orbit to the landing's site, or to a scenic one. Returns the camera."""
        obj, scene = self._editable(), current_scene()
        span = ground_api.frame_range((scene.frame_start, scene.frame_end) if frames is None else frames)
        camera = ground_api.descend(obj, span)
        self.add_detail((span[0], span[-1]), wait=wait)
        return camera

    def take_off(self) -> None:
        """Put the planet and its sun back as they were before the landing, without the detail."""
        ground_api.take_off(self._editable())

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
        return bake(obj, settings, _located(folder), request)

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
        request = export_request(settings, _located(path), width, resolution, lods, samples, city_lights)
        return export(obj, settings, request)

    def _roll_to(self, changes: dict[str, Any], discard_edits: bool) -> dict[str, Any]:
        before = store.read(self.object)
        if changes:
            self.update(changes, discard_edits=discard_edits)
        randomising.remember(self.object, before, changes)
        return changes

    def _as_preset(self) -> Settings:
        obj = self._tidied()
        return store.read(obj).changed(landing.borrowed(obj))

    def _as_built(self) -> tuple[Object, Settings]:
        """The settings that the planet shows, even while a rebuild waits for consent."""
        obj = self._tidied()
        settings = store.read(obj).changed(staleness.last_built(obj))
        if not why_read_only(obj):
            rebuild.supply(obj, settings)
        return obj, settings.in_effect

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


def _located(path: str | os.PathLike[str]) -> Path:
    """As in Blender's own paths, // is the folder of the open file."""
    return Path(bpy.path.abspath(os.fspath(path)))


def add(
    source: Source = DEFAULT_PRESET, seed: int | None = None, settings: Mapping[str, Any] | None = None
) -> Body:
    """Add a planet at the 3D cursor, lit by the scene's sun or star, or by a new sun."""
    return Body(edit_api.add(bpy.path.abspath(source) if isinstance(source, str) else source, seed, settings))


def body_of(obj: Object) -> Body:
    if not isinstance(obj, Object) or not is_planet(obj):
        raise PlanetError(f"{getattr(obj, 'name', obj)!r} is not a planet")
    return Body(obj)
