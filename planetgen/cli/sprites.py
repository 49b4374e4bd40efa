"""The command sprites."""

import argparse
from typing import Any

from ..core.files import staged_file
from ..core.settings import preset_files
from ..core.settings.declaration import Kind
from ..core.settings.sprites import SPRITE_SETTINGS, sprites_for
from .console import STDERR, STDOUT, silenced, with_progress
from .options import add_planet_command, assignment


def add_commands(commands: Any) -> None:
    command = add_planet_command(commands, "sprites", "render one turn as a sprite sheet, with alpha", ".png")
    command.set_defaults(command=_sprites)
    for key, setting in SPRITE_SETTINGS.items():
        command.add_argument(
            f"--{key}",
            type=int if setting.kind is Kind.INTEGER else str.lower,
            choices=setting.choices or None,
            default=setting.default,
            help=f"{setting.description}. Default: {setting.default}",
        )


def _sprites(arguments: argparse.Namespace) -> None:
    changes = dict(map(assignment, arguments.set))
    options = {key: getattr(arguments, key) for key in SPRITE_SETTINGS}
    preset_files.resolve(arguments.source, arguments.seed, changes)
    sprites_for(arguments.output, options)
    with staged_file(arguments.output):
        pass  # entering proves that the folder is writable
    # Importing Blender takes a moment, so it waits until the input is known to be good.
    from .. import add
    from ..exchange import output

    with silenced(STDOUT), silenced(STDERR):
        output.empty_file()
        body = add(arguments.source, arguments.seed, changes)
    with silenced(STDOUT):
        with_progress(body.sprite_steps(arguments.output, **options))
    print(arguments.output)
