import tomllib
from zipfile import ZipFile

from planetgen.exchange.extension import builder, package
from tests.support import ROOT, run_python


def test_the_zip_holds_the_whole_package_and_passes_blenders_validator(tmp_path):
    path = package(tmp_path)
    assert list(tmp_path.iterdir()) == [path]
    run_python(builder(), "validate", path)
    source = ROOT / "planetgen"
    files = (file for file in source.rglob("*") if file.is_file() and "__pycache__" not in file.parts)
    expected = {file.relative_to(source).as_posix() for file in files} | {"blender_manifest.toml", "LICENSE"}
    with ZipFile(path) as archive:
        assert {name for name in archive.namelist() if not name.endswith("/")} == expected


def test_the_extension_and_the_wheel_have_one_version():
    manifest, project = (
        tomllib.loads((ROOT / name).read_text()) for name in ("blender_manifest.toml", "pyproject.toml")
    )
    assert manifest["version"] == project["project"]["version"]
