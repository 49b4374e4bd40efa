"""The materials and the modifier of each style, for each family of body."""

from collections.abc import Mapping
from functools import partial

from bpy.types import Image, NodeTree

from ...core.settings.sections.style import PIXEL, REALISTIC, TOON
from ..materials import RECIPES, SURFACES, Recipe
from ..nodes.geometry import joined
from ..nodes.graph import building, node
from ..nodes.sockets import Geometry
from ..shells import lamp_instance, new_shells_group
from . import pixel, toon

SURFACE = "surface"


def recipes_of(mode: str, family: str) -> dict[str, Recipe]:
    """By the label of the node that sets each, and SURFACE for the mesh's own."""
    name, color = f"Planet {mode.title()}", RECIPES[SURFACES[family]].viewport_color
    if mode == PIXEL:
        return {
            SURFACE: Recipe(f"{name} Surface", family, partial(pixel.surface, family=family), color),
            "canvas": Recipe(f"{name} Canvas", family, partial(pixel.canvas, family=family)),
        }
    recipes = {
        SURFACE: Recipe(f"{name} Surface", "", partial(toon.surface, family=family), color),
        "halo": Recipe(f"{name} Halo", "", partial(toon.halo, family=family)),
        "ring_material": RECIPES["ring_material"]._replace(name=f"{name} Rings", shader=toon.rings),
        "rock_material": RECIPES["rock_material"]._replace(name=f"{name} Ring Rocks", shader=toon.rocks),
    }
    if family != "star":
        recipes["line"] = Recipe(f"{name} Line", "", toon.line)
    if family == "solid":
        recipes["clouds"] = Recipe(f"{name} Clouds", "", toon.clouds)
    return recipes


def role_in(mode: str, family: str, label: str) -> str:
    return f"{mode} {family} {label}"


def surface_role(mode: str, family: str) -> str:
    """Of the mesh's own material."""
    return SURFACES[family] if mode == REALISTIC else role_in(mode, family, SURFACE)


def new_style_shells(mode: str, family: str, images: Mapping[str, Image]) -> NodeTree:
    tree = new_shells_group()
    tree.name = f"Planet {mode.title()} Shells"
    with building(tree):
        terrain = Geometry(node("NodeGroupInput").outputs[0])
        shells = (toon if mode == TOON else pixel).shells(terrain, family, images)
        node("NodeGroupOutput", {0: joined(lamp_instance(), shells) if family == "star" else shells})
    return tree
