"""Users' colour, cloud and night maps.

Each takes over some outputs of the planet's groups through a second Group Output node. The group's own
nodes stay as they are, and a planet without such a map has nothing more to build or to render.
"""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

from bpy.types import Image, NodeTree

from .close.view import close_sight
from .night import darkness
from .nodes.functions import clamp, log, minimum, panorama, saturate, turned
from .nodes.graph import Socket, adding_to, node, only_node
from .nodes.sockets import Vector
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


def _given(name: str) -> Any:
    return only_node("NodeGroupInput").outputs[name]


def _ground(own: OwnMap) -> dict[str, object]:
    return {"Ground Features": own.here() * Vector(_given("Tint"))}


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
    white = _read(own.image, turned(Vector(_given("Up")), "Z", angle)).dot((1 / 3, 1 / 3, 1 / 3))
    cover = minimum(white * white, 0.98) * saturate(planet.number("clouds.coverage") * 2)
    return {"Excess": cover * 2, "Thickness": -log(1 - cover) * planet.number("clouds.density") * 1.5}


def _lights(own: OwnMap) -> dict[str, object]:
    up, brightness = Vector(_given("Up")), own.planet.number("night.brightness") * _NIGHT_GAIN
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


def take_over(tree: NodeTree, key: str, outputs: Outputs, own: OwnMap) -> None:
    """The new nodes are put in a frame that is named by the setting's key."""
    before = set(tree.nodes)
    (usual,) = (found for found in _exits(tree) if found.is_active_output)
    with adding_to(tree):
        values = {socket.name: Socket(socket.links[0].from_socket) for socket in usual.inputs if socket.links}
        taken: Any = node("NodeGroupOutput", values | outputs(own))
        taken.is_active_output = True
        added = [found for found in tree.nodes if found not in before]
        frame = node("NodeFrame", name=key, label=key)
    top = max(found.location.y for found in before) + 500
    for index, found in enumerate(added):
        found.parent, found.location = frame, (usual.location.x - 200 * (len(added) - 1 - index), top)


def give_back(tree: NodeTree, key: str) -> None:
    if frame := tree.nodes.get(key):
        for found in [*(found for found in tree.nodes if found.parent == frame), frame]:
            tree.nodes.remove(found)
        _exits(tree)[0].is_active_output = True


def _exits(tree: NodeTree) -> list[Any]:
    return [found for found in tree.nodes if found.type == "GROUP_OUTPUT"]
