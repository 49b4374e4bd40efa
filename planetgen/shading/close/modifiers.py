"""The Geometry Nodes of a planet's detail: the sea's rise and fall, and its stones and plants."""

from itertools import product
from math import tau

from bpy.types import NodeTree

from ...core.ground.props import COARSENESS_STEP, Prop
from ..nodes.functions import value, vector, vector_value
from ..nodes.geometry import joined, named, new_modifier_group, placed, position
from ..nodes.graph import Socket, building, node
from ..nodes.sockets import Geometry
from .land import HEIGHT
from .props import TRAITS
from .waves import FRAMES_A_SECOND, wave_height

SPACING, UPRIGHT = "planet_spacing", "planet_upright"
"""Attributes: the metres between the sea's vertices, and the way that each stone or plant stands."""
SITE, RELIEF, FRAME = "site", "relief", "frame"
COARSENESSES = range(3)


def new_blank_group() -> NodeTree:
    tree = new_modifier_group("Planet Hidden Under Detail")
    with building(tree):
        node("NodeGroupOutput")
    return tree


def new_waves_group() -> NodeTree:
    tree = new_modifier_group("Planet Waves")
    with building(tree):
        up, level = (position() + vector_value(SITE)).normalized(), value("ocean.level")
        still = position() + up * (level * value(RELIEF))
        time = value(FRAME) * value("ocean.wave_speed") / FRAMES_A_SECOND
        rise = wave_height(
            still,
            up,
            level - named(HEIGHT).xyz[0],
            time,
            named(SPACING).xyz[0] * 1.5,
            value("ground.wave_height"),
        )
        node("NodeGroupOutput", {0: placed(Geometry(node("NodeGroupInput").outputs[0]), still + up * rise)})
    return tree


def shapes_name(prop: Prop, coarseness: int) -> str:
    return prop.name + ("", " FAR", " FURTHEST")[coarseness]


def new_props_group() -> NodeTree:
    """Each collection goes in the node that `shapes_name` names."""
    tree = new_modifier_group("Planet Rocks and Plants")
    with building(tree):
        points, (kind, scale, draw) = Geometry(node("NodeGroupInput").outputs[0]), named(TRAITS).xyz
        stood = node("FunctionNodeAlignRotationToVector", {"Vector": named(UPRIGHT)}).outputs[0]
        turned = node(
            "FunctionNodeRotateRotation",
            {0: Socket(stood), 1: vector(0, 0, draw * (97 * tau))},
            rotation_space="LOCAL",
        )
        common = {
            "Points": points,
            "Pick Instance": True,
            "Instance Index": draw * 100_003,
            "Rotation": Socket(turned.outputs[0]),
            "Scale": scale,
        }
        parts = []
        for prop, coarseness in product(Prop, COARSENESSES):
            shapes = node(
                "GeometryNodeCollectionInfo",
                {"Separate Children": True, "Reset Children": True},
                name=shapes_name(prop, coarseness),
                label=shapes_name(prop, coarseness).title(),
            )
            inputs = common | {
                "Instance": Geometry(shapes.outputs[0]),
                "Selection": abs(kind - (prop + coarseness * COARSENESS_STEP)) < COARSENESS_STEP / 2,
            }
            parts.append(Geometry(node("GeometryNodeInstanceOnPoints", inputs).outputs[0]))
        node("NodeGroupOutput", {0: joined(*parts)})
    return tree
