"""Run as `reopen.py FILE with|without FRAME...`: renders the frames beside the file, with scripts off."""

import json
import sys
from pathlib import Path

import bpy

path, add_on, *frames = sys.argv[1:]
folder = Path(path).parent
bpy.ops.wm.open_mainfile(filepath=path, use_scripts=False)
if add_on == "with":
    import planetgen

    settings = planetgen.body_of(bpy.context.object).settings()
    (folder / "settings.json").write_text(json.dumps(settings))
for frame in frames:
    bpy.context.scene.frame_set(int(frame))
    bpy.context.scene.render.filepath = str(folder / f"{frame}.exr")
    bpy.ops.render.render(write_still=True)
assert not bpy.app.autoexec_fail
assert ("planetgen" in sys.modules) == (add_on == "with")
