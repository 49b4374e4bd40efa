import bpy
import pytest

import planetgen
from planetgen.scene.parts import parts_of
from planetgen.scene.properties import is_planet
from planetgen.scene.sun import sun_of
from planetgen.ui import scheduler
from tests.support import (
    assert_shows_its_settings,
    contents_of,
    datablocks,
    difference,
    render_pixels,
    select,
    small_planet,
)


@pytest.fixture(scope="module")
def saved(template, tmp_path_factory):
    bpy.ops.wm.read_homefile(use_empty=True, use_factory_startup=True)
    body = small_planet(changes={"rings.enabled": True})
    body.stage()
    facts = tmp_path_factory.mktemp("library") / "library.blend", body.settings(), render_pixels()
    bpy.ops.wm.save_as_mainfile(filepath=str(facts[0]))
    return facts


@pytest.fixture
def library(saved, scene):
    """The path of a file with a planet, and that planet's settings and picture. An empty file is open."""
    return saved


def bring(operator, path, **options):
    before = set(bpy.data.objects)
    operator(directory=str(path / "Object"), filename="Classic", **options)
    (obj,) = filter(is_planet, set(bpy.data.objects) - before)
    return planetgen.body_of(obj)


@pytest.mark.parametrize("operator", ["append", "link"])
def test_a_planet_arrives_whole(library, operator):
    path, settings, picture = library
    body = bring(getattr(bpy.ops.wm, operator), path)
    assert body.settings() == settings
    body.stage()
    assert difference(render_pixels(), picture) < 1e-5


def test_two_appended_planets_are_separate(library):
    first, second = (bring(bpy.ops.wm.append, library[0]) for _ in range(2))
    contents = contents_of(first.object)
    second.update({"seed": 2, "ocean.level": 300})
    assert contents_of(first.object) == contents
    assert_shows_its_settings(second.object)


def test_appending_with_reused_data_leaves_both_planets_true_to_their_settings(library):
    first = bring(bpy.ops.wm.append, library[0], do_reuse_local_id=True)
    first.update({"seed": 2})
    second = bring(bpy.ops.wm.append, library[0], do_reuse_local_id=True)
    assert first.settings()["seed"] == 2
    scheduler.finish_all()
    assert_shows_its_settings(first.object)
    assert_shows_its_settings(second.object)


@pytest.mark.parametrize("is_overridden", [False, True])
def test_a_linked_planet_is_read_only(library, is_overridden):
    body = bring(bpy.ops.wm.link, library[0])
    if is_overridden:
        place = bpy.context.scene, bpy.context.view_layer
        body = planetgen.body_of(body.object.override_hierarchy_create(*place, do_fully_editable=True))
    before = contents_of(body.object), datablocks()
    for attempt in lambda: body.update({"ocean.level": 300}), lambda: body.keyframe("ocean.level", 1, 1):
        with pytest.raises(planetgen.PlanetError, match="linked"):
            attempt()
    scheduler.finish_all()
    assert (contents_of(body.object), datablocks()) == before


@pytest.mark.parametrize("extent", ["SELECT_OBDATA", "SELECT_OBDATA_MATERIAL", "ALL"])
def test_a_planet_made_local_keeps_its_edits(library, tmp_path, extent):
    select(bring(bpy.ops.wm.link, library[0]).object)
    bpy.ops.object.make_local(type=extent)
    body = planetgen.body_of(bpy.context.object)
    body.update({"seed": 2, "ocean.level": 300})
    assert not any(block.library for block in parts_of(body.object).values())
    body.stage()
    settings, picture = body.settings(), render_pixels()
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "shot.blend"))
    bpy.ops.wm.open_mainfile(filepath=str(tmp_path / "shot.blend"))
    assert planetgen.body_of(bpy.context.object).settings() == settings
    assert difference(render_pixels(), picture) < 1e-6
    assert_shows_its_settings(bpy.context.object)


def test_an_appended_planet_takes_the_scenes_sun_once_its_own_is_deleted(library):
    bpy.ops.object.light_add(type="SUN")
    lamp = bpy.context.object
    body = bring(bpy.ops.wm.append, library[0])
    select(sun_of(body.object))
    bpy.ops.object.delete()
    assert sun_of(body.object) == lamp
