import json
import shutil
import subprocess
import sys
from zipfile import ZipFile

import pytest

from planetgen.core.settings import preset_files
from planetgen.core.settings.declaration import Kind
from planetgen.core.settings.schema import SETTINGS
from planetgen.exchange.extension import builder, package
from tests.support import ROOT, SMALL, another_value, pixels_in, run_python, write_image

SETTINGS_USED = preset_files.resolve("classic", 1, SMALL)


def run(*command, cwd=None):
    result = subprocess.run(command, cwd=cwd, capture_output=True, text=True, timeout=120, check=False)
    assert result.returncode == 0, result.stderr


@pytest.fixture
def work(tmp_path):
    """A folder outside the checkout, with a preset."""
    (tmp_path / "work").mkdir()
    preset_files.save(SETTINGS_USED, tmp_path / "work/small.toml")
    return tmp_path / "work"


@pytest.fixture
def repository(tmp_path):
    """The project as it stands now, committed to a repository of its own."""
    folder = tmp_path / "repository"
    shutil.copytree(ROOT / "planetgen", folder / "planetgen")
    for name in "pyproject.toml", "blender_manifest.toml", "README.md", "LICENSE", ".gitignore":
        shutil.copy(ROOT / name, folder)
    git = [
        "git",
        "-c",
        "user.name=Test",
        "-c",
        "user.email=test@example.invalid",
        "-c",
        "commit.gpgsign=false",
    ]
    for arguments in ["init"], ["add", "."], ["commit", "--message", "Add the project"]:
        run(*git, *arguments, cwd=folder)
    return folder


def names_in(archive):
    with ZipFile(archive) as opened:
        return set(opened.namelist())


@pytest.mark.both_versions
def test_the_zip_installs_in_an_empty_profile_and_every_control_works(tmp_path, work):
    archive, profile = package(tmp_path), tmp_path / "profile"
    profile.mkdir()
    changes = {
        key: write_image(work / f"{key}.png", 0.5)
        if setting.kind is Kind.IMAGE
        else another_value(setting, SETTINGS_USED[key])
        for key, setting in SETTINGS.items()
    }
    result = run_python(
        ROOT / "tests/exchange/use_installed.py",
        archive,
        json.dumps(SETTINGS_USED.changed(changes).as_dict()),
        cwd=work,
        env={"BLENDER_USER_RESOURCES": profile, "PYTHONPATH": ""},
    )
    assert "Traceback" not in result.stdout + result.stderr
    assert pixels_in(work / "planet.png")[..., :3].max() > 0.1
    assert names_in(work / "again" / archive.name) == names_in(archive)


@pytest.mark.skipif(not (shutil.which("uv") and shutil.which("git")), reason="needs uv and git")
@pytest.mark.parametrize("origin", ["wheel", pytest.param("git", marks=pytest.mark.slow)])
def test_the_package_runs_outside_the_checkout(tmp_path, work, repository, origin):
    site, python = tmp_path / "site", ["--python", sys.executable]
    if origin == "wheel":
        run("uv", "build", *python, "--out-dir", tmp_path / "dist", repository)
        (source,) = (tmp_path / "dist").glob("*.whl")
    else:
        source = f"git+{repository.as_uri()}"
    run("uv", "pip", "install", *python, "--no-deps", "--target", site, source, cwd=work)
    shutil.rmtree(repository, ignore_errors=True)

    def python_there(*arguments):
        return run_python(*arguments, cwd=work, env={"PYTHONPATH": site}).stdout.strip()

    command = site / "bin/planetgen"
    assert python_there("-c", "import planetgen; print(planetgen.__file__)").startswith(str(site))
    assert python_there(command, "presets").split() == list(preset_files.BUILT_IN)
    python_there(command, "render", "small.toml", "-o", "planet.png", "--size", "32x32", "--samples", "1")
    assert pixels_in(work / "planet.png")[..., :3].max() > 0.1
    archive = work / python_there(command, "package", "-o", "new/folder")
    run_python(builder(), "validate", archive)
    assert names_in(archive) == names_in(package(tmp_path))
