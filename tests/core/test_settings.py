import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

import planetgen
from planetgen import SettingError
from planetgen.core.settings import preset_files
from planetgen.core.settings.declaration import Kind
from planetgen.core.settings.schema import DEFAULTS, FORMAT, SETTINGS
from planetgen.core.settings.sprites import sprites_for
from tests.core.strategies import some_changes

ANYTHING = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text() | st.binary(), st.lists, max_leaves=6
)


def test_every_setting_has_a_tooltip_and_a_valid_default():
    assert all(len(setting.description) > 10 for setting in SETTINGS.values())
    assert DEFAULTS.changed(DEFAULTS.as_dict()) == DEFAULTS


def test_labels_fit_the_default_sidebar():
    rows = [setting for setting in SETTINGS.values() if setting.kind not in {Kind.GRADIENT, Kind.IMAGE}]
    labels = [setting.with_unit(label) for setting in rows for label in (setting.label, setting.headline)]
    assert [label for label in labels if len(label) > 15] == []


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"ocean.coverge": 0.5}, "did you mean 'ocean.coverage'"),
        ({"ocean.coverage": 1.5}, "from 0 to 1"),
        ({"ocean.coverage": math.nan}, "from 0 to 1"),
        ({"ocean.coverage": "half"}, "from 0 to 1"),
        ({"ocean.coverage": True}, "from 0 to 1"),
        ({"seed": 1.5}, "whole number"),
        ({"seed": 10**400}, "whole number"),
        ({"mesh.topology": "uv"}, "cube, ico"),
        ({"mesh.resolution": 100_000}, "from 1 to 2,048"),
        ({"maps.resolution": 100_000}, "from 8 to 4,096"),
        ({"ice.color": "#12"}, "#rrggbb"),
        ({"land.colors": []}, "1 to 32"),
        ({"seed": 1, "SEED": 2}, "twice"),
        ({"craters.count": 1_000_000, "craters.smallest": 0.1}, "limit is 40"),
    ],
)
def test_bad_input_names_the_cure(changes, words):
    with pytest.raises(SettingError, match=words):
        planetgen.generate("classic", settings=changes)


def test_an_unknown_preset_names_the_nearest():
    with pytest.raises(ValueError, match="did you mean 'moon'"):
        planetgen.generate("mon")


@pytest.mark.parametrize("kind", Kind)
@given(value=ANYTHING)
def test_any_value_is_taken_or_refused_in_one_line(kind, value):
    key = next(key for key, setting in SETTINGS.items() if setting.kind is kind)
    try:
        settings = DEFAULTS.changed({key: value})
    except SettingError as error:
        assert key in str(error) and "\n" not in str(error)
    else:
        assert settings.changed({key: settings[key]}) == settings


@given(changes=some_changes())
def test_a_saved_preset_loads_whole(tmp_path_factory, changes):
    path = tmp_path_factory.mktemp("presets") / "мой мир.toml"
    settings = DEFAULTS.changed(changes)
    preset_files.save(settings, path)
    assert preset_files.load(path) == settings
    assert path.read_text(encoding="utf-8").startswith(f"format = {FORMAT}\n")


CLEAN = 'preset = "moon"\nseed = 4\n[mesh]\ntopology = "ico"\n[ice]\ncolor = "#aabbcc"\n'


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + CLEAN,
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.upper(),
        CLEAN.replace(" ", "\xa0"),
        CLEAN.replace("\n", " \n\n"),
    ],
    ids=["byte-order mark", "windows", "old mac", "capitals", "no-break spaces", "blank lines"],
)
def test_files_as_people_save_them(tmp_path, text):
    path = tmp_path / "World.TOML"
    path.write_bytes(text.encode())
    expected = preset_files.resolve("moon", 4, {"mesh.topology": "ico", "ice.color": "#aabbcc"})
    assert preset_files.load(path) == expected


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"\n", "empty"),
        (f"format = {FORMAT + 1}".encode(), "newer planetgen"),
        (b"seed = ", "not valid TOML"),
        ("seed = 1".encode("utf-16"), "UTF-8"),
        (b"seed = 1\nSeed = 2", "twice"),
        (b"[ocean]\ncover = 1", "ocean.coverage"),
        (b"#" * 2_000_000, "at most"),
    ],
    ids=["empty", "newer", "broken", "utf-16", "twice", "unknown", "huge"],
)
def test_a_bad_file_is_named_with_its_fault(tmp_path, content, words):
    (tmp_path / "bad.toml").write_bytes(content)
    with pytest.raises(SettingError, match=f"bad.toml: .*{words}"):
        preset_files.load(tmp_path / "bad.toml")


def test_image_paths_are_relative_to_the_file(tmp_path):
    (tmp_path / "a.toml").write_text('detail.first_color = "rock.png"')
    assert preset_files.load(tmp_path / "a.toml").detail.first_color == str(tmp_path / "rock.png")


@pytest.mark.parametrize("name", preset_files.BUILT_IN)
def test_built_in_presets_load_and_describe_themselves(name):
    assert preset_files.resolve(name.upper()) == preset_files.resolve(name)
    assert preset_files.description_of(name)


def test_a_no_break_space_in_a_path_survives_saving(tmp_path):
    settings = DEFAULTS.changed({"terrain.image": tmp_path / "my\xa0map.png"})
    assert preset_files.from_text(preset_files.as_text(settings)) == settings


def test_a_number_too_long_to_parse_is_a_setting_error():
    with pytest.raises(SettingError, match="not valid TOML"):
        preset_files.from_text("seed = " + "9" * 5000)


@pytest.mark.parametrize("view", ["limb", "sunrise", "sunset", "ground"])
def test_sprites_take_only_views_of_the_whole_disc(tmp_path, view):
    with pytest.raises(SettingError, match="one of orbit, full, crescent, night, not"):
        sprites_for(tmp_path / "sheet.png", {"view": view})
