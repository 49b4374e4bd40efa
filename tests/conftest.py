import os
import sys
from itertools import cycle

import pytest
from hypothesis import settings

import planetgen

pytest.register_assert_rewrite("tests.support")
# In software Eevee spends its time compiling, and these pictures are too small to repay optimising.
os.environ.setdefault("GALLIVM_PERF", "nopt")

settings.register_profile("quick", max_examples=25, derandomize=True, deadline=None, database=None)
settings.load_profile("quick")


def pytest_addoption(parser):
    parser.addoption(
        "--share", action="store_true", help="skip slow tests, and leave half to the other Blender"
    )


def is_for_both(item):
    """A test that one version may skip cannot be left to it."""
    return item.get_closest_marker("both_versions") or item.get_closest_marker("skipif")


def pytest_collection_modifyitems(config, items):
    """The two versions take turns. Each has its own Python, which tells them apart."""
    if config.getoption("share"):
        turns = cycle([sys.version_info < (3, 13), sys.version_info >= (3, 13)])
        quick = (item for item in items if not item.get_closest_marker("slow"))
        items[:] = [item for item in quick if is_for_both(item) or next(turns)]


@pytest.fixture(scope="session")
def template(tmp_path_factory):
    from tests.support import keep_templates

    keep_templates(tmp_path_factory.mktemp("templates"))


@pytest.fixture
def scene(template):
    """The scene of an empty file, with the add-on registered."""
    import bpy  # here, so that the tests of the core run without Blender

    bpy.ops.wm.read_homefile(use_empty=True, use_factory_startup=True)
    planetgen.register()
    return bpy.context.scene
