"""A small star for tests. Building its nodes is most of its cost, so it is made once and then appended."""

from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import bpy

import planetgen
from tests.support import select

_folder = TemporaryDirectory()


def small_star(changes=None):
    """The sun preset with a radius of 1, alone in a new file, selected and active. Returns its Body."""
    path = _template()
    bpy.ops.wm.read_homefile(use_empty=True, use_factory_startup=True)
    bpy.ops.wm.append(directory=f"{path}/Object/", filename="Sun")
    body = planetgen.body_of(bpy.data.objects["Sun"])
    body.update(changes or {})
    select(body.object)
    return body


@cache
def _template():
    path = Path(_folder.name, "star.blend")
    bpy.ops.wm.read_homefile(use_empty=True, use_factory_startup=True)
    star = planetgen.add("sun", 3, {"body.size": 1, "maps.resolution": 32, "mesh.resolution": 32})
    bpy.data.libraries.write(str(path), {star.object})
    return path
