"""The exposure that a landing borrows. The landing's empty remembers it."""

from typing import Any

from .drivers import curves_of

_BEFORE, _STOPS, _IS_KEYED = "planetgen_exposure", "planetgen_stops", "planetgen_exposure_is_keyed"
_PATH = "view_settings.exposure"


def remember(carrier: Any, scene: Any) -> None:
    carrier[_BEFORE], carrier[_STOPS], carrier[_IS_KEYED] = scene.view_settings.exposure, 0.0, False


def open_up(carrier: Any, scene: Any, stops: float, frames: tuple[int, int] | None = None) -> None:
    """For the ground, which is darker than cloud tops: now, or between two frames."""
    _unkey(carrier, scene)
    if any(curves.find(_PATH) for curves in curves_of(scene)):
        return
    # From the exposure as it is, which the user may have changed since landing.
    in_orbit = scene.view_settings.exposure - carrier.get(_STOPS, stops)
    for frame, share in zip(frames if frames and stops else (), (0, 1), strict=False):
        scene.view_settings.exposure = in_orbit + share * stops
        carrier[_IS_KEYED] = scene.keyframe_insert(_PATH, frame=frame)
    scene.view_settings.exposure, carrier[_STOPS] = in_orbit + stops, stops


def give_back(carrier: Any, scene: Any) -> None:
    _unkey(carrier, scene)
    scene.view_settings.exposure = carrier[_BEFORE]


def _unkey(carrier: Any, scene: Any) -> None:
    """A curve with more than the descent's two keys has become the user's."""
    if carrier.pop(_IS_KEYED, False):
        for curves in curves_of(scene)[1:]:
            if (curve := curves.find(_PATH)) and len(curve.keyframe_points) == 2:
                scene.view_settings.exposure = curve.keyframe_points[-1].co.y
                curves.remove(curve)
