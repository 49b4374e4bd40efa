"""Lighting a planet, framing it, and putting other things into its air. `Body` offers these as methods."""

from bpy.types import Material, Object

from .core.errors import PlanetError
from .core.settings.sections.style import REALISTIC
from .core.views import View
from .scene import haze, landing, motion, stage, store, style_stage, sun
from .scene.context import destination, update_matrices
from .scene.handles import refuse
from .scene.parts import parts_of
from .scene.properties import why_read_only
from .scene.star_lamp import is_star


def light(obj: Object) -> Object:
    """Make it follow the scene's sun or star, or a new sun. Returns that."""
    scene, collection = destination()
    lamp = obj if is_star(obj) else sun.first_sun(scene) or sun.add_sun(scene, collection)
    sun.follow(obj, lamp)
    return lamp


def frame(obj: Object, view: View) -> Object:
    """Returns the camera."""
    scene, collection = destination()
    refuse(obj, "has been landed on; take off to stage it from space" * bool(landing.carrier_of(obj)))
    stage.require_ground(obj, view)
    lamp = sun.sun_of(obj)
    if lamp and why_read_only(obj):
        # A linked planet can follow only the sun of its own file.
        if not (sun.first_sun(scene) or sun.is_sun_in(scene, lamp)):
            collection.objects.link(lamp)
    elif not (lamp and sun.is_sun_in(scene, lamp)):
        refuse(obj, why_read_only(obj))
        lamp = light(obj)
    update_matrices()
    settings = store.read(obj).in_effect
    camera = stage.add_camera(scene, collection, obj, settings, lamp, view)
    motion.carry_along(camera, obj)
    style_stage.set_up_render(scene, settings.style.mode)
    if settings.style.mode == REALISTIC:
        stage.darken_sky(scene)
    else:
        style_stage.add_backdrop(scene, obj, settings.style.mode)
    return camera


def add_haze(obj: Object, material: Material) -> None:
    if not isinstance(material, Material) or not material.is_editable:
        raise PlanetError(f"{getattr(material, 'name', material)!r} is not a material that can be edited")
    refuse(obj, "is a star, and has no air" * is_star(obj))
    if material not in parts_of(obj).values():
        haze.add_haze(obj, material)
