"""Puts a user's colour, cloud or night map into a planet's groups, and takes it out again."""

from functools import partial

from bpy.types import Object

from ..core.settings.declaration import Setting
from ..core.settings.schema import SETTINGS
from ..shading.nodes.takeover import give_back, take_over
from ..shading.own_maps import TAKEOVERS, OwnMap
from . import user_images
from .parts import LAND, groups_named, kept
from .properties import holder_of
from .wiring import wiring


def show_all(obj: Object) -> None:
    """For when the planet's groups or its detail have come or gone."""
    for setting in (SETTINGS[key] for key in TAKEOVERS):
        if getattr(holder_of(obj, setting), setting.name):
            show(obj, setting)


def show(obj: Object, setting: Setting) -> None:
    user_images.adopt_chosen(obj, setting)
    image, has_detail = getattr(holder_of(obj, setting), setting.name), bool(kept(obj, LAND))
    with wiring(obj) as planet:
        for group, outputs in TAKEOVERS[setting.key].items():
            for tree in groups_named(obj, group):
                give_back(tree, setting.key)
                if image and not user_images.fault_of(setting, image):
                    take_over(tree, setting.key, partial(outputs, OwnMap(planet, image, has_detail)))
