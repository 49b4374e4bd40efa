"""A user who does things at random, with an audit of the file after each."""

import random
from contextlib import suppress

import bpy

import planetgen
from planetgen.core.settings.declaration import Kind
from planetgen.core.settings.schema import SETTINGS
from planetgen.scene import live, sky, store
from planetgen.scene.properties import editable_planets, is_planet, why_read_only
from planetgen.ui import scheduler
from tests.audit import audit, failing_on_callbacks, leftovers, settle
from tests.support import another_value, select

MOST_PLANETS = 4
_LIVE = [key for key, setting in SETTINGS.items() if setting.is_live and setting.kind is Kind.NUMBER]


class Wanderer:
    """`files` each hold an object named "Body". The first is where it starts."""

    def __init__(self, seed, files, folder):
        self.dice, self.files, self.folder = random.Random(seed), files, folder
        self.done = []

    def wander(self, steps, actions=None):
        bpy.ops.wm.open_mainfile(filepath=str(self.files[0]))
        bpy.ops.ed.undo_push()
        try:
            with failing_on_callbacks():
                for _ in range(steps):
                    self.take(self.dice.choice(actions or ACTIONS))
                left = leftovers()
                assert not left, left
        except Exception as error:
            error.add_note(f"After: {', '.join(self.done)}")
            raise

    def take(self, action):
        planets = sorted(filter(is_planet, bpy.context.view_layer.objects), key=lambda obj: obj.name)
        if not planets:
            action = "append"
        elif len(planets) >= MOST_PLANETS and action in _ADDING:
            action = "delete"
        obj = self.dice.choice(planets or [None])
        self.done.append(f"{action} {obj and obj.name}")
        if obj:
            select(obj)
        mesh = obj and obj.data
        others = {other.name_full: _held(other) for other in editable_planets() if other.data != mesh}
        with suppress(planetgen.PlanetError):
            getattr(self, action)(obj)
        if action not in {"undo", "redo"}:
            bpy.ops.ed.undo_push()
        settle()
        audit()
        if action in _EDITING:
            now = {other.name_full: _held(other) for other in editable_planets()}
            assert [name for name in others if now.get(name, others[name]) != others[name]] == []

    def reseed(self, obj):
        planetgen.body_of(obj).update({"seed": self.dice.randrange(1000)})

    def slide(self, obj):
        key, body = self.dice.choice(_LIVE), planetgen.body_of(obj)
        body.update({key: another_value(SETTINGS[key], body.settings()[key])})

    def key(self, obj):
        key = self.dice.choice(["atmosphere.density", "rings.width", "clouds.coverage"])
        planetgen.body_of(obj).keyframe(key, self.dice.uniform(0.2, 0.8), self.dice.randrange(1, 9))

    def drag(self, obj):
        """In the sidebar, where the rebuild ends after the undo step."""
        if not why_read_only(obj):
            obj.planetgen.seed = self.dice.randrange(1000)
            scheduler.tick()

    def escape(self, obj):
        self.drag(obj)
        scheduler.cancel()

    def change_family(self, obj):
        if not why_read_only(obj):
            obj.planetgen.terrain.source = source = self.dice.choice(["noise", "giant", "star"])
            self.done[-1] += f" ({source})"

    def change_style(self, obj):
        mode = self.dice.choice(list(SETTINGS["style.mode"].choices))
        self.done[-1] += f" ({mode})"
        planetgen.body_of(obj).update({"style.mode": mode})

    def upgrade(self, _obj):
        if bpy.ops.planetgen.upgrade.poll():
            bpy.ops.planetgen.upgrade()

    def duplicate(self, _obj):
        bpy.ops.object.duplicate()

    def duplicate_linked(self, _obj):
        bpy.ops.object.duplicate(linked=True)

    def duplicate_all(self, _obj):
        bpy.ops.object.select_all(action="SELECT")
        bpy.ops.object.duplicate()

    def make_single(self, _obj):
        bpy.ops.object.make_single_user(object=True, obdata=True)

    def make_local(self, _obj):
        bpy.ops.object.make_local(type=self.dice.choice(["SELECT_OBJECT", "SELECT_OBDATA", "ALL"]))

    def copy_scene(self, _obj):
        if len(bpy.data.scenes) > 1:
            bpy.ops.scene.delete()
        else:
            bpy.ops.scene.new(type=self.dice.choice(["FULL_COPY", "LINK_COPY"]))
        bpy.context.scene.frame_set(1)

    def delete(self, obj):
        if self.dice.random() < 0.5:
            bpy.ops.object.delete()
        else:
            self.done[-1] += " (by script)"
            bpy.data.objects.remove(obj)

    def append(self, _obj):
        self._bring(bpy.ops.wm.append)

    def link(self, _obj):
        self._bring(bpy.ops.wm.link)

    def override(self, obj):
        if obj.library:
            obj.override_hierarchy_create(bpy.context.scene, bpy.context.view_layer, do_fully_editable=True)

    def undo(self, _obj):
        for _ in range(self.dice.randint(1, 3)):
            if bpy.ops.ed.undo.poll():
                bpy.ops.ed.undo()

    def redo(self, obj):
        self.undo(obj)
        settle()
        if bpy.ops.ed.redo.poll():
            bpy.ops.ed.redo()

    def reopen(self, _obj):
        shown = [obj for obj in editable_planets() if obj.users_scene]
        held = {obj.name: _held(obj) for obj in shown}
        bpy.ops.wm.save_as_mainfile(filepath=str(self.folder / "wandered.blend"), compress=False)
        bpy.ops.wm.open_mainfile(filepath=bpy.data.filepath)
        assert {obj.name: _held(obj) for obj in editable_planets() if obj.name in held} == held

    def spin(self, obj):
        planetgen.motion_of(obj).update({"spin.day": 20})

    def orbit(self, obj):
        planetgen.motion_of(obj).orbit(self.dice.choice(list(filter(is_planet, bpy.context.scene.objects))))

    def apply_scale(self, obj):
        if not why_read_only(obj) and obj.data.users == 1:
            obj.scale = (self.dice.choice([0.5, 2]),) * 3
            bpy.ops.object.transform_apply(location=False, rotation=False)

    def stage(self, obj):
        planetgen.body_of(obj).stage()

    def land(self, obj):
        planetgen.body_of(obj).land(10, 20, height=5000)

    def add_detail(self, obj):
        planetgen.body_of(obj).add_detail()

    def take_off(self, obj):
        planetgen.body_of(obj).take_off()

    def edit_sky(self, _obj):
        if sky.is_sky(bpy.context.scene.world):
            planetgen.sky_of(bpy.context.scene.world).update({"sky.brightness": self.dice.random()})

    def _bring(self, operator):
        path = self.dice.choice(self.files[1:])
        self.done[-1] += f" ({path.parent.name}/{path.stem})"
        operator(directory=str(path / "Object"), filename="Body")


def _held(obj):
    """Keyed settings are left out, as they take their values at each update; paths move with the file."""

    settings = store.read(obj)
    return {
        key: settings[key]
        for key, setting in SETTINGS.items()
        if setting.kind is not Kind.IMAGE and not (setting.is_live and live.is_animated(obj, setting))
    }


_EDITING = ["reseed", "slide", "key", "drag", "escape", "change_family", "change_style", "upgrade"]
_ADDING = ["duplicate", "duplicate_linked", "duplicate_all", "append", "link"]
ACTIONS = [
    *_EDITING,
    *_ADDING,
    *["make_single", "make_local", "copy_scene", "delete", "override", "undo", "redo", "reopen"],
    *["spin", "orbit", "apply_scale", "stage", "land", "add_detail", "take_off", "edit_sky"],
]
