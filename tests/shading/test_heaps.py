import bpy
import pytest

import planetgen
from planetgen.scene import detail_parts
from planetgen.scene.detail_parts import heap_clouds
from planetgen.scene.parts import nodes_of
from tests.shading.pictures import aim_sun, reduced, relative_error
from tests.shading.test_air import DRY, stand
from tests.support import (
    ROOT,
    SLOW_EEVEE,
    difference,
    render_pixels,
    set_up_render,
    small_planet,
    write_image,
)

FAIR = DRY | {"clouds.coverage": 0.3, "atmosphere.density": 0.01, "maps.resolution": 64}


@pytest.fixture
def body(scene):
    """Seen from under its clouds, against a black sky."""
    made = small_planet(changes=FAIR)
    stand(0.0003, 128)
    aim_sun((0.5, -0.3, 1))
    return made


def sky(samples=4, engine="cycles"):
    return render_pixels(engine, 48, samples)


def test_heaps_hide_about_as_much_sky_as_the_sheet_and_leave_no_trace(body, capfd):
    sheet = sky()
    heap_clouds(body.object, True)
    heaped = sky()
    hidden = [(pixels[..., 0] > 0.05).mean() for pixels in (sheet, heaped)]
    assert 0.05 < hidden[0] < 0.9 and hidden[1] == pytest.approx(hidden[0], abs=0.2)
    assert difference(heaped, sheet) > 0.005 and "SVM" not in "".join(capfd.readouterr())
    body.update({"ground.cloud_depth": 0})
    assert difference(sky(), sheet) < 1e-4
    body.update({"ground.cloud_depth": 1})
    heap_clouds(body.object, False)
    assert difference(sky(), sheet) < 1e-4


def test_a_clear_sky_of_the_users_own_grows_no_heaps(body, tmp_path):
    heap_clouds(body.object, True)
    body.update({"own_maps.clouds": write_image(tmp_path / "black.png", 0)})
    assert sky(1)[..., 0].max() < 0.05


def test_heaps_repeat_with_the_loop(body):
    heap_clouds(body.object, True)
    body.update({"clouds.loop": 40, "clouds.speed": 0.002})
    pictures = []
    for frame in 5, 25, 45:
        bpy.context.scene.frame_set(frame)
        pictures.append(reduced(sky(), 4))
    assert relative_error(pictures[0], pictures[2]) < 0.2 * relative_error(pictures[0], pictures[1])


@pytest.mark.slow
@SLOW_EEVEE
def test_eevee_draws_the_same_heaps(body):
    heap_clouds(body.object, True)
    bpy.context.scene.eevee.use_shadows = False
    assert relative_error(*(reduced(sky(16, engine), 6) for engine in ("eevee", "cycles"))) < 0.1


def count_heaps(obj):
    return sum(node.name == "Heaps" for node in nodes_of(obj))


def test_a_planet_of_format_5_has_heaps_while_any_of_its_twins_has_detail(scene):
    bpy.ops.wm.open_mainfile(filepath=str(ROOT / "tests/saved/format-5.blend"))
    obj = bpy.context.object
    body = planetgen.body_of(obj)
    assert body.settings()["ground.cloud_depth"] == 0
    set_up_render(size=16)
    body.add_detail()
    twin = obj.copy()
    bpy.context.scene.collection.objects.link(twin)
    detail_parts.remove(twin)
    assert count_heaps(obj) == 1
    body.remove_detail()
    assert count_heaps(obj) == 0
