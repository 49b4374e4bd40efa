import json
import shutil
from pathlib import Path

import bpy

from planetgen.core.settings.declaration import Kind
from planetgen.core.settings.schema import SETTINGS
from tests.faults.bodies import each_kind
from tests.support import another_value, difference, pixels_in, render_pixels, run_python, write_image

_OF_THE_KIND = {"terrain.source", "terrain.image", "style.mode"}


@each_kind(quick=["solid"])
def test_every_setting_survives_in_the_file_alone(body, tmp_path):
    home, moved = tmp_path / "home", tmp_path / "moved.blend"
    home.mkdir()
    before = body.settings()
    changes = {
        key: write_image(home / f"{key} é.png", (0.6, 0.4, 0.9))
        if setting.kind is Kind.IMAGE
        else another_value(setting, before[key])
        for key, setting in SETTINGS.items()
        if key not in _OF_THE_KIND
    }
    body.update(changes)
    settings, picture = body.settings(), render_pixels(size=24, samples=1)
    assert [key for key in changes if settings[key] == before[key]] == []
    assert picture[..., :3].mean() > 0.005
    bpy.ops.wm.save_as_mainfile(filepath=str(home / "planet.blend"))
    (home / "planet.blend").rename(moved)
    shutil.rmtree(home)

    run_python("-m", "tests.scene.reopen", moved, "with", 1)
    reopened = json.loads((tmp_path / "settings.json").read_text())
    for key, value in json.loads(json.dumps(settings)).items():
        if SETTINGS[key].kind is Kind.IMAGE:  # Blender saves paths relative to the file
            assert Path(reopened[key]).name == Path(value).name
        else:
            assert reopened[key] == value
    assert difference(pixels_in(tmp_path / "1.exr"), picture) < 1e-6
