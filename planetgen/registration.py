"""Everything that the add-on puts into Blender, and takes out again."""

import atexit
from contextlib import ExitStack

import bpy
from bpy.types import TOPBAR_MT_file_export, VIEW3D_MT_add  # pyright: ignore[reportAttributeAccessIssue]

from .scene import property_groups
from .ui import (
    bake_controls,
    clipboard,
    explore,
    export_controls,
    finish_controls,
    ground_controls,
    handlers,
    lists,
    menus,
    motion_controls,
    panels,
    preset_controls,
    random_controls,
    rebuild_controls,
    scheduler,
    sky_controls,
    sprite_controls,
    stage_controls,
    take_away,
    thumbnails,
)
from .ui.deferred import cli

_teardown = ExitStack()


def register() -> None:
    if hasattr(bpy.types.Object, "planetgen"):
        return
    property_groups.register()
    _teardown.callback(property_groups.unregister)
    modules = preset_controls, stage_controls, rebuild_controls, lists, menus, panels, ground_controls
    modules += sky_controls, finish_controls, motion_controls, random_controls, explore, clipboard
    modules += bake_controls, export_controls, sprite_controls, take_away
    for class_ in *(class_ for module in modules for class_ in module.CLASSES), scheduler.PLANETGEN_OT_refine:
        bpy.utils.register_class(class_)
        _teardown.callback(bpy.utils.unregister_class, class_)
    entries = (TOPBAR_MT_file_export, take_away.draw_export_menu), (VIEW3D_MT_add, menus.draw_add_menu)
    for holder, listener in *handlers.HANDLERS, *entries:
        holder.append(listener)
        _teardown.callback(holder.remove, listener)
    handlers.watch_frames()
    _teardown.callback(handlers.ignore_frames)
    command = bpy.utils.register_cli_command("planetgen", lambda argv: cli.run(argv))
    _teardown.callback(bpy.utils.unregister_cli_command, command)
    _teardown.callback(scheduler.stop)
    _teardown.callback(thumbnails.stop)
    # The bpy module of Blender 4.5 hangs at exit while anything is still registered.
    atexit.register(unregister)


def unregister() -> None:
    atexit.unregister(unregister)
    _teardown.close()
