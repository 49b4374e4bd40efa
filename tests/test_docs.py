import re
import runpy
import tomllib

import bpy
import pytest

from planetgen.core.settings import preset_files
from tests.support import ROOT, coarsely_eroded

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def test_the_reference_is_generated_from_todays_declarations():
    generator = runpy.run_path(str(ROOT / "docs/make_reference.py"))
    assert generator["PAGE"].read_text(encoding="utf-8") == generator["reference"]()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files(page):
    targets = re.findall(r"\]\(([^)#]+)[^)]*\)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if ":" not in target and not (page.parent / target).exists()] == []


@coarsely_eroded()
def test_the_scripting_examples_run(scene, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    page = (ROOT / "docs/scripting.md").read_text(encoding="utf-8")
    names, resolve = {}, preset_files.resolve
    coarse = {"maps.resolution": 64, "mesh.resolution": 16}
    monkeypatch.setattr(preset_files, "resolve", lambda *given: resolve(*given).changed(coarse))
    bpy.data.materials.new("Hull")
    exec("\n".join(re.findall(r"```python\n(.*?)```", page, re.DOTALL)), names)
    assert names["body"].settings()["seed"] == 8


def test_the_randomising_example_runs(scene):
    page, names = (ROOT / "docs/randomise.md").read_text(encoding="utf-8"), {}
    exec(re.findall(r"```python\n(.*?)```", page, re.DOTALL)[0], names)
    assert names["body"].settings() == names["variations"][4].settings
    assert len({each.thumbnail.tobytes() for each in names["variations"]}) == 9


def test_the_wheel_and_the_extension_have_one_version():
    project, manifest = (
        tomllib.loads((ROOT / name).read_text()) for name in ("pyproject.toml", "blender_manifest.toml")
    )
    assert project["project"]["version"] == manifest["version"]
