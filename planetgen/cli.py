"""The command line: `planetgen ...`, or `blender --command planetgen ...`."""

import argparse
import os
import re
import signal
import sys
import tomllib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NoReturn

from .core.errors import PlanetError, SettingError
from .core.files import staged_file
from .core.settings import preset_files
from .core.settings.declaration import Kind
from .core.settings.finish import FINISH_SETTINGS
from .core.settings.schema import SETTINGS
from .core.settings.sky import SKY_SETTINGS
from .core.settings.validation import checked_among, setting_among
from .core.views import VIEWS

MAX_SIDE, MAX_SAMPLES, MAX_FRAME = 16_384, 65_536, 1_000_000

_STDOUT, _STDERR = 1, 2
_SUFFIXES = {"render": (".png", ".jpg", ".jpeg", ".exr", ".mp4"), "build": (".blend",)}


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
    for name, summary in (
        ("render", "render a picture or a film"),
        ("build", "save the scene that render would render"),
    ):
        command = commands.add_parser(name, help=summary, description=summary)
        command.set_defaults(command=_shoot)
        option = command.add_argument
        option("source", metavar="SOURCE", help="a preset's name or a TOML file")
        option("-o", "--output", required=True, type=Path, help=", ".join(_SUFFIXES[name]))
        option("--seed", type=int)
        option("--set", action="append", default=[], metavar="KEY=VALUE", help="change a setting; repeatable")
        option("--engine", type=str.lower, choices=("cycles", "eevee"), default="cycles")
        option("--size", type=_size, default=(1024, 1024), metavar="WxH", help="default: 1024x1024")
        option("--samples", type=_samples, default=16, help="default: 16")
        option("--frames", type=_frames, metavar="A-B")
        option("--transparent", action="store_true", help="alpha, and no sky")
        option("--no-finish", dest="finish", action="store_false", help="no bloom, vignette or grade")
        option("--view", type=str.lower, choices=VIEWS, default="orbit")
    package = commands.add_parser("package", help="build the extension's zip")
    package.add_argument("-o", "--output", required=True, type=Path, metavar="FOLDER")
    package.set_defaults(command=_package)
    return parser


def _presets(_: argparse.Namespace) -> None:
    print("\n".join(preset_files.BUILT_IN))


def _shoot(arguments: argparse.Namespace) -> None:
    given = dict(map(_assignment, arguments.set))
    changes, sky, finish = (
        checked_among(declared, {key: value for key, value in given.items() if key in declared})
        for declared in (SETTINGS, SKY_SETTINGS, FINISH_SETTINGS)
    )
    seed = preset_files.resolve(arguments.source, arguments.seed, changes).seed
    _check_output(arguments)
    # Importing Blender takes a moment, so it waits until the input is known to be good.
    from . import add, add_finish, add_sky
    from .exchange import output

    shot = output.Shot(
        arguments.engine, arguments.size, arguments.samples, arguments.frames, arguments.transparent
    )
    with _silenced(_STDOUT), _silenced(_STDERR):
        output.empty_scene(shot)
        body = add(arguments.source, arguments.seed, changes)
        if not arguments.transparent:
            add_sky(settings={"sky.seed": seed} | sky)
        body.stage(arguments.view)
        if arguments.finish and arguments.output.suffix.lower() != ".exr":
            add_finish(finish)
    # What a renderer has to say of its own failure must be heard.
    with _silenced(_STDOUT):
        if arguments.name == "render":
            written = output.render(arguments.output, shot, _show_progress)
        else:
            written = [output.save_blend(arguments.output)]
    print(*written, sep="\n")


def _show_progress(done: int, frames: int) -> None:
    if frames > 1 and sys.stderr.isatty():
        print(f"Frame {done} of {frames}", end="\r" if done < frames else "\n", file=sys.stderr)


@contextmanager
def _silenced(descriptor: int) -> Iterator[None]:
    """Blender writes hundreds of lines a frame, below the level of Python's streams."""
    sys.stdout.flush()
    original = os.dup(descriptor)
    try:
        with open(os.devnull, "wb") as nowhere:
            os.dup2(nowhere.fileno(), descriptor)
        yield
    finally:
        sys.stdout.flush()
        os.dup2(original, descriptor)
        os.close(original)


def _package(arguments: argparse.Namespace) -> None:
    from .exchange.extension import package

    try:
        arguments.output.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise _cannot_write(arguments.output, error) from error
    print(package(arguments.output))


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
        raise _cannot_write(arguments.output, error) from error


def _cannot_write(path: Path, error: OSError) -> PlanetError:
    return PlanetError(f"Cannot write to {str(path)!r}: {error.strerror}")


def _assignment(text: str) -> tuple[str, Any]:
    """KEY=VALUE, where the value is written as in TOML and text needs no quotes."""
    key, equals, value = text.partition("=")
    if not equals:
        raise SettingError(f"--set takes KEY=VALUE, not {text!r}")
    setting = setting_among(SETTINGS | SKY_SETTINGS | FINISH_SETTINGS, key)
    if setting.kind in {Kind.IMAGE, Kind.CHOICE} or (setting.kind is Kind.COLOR and "[" not in value):
        return setting.key, value.strip("\"'")
    try:
        return setting.key, tomllib.loads("value = " + re.sub(r"(?<!\d)\.(?=\d)", "0.", value.lower()))[
            "value"
        ]
    except tomllib.TOMLDecodeError:
        return setting.key, value


def _whole_numbers(pattern: str, text: str, low: int, high: int, form: str) -> list[int]:
    match = re.fullmatch(pattern, text.strip().lower())
    numbers = [int(digits) for digits in match.groups() if digits] if match else []
    if not numbers or not all(low <= number <= high for number in numbers):
        raise argparse.ArgumentTypeError(f"must be {form} from {low} to {high:,}, not {text!r}")
    return numbers


def _size(text: str) -> tuple[int, int]:
    width, height = _whole_numbers(r"(\d+)x(\d+)", text, 4, MAX_SIDE, "WxH, each")
    return width, height


def _samples(text: str) -> int:
    return _whole_numbers(r"(\d+)", text, 1, MAX_SAMPLES, "a whole number")[0]


def _frames(text: str) -> tuple[int, int]:
    frames = _whole_numbers(r"(\d+)(?:-(\d+))?", text, 0, MAX_FRAME, "A-B, each")
    if frames[0] > frames[-1]:
        raise argparse.ArgumentTypeError(f"must run forward, not {text!r}")
    return frames[0], frames[-1]
