"""Rebuilds edited planets while the interface stays alive: a preview first, then slices."""

import threading
import time
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

import bpy
from bpy.types import Context, Event, Object, Operator

from ..core.errors import EditedMeshError, PlanetError
from ..core.settings.declaration import Setting
from ..core.settings.schema import Settings
from ..core.steps import Steps
from ..scene.properties import editable_planets
from .deferred import build, cloud_images, detail, height_image, rebuild, staleness, stamps, store

if TYPE_CHECKING:
    from ..core.build import Build, Needs

REST_SECONDS = 0.25
"""How long a slider must be still before the preview is refined."""

SLICE_SECONDS = 0.03
_RECHECK_SECONDS = 0.5
_timers: Any = getattr(bpy.app, "timers")  # noqa: B009


@dataclass
class _Job:
    """One planet's refinement. It holds no datablock, as undo would free them."""

    mesh_uid: int
    settings: Settings
    needs: "Needs"
    steps: Steps["Build"]
    progress: float = 0.0


@dataclass
class _State:
    job: _Job | None = None
    edited_at: float = 0.0
    last_good: dict[int, "Build"] = field(default_factory=dict)
    """By mesh, the maps that previews have overwritten."""
    edited: set[int] | None = None
    """The meshes that can be stale, if only sliders have woken the timer. Others need not be read."""
    failures: dict[int, str] = field(default_factory=dict)
    watching_escape: bool = False
    idle: threading.Event = field(default_factory=threading.Event)


_state = _State()
_state.idle.set()


def note_edit(obj: Object, _setting: Setting) -> None:
    _state.edited_at = time.monotonic()
    _state.failures.pop(_uid(obj), None)
    edited = set() if _state.idle.is_set() else _state.edited
    wake()
    _state.edited = None if edited is None else edited | {_uid(obj)}


def has_timer() -> bool:
    """Without a window none fires, and saving or rendering does the work."""
    return not bpy.app.background


def is_main_thread() -> bool:
    return threading.current_thread() is threading.main_thread()


def wake() -> None:
    """Look for stale planets soon."""
    _state.idle.clear()
    _state.edited = None
    if has_timer() and not _timers.is_registered(tick):
        _timers.register(tick)


def stop() -> None:
    if _timers.is_registered(tick):
        _timers.unregister(tick)
    forget()
    _state.idle.set()


def forget() -> None:
    """Drop what is known of the open file, after undo or loading."""
    _state.job = _state.edited = None
    _state.last_good.clear()
    _state.failures.clear()


def progress_of(obj: Object) -> float | None:
    job = _state.job
    return job.progress if job and job.mesh_uid == _uid(obj) else None


def failure_of(obj: Object) -> str:
    return _state.failures.get(_uid(obj), "")


def tick() -> float | None:
    """Do one slice of work. Returns the seconds until the next, or None when nothing is left."""
    target, waiting = _next_target()
    if target is None:
        _state.job = _state.edited = None
        _state.last_good.clear()
        _state.idle.set()
        redraw()
        return _RECHECK_SECONDS if waiting else None
    obj, settings, needs = target
    job = _state.job
    try:
        if not (
            job and job.mesh_uid == _uid(obj) and job.needs == needs and _same_shape(job.settings, settings)
        ):
            _start(obj, settings)
        elif time.monotonic() - _state.edited_at < REST_SECONDS:
            return 0.01
        else:
            _watch_escape()
            _advance(obj, job)
    except (PlanetError, MemoryError) as error:
        has_failed_before = failure_of(obj)  # reverting is an edit, which clears it
        _give_up(obj)
        _state.failures[_uid(obj)] = str(error) or "There is not enough memory for this resolution"
        if has_failed_before:
            _state.idle.set()
            return None  # even the last good settings fail; trying again would never end
    redraw()
    return 0.0


def finish_all() -> None:
    """Complete every rebuild now, so that a save or a render never sees a preview."""
    _state.edited_at = 0.0
    if not is_main_thread():
        # F12 calls from the render's thread, which must not touch data; the timer does the work.
        _state.idle.wait(timeout=600)
        return
    _state.edited = None
    while tick() == 0:
        _state.edited_at = 0.0


def revert(obj: Object) -> None:
    """Return a planet and its settings to its last complete build."""
    _state.job = None
    store.write(obj, staleness.last_built(obj))
    if last_good := _state.last_good.pop(_uid(obj), None):
        rebuild.commit(obj, last_good)


def cancel() -> None:
    for obj in editable_planets():
        if progress_of(obj) is not None:
            _give_up(obj)


def _give_up(obj: Object) -> None:
    revert(obj)
    cloud_images.forgo(obj)
    detail.forgo(obj, store.read(obj))


def _uid(obj: Object) -> int:
    return obj.data.session_uid if obj.data else 0


def _same_shape(first: Settings, second: Settings) -> bool:
    return all(first[key] == second[key] for key in stamps.WHOLE.keys)


def _next_target() -> tuple[tuple[Object, Settings, "Needs"] | None, bool]:
    """A planet to work on, and whether any other waits for the user to leave Edit Mode."""
    waiting = False
    suspects = (obj for obj in editable_planets() if _state.edited is None or _uid(obj) in _state.edited)
    for obj in sorted(suspects, key=lambda obj: progress_of(obj) is None):
        if not any("PAINT_OT_image_paint" in window.modal_operators for window in _windows()):
            height_image.pack_painting(obj)
        settings = store.read(obj)
        if not staleness.is_stale(obj, settings):
            continue
        needs = staleness.needs_of(obj, settings)
        try:
            staleness.require_safe(obj, needs)
        except PlanetError as error:
            waiting |= not isinstance(error, EditedMeshError)
            if staleness.is_previewing(obj):
                revert(obj)  # the user took up the mesh in mid-rebuild; show it as it is
            rebuild.supply(obj, settings)
        else:
            return (obj, settings, needs), waiting
    return None, waiting


def _start(obj: Object, settings: Settings) -> None:
    built = settings.changed(staleness.last_built(obj))
    if not staleness.is_stale(obj, built):
        _state.last_good[_uid(obj)] = rebuild.snapshot(obj, built)
    rebuild.preview(obj, settings)
    needs = staleness.needs_of(obj, settings)
    _state.job = _Job(_uid(obj), settings, needs, build.compute(settings, needs))


def _advance(obj: Object, job: _Job) -> None:
    deadline = time.monotonic() + SLICE_SECONDS
    try:
        while time.monotonic() < deadline:
            job.progress = next(job.steps)
    except StopIteration as end:
        _state.job = None
        _state.last_good.pop(job.mesh_uid, None)
        rebuild.commit(obj, end.value)


def _windows() -> list[bpy.types.Window]:
    manager = bpy.context.window_manager
    return list(manager.windows) if manager and not bpy.app.background else []


def redraw() -> None:
    job = _state.job
    for window in _windows():
        text = f"Refining planet: {job.progress:.0%}. Esc cancels" if job and job.progress else None
        if _state.watching_escape:
            with bpy.context.temp_override(window=window):
                window.workspace.status_text_set(text)
        for area in window.screen.areas:
            for region in area.regions:
                if area.type == "VIEW_3D" and region.type == "UI":
                    region.tag_redraw()


def _watch_escape() -> None:
    for window in _windows():
        if PLANETGEN_OT_refine.__name__ not in window.modal_operators:
            with bpy.context.temp_override(window=window):
                getattr(bpy.ops, "planetgen").refine("INVOKE_DEFAULT")  # noqa: B009


class PLANETGEN_OT_refine(Operator):
    """Lets Esc cancel the rebuild that is under way"""

    bl_idname = "planetgen.refine"
    bl_label = "Refine Planet"
    bl_options = {"INTERNAL"}

    def invoke(self, context: Context, event: Event) -> set[Any]:
        assert context.window_manager
        context.window_manager.modal_handler_add(self)
        _state.watching_escape = True
        return {"RUNNING_MODAL"}

    def modal(self, context: Context, event: Event) -> set[Any]:
        if _state.job is None:
            _state.watching_escape = False
            return {"FINISHED", "PASS_THROUGH"}
        if event.type == "ESC" and event.value == "PRESS":
            cancel()
        return {"PASS_THROUGH"}
