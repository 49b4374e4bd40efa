"""Makes the groups of earlier formats read later settings, so an upgrade leaves their materials alone."""

from collections.abc import Callable
from functools import partial

from bpy.types import NodeTree

from .giant import by_day
from .nodes.graph import building
from .nodes.sockets import Float, Vector
from .nodes.takeover import given
from .settings_group import Planet
from .smog import hooded, layered
from .splices import splice

Change = Callable[[Planet, Vector], Vector]


def _line() -> tuple[Vector, Vector]:
    return Vector(given("Point")), Vector(given("Ray"))


def _length() -> Float:
    return Float(given("Length"))


_CHANGES: dict[int, dict[str, tuple[str, Change]]] = {
    6: {
        "from_space": ("Added", lambda planet, added: hooded(planet, added, *_line())),
        "air_before": ("Added", lambda planet, added: hooded(planet, added, *_line(), _length())),
        "open_sky": (
            "Added",
            lambda planet, added: layered(planet, added, *_line(), _length(), Vector(given("Sun"))),
        ),
        "_giant_colors": ("Glow", lambda planet, heat: by_day(planet, heat, Float(given("Lit")))),
    }
}
"""By the format that brought them and by function, the outputs that change."""


def retrofit(planet: Planet, function: str, tree: NodeTree, saved_format: int) -> None:
    for since, changes in _CHANGES.items():
        if since > saved_format and function in changes:
            output, change = changes[function]
            with building(tree):
                splice(output, Vector, partial(change, planet))
