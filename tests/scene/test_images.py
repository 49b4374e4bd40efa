import bpy
import pytest

import planetgen
from planetgen.scene.images import DETAILS
from planetgen.scene.parts import nodes_of
from planetgen.shading.detail import size_node_name
from tests.support import datablocks, difference, render_pixels, small_planet, write_image

IMAGE_KEYS = [setting.key for setting in DETAILS]
COLOR, NORMAL = "detail.first_color", "detail.first_normal"


def shown(body, key):
    """The one image that the setting's nodes read. Its size must be in the size node."""
    nodes = list(nodes_of(body.object))
    (image,) = {node.image for node in nodes if node.type == "TEX_IMAGE" and node.label == key}
    (size,) = (node for node in nodes if node.name == size_node_name(key))
    assert [socket.default_value for socket in size.inputs[:2]] == list(image.size)
    return image


def test_every_image_is_packed_and_planets_share_the_built_in_ones(scene):
    first, second = small_planet(), small_planet("moon")
    assert all(image.packed_file and not image.is_dirty for image in bpy.data.images)
    assert all(shown(first, key) == shown(second, key) for key in IMAGE_KEYS)


@pytest.mark.parametrize("key", IMAGE_KEYS)
def test_a_users_image_is_packed_shown_and_cleared(scene, tmp_path, key):
    body = small_planet()
    built_in = shown(body, key)
    path = write_image(tmp_path / "kő 石 #1.png", (1, 0, 0))
    body.update({key: path})
    image = shown(body, key)
    assert (body.settings()[key], tuple(image.size)) == (path, (8, 4))
    assert image.packed_file
    assert image.colorspace_settings.name == ("Non-Color" if key.endswith("normal") else "sRGB")
    body.update({key: ""})
    assert shown(body, key) == built_in


def test_a_users_image_tints_the_ground(scene, tmp_path):
    body = small_planet("moon", changes={"detail.color_strength": 1})
    body.stage("full")
    before = render_pixels()
    path = write_image(tmp_path / "red.png", (0.8, 0.1, 0.1))
    body.update({COLOR: path, "detail.second_color": path})
    red, green, _, _ = render_pixels().mean(axis=(0, 1))
    assert red > 3 * green
    body.update({COLOR: "", "detail.second_color": ""})
    assert difference(render_pixels(), before) < 1e-6


@pytest.mark.parametrize(
    "content, complaint", [(None, "no file"), (b"", "not an image"), (b"\x89PNG\r\n\x1a\nxx", "not an image")]
)
def test_a_missing_or_corrupt_image_changes_nothing(scene, tmp_path, content, complaint):
    body = small_planet()
    bad = tmp_path / "bad.png"
    if content is not None:
        bad.write_bytes(content)
    changes = {"seed": 2, COLOR: write_image(tmp_path / "good.png", 1), NORMAL: bad}
    before = body.settings(), datablocks()
    for attempt in body.update, lambda changes: small_planet(changes=changes):
        with pytest.raises(planetgen.SettingError, match=f"{NORMAL}.*{complaint}"):
            attempt(changes)
        assert (body.settings(), datablocks()) == before


def test_a_packed_image_outlives_its_file(scene, tmp_path):
    path = write_image(tmp_path / "gone.png", 0.5)
    body = small_planet(changes={COLOR: path})
    (tmp_path / "gone.png").unlink()
    other = planetgen.add(settings=body.settings())
    assert shown(other, COLOR) == shown(body, COLOR)


def test_one_image_serves_as_colour_and_as_normal_map(scene, tmp_path):
    body = small_planet(changes={COLOR: write_image(tmp_path / "both.png", 0.5)})
    body.object.planetgen.detail.first_normal = shown(body, COLOR)
    assert shown(body, COLOR).colorspace_settings.name == "sRGB"
    assert shown(body, NORMAL).colorspace_settings.name == "Non-Color"


def test_a_painted_image_keeps_its_pixels(scene):
    body = small_planet()
    painted = bpy.data.images.new("Painted", 2, 2)
    painted.pixels = [0.2, 0.4, 1, 1] * 4
    body.object.planetgen.detail.first_normal = painted
    image = shown(body, NORMAL)
    assert image.packed_file
    assert image.pixels[:3] == pytest.approx((0.2, 0.4, 1), abs=0.01)


def test_switching_images_leaves_no_pile_of_copies(scene, tmp_path):
    body = small_planet()
    paths = [write_image(tmp_path / f"{shade}.png", shade) for shade in (0, 1)]
    for path in paths:
        body.update({COLOR: path})
    before = datablocks()
    for path in paths * 2:
        body.update({COLOR: path})
    assert datablocks() == before


def test_a_file_that_changed_is_read_again(scene, tmp_path):
    first = small_planet(changes={COLOR: write_image(tmp_path / "work.png", 0)})
    second = small_planet(changes={COLOR: write_image(tmp_path / "work.png", 1)})
    assert (shown(first, COLOR).pixels[0], shown(second, COLOR).pixels[0]) == (0, 1)


@pytest.mark.parametrize("key", [COLOR, "terrain.image"])
def test_a_pasted_planet_finds_an_image_that_was_made_in_blender(scene, key):
    image = bpy.data.images.new("Untitled", 8, 4)
    image.pixels[:64] = [1] * 64
    body = small_planet(changes={key: "Untitled"})
    text = body.as_text()
    body.update({key: ""})
    body.paste(text)
    assert body.settings()[key] == "Untitled"
