"""The command line: `planetgen ...`, or `blender --command planetgen ...`."""

import argparse
import signal
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NoReturn

from ..core.errors import PlanetError
from ..core.files import made_folder
from ..core.settings import preset_files
from . import shoot, sprites, take_away


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise PlanetError(" ".join(message.split()))


def main() -> None:
    # Python would handle Ctrl+C only once Blender has rendered every frame.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    sys.exit(run(sys.argv[1:]))


def run(argv: Sequence[str]) -> int:
    try:
        arguments = _parser().parse_args(argv)
        arguments.command(arguments)
    except PlanetError as error:
        print(f"planetgen: {error}", file=sys.stderr)
        return 2
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(prog="planetgen", description="Make planets with Blender.")
    commands = parser.add_subparsers(required=True, dest="name")
    commands.add_parser("presets", help="list the presets").set_defaults(command=_presets)
    shoot.add_commands(commands)
    sprites.add_commands(commands)
    take_away.add_commands(commands)
    package = commands.add_parser("package", help="build the extension's zip")
    package.add_argument("-o", "--output", required=True, type=Path, metavar="FOLDER")
    package.set_defaults(command=_package)
    return parser


def _presets(_: argparse.Namespace) -> None:
    print("\n".join(preset_files.BUILT_IN))


def _package(arguments: argparse.Namespace) -> None:
    from ..exchange.extension import package

    print(package(made_folder(arguments.output)))
