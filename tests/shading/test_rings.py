import math

import bpy
import numpy as np
import pytest

from planetgen.core import png
from planetgen.core.world.rings import MAX_DEPTH
from planetgen.scene import images
from planetgen.scene.parts import part
from planetgen.scene.sun import STRENGTH
from tests.shading.pictures import aim_sun, look_from
from tests.support import render_pixels, small_planet

ALBEDO = 0.5
SLAB = {"body.size": 1, "atmosphere.density": 0, "rings.inner_radius": 2, "rings.width": 3}
SLAB |= {"rings.colors": [(0, (ALBEDO,) * 3)], "rings.backscatter": 1, "rings.dust": 0}


def even_rings(depth):
    """The camera looks at a stretch that the planet neither hides nor shades."""
    body = small_planet("saturn", 1, SLAB | {"maps.resolution": 8, "rings.density": depth})
    images.fill(
        part(body.object, "ring_map"), png.encode(png.quantised(np.array([[[1 / MAX_DEPTH, 0, 0]]]), 16))
    )
    body.object.location.x = -3.5
    return body


def seen(sun_degrees, view_degrees):
    """I/F and cover. Both angles are in one vertical plane, up from the same side."""
    sun, view = (
        (0, -math.cos(angle), math.sin(angle)) for angle in map(math.radians, (sun_degrees, view_degrees))
    )
    aim_sun(sun)
    look_from(view, 0.1)
    bpy.context.scene.render.film_transparent = True
    pixel = render_pixels(size=8, samples=16).mean(axis=(0, 1))
    return pixel[1] * math.pi / STRENGTH, pixel[3]


@pytest.mark.parametrize("depth", [0.1, 0.7, 3])
def test_both_faces_follow_the_slab_law(scene, depth):
    even_rings(depth)
    for sun, view in (25, 40), (25, 8), (25, -40), (25, -12), (-30, -70):
        mu0, mu = (abs(math.sin(math.radians(angle))) for angle in (sun, view))
        phase = (math.pi - math.radians(abs(sun - view))) ** 3 * 2 / (math.pi**3 - 6 * math.pi)
        if sun * view > 0:
            slab = mu0 / (mu + mu0) * (1 - math.exp(-depth * (1 / mu + 1 / mu0)))
        else:
            slab = mu0 / (mu - mu0) * (math.exp(-depth / mu) - math.exp(-depth / mu0))
        expected = ALBEDO * phase / 4 * slab, 1 - math.exp(-depth / mu)
        assert seen(sun, view) == pytest.approx(expected, rel=0.03, abs=1e-4)


def test_dust_glows_when_backlit_and_not_from_the_front(scene):
    body = even_rings(0.1)
    clean = [seen(15, view)[0] for view in (20, -160)]
    body.update({"rings.dust": 0.3})
    assert seen(15, 20)[0] < clean[0] and seen(15, -160)[0] > max(100 * clean[1], clean[0])


def test_a_flattened_planet_throws_a_shorter_shadow(scene):
    body = small_planet("saturn", 1, SLAB | {"maps.resolution": 8, "rings.inner_radius": 1, "rings.gaps": 0})
    aim_sun((3**0.5, 0, 1))
    right, _, _ = look_from((0, 0, 1), 5)
    for flattening in 0, 0.3:
        body.update({"giant.flattening": flattening})
        row = render_pixels(size=100)[50, :: round(right[0]), 1]
        reach = 2.5 - 0.05 * np.argmax(row < 1e-6)
        assert reach == pytest.approx(math.sqrt(1 + 3 * (1 - flattening) ** 2), abs=0.08)


def rocks_of(body):
    found = (
        np.array(instance.matrix_world)[:3]
        for instance in bpy.context.evaluated_depsgraph_get().object_instances
        if instance.is_instance and instance.matrix_world.translation.length > 1e-6
    )
    return np.array(list(found)).reshape(-1, 3, 4)


def test_rocks_are_instances_within_the_rings_and_their_arc(scene):
    body = small_planet("saturn", 1, SLAB | {"maps.resolution": 8})
    assert not len(rocks_of(body))
    body.update(
        {"rings.rocks": 3000, "rings.rock_arc": 40, "rings.rock_longitude": 90, "rings.rock_size": 0.01}
    )
    rocks = rocks_of(body)
    x, y, z = rocks[..., 3].T
    across = (np.hypot(x, y) - 2) / 3
    assert 1200 < len(rocks) < 3000 and np.abs(z).max() < 0.05
    assert across.min() >= 0 and across.max() <= 1 and np.abs(np.degrees(np.arctan2(x, y))).max() < 20.01
    assert np.sum(across < 0.15) < 0.4 * np.sum(np.abs(across - 0.45) < 0.075)  # few in the inner veil
    sizes = np.linalg.norm(rocks[..., :3], axis=1).max(axis=1)
    assert 4 * np.median(sizes) < sizes.max() <= 0.01


def test_the_sheet_gives_way_to_rocks_only_within_their_arc(scene):
    body = even_rings(1)
    whole = seen(25, 60)[1]
    body.update({"rings.rocks": 1, "rings.rock_arc": 30, "rings.rock_longitude": 180, "rings.rock_size": 0.2})
    assert seen(25, 60)[1] == pytest.approx(whole)
    body.update({"rings.rock_longitude": 360})
    assert seen(25, 60)[1] < 0.6 * whole
