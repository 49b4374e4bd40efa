"""What a planet's light owes to other bodies: its star's falloff, and the eclipses of its moons."""

from collections import defaultdict
from typing import Any

from bpy.types import Object

from ..core.settings.schema import SETTINGS
from ..shading import splices
from ..shading.illumination import daylight
from . import live, motion, sun
from .drivers import OBJECT_SCALE, keep_driven, scale_sources
from .parts import SETTINGS_GROUP, groups_named, part
from .properties import predates, state_of
from .star_lamp import is_star, sharpen_shadows

_FALLOFF, _LIGHT_DISTANCE = SETTINGS["star.falloff"], SETTINGS["star.light_distance"]


def keep_starlight(planets: list[Object]) -> None:
    """Writes nothing when all is in order, so it is safe in a handler of updates."""
    unlit = [obj for obj in planets if state_of(obj).terrain.source != "star"]
    sharers: defaultdict[Any, list[Object]] = defaultdict(list)
    for obj in unlit:
        sharers[obj.data].append(obj)
    near = motion.neighbours_among(unlit)
    for objects in sharers.values():
        if lamp := sun.sun_of(objects[0]):
            casters = dict.fromkeys(other for obj in objects for other in near[obj] if other not in objects)
            _keep_falloff(objects[0], lamp)
            _keep_eclipses(objects[0], lamp, sorted(casters, key=_largest_first)[: splices.MAX_CASTERS])


def add_nodes(obj: Object, casters: int) -> None:
    """Those for a star's falloff, and for so many eclipses."""
    splices.add_gain(part(obj, SETTINGS_GROUP), groups_named(obj, daylight.__name__))
    for slot in range(casters):
        splices.add_caster(part(obj, SETTINGS_GROUP), slot)


def _keep_falloff(obj: Object, lamp: Object) -> None:
    group, has_falloff = part(obj, SETTINGS_GROUP), is_star(lamp) and not predates(lamp, _FALLOFF)
    if not (has_falloff or splices.FALLOFF in group.nodes):
        return
    add_nodes(obj, casters=0)
    falloff, distance = (group.nodes[name].outputs[0] for name in (splices.FALLOFF, splices.LIGHT_DISTANCE))
    if not has_falloff:
        keep_driven(falloff, "2", {})
        keep_driven(distance, "1", {})
        return
    power, radii = ((live.home_of(lamp, each), live.path_of(each)) for each in (_FALLOFF, _LIGHT_DISTANCE))
    keep_driven(falloff, "power", {"power": power})
    keep_driven(distance, f"radii * {_radius_of(lamp)}", scale_sources(lamp) | {"radii": radii})


def _keep_eclipses(obj: Object, lamp: Object, casters: list[Object]) -> None:
    group = part(obj, SETTINGS_GROUP)
    if casters and is_star(lamp):
        sharpen_shadows(lamp)
    for slot in range(splices.MAX_CASTERS):
        place, radius = splices.caster_names(slot)
        if slot < len(casters):
            caster = casters[slot]
            splices.add_caster(group, slot)
            for axis, socket in enumerate(group.nodes[place].inputs):
                keep_driven(socket, "place", {"place": (caster, f"matrix_world[3][{axis}]")})
            sources = scale_sources(caster) | {"hidden": (caster, "hide_render")}
            keep_driven(group.nodes[radius].outputs[0], f"(1 - hidden) * {_radius_of(caster)}", sources)
        elif place in group.nodes:
            for socket in *group.nodes[place].inputs, group.nodes[radius].outputs[0]:
                keep_driven(socket, "0", {})
    if splices.SUN_RADIUS in group.nodes:
        keep_driven(group.nodes[splices.SUN_RADIUS].outputs[0], *sun.radius_of(lamp))


def _radius_of(obj: Object) -> str:
    """The size is written out, as two settings groups that read each other would be a cycle."""
    return f"{state_of(obj).body.size:.6g} * {OBJECT_SCALE}"


def _largest_first(obj: Object) -> tuple[float, int]:
    return -state_of(obj).body.size, obj.session_uid
