"""Runs a command for one seed or a range of them, randomised if asked."""

import argparse
import math
import shutil
import sys
from collections.abc import Callable, Mapping
from copy import copy
from functools import partial
from pathlib import Path
from typing import Any, TypeAlias

from ..core.errors import PlanetError
from ..core.files import cannot_write
from ..core.settings import preset_files, scopes, variation
from ..core.settings.schema import SETTINGS
from ..core.settings.sprites import MAX_SHEET_SIDE
from .console import STDOUT, ProgressBar, silenced
from .ledger import Ledger, recipe_of
from .options import assignment, parse_range

MAX_SEEDS = 10_000

Make: TypeAlias = Callable[[argparse.Namespace], list[Path]]
"""Does a command's work for one seed, and returns the files that it wrote."""


def add_batches(command: argparse.ArgumentParser, make: Make, sheets: bool = False) -> None:
    """Give a planet command its function and these options. `make` must read `planet_changes`."""
    command.set_defaults(command=partial(_run, make), sheet=False)
    option = command.add_argument
    option("--seeds", type=_parse_seeds, metavar="A-B", help="one numbered output for each")
    if sheets:
        option("--sheet", action="store_true", help="one contact sheet of the seeds; --size is each cell's")
    option(
        "--randomise",
        "--randomize",
        nargs="?",
        const="everything",
        type=_parse_scope,
        metavar="WHAT",
        help="vary the settings by the seed: shape, colors or everything",
    )
    option("--variation", type=float, metavar="0-1", help=f"default: {scopes.DEFAULT_AMOUNT}")
    option("--lock", action="append", default=[], metavar="KEY", help="or a section, to keep; repeatable")


def planet_changes(arguments: argparse.Namespace) -> dict[str, Any]:
    """What --randomise and --set do to the source. What is set is not randomised."""
    given = {key: value for key, value in map(assignment, arguments.set) if key in SETTINGS}
    settings = preset_files.resolve(arguments.source, arguments.seed, given)
    if not arguments.randomise:
        return given
    amount = scopes.DEFAULT_AMOUNT if arguments.variation is None else arguments.variation
    held = {*given, *scopes.keys_named(arguments.lock)}
    return variation.varied(settings, settings.seed, arguments.randomise, amount, held) | given


def _run(make: Make, arguments: argparse.Namespace) -> None:
    _check(arguments)
    if arguments.seeds is None:
        print(*make(arguments), sep="\n")
    elif arguments.sheet:
        print(_sheet(make, arguments))
    else:
        _each(make, arguments, arguments.output, show=True)


def _check(arguments: argparse.Namespace) -> None:
    if arguments.seeds and arguments.seed is not None:
        raise PlanetError("Give --seed or --seeds, not both")
    if arguments.sheet and not arguments.seeds:
        raise PlanetError("--sheet needs --seeds")
    if not arguments.randomise and (arguments.lock or arguments.variation is not None):
        raise PlanetError("--lock and --variation need --randomise")
    if arguments.randomise and arguments.seeds and "seed" in scopes.keys_named(arguments.lock):
        raise PlanetError("--seeds changes the seed, so it cannot be locked")


def _each(make: Make, arguments: argparse.Namespace, output: Path, show: bool) -> list[Path]:
    ledger, written, skipped = Ledger(output), [], 0
    with ProgressBar() as bar:
        for done, seed in enumerate(arguments.seeds):
            one = _for_seed(arguments, seed, output)
            recipe = _recipe(one)
            files = ledger.finished(recipe)
            bar.show(done / len(arguments.seeds), f"seed {seed}", item=1 / len(arguments.seeds))
            if files:
                skipped += 1
                bar.skip()
            else:
                files = make(one)
                ledger.record(recipe, files)
            written += files
            if show:
                bar.clear()
                print(*files, sep="\n", flush=True)
    if skipped:
        print(f"Skipped {skipped} of {len(arguments.seeds)}, which were finished", file=sys.stderr)
    return written


def _for_seed(arguments: argparse.Namespace, seed: int, output: Path) -> argparse.Namespace:
    one = copy(arguments)
    one.seed, one.seeds, one.output = seed, None, output.parent / f"{output.stem}_{seed:04}{output.suffix}"
    return one


def _recipe(one: argparse.Namespace) -> str:
    settings = preset_files.resolve(one.source, one.seed, planet_changes(one))
    options: Mapping[str, Any] = vars(one) | {"command": None, "output": one.output.name}
    return recipe_of(options, settings)


def _sheet(make: Make, arguments: argparse.Namespace) -> Path:
    """Its cells wait in a hidden folder until it is whole, so that a stopped run can go on."""
    path, columns = arguments.output, math.ceil(math.sqrt(len(arguments.seeds)))
    _check_sheet(arguments, columns)
    cells = path.with_name(f".{path.name}.cells") / "cell.png"
    ledger = Ledger(path)
    recipe = recipe_of({seed: _recipe(_for_seed(arguments, seed, path)) for seed in arguments.seeds})
    if ledger.finished(recipe):
        print("Skipped the sheet, which was finished", file=sys.stderr)
        return path
    try:
        cells.parent.mkdir(exist_ok=True)
    except OSError as error:
        raise cannot_write(path, error) from error
    try:
        pictures = _each(make, arguments, cells, show=False)
    except PlanetError:
        if not any(cells.parent.iterdir()):
            cells.parent.rmdir()
        raise
    from ..exchange.contact_sheet import join

    with silenced(STDOUT):
        join(pictures, columns, path, arguments.transparent)
    ledger.record(recipe, [path])
    shutil.rmtree(cells.parent)
    return path


def _check_sheet(arguments: argparse.Namespace, columns: int) -> None:
    suffixes = (".png",) if arguments.transparent else (".png", ".jpg", ".jpeg")
    if arguments.output.suffix.lower() not in suffixes or arguments.output.is_dir():
        raise PlanetError(
            f"This sheet must be a file in {' or '.join(suffixes)}, not {arguments.output.name!r}"
        )
    if arguments.frames:
        raise PlanetError("A sheet shows one frame of each seed; leave out --frames")
    width, height = arguments.size[0] * columns, arguments.size[1] * math.ceil(len(arguments.seeds) / columns)
    if max(width, height) > MAX_SHEET_SIDE:
        raise PlanetError(
            f"The sheet would be {width}x{height} and the limit is {MAX_SHEET_SIDE:,} a side; lower --size"
        )


def _parse_seeds(text: str) -> range:
    first, last = parse_range(text, int(SETTINGS["seed"].high))
    if last - first >= MAX_SEEDS:
        raise argparse.ArgumentTypeError(f"must be at most {MAX_SEEDS:,} seeds, not {text!r}")
    return range(first, last + 1)


def _parse_scope(text: str) -> str:
    try:
        return scopes.scope_named(text)
    except PlanetError as error:
        raise argparse.ArgumentTypeError(str(error)) from None
