"""Set PLANETGEN_OLDER_PYTHON to the interpreter of Blender 4.5, and run these on 5.2."""

import os
import subprocess

import bpy
import numpy as np
import pytest

import planetgen
from planetgen.scene import staleness, store
from tests.faults.bodies import each_kind
from tests.support import ROOT, difference, positions_of, render_pixels

OLDER_PYTHON = os.environ.get("PLANETGEN_OLDER_PYTHON", "")


@pytest.mark.skipif(not OLDER_PYTHON, reason="PLANETGEN_OLDER_PYTHON is not set")
@each_kind()
def test_a_file_from_blender_4_5_holds_the_body_that_its_seed_gives_here(body, kind, tmp_path):
    positions, picture = positions_of(body.object), render_pixels(size=32, samples=4)
    command = [OLDER_PYTHON, "-m", "tests.faults.bodies", kind, tmp_path / "older.blend"]
    subprocess.run(command, cwd=ROOT, check=True, timeout=120)

    bpy.ops.wm.open_mainfile(filepath=str(tmp_path / "older.blend"))
    older = planetgen.body_of(bpy.context.object)
    assert bpy.data.version[:2] == (4, 5)
    assert not staleness.is_stale(older.object, store.read(older.object))
    np.testing.assert_allclose(positions_of(older.object), positions, atol=1e-5)
    assert difference(render_pixels(size=32, samples=4), picture) < 0.02 * picture[..., :3].mean()
    older.update({"seed": 2})
    assert difference(render_pixels(size=32, samples=4), picture) > 0.02 * picture[..., :3].mean()
