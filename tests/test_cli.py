import os
import signal
import subprocess
import sys

import bpy
import numpy as np
import pytest

import planetgen
from planetgen import cli, edit_api
from planetgen.core.settings.preset_files import BUILT_IN
from planetgen.core.views import VIEWS
from planetgen.scene import finish
from planetgen.scene.sky import is_sky
from tests.support import ROOT, SMALL, difference, pixels_in, quickly_added, render_pixels, run_python

QUICK = ["--size", "32x32", "--samples", "2", *(f"--set={key}={value}" for key, value in SMALL.items())]
MAIN = "from planetgen.cli import main; main()"


@pytest.fixture(autouse=True)
def folder(template, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


def shoot(output, *options, command="render", source="classic"):
    """The tests that start a process build the planet's nodes, and these need not."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(planetgen, "add", quickly_added)
        assert cli.run([command, source, "-o", output, *QUICK, *options]) == 0


def test_presets_are_listed_without_blender():
    script = "import sys; from planetgen import cli; cli.run(['presets']); assert 'bpy' not in sys.modules"
    assert run_python("-c", script).stdout.splitlines() == list(BUILT_IN)


@pytest.mark.parametrize("command, output", [("render", "planet.png"), ("build", "planet.blend")])
def test_the_command_prints_its_output_and_nothing_else(folder, command, output):
    result = run_python("-c", MAIN, command, "classic", "-o", output, *QUICK)
    assert (result.stdout, result.stderr) == (output + "\n", "")
    assert os.listdir(folder) == [output]


@pytest.mark.parametrize(
    "name, signature",
    [
        ("a #1 {blend_name} ő星.png", b"\x89PNG"),
        ("a.b.JPG", b"\xff\xd8"),
        ("a.jpeg", b"\xff\xd8"),
        ("##.exr", b"v/1\x01"),
    ],
)
def test_a_picture_has_the_name_format_and_size_asked_for(folder, name, signature):
    (folder / "{#} é").mkdir()
    path = folder / "{#} é" / name
    path.write_text("an earlier render")
    shoot(str(path), "--size", "48x32")
    assert os.listdir(path.parent) == [name]
    assert path.read_bytes().startswith(signature)
    pixels = pixels_in(path)
    assert pixels.shape == (32, 48, 4)
    assert pixels[12:20, 20:28, :3].mean() > max(0.02, 3 * pixels[0, 0, :3].max())
    assert pixels[..., 3].min() == 1


def test_a_range_of_pictures_is_numbered(folder, capfd):
    shoot("turn #.png", "--frames", "0-2")
    names = [f"turn #_000{frame}.png" for frame in range(3)]
    assert sorted(os.listdir(folder)) == capfd.readouterr().out.splitlines() == names


def test_a_film_holds_every_frame(folder):
    shoot("film #{}.mp4", "--frames", "300-302")
    assert os.listdir(folder) == ["film #{}.mp4"]
    clip = bpy.data.movieclips.load(str(folder / "film #{}.mp4"))
    assert (clip.frame_duration, tuple(clip.size)) == (3, (32, 32))


@pytest.mark.parametrize("name", ["cutout.png", "cutout.exr"])
def test_transparent_leaves_out_the_sky(folder, name):
    shoot(name, "--transparent")
    alpha = pixels_in(folder / name)[..., 3]
    assert (alpha[0, 0], alpha[16, 16]) == (0, 1)


@pytest.mark.slow
def test_the_views_run_from_day_to_night(folder):
    light = {}
    for view in VIEWS:
        shoot(f"{view}.exr", "--view", view, "--set", "sky.brightness=0", source="moon")
        light[view] = pixels_in(folder / f"{view}.exr")[..., :3].mean(axis=2)
    assert light["full"].mean() > light["orbit"].mean() > light["crescent"].mean() > light["night"].mean()
    assert np.argwhere(light["full"] > 1e-3).mean(axis=0) == pytest.approx((15.5, 15.5), abs=1)
    assert light["limb"][0].mean() > 0.01 > light["limb"][-1].mean()


def test_build_saves_the_scene_that_render_renders(folder):
    options = ["--seed", "7", "--set", "rings.enabled=True", "--set", "Ocean.Coverage=.25", "--view", "full"]
    shoot("planet.exr", *options)
    shoot("# {é}.blend", *options, command="build")
    bpy.ops.wm.open_mainfile(filepath=str(folder / "# {é}.blend"))
    settings = planetgen.body_of(bpy.data.objects["Classic"]).settings()
    assert (settings["seed"], settings["rings.enabled"], settings["ocean.coverage"]) == (7, True, 0.25)
    assert planetgen.sky_of(bpy.context.scene.world).settings()["sky.seed"] == 7
    exr = pixels_in(folder / "planet.exr")
    assert difference(render_pixels(size=32, samples=2), exr) > 1e-4
    planetgen.remove_finish()
    assert difference(render_pixels(size=32, samples=2), exr) < 1e-6


def test_the_sky_and_the_finish_take_settings_and_can_be_left_out(folder):
    options = ["--set=sky.seed=3", "--set", "Sky.Core_Color=#ff0000", "--set=finish.vignette=.5"]
    shoot("a.png", *options, "--size", "4x4")
    scene = bpy.context.scene
    sky = planetgen.sky_of(scene.world).settings()
    assert (sky["sky.seed"], sky["sky.core_color"]) == (3, (1, 0, 0))
    assert finish.read(scene)["finish.vignette"] == 0.5
    shoot("a.blend", *options, "--transparent", "--no-finish", command="build")
    assert not is_sky(bpy.context.scene.world)
    assert not finish.finish_node_of(bpy.context.scene)


def test_the_source_can_be_a_file_and_the_engine_eevee(folder):
    (folder / "my world.toml").write_text('preset = "moon"\nseed = 5\n')
    shoot("a.blend", "--engine", "eevee", "--frames", "3-8", command="build", source="my world.toml")
    bpy.ops.wm.open_mainfile(filepath=str(folder / "a.blend"))
    scene = bpy.context.scene
    assert "EEVEE" in scene.render.engine
    assert (scene.frame_start, scene.frame_end) == (3, 8)
    assert planetgen.body_of(scene.objects["My World"]).settings()["seed"] == 5


@pytest.mark.parametrize(
    "line, complaint",
    [
        ("", "required"),
        ("paint", "invalid choice"),
        ("render classic", "--output"),
        ("render clasic -o a.png", "did you mean 'classic'"),
        ("render gone.toml -o a.png", "gone.toml"),
        ("render junk.png -o a.png", "TOML"),
        ("render classic -o a.gif", ".png"),
        ("build classic -o a.png", ".blend"),
        ("render classic -o nowhere/a.png", "Cannot write"),
        ("render classic -o junk.png/a.png", "Cannot write"),
        ("render classic -o taken.png", "folder"),
        pytest.param(f"render classic -o {'a' * 300}.png", "Cannot write", id="long name"),
        pytest.param(
            f"render classic -o {'a' * 250}.png --frames 1-2", "Cannot write", id="long once numbered"
        ),
        ("render classic -o a.jpg --transparent", "alpha"),
        ("render classic -o a.mp4 --size 33x32", "even"),
        ("render classic -o a.png --size 0x9", "WxH"),
        ("render classic -o a.png --size big", "WxH"),
        ("render classic -o a.png --samples 0", "from 1"),
        ("render classic -o a.png --frames 9-1", "forward"),
        ("render classic -o a.png --view side", "orbit"),
        ("render classic -o a.png --engine povray", "cycles"),
        ("render classic -o a.png --seed -1", "from 0"),
        ("render classic -o a.png --set seed", "KEY=VALUE"),
        ("render classic -o a.png --set ocean.covrage=1", "did you mean 'ocean.coverage'"),
        ("render classic -o a.png --set ocean.coverage=nan", "from 0"),
        ("render classic -o a.png --set ocean.coverage=wet", "from 0"),
        ("render classic -o a.png --set maps.resolution=1000000", "maps.resolution"),
        ("render classic -o a.png --set detail.first_color=gone.png", "no file"),
        ("render classic -o a.png --set detail.first_color=junk.png", "not an image"),
        ("render classic -o a.png --set sky.star=2", "did you mean 'sky.stars'"),
        ("render classic -o a.png --set sky.dust=-1", "sky.dust must be"),
        ("render classic -o a.png --set finish.bloom=2", "finish.bloom must be"),
        ("package -o junk.png", "Cannot write"),
    ],
)
def test_bad_input_gets_one_line_before_any_work(folder, capfd, monkeypatch, line, complaint):
    (folder / "junk.png").write_text("junk")
    (folder / "taken.png").mkdir()
    monkeypatch.setattr(edit_api, "compute_whole", lambda *_: pytest.fail("the work began"))
    assert cli.run(line.split()) == 2
    out, err = capfd.readouterr()
    assert not out
    assert err.startswith("planetgen: ")
    assert err.count("\n") == 1
    assert complaint in err
    assert sorted(os.listdir(folder)) == ["junk.png", "taken.png"]


@pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
def test_a_film_shows_progress_and_stops_at_ctrl_c(folder, tmp_path_factory):
    screen, terminal = os.openpty()
    command = [sys.executable, "-c", MAIN, "render", "moon", "-o", "a.mp4", *QUICK, "--frames", "1-99999"]
    env = os.environ | {"PYTHONPATH": str(ROOT), "TMPDIR": str(tmp_path_factory.mktemp("scratch"))}
    process = subprocess.Popen(command, stderr=terminal, env=env)
    os.close(terminal)
    try:
        assert b"] 0%, frame 1 of 99999, " in os.read(screen, 200)
        process.send_signal(signal.SIGINT)
        assert process.wait(timeout=60) == -signal.SIGINT
    finally:
        process.kill()
        os.close(screen)
    assert not os.listdir(folder)
