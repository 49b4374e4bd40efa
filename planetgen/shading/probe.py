"""Copies of a planet's materials that put its bare surface into Cycles' passes.

The copies keep every node, the user's too. They differ in what they are told: that there is no air and
no shadow, and that the sun and the camera are overhead everywhere.
"""

from collections.abc import Mapping
from typing import Any

import bpy
from bpy.types import Material, Node, NodeSocket, NodeTree

from ..compat import node_tree_of
from . import splices
from .biomes import climate
from .illumination import daylight, needs_march
from .night import city_lights
from .nodes.functions import attribute, geometry, glossy, vector
from .nodes.graph import Socket, adding_to, current_tree, feed, node, only_node
from .nodes.groups import STAMP
from .nodes.sockets import Float, Shader, Vector, fixed
from .regolith import dust_gain
from .sea import shore
from .settings_group import SUN_DIRECTION, SUN_IS_POINT, SUN_LIGHT, Planet
from .terrain import terrain

CLIMATE_PASS = "climate"
"""The year's mean temperature, the summer's, and wetness."""
WATER_PASS = "water"
"""All water, the part of it that is rivers and lakes, and those with wider rivers, even under the sea."""
RAY_START, RAY_HEADING = "ray_start", "ray_heading"
SHINE = 0.02
"""The first channel of the glossy pass on open water. The second is the first times the roughness."""

_TYPICAL_COSINE = 0.7  # of the angles from overhead to the eye and to the sun, over a lit disc
_TYPICAL_DUST_GAIN = 1.22  # over the disc of a gibbous moon
_BARE = {
    "atmosphere.density": 0,
    "atmosphere.thickness": 0.001,
    "clouds.relief": 0,
    "giant.day_glow": 1,
    "rings.rocks": 0,
    "style.pixels": 100_000,  # so fine that a sprite's middle pixel is the shaded point
    SUN_IS_POINT: 0,
    # Wherever the copies lie, no star's distance or eclipse dims them.
    splices.FALLOFF: 2,
    **{splices.caster_names(slot)[1]: 0 for slot in range(splices.MAX_CASTERS)},
}
_NOON = {SUN_LIGHT: (4, 4, 4)}
_OVER_THE_BASE = ("Metallic", "Specular IOR Level", "Transmission Weight", "Coat Weight", "Sheen Weight")
_REFLECTORS = {"BSDF_DIFFUSE", "BSDF_PRINCIPLED", "BSDF_TOON"}


class Probe:
    """It makes datablocks, and leaves them for its caller to remove."""

    def __init__(
        self,
        settings: Any,
        parts: Mapping[str, Any],
        values: Mapping[str, Any],
        distance: float,
        for_model: bool,
    ) -> None:
        """`values` are the settings'. The camera's `distance` decides the materials' finest detail.

        A model's materials look the same from every side, so theirs are the colours of a typical sight.
        """
        self._parts, self._distance, self._for_model = parts, distance, for_model
        self._functions = {block: role.partition(" ")[0] for role, block in parts.items()}
        self._settings = still_copy(settings, _NOON | dict(values) | _BARE)
        self._copies: dict[Any, Any] = {settings: self._settings}
        if SUN_DIRECTION not in values:
            with adding_to(self._settings):
                feed(only_node("NodeGroupOutput").inputs[SUN_DIRECTION], geometry("Incoming"))

    def of(self, material: Material) -> Material:
        return self._copied(material)

    def add_readings(self, material: Material, river_width: float) -> None:
        """Make one of the copies fill the climate's and the water's passes too."""
        groups = {role: self._copies[part] for role, part in self._parts.items() if part in self._copies}
        planet = Planet(self._settings, dict(self._parts), groups)
        with adding_to(node_tree_of(material)):
            ground = terrain(planet)
            here = climate(planet, ground.up, ground.height)
            bold = Planet(still_copy(self._settings, {"erosion.rivers": river_width}), planet.images)
            widened = climate(bold, ground.up, ground.height)
            sea = shore(planet, ground.height, fixed(0), ground.up, ground.up).cover
            is_living = planet.number("is_living")
            fresh = here.fresh_water * (1 - sea) * is_living
            readings = {
                CLIMATE_PASS: vector(here.mean, here.summer, here.wetness),
                WATER_PASS: vector(sea + fresh, fresh, widened.fresh_water * is_living),
            }
            for name, reading in readings.items():
                node("ShaderNodeOutputAOV", {"Color": reading}, aov_name=name)

    def _copied(self, block: Any) -> Any:
        if block not in self._copies:
            copy = self._copies[block] = still_copy(block, {})
            tree = node_tree_of(copy) if isinstance(copy, Material) else copy
            for link in [link for link in tree.links if link.is_muted]:
                tree.links.remove(link)  # or `_divert` would bring it back to life
            with adding_to(tree):
                for found in [found for found in tree.nodes if not found.mute]:
                    self._adapt(found)
        return self._copies[block]

    def _adapt(self, found: Any) -> None:
        if found.type == "GROUP" and found.node_tree:
            function = self._functions.get(found.node_tree)
            # Cycles cannot tell that these two are constant without air, and would work them out.
            if function == needs_march.__name__:
                _divert(found.outputs[0], Float(_constant(0.0)))
            elif function == daylight.__name__:
                _divert(found.outputs["Tint"], vector(1, 1, 1))
            elif dust_gain.__name__ in found.node_tree.get(STAMP, "").split():
                _divert(found.outputs[0], Float(_constant(_TYPICAL_DUST_GAIN if self._for_model else 1.0)))
            elif function == "_giant_colors" and self._for_model:
                for name in "Facing", "Lit":
                    _replace(found.inputs[name], _TYPICAL_COSINE)
            elif function == city_lights.__name__:
                # On the far side the sun has set, so every city is lit.
                _replace(found.inputs["Up"], -Vector(_source(found.inputs["Up"])))
            found.node_tree = self._copied(found.node_tree)
        elif found.type == "LIGHT_PATH":
            # As constants, these let Cycles drop all that other rays would need.
            for output in [output for output in found.outputs if output.is_linked]:
                _divert(output, Float(_constant(float(output.name == "Is Camera Ray"))))
        elif found.type == "CAMERA":
            _divert(found.outputs["View Distance"], Float(_constant(self._distance)))
        elif (
            found.type == "VECT_TRANSFORM" and found.convert_from == "CAMERA" and found.vector_type != "POINT"
        ):
            _divert(found.outputs[0], _from_overhead(Vector(_source(found.inputs[0]))))
        elif found.type == "BSDF_TRANSPARENT":
            # The alpha is the same, and no ray goes on to the far side.
            _divert(found.outputs[0], Shader(node("ShaderNodeHoldout").outputs[0]))
        elif found.type == "BSDF_GLOSSY":
            found.distribution = "GGX"  # as multiple scattering would tint the pass
            shine = Vector(_source(found.inputs["Color"])).dot((1 / 3, 1 / 3, 1 / 3))
            _replace(found.inputs["Color"], _with_roughness(shine, found))
        elif found.type == "BSDF_PRINCIPLED":
            # Its layers would dim the base colour's pass, and no pass holds its roughness.
            for name in _OVER_THE_BASE:
                _replace(found.inputs[name], 0)
            targets = [link.to_socket for link in found.outputs[0].links]
            coat = glossy(_with_roughness(SHINE, found), fixed(1), geometry("Normal"))
            coated = Shader(found.outputs[0]) + coat
            for target in targets:
                feed(target, coated)


def reflects(tree: Any) -> bool:
    """False for a material that draws its own light, whose colour is therefore its emission."""
    return any(
        found.type in _REFLECTORS or (found.type == "GROUP" and found.node_tree and reflects(found.node_tree))
        for found in tree.nodes
    )


def portal_material() -> Material:
    """Sends each of the camera's rays on from the place, and in the direction, that the mesh holds."""
    material = bpy.data.materials.new("Portal")
    tree = node_tree_of(material)
    tree.nodes.clear()
    with adding_to(tree):
        ray = {"Position": attribute(RAY_START), "Direction": attribute(RAY_HEADING)}
        node("ShaderNodeOutputMaterial", {"Surface": Shader(node("ShaderNodeBsdfRayPortal", ray).outputs[0])})
    return material


def still_copy(block: Any, values: Mapping[str, Any]) -> Any:
    """A copy with these values in the nodes of their names, and no keys or drivers.

    With them, Cycles would compile it anew for every band.
    """
    copy = block.copy()
    tree = copy if isinstance(copy, NodeTree) else node_tree_of(copy)
    tree.animation_data_clear()
    for holder in tree.nodes:
        if holder.name in values and holder.type in {"VALUE", "RGB"}:
            feed(holder.outputs[0], values[holder.name])
        elif holder.name in values and holder.type == "COMBXYZ":
            for socket, component in zip(holder.inputs, values[holder.name], strict=True):
                feed(socket, component)
    return copy


def _from_overhead(direction: Vector) -> Vector:
    """A direction in the space of a camera that looks straight down, with north at the top."""
    up, (x, y, z) = geometry("Incoming"), direction.xyz
    east = up.cross((0, 0, -1)).normalized()
    return east * x + up.cross(east) * y - up * z


def _with_roughness(shine: Float | float, reflector: Node) -> Vector:
    return vector(1, Float(_source(reflector.inputs["Roughness"])), 0) * shine


def _source(socket: Any) -> NodeSocket:
    """The output that feeds an input, or a new one with its value."""
    return socket.links[0].from_socket if socket.is_linked else _constant(socket.default_value)


def _constant(value: Any) -> Any:
    if isinstance(value, float):
        made: Any = node("ShaderNodeValue").outputs[0]
        made.default_value = value
        return made
    return vector(*value[:3]).output


def _replace(socket: Any, value: object) -> None:
    for link in socket.links:
        current_tree().links.remove(link)
    feed(socket, value)


def _divert(output: Any, to: Socket) -> None:
    for target in [link.to_socket for link in output.links]:
        feed(target, to)
