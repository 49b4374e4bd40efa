import os

import pytest
from hypothesis import settings

import planetgen

pytest.register_assert_rewrite("tests.support")
# In software Eevee spends its time compiling, and these pictures are too small to repay optimising.
os.environ.setdefault("GALLIVM_PERF", "nopt")

settings.register_profile("quick", max_examples=25, derandomize=True, deadline=None, database=None)
settings.load_profile("quick")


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
