import os
import sys
from pathlib import Path

import bpy
import numpy as np
import pytest

import planetgen
from planetgen import cli
from planetgen.cli.ledger import recipe_of
from planetgen.core.settings.preset_files import resolve
from planetgen.core.settings.variation import varied
from planetgen.exchange import output
from tests.support import pixels_in, write_image

STAR = 'preset = "red-dwarf"\n[maps]\nresolution = 16\n[mesh]\nresolution = 8\n'
QUICK = ["--size", "48x40", "--samples", "1", "--transparent", "--no-finish"]


@pytest.fixture(autouse=True)
def star(tmp_path, monkeypatch):
    """The quickest body to build."""
    monkeypatch.chdir(tmp_path)
    Path("star.toml").write_text(STAR)


@pytest.fixture
def rendered(monkeypatch):
    """The names of the real renders so far. The run is stopped at any name that holds `stop_at`."""

    class Names(list):
        stop_at = None

    names, real = Names(), output.render

    def render(path, *rest):
        if names.stop_at and names.stop_at in path.name:
            raise KeyboardInterrupt
        names.append(path.stem[-1])
        return real(path, *rest)

    monkeypatch.setattr(output, "render", render)
    return names


def render(*options, name="a.png"):
    assert cli.run(["render", "star.toml", "-o", name, *QUICK, *options]) == 0


def test_a_stopped_batch_goes_on_and_redoes_whatever_differs(rendered, capfd):
    rendered.stop_at = "0002"
    with pytest.raises(KeyboardInterrupt):
        render("--seeds", "1-2")
    with open(".a.png.finished", "a") as ledger:
        ledger.write('\n["torn')
    rendered.stop_at = None
    capfd.readouterr()
    render("--seeds", "1-2")
    assert capfd.readouterr() == ("a_0001.png\na_0002.png\n", "Skipped 1 of 2, which were finished\n")
    assert rendered == ["1", "2"]

    render("--seeds", "1", "--samples", "2")
    render("--seeds", "1-2")  # the first file now has the other options
    Path("star.toml").write_text(STAR + "[star]\ncorona = 0\n")
    render("--seeds", "2")
    assert rendered[2:] == ["1", "1", "2"]


def test_a_sheet_holds_each_seeds_picture_and_resumes(rendered, capfd, monkeypatch):
    rendered.stop_at = "0003"
    with pytest.raises(KeyboardInterrupt):
        render("--seeds", "1-3", "--sheet", "--randomise")
    rendered.stop_at = None
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    for _ in range(2):
        render("--seeds", "1-3", "--sheet", "--randomise")
    assert rendered == ["1", "2", "3"]
    assert "#-------] 67%, seed 3 " in capfd.readouterr().err
    assert sorted(os.listdir()) == [".a.png.finished", "a.png", "star.toml"]
    render("--seed", "3", "--randomise", name="single.png")
    sheet, single = pixels_in("a.png"), pixels_in("single.png")
    assert sheet.shape == (80, 96, 4) and not sheet[:40, 48:].any()
    differs = np.abs(sheet[:40, :48] - single).max(axis=2) > 0.005
    assert differs[22:, :22].any() and not differs[:22].any(), "only the caption differs"


def test_build_randomises_but_for_what_is_set_or_locked():
    options = ["--seeds", "6", "--randomize", "--variation", "0.5", "--lock", "star.corona"]
    assert cli.run(["build", "star.toml", "-o", "b.blend", *QUICK, *options, "--set", "star.faculae=2"]) == 0
    bpy.ops.wm.open_mainfile(filepath=str(Path("b_0006.blend").absolute()))
    start = resolve("star.toml", 6, {"star.faculae": 2})
    expected = start.changed(varied(start, 6, amount=0.5, held={"star.corona", "star.faculae"}))
    assert planetgen.body_of(bpy.data.objects["Star"]).settings() == expected.as_dict() != start.as_dict()


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("--seeds 5-2", "must run forward"),
        ("--seeds 0-10000", "at most 10,000"),
        ("--seeds 1-2 --seed 3", "not both"),
        ("--sheet", "needs --seeds"),
        ("--seeds 1-100 --sheet", "limit is 8,192"),
        ("--seeds 1-2 --sheet --frames 1-2", "leave out --frames"),
        ("--seeds 1-2 --sheet -o a.exr", "not 'a.exr'"),
        ("--seeds 1-2 --sheet -o missing/a.png", "Cannot write"),
        ("--seeds 1-2 --sheet --set sky.brightness=-1", "sky.brightness"),
        ("--seeds 1-2 -o missing/a.png", "Cannot write"),
        ("--seeds 1-2 -o .", "must end in"),
        ("--lock ocean", "need --randomise"),
        ("--randomise --lock oceans", "did you mean"),
        ("--randomise --variation 2", "from 0 to 1"),
        ("--randomise size", "shape, colors, everything"),
    ],
)
def test_bad_input_gets_one_line_and_writes_nothing(options, words, capfd):
    assert cli.run(["render", "star.toml", "-o", "a.png", *options.split()]) == 2
    (line,) = capfd.readouterr().err.splitlines()
    assert words in line and os.listdir() == ["star.toml"]


def test_a_height_maps_range_is_part_of_the_recipe(tmp_path):
    settings = resolve("classic", 1, {"terrain.image": write_image(tmp_path / "height.png", 0.5)})
    before = recipe_of({}, settings)
    Path("height.json").write_text('{"lowest_m": -4000, "highest_m": 8000}')
    assert recipe_of({}, settings) != before
