"""Operators that write files for longer than the interface can wait."""

import time
from pathlib import Path
from typing import Any

from ..core.errors import PlanetError
from ..core.steps import Steps, finish
from ..scene.properties import is_planet, why_unreadable
from . import scheduler
from .deferred import api
from .operators import Reporting

_SLICE_SECONDS = 0.2


class LongWork(Reporting):
    """From a file browser it runs in slices, with progress and Esc. From a script it runs to its end."""

    bl_options = set()
    remark = ""
    """Added to the report of what was written."""

    @classmethod
    def poll(cls, context: Any) -> bool:
        obj = context.object
        cls.poll_message_set("Select a planet, in Object Mode")  # pyright: ignore[reportCallIssue]
        return is_planet(obj) and not why_unreadable(obj) and context.mode == "OBJECT"

    def steps(self, body: "api.Body") -> Steps[list[Path]]:
        raise NotImplementedError

    def run(self, context: Any) -> None:
        scheduler.finish_all()
        self._work = self.steps(api.body_of(context.object))
        if not self.options.is_invoke:
            self._announce(finish(self._work))

    def execute(self, context: Any) -> set[Any]:
        result = super().execute(context)
        if "CANCELLED" in result or not self.options.is_invoke:
            return result
        self._timer = context.window_manager.event_timer_add(0.01, window=context.window)
        context.window_manager.modal_handler_add(self)
        context.window.cursor_modal_set("WAIT")
        return {"RUNNING_MODAL"}

    def modal(self, context: Any, event: Any) -> set[Any]:
        """It takes every event, so that nothing is undone or saved while its datablocks exist."""
        if event.type == "ESC":
            self.report({"INFO"}, "Cancelled; no unfinished file was kept")
            return self._end(context, "CANCELLED")
        if event.type != "TIMER":
            return {"RUNNING_MODAL"}
        deadline = time.monotonic() + _SLICE_SECONDS
        try:
            done = next(self._work)
            while time.monotonic() < deadline:
                done = next(self._work)
        except StopIteration as end:
            self._announce(end.value)
            return self._end(context, "FINISHED")
        except PlanetError as error:
            self.report({"ERROR"}, str(error))
            return self._end(context, "CANCELLED")
        except Exception:
            self.cancel(context)
            raise
        text = f"{self.bl_label}: {done:.0%}. Esc cancels"
        context.workspace.status_text_set(lambda header, _: _draw_progress(header.layout, done, text))
        return {"RUNNING_MODAL"}

    def cancel(self, context: Any) -> None:
        self._work.close()
        context.window_manager.event_timer_remove(self._timer)
        context.window.cursor_modal_restore()
        context.workspace.status_text_set(None)

    def _end(self, context: Any, result: str) -> set[Any]:
        self.cancel(context)
        return {result}

    def _announce(self, paths: list[Path]) -> None:
        files = f"{len(paths)} files" if len(paths) > 1 else paths[0].name
        self.report({"INFO"}, f"Wrote {files} to {paths[0].parent}{self.remark}")


def _draw_progress(layout: Any, done: float, text: str) -> None:
    row = layout.row()
    row.ui_units_x = 16
    row.progress(factor=done, text=text)
