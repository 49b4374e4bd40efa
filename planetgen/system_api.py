"""The calls for a solar system."""

from collections.abc import Iterator, Mapping
from contextlib import nullcontext
from typing import Any

import bpy
from bpy.types import Object

from .api import Body
from .core.build import compute_whole
from .core.settings.declaration import Kind
from .core.settings.motion import MOTION_SETTINGS
from .core.settings.preset_files import Source
from .core.settings.schema import SETTINGS
from .core.settings.sections.style import REALISTIC
from .core.settings.validation import checked_among
from .core.steps import finish
from .core.system import Member, plan_system
from .motion_api import motion_of, scene_clock
from .scene import copies, motion, rebuild, stage, starlight, store, style_stage, sun, system, upkeep
from .scene.assembly import new_planet
from .scene.context import destination, update_matrices
from .scene.handles import Handle, refuse
from .scene.parts import SETTINGS_GROUP, part
from .scene.star_lamp import is_star
from .shading import splices

_GRADIENTS = [key for key, setting in SETTINGS.items() if setting.kind is Kind.GRADIENT]


class System(Handle):
    """A star and all that orbits it, as they are now."""

    @property
    def star(self) -> Body:
        return Body(self._among(bpy.data.objects, "star"))

    @property
    def bodies(self) -> list[Body]:
        """The star, and then each planet from the inside out, followed by its moons."""
        return list(map(Body, system.family_of(self.star.object)))

    def stage(self) -> Object:
        """Give the scene a dark sky and a new camera that holds every body. Returns the camera."""
        scene, collection = destination()
        update_matrices()
        style_stage.set_up_render(scene, REALISTIC)
        stage.darken_sky(scene)
        camera = system.add_camera(scene, collection, system.family_of(self.star.object))
        motion.carry_along(camera, self.star.object)
        return camera


def add_system(
    seed: int, bodies: int, star: Source | None = None, settings: Mapping[str, Any] | None = None
) -> System:
    """Every body is computed before the file is touched."""
    plan = plan_system(seed, bodies, star, settings)
    members = list(_with_centres(plan.star, None))
    builds = [finish(compute_whole(member.settings)) for member, _ in members]
    timer, objects = scene_clock(), _blank_planets(members)
    (scene, parent), middle = destination(), objects[plan.star.name]
    collection = bpy.data.collections.new(f"{plan.star.name} System")
    for (member, centre), build in zip(members, builds, strict=True):
        obj: Any = objects[member.name]
        with store.with_images(member.settings.as_dict()) as values:
            store.write(obj, values)
        rebuild.commit(obj, build)
        obj.name = obj.data.name = member.name
        obj.location = scene.cursor.location
        motion.follow_clock(obj, timer)
        motion.write(obj, checked_among(MOTION_SETTINGS, member.motion))
        if centre:
            motion.set_centre(obj, objects[centre.name])
        sun.follow(obj, middle)
        collection.objects.link(obj)
    collection.objects.link(system.new_belt(plan, middle, timer))
    parent.children.link(collection)
    upkeep.tidy()
    update_matrices()
    for obj in objects.values():
        obj.location = obj.matrix_world.translation  # where it will be left if its centre is deleted
    return System(middle)


def system_of(star: Body | Object) -> System:
    obj = motion_of(star).object
    refuse(obj, "" if is_star(obj) else "is not a star")
    return System(obj)


def _with_centres(member: Member, centre: Member | None) -> Iterator[tuple[Member, Member | None]]:
    yield member, centre
    for moon in member.moons:
        yield from _with_centres(moon, member)


def _blank_planets(members: list[tuple[Member, Member | None]]) -> dict[str, Object]:
    """By name. The first of each family has its nodes built, and the others are copied from it."""
    firsts: dict[str, Object] = {}
    objects: dict[str, Object] = {}
    for member, centre in members:
        settings, first = member.settings, firsts.get(member.settings.terrain.family)
        with copies.duplicating(first) if first else nullcontext(new_planet(member.name, settings)) as obj:
            # Upkeep would add these nodes too, at ten times the cost.
            splices.add_loop(part(obj, SETTINGS_GROUP))
            if centre:
                starlight.add_nodes(obj, casters=len(member.moons) + (centre != members[0][0]))
            store.write(obj, {key: settings[key] for key in _GRADIENTS})
        objects[member.name] = obj
        firsts.setdefault(settings.terrain.family, obj)
    return objects
