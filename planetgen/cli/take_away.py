"""The commands bake and export."""

import argparse
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

from ..core.baking import request
from ..core.files import staged_file, staging_folder
from ..core.settings import preset_files
from ..core.settings.schema import SETTINGS
from ..core.settings.sky import SKY_SETTINGS
from ..core.steps import Steps
from .batch import add_batches, planet_changes
from .console import STDERR, STDOUT, silenced, with_progress
from .options import add_planet_command, given_among, require_among

_BAKING = ("maps", "width", "layout", "normals", "height_format", "samples")
_EXPORTING = ("width", "resolution", "lods", "samples", "city_lights")


def add_commands(commands: Any) -> None:
    bake = add_planet_command(commands, "bake", "write flat maps of a planet", "a folder")
    export = add_planet_command(commands, "export", "write a model", ", ".join(request.MODEL_SUFFIXES))
    for command, run in (bake, _bake), (export, _export):
        add_batches(command, run)
        option = command.add_argument
        option(
            "--width",
            type=int,
            default=request.DEFAULT_WIDTH,
            help="texels around the equator; default: %(default)s",
        )
        option("--samples", type=int, help="for each texel; default: from 1 to 16, by the width")
    bake.add_argument("--maps", help=f"default: all that the body has, of {', '.join(request.MAPS)}")
    for name, choices in (
        ("layout", request.LAYOUTS),
        ("normals", request.NORMALS),
        ("height-format", request.HEIGHT_FORMATS),
    ):
        bake.add_argument(f"--{name}", type=str.lower, choices=choices, default=next(iter(choices)))
    export.add_argument(
        "--resolution", type=int, help="segments along a cube's edge; default: mesh.resolution"
    )
    export.add_argument("--lods", type=int, default=1, help="levels of detail, each with half the resolution")
    export.add_argument("--city-lights", action="store_true", help="keep them, though they shine by day too")


def _bake(arguments: argparse.Namespace) -> list[Path]:
    options, changes = {name: getattr(arguments, name) for name in _BAKING}, planet_changes(arguments)
    sky = given_among(SKY_SETTINGS, arguments)
    settings = preset_files.resolve(arguments.source, arguments.seed, changes)
    has_sky = "sky" in request.bake_request(settings, **options).maps
    require_among(SETTINGS | (SKY_SETTINGS if has_sky else {}), arguments, "the maps that are being baked")
    # The folder itself is made only once the planet is.
    with staging_folder(next(filter(os.path.exists, (arguments.output, *arguments.output.parents)))):
        pass
    sky = {"sky.seed": settings.seed} | sky if has_sky else None
    return _run(arguments, changes, sky, lambda body: body.bake_steps(arguments.output, **options))


def _export(arguments: argparse.Namespace) -> list[Path]:
    options, changes = {name: getattr(arguments, name) for name in _EXPORTING}, planet_changes(arguments)
    settings = preset_files.resolve(arguments.source, arguments.seed, changes)
    require_among(SETTINGS, arguments, "a model")
    request.export_request(settings, arguments.output, **options)
    with staged_file(arguments.output):
        pass
    return _run(arguments, changes, None, lambda body: body.export_steps(arguments.output, **options))


def _run(
    arguments: argparse.Namespace,
    changes: dict[str, Any],
    sky: dict[str, Any] | None,
    work: Callable[[Any], Steps[list[Path]]],
) -> list[Path]:
    # Importing Blender takes a moment, so it waits until the input is known to be good.
    from .. import add, add_sky
    from ..exchange.output import empty_file

    with silenced(STDOUT), silenced(STDERR):
        empty_file()
        body = add(arguments.source, arguments.seed, changes)
        if sky:
            add_sky(settings=sky)
    with silenced(STDOUT):
        return with_progress(work(body))
