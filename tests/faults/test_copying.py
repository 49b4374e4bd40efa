import bpy

from tests.audit import failing_on_callbacks, leftovers
from tests.faults.bodies import each_kind
from tests.kinds import save_kind
from tests.support import coarsely_eroded, unshaded
from tests.wander import Wanderer

STEPS = (
    "duplicate reseed undo redo copy_scene slide copy_scene delete duplicate_linked reopen delete append link"
)


@each_kind()
@coarsely_eroded()
@unshaded()
def test_copies_undo_and_libraries_leave_whole_and_separate_bodies(kind, tmp_path):
    """The wanderer audits the file after each step."""
    save_kind(kind, path := tmp_path / "body.blend")
    wanderer = Wanderer(0, [path, path], tmp_path)
    bpy.ops.ed.undo_push()
    with failing_on_callbacks():
        for step in STEPS.split():
            wanderer.take(step)
        assert not leftovers()
