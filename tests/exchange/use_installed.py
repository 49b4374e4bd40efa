"""Run as `use_installed.py ZIP CHANGES` in an empty profile: installs the zip and uses every control."""

import importlib
import json
import os
import sys
from pathlib import Path

import bpy

NAME = "bl_ext.user_default.planetgen"
archive, changes = sys.argv[1], json.loads(sys.argv[2])
used = set()


def call(name, **properties):
    assert getattr(bpy.ops.planetgen, name)(**properties) == {"FINISHED"}, name
    used.add(name)


def module(name):
    return importlib.import_module(NAME + name)


bpy.ops.extensions.package_install_files(filepath=archive, repo="user_default", enable_on_install=True)
assert NAME in bpy.context.preferences.addons
planetgen, live, properties = module(""), module(".scene.live"), module(".scene.properties")
assert Path(planetgen.__file__).is_relative_to(os.environ["BLENDER_USER_RESOURCES"])
for name in "living", "living_ground", "terrain":
    module(f".core.world.{name}").EROSION_CELLS = 128  # as tests.support.coarsely_eroded does

call("add", preset="small.toml", seed=7)
obj = bpy.context.object
body = planetgen.body_of(obj)
assert body.settings()["seed"] == 7

# Set each value where the sidebar does.
for key, value in changes.items():
    setting = module(".core.settings.schema").SETTINGS[key]
    if setting not in properties.ON_OBJECT:
        live.write(obj, setting, value)
    elif setting.kind.name == "LIST":
        bpy.context.scene.cursor.location = (0, 5, 0)
        noun = {"craters.placed": "crater", "giant.storms": "storm"}[key]
        for entry in value:
            call(f"place_{noun}")
            for column, number in zip(setting.columns, entry, strict=True):
                setattr(getattr(properties.holder_of(obj, setting), setting.name)[-1], column.name, number)
        call(f"place_{noun}", diameter=0.3)
        call(f"remove_{noun}")
    else:
        is_image = setting.kind.name == "IMAGE"
        setattr(
            properties.holder_of(obj, setting),
            setting.name,
            bpy.data.images.load(value) if is_image else value,
        )
module(".ui.scheduler").finish_all()
assert json.loads(json.dumps(body.settings())) == changes
assert not module(".scene.staleness").is_stale(obj, module(".scene.store").read(obj))

call("save_preset", filepath=str(module(".ui.user_presets").folder(create=True) / "mine"))
call("use_preset", preset="moon")
assert json.loads(json.dumps(body.settings())) != changes
call("use_preset", preset="mine")
assert json.loads(json.dumps(body.settings())) == changes
call("load_preset", filepath="small.toml")

for name, seed in ("revert", 1), ("rebuild", 2):
    obj.data.vertices[0].co.z += 1
    obj.planetgen.seed = 2
    call(name)
    assert body.settings()["seed"] == seed

lamp = bpy.data.objects.new("Second", bpy.data.lights.new("Second", "SUN"))
bpy.context.scene.collection.objects.link(lamp)
call("follow_sun", lamp=lamp.name)
assert module(".scene.sun").sun_of(obj) == lamp
call("stage", view="full")
bpy.data.objects["Cube"].select_set(True)
call("add_haze")
assert any(node.type == "GROUP" for node in bpy.data.objects["Cube"].active_material.node_tree.nodes)
before = body.settings()
call("lock", key="seed")
call("randomise")
call("explore")
call("adopt", index=8)
assert body.settings() != before and body.settings()["seed"] == before["seed"]
call("reset")
call("copy")
call("paste", text=body.as_text())
assert body.settings() == before
call("upgrade")
call("save_sprites", filepath="sheet", frames=1, size=8, samples=1)
assert Path("sheet.png").exists()
bpy.context.scene.render.resolution_percentage, bpy.context.scene.frame_end = 1, 2
call("land", site="PLACE", latitude=10, longitude=20)
for name in "descend", "add_detail", "remove_detail", "take_off":
    call(name)
call("add_pasted", text=body.as_text())
assert any(module(".ui.thumbnails").PICTURES.glob("*.webp"))
call("bake", directory="maps", maps={"height"}, width=32)
call("export", filepath="model", suffix=".stl", resolution=2)
assert os.listdir("maps") == ["height.exr"] and os.path.isfile("model.stl")
call("gallery_light")
call("add_moon", preset="small.toml")
call("add_clock")
call("add_spin")
call("turntable")
call("orbit", centre="Cube")
call("bake_gravity")
call("remove_motion", part="gravity")
assert module(".scene.motion").is_moving(bpy.context.object)
zones = module(".core.system").ZONES
zones["mild"] = zones["ice giant"]  # a living world takes four times as long
call("add_system", bodies=2)
call("stage_system")
call("add_sky", seed=3)
call("add_finish", flare=1)
call("remove_finish")
assert set(dir(bpy.ops.planetgen)) - used == {"refine"}, "only the one that needs a window may go unused"

cli = module(".cli")
assert cli.run(["render", "small.toml", "-o", "planet.png", "--size", "32x32", "--samples", "1"]) == 0
assert cli.run(["package", "-o", "again"]) == 0

assert "planetgen" not in sys.modules
bpy.ops.preferences.addon_disable(module=NAME)
assert not hasattr(bpy.types.Object, "planetgen")
