"""A star's light: a point lamp that is in no scene, and that the star's modifier instances."""

from typing import Any, TypeAlias

import bpy
from bpy.types import ID, Object

from ..core.starlight import PHOTON_KELVIN, WHITE_BALANCE
from ..shading.shells import LAMP_NODE
from .drivers import OBJECT_SCALE, drive, scale_sources, source_of
from .parts import SETTINGS_GROUP, SHELLS_GROUP, objects_sharing, part, unlink_everywhere
from .properties import is_planet, state_of, why_unreadable

LAMP, LIGHT = "lamp", "lamp_light"
"""The roles of the lamp's object and of its data."""

Sources: TypeAlias = dict[str, tuple[ID, str]]

_RADIUS = 0.98  # of the star's, so that the surface hides it


def is_star(obj: Any) -> bool:
    return is_planet(obj) and not why_unreadable(obj) and _is_lit(obj)


def new_lamp(obj: Object) -> dict[str, ID]:
    """By role."""
    light: Any = bpy.data.lights.new("Planet Starlight", "POINT")
    light.use_soft_falloff = False
    lamp = bpy.data.objects.new("Planet Starlight", light)
    # Appending a star links the lamp to the scene, where it must not shine a second time.
    lamp.hide_render = lamp.hide_viewport = True
    _drive(obj, light)
    return {LAMP: lamp, LIGHT: light}


def switch_lamp(obj: Object, is_on: bool) -> None:
    if is_on == _is_lit(obj):
        return
    _socket(obj).default_value = part(obj, LAMP) if is_on else None
    for sharer in objects_sharing(obj):
        # Shadow rays would spend the few transparent bounces that they have on the star's own shells.
        sharer.visible_shadow = not is_on


def keep_lamp(obj: Object) -> None:
    """Take the lamp out of the scene that appending put it in, and make a copy's lamp read the copy."""
    if LAMP not in state_of(obj).parts:
        return
    unlink_everywhere(part(obj, LAMP))
    light = part(obj, LIGHT)
    owner = source_of(light, "shadow_soft_size")
    if not (isinstance(owner, Object) and owner.data == obj.data):
        _drive(obj, light)


def sharpen_shadows(obj: Object) -> None:
    """Unless it jitters so wide a lamp, which takes longer, Eevee loses three quarters of an eclipse."""
    light = part(obj, LIGHT)
    if light.is_editable and not light.use_shadow_jitter:
        light.use_shadow_jitter, light.shadow_jitter_overblur = True, 0


def _is_lit(obj: Object) -> bool:
    socket = _socket(obj)
    return bool(socket and socket.default_value and LIGHT in state_of(obj).parts)


def _socket(obj: Object) -> Any:
    found = part(obj, SHELLS_GROUP).nodes.get(LAMP_NODE)
    return found.inputs["Object"] if found else None


def _drive(obj: Object, light: Any) -> None:
    """An instanced lamp moves with its star, but its radius and its power ignore the scale."""
    group = part(obj, SETTINGS_GROUP)
    extent = scale_sources(obj)
    extent |= {name: (group, f'nodes["{name}"].outputs[0].default_value') for name in ("size", "is_star")}
    radius = f"is_star * size * {OBJECT_SCALE}"
    drive(light, f"{_RADIUS} * {radius}", extent, path="shadow_soft_size")
    exposure = {name: (group, f'["star.{name}"]') for name in ("light", "light_distance")}
    drive(light, f"4 * pi * light * pow(light_distance * {radius}, 2)", extent | exposure, path="energy")
    for channel in range(3):
        drive(light, *color_of(obj, channel), channel, "color")


def color_of(obj: Object, channel: int) -> tuple[str, Sources]:
    """A driver for one channel of the star's colour, whose strongest is 1."""
    radiances = [
        f"{balance:.5g} / (exp({photon:.5g} / kelvin) - 1)"
        for balance, photon in zip(WHITE_BALANCE, PHOTON_KELVIN, strict=True)
    ]
    kelvin = part(obj, SETTINGS_GROUP), '["star.temperature"]'
    return f"{radiances[channel]} / max({radiances[0]}, {radiances[2]})", {"kelvin": kelvin}
