"""What render and build put in the scene: a planet or a solar system, and its motion."""

import argparse
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from ..core.errors import PlanetError
from ..core.settings.motion import SPIN_SETTINGS, TIME_SETTINGS
from ..core.settings.system import BODIES
from ..core.system import plan_system
from .options import given_among

if TYPE_CHECKING:
    from ..api import Body


def add_system_option(command: argparse.ArgumentParser) -> None:
    summary = f"a solar system around SOURCE, which is a star; default: {BODIES.default} bodies"
    command.add_argument(
        "--system", nargs="?", type=int, const=BODIES.default, metavar="BODIES", help=summary
    )


def adder_of(arguments: argparse.Namespace, seed: int, changes: dict[str, Any]) -> Callable[[], "Body"]:
    """Checks the input, with no Blender. The result adds the planet, or the system and returns its star."""
    spin, time = given_among(SPIN_SETTINGS, arguments), given_among(TIME_SETTINGS, arguments)
    if arguments.system is not None:
        plan_system(seed, arguments.system, arguments.source, changes)
        if arguments.view != "orbit":
            raise PlanetError("--view is for one planet, and not for a system")

    def add_subject() -> "Body":
        from .. import add, add_system, motion_of, set_time

        if arguments.system:
            body = add_system(seed, arguments.system, arguments.source, changes).star
        else:
            body = add(arguments.source, arguments.seed, changes)
        if spin:
            motion_of(body).update(spin)
        if time:
            set_time(time)
        return body

    return add_subject
