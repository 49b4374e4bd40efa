"""No control in the sidebar is dead.

The tests of each family and style move its own settings. These move the ones that it shares with other kinds.
"""

import bpy

from planetgen.core.settings.declaration import Kind
from planetgen.core.settings.schema import SETTINGS
from tests.faults.bodies import STYLED, each_kind, isolate, shown_settings
from tests.support import another_value, difference, render_pixels, write_image

_AMOUNTS = {
    "craters.count": 150,
    "maria.coverage": 0.3,
    "cracks.count": 200,
    "calderas.count": 30,
    "figure.lumps": 0.5,
    "cells.depth": 2000,
    "landforms.volcanoes": 6,
    "landforms.canyons": 4,
}
"""What turns on each process that any solid body can have."""
_UNDERFOOT = {"land.colors", "detail.first_color", "detail.bump_strength", "atmosphere.color"}
_VALUES = _AMOUNTS | {"style.flat_above": 0, "lava.glow": 1}
_NEEDS = {
    "lava.color": {"lava.glow": 1},
    "atmosphere.haze_color": {"atmosphere.haze": 2},
    "land.lowland_color": {"maria.coverage": 0.3, "ocean.coverage": 0},
    "giant.day_glow": {"giant.glow": (0.5, 0.1, 0)},
    "clouds.loop": {"clouds.time": 1000},
    "land.region_tints": {"land.tinting": 1},
    "craters.ray_brightness": {"craters.placed": [(10, -95, 0.4, 0)]},
}


def is_shared(kind, setting):
    if setting.section in {"terrain", "style"} or setting.only_for == kind:
        return False
    if kind in STYLED:  # other shapes reach a style through the maps, like the seed
        return setting.is_live or setting.section in {"", "clouds", "rings"}
    if kind == "landed":
        return setting.key in _UNDERFOOT
    return kind in {"giant", "star"} or setting.key in {"seed", *_AMOUNTS}


def trials(setting, value, folder):
    """A style may round a small step away, so the ends of the range follow it."""
    if setting.kind is Kind.IMAGE:
        return [write_image(folder / "own.png", (0.9, 0.2, 0.6))]
    if setting.kind is Kind.COLOR:
        return ["#ff00ff"]
    if setting.kind is Kind.GRADIENT:
        return [[(0, "#ff00ff")]]
    ends = (
        [setting.low, setting.soft_high or setting.high]
        if setting.kind in {Kind.NUMBER, Kind.INTEGER}
        else []
    )
    return [_VALUES.get(setting.key, another_value(setting, value)), *ends]


@each_kind(quick=["star"], but=["solid", "moving"])
def test_each_shared_setting_changes_the_picture(body, kind, tmp_path):
    isolate(body)
    bpy.context.scene.render.use_persistent_data = True
    start = body.settings()

    def picture(changes):
        body.update(start | changes)
        return render_pixels(size=48, samples=1)

    usual = picture({})

    def shows(key):
        needs = _NEEDS.get(key, {})
        before = picture(needs) if needs else usual
        values = trials(SETTINGS[key], start[key], tmp_path)
        return any(difference(picture(needs | {key: value}), before) > 1e-7 for value in values)

    keys = [key for key, setting in shown_settings(body).items() if is_shared(kind, setting)]
    # The live ones come first, so that none waits for the undoing of a shape.
    dead = [key for key in sorted(keys, key=lambda key: not SETTINGS[key].is_live) if not shows(key)]
    assert difference(picture({}), usual) < 1e-7
    assert keys and not dead, ", ".join(dead)
