"""Everything that the add-on puts into Blender, and takes out again."""

import atexit
from contextlib import ExitStack

import bpy
from bpy.types import TOPBAR_MT_file_export, VIEW3D_MT_add  # pyright: ignore[reportAttributeAccessIssue]

from . import cli
from .scene import detail_parts, properties, property_groups, sky, store
from .ui import (
    clipboard,
    explore,
    finish_controls,
    ground_controls,
    handlers,
    lists,
    menus,
    motion_controls,
    operators,
    panels,
    random_controls,
    scheduler,
    sky_controls,
    sprite_controls,
    take_away,
    thumbnails,
)

_teardown = ExitStack()


def register() -> None:
    if hasattr(bpy.types.Object, "planetgen"):
        return
    property_groups.register()
    _teardown.callback(property_groups.unregister)
    modules = operators, lists, menus, panels, ground_controls, sky_controls, finish_controls
    modules += motion_controls, random_controls, explore, clipboard, sprite_controls, take_away
    for class_ in *(class_ for module in modules for class_ in module.CLASSES), scheduler.PLANETGEN_OT_refine:
        bpy.utils.register_class(class_)
        _teardown.callback(bpy.utils.unregister_class, class_)
    listeners = [
        (properties.edit_listeners, store.follow_edit),
        (properties.edit_listeners, scheduler.note_edit),
        (properties.sky_listeners, sky.follow_edit),
        (properties.shape_listeners, detail_parts.show_collections),
        *sky_controls.HANDLERS,
        (TOPBAR_MT_file_export, take_away.draw_export_menu),
    ]
    for holder, listener in *listeners, *handlers.HANDLERS, (VIEW3D_MT_add, menus.draw_add_menu):
        holder.append(listener)
        _teardown.callback(holder.remove, listener)
    _teardown.callback(bpy.utils.unregister_cli_command, bpy.utils.register_cli_command("planetgen", cli.run))
    _teardown.callback(scheduler.stop)
    _teardown.callback(thumbnails.stop)
    # The bpy module of Blender 4.5 hangs at exit while anything is still registered.
    atexit.register(unregister)


def unregister() -> None:
    atexit.unregister(unregister)
    _teardown.close()
