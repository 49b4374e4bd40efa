"""The commands render and build."""

import argparse
from pathlib import Path
from typing import Any

from ..core.errors import PlanetError
from ..core.files import cannot_write, staged_file
from ..core.settings import preset_files
from ..core.settings.finish import FINISH_SETTINGS
from ..core.settings.sections.style import PIXEL, REALISTIC
from ..core.settings.sky import SKY_SETTINGS
from ..core.views import VIEWS
from .batch import add_batches, planet_changes
from .console import STDERR, STDOUT, ProgressBar, silenced
from .options import add_planet_command, given_among, parse_frames, parse_samples, parse_size
from .subjects import add_system_option, adder_of

_SUFFIXES = {"render": (".png", ".jpg", ".jpeg", ".exr", ".mp4"), "build": (".blend",)}
_SUMMARIES = {"render": "render a picture or a film", "build": "save the scene that render would render"}


def add_commands(commands: Any) -> None:
    for name, summary in _SUMMARIES.items():
        command = add_planet_command(commands, name, summary, ", ".join(_SUFFIXES[name]))
        option = command.add_argument
        option("--engine", type=str.lower, choices=("cycles", "eevee"), default="cycles")
        option("--size", type=parse_size, default=(1024, 1024), metavar="WxH", help="default: 1024x1024")
        option("--samples", type=parse_samples, default=16, help="default: 16")
        option("--frames", type=parse_frames, metavar="A-B")
        add_system_option(command)
        option("--transparent", action="store_true", help="alpha, and no sky")
        option("--no-finish", dest="finish", action="store_false", help="no bloom, vignette or grade")
        option("--view", type=str.lower, choices=VIEWS, default="orbit")
        add_batches(command, _shoot, sheets=name == "render")


def _shoot(arguments: argparse.Namespace) -> list[Path]:
    changes = planet_changes(arguments)
    sky, finish = given_among(SKY_SETTINGS, arguments), given_among(FINISH_SETTINGS, arguments)
    settings = preset_files.resolve(arguments.source, arguments.seed, changes)
    seed, is_photograph = settings.seed, settings.style.mode == REALISTIC
    if settings.style.mode == PIXEL and (sky or finish):
        raise PlanetError(f"{next(iter(sky | finish))} would add colours to pixel art's palette")
    add = adder_of(arguments, seed, changes)
    _check_output(arguments)
    # Importing Blender takes a moment, so it waits until the input is known to be good.
    from .. import add_finish, add_sky, system_of
    from ..exchange import contact_sheet, output

    shot = output.Shot(
        arguments.engine, arguments.size, arguments.samples, arguments.frames, arguments.transparent
    )
    with silenced(STDOUT), silenced(STDERR):
        output.empty_scene(shot)
        body = add()
        if not arguments.transparent and (is_photograph or sky):
            add_sky(settings={"sky.seed": seed} | sky)
        if arguments.system:
            system_of(body).stage()
        elif (
            VIEWS[arguments.view].is_landed and arguments.frames and arguments.frames[0] < arguments.frames[1]
        ):
            body.descend()
        else:
            body.stage(arguments.view)
        if arguments.finish and (is_photograph or finish) and arguments.output.suffix.lower() != ".exr":
            add_finish(finish)
        if arguments.sheet:
            contact_sheet.caption(str(seed))
    # What a renderer has to say of its own failure must be heard.
    with silenced(STDOUT), ProgressBar() as bar:
        if arguments.name == "render":
            return output.render(arguments.output, shot, bar.show_frames)
        return [output.save_blend(arguments.output)]


def _check_output(arguments: argparse.Namespace) -> None:
    suffix, suffixes = arguments.output.suffix.lower(), _SUFFIXES[arguments.name]
    if suffix not in suffixes:
        raise PlanetError(f"The output must end in {' or '.join(suffixes)}, not {arguments.output.name!r}")
    if arguments.transparent and suffix in {".jpg", ".jpeg", ".mp4"}:
        raise PlanetError(f"A {suffix} file has no alpha; use .png or .exr with --transparent")
    if suffix == ".mp4" and any(side % 2 for side in arguments.size):
        raise PlanetError("An .mp4 needs an even width and height")
    numbered = arguments.frames and suffix not in {".mp4", ".blend"}
    try:
        with staged_file(arguments.output) as staged:
            # The longest name that will be written must be one that the disk accepts.
            probe = staged.with_stem(f"{staged.stem}_{arguments.frames[1]:04}") if numbered else staged
            probe.touch()
            probe.unlink()
    except OSError as error:
        raise cannot_write(arguments.output, error) from error
