from functools import cache

import bpy
import pytest

import planetgen
from tests.faults.bodies import save_body
from tests.support import coarsely_eroded


@pytest.fixture(scope="session")
def file_of(tmp_path_factory):
    """Building is most of the cost, so each kind is built once, when it is first needed."""
    folder = tmp_path_factory.mktemp("bodies")

    @cache
    def saved(kind):
        save_body(kind, folder / f"{kind}.blend")
        return str(folder / f"{kind}.blend")

    return saved


@pytest.fixture
def body(kind, file_of):
    """Staged, in a file that has just been opened."""
    bpy.ops.wm.open_mainfile(filepath=file_of(kind))
    with coarsely_eroded():
        yield planetgen.body_of(bpy.context.object)
