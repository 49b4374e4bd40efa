"""Users' colour, cloud and night maps.

Each takes over some outputs of the planet's groups, so a planet without such a map has nothing
more to build or to render.
"""

import math
from collections.abc import Callable
from typing import NamedTuple

from bpy.types import Image

from .close.view import close_sight
from .night import darkness
from .nodes.functions import clamp, log, minimum, panorama, saturate, turned
from .nodes.sockets import Vector
from .nodes.takeover import given
from .settings_group import FRAME, Planet
from .terrain import rest_position


class OwnMap(NamedTuple):
    planet: Planet
    image: Image
    has_detail: bool
    """The ground is then made of other objects, whose own space is not the planet's."""

    def here(self) -> Vector:
        return _read(self.image, close_sight(self.planet).point if self.has_detail else rest_position())


Outputs = Callable[[OwnMap], dict[str, object]]

_NIGHT_GAIN = 3  # brings a photograph's lights up to the planet's own


def _read(image: Image, up: Vector) -> Vector:
    """The filter would blend each pole with the other, so it stops at the middle of the last row."""
    level, steepest = up * (1, -1, 0), 1 / math.tan(math.pi / 2 / max(image.size[1], 2))
    reach = level.length() * steepest
    return panorama(image, clamp(up.dot((0, 0, 1)), -reach, reach) * (0, 0, 1) + level)


def _ground(own: OwnMap) -> dict[str, object]:
    return {"Ground Features": own.here() * Vector(given("Tint"))}


def _water(own: OwnMap) -> dict[str, object]:
    return {"Water Color": own.here()}


def _no_ice(_own: OwnMap) -> dict[str, object]:
    return {"Cover": 0, "Burial": 0}


def _cloud_tops(own: OwnMap) -> dict[str, object]:
    return {"Color": own.here()}


def _clouds(own: OwnMap) -> dict[str, object]:
    planet = own.planet
    angle = (
        (planet.number(FRAME) + planet.number("clouds.time"))
        * planet.number("clouds.speed")
        * (-math.pi / 180)
    )
    white = _read(own.image, turned(Vector(given("Up")), "Z", angle)).dot((1 / 3, 1 / 3, 1 / 3))
    cover = minimum(white * white, 0.98) * saturate(planet.number("clouds.coverage") * 2)
    thickness = -log(1 - cover) * planet.number("clouds.density") * 1.5
    return {"Excess": cover * 2, "Thickness": thickness, "Heaped": 0}


def _lights(own: OwnMap) -> dict[str, object]:
    up, brightness = Vector(given("Up")), own.planet.number("night.brightness") * _NIGHT_GAIN
    return {"City Lights": _read(own.image, up) * (darkness(own.planet, up) * brightness)}


TAKEOVERS: dict[str, dict[str, Outputs]] = {
    "own_maps.color": {
        "ground_features": _ground,
        "water_color": _water,
        "polar_ice": _no_ice,
        "snow_and_ice": _no_ice,
        "_giant_colors": _cloud_tops,
    },
    "own_maps.clouds": {"cloud": _clouds},
    "own_maps.night": {"city_lights": _lights},
}
"""By setting, the groups that it changes, and the outputs that it gives each."""
