"""Saves a small planet of the present format as a TOML file, and in a .blend with other bodies and a sky.

Run it with Blender 4.5, so that the tests show 5.2 opening a 4.5 file:

    uv run --python 3.11 python tests/saved/make.py

Files of a released format are never made again: they stand for what users have saved.
`landed-3.blend` is a landed `classic` from 0.3.0, with its unused plant meshes emptied to keep it small.
"""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

import bpy

import planetgen
from planetgen.core.settings.schema import FORMAT
from planetgen.scene.images import DETAILS, built_in_detail

assert bpy.app.version[:2] == (4, 5)
stem = Path(__file__).absolute().with_name(f"format-{FORMAT}")
small = {"maps.resolution": 32, "mesh.resolution": 8, "craters.count": 20, "rings.enabled": True}
small |= {"clouds.coverage": 0.4, "craters.placed": [(10, -100, 0.3, 0.1)]}

bpy.ops.wm.read_homefile(use_empty=True, use_factory_startup=True)
for setting in DETAILS:  # at full size these would be most of the file
    image = built_in_detail(setting.key)
    image.scale(16, 16)
    image.pack()
body = planetgen.add("classic", seed=7, settings=small)
bpy.context.view_layer.objects.active = body.object
body.stage()
body.keyframe("ocean.level", 500, frame=50)
body.keyframe("ocean.level", 0, frame=1)
planetgen.add_sky(3, {"sky.brightness": 0.5})
for place, preset in enumerate(("jupiter", "sun")):
    other = planetgen.add(preset, seed=7, settings={"maps.resolution": 16, "mesh.resolution": 4}).object
    other.location.z, other.hide_render = 100 + 10 * place, True
body.save_preset(stem.with_suffix(".toml"))
for area in (area for screen in bpy.data.screens for area in screen.areas):
    for space in area.spaces:
        if space.type == "FILE_BROWSER" and space.params:  # it would record the home folder
            space.params.directory = b"//"
with TemporaryDirectory() as folder:  # a .blend records where it was saved
    bpy.ops.wm.save_as_mainfile(filepath=str(Path(folder, "planet.blend")), compress=True)
    shutil.move(bpy.data.filepath, stem.with_suffix(".blend"))
