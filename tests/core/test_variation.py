import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from planetgen import SettingError
from planetgen.core.settings import palettes, preset_files, scopes
from planetgen.core.settings.declaration import Kind
from planetgen.core.settings.preset_files import BUILT_IN, load, resolve
from planetgen.core.settings.schema import SETTINGS, require_affordable
from planetgen.core.settings.scopes import SCOPES, VARYING
from planetgen.core.settings.variation import varied

PRESETS = st.sampled_from(sorted(BUILT_IN)).map(load)
SEEDS = st.integers(0, 2**31 - 1)
NEVER = {"motion", "orbit", "style", "ground", "mesh", "maps", "images", "terrain"}


def colors_of(settings, key):
    return palettes._Colors.of(SETTINGS[key], settings[key])


def hue_of(settings, key):
    return palettes._degrees(palettes._leading([colors_of(settings, key).tints]))


@given(PRESETS, SEEDS, st.sampled_from(list(SCOPES)), st.floats(0, 1), st.sets(st.sampled_from(VARYING)))
def test_a_variation_is_valid_and_repeatable_and_locks_hold(settings, seed, scope, amount, locked):
    held = {setting.key for setting in locked}
    changes = varied(settings, seed, scope, amount, held)
    assert changes == varied(settings, seed, scope, amount, held)
    assert not held & set(changes)
    require_affordable(settings.changed(changes))
    assert all(SETTINGS[key].applies_to(settings.terrain.source) for key in changes)


def test_what_is_never_randomised():
    assert not NEVER & {setting.section for setting in VARYING}
    assert not {Kind.IMAGE, Kind.CHOICE, Kind.SWITCH} & {setting.kind for setting in VARYING}
    assert not {"body.size", "body.radius", "craters.placed", "clouds.loop"} & {each.key for each in VARYING}


def test_scopes_keep_to_their_own_settings():
    shape, colors, everything = (varied(load("earth"), 5, scope) for scope in SCOPES)
    assert shape["seed"] == 5 and not any(SETTINGS[key].is_live for key in shape)
    assert {SETTINGS[key].kind for key in colors} == {Kind.COLOR, Kind.GRADIENT}
    assert everything.items() > (shape | colors).items()


def test_the_default_amount_scales_strengths_by_a_fifth_and_varies_octaves_and_falloff():
    classic = load("classic")
    rolls = [varied(classic, seed, "shape") for seed in range(60)]
    ratios = [roll["mountains.height"] / classic.mountains.height for roll in rolls]
    assert 1 / 1.2 <= min(ratios) < 0.87 and 1.15 < max(ratios) <= 1.2
    assert len({roll["continents.octaves"] for roll in rolls}) >= 4
    assert np.ptp([roll["continents.persistence"] for roll in rolls]) > 0.04
    assert classic.changed(varied(classic, 9, "shape", 0)) == classic.changed({"seed": 9})


@given(PRESETS, SEEDS)
def test_what_is_off_stays_off_and_what_is_on_stays_on(settings, seed):
    for key, value in varied(settings, seed, amount=1).items():
        if isinstance(value, int | float) and key != "seed" and not SETTINGS[key].shift:
            assert bool(value) == bool(settings[key]), key


def test_craters_at_their_limit_stay_affordable():
    full = resolve("classic", 1, {"craters.count": 3000, "craters.smallest": 0.2})
    counts = {full.changed(varied(full, seed, amount=1)).craters.count for seed in range(20)}
    assert min(counts) < 3000 and 3000 in counts


def test_oklab_has_its_published_red_and_goes_both_ways():
    setting = SETTINGS["ice.color"]
    red = palettes._Colors.of(setting, (1, 0, 0))
    assert (red.lightness[0], red.tints[0]) == pytest.approx((0.628, 0.2249 + 0.1258j), abs=1e-3)
    assert red.as_value(setting, None) == pytest.approx([1, 0, 0], abs=1e-4)


@given(SEEDS)
def test_a_palette_keeps_lightness_and_stays_muted(seed):
    earth = load("earth")
    painted = earth.changed(varied(earth, seed, "colors"))
    for key in "biomes.forest_colors", "biomes.desert_colors", "clouds.colors":
        assert colors_of(painted, key).lightness == pytest.approx(colors_of(earth, key).lightness, abs=0.05)
        assert np.abs(colors_of(painted, key).tints).max() < 0.13


def test_leaves_follow_a_scheme_from_locked_ground():
    earth = load("earth")
    held = {setting.key for setting in VARYING if setting.paint == "ground"}
    offsets = np.array([offset for scheme in palettes.SCHEMES.values() for offset in scheme])
    used = set()
    for seed in range(30):
        painted = earth.changed(varied(earth, seed, "colors", held=held))
        apart = hue_of(painted, "biomes.forest_colors") - hue_of(earth, "biomes.desert_colors")
        misses = np.abs((apart - offsets + 180) % 360 - 180)
        assert misses.min() < 19
        used.add(offsets[misses.argmin()])
    assert len(used) >= 3


def test_the_random_source_gives_many_kinds():
    planets = [resolve("random", seed) for seed in range(23)]
    assert [planet.seed for planet in planets] == list(range(23))
    assert {planet.terrain.source for planet in planets} == {"noise", "plates", "giant"}
    assert resolve("Random", None, {"seed": 4}) == planets[4]


@pytest.mark.parametrize(
    "mangle",
    [
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: f"```toml\n{text}```",
        lambda text: "\n".join("\xa0\xa0" + line.replace(" = ", "\xa0=\xa0") for line in text.splitlines()),
    ],
)
def test_text_survives_chats_and_mail(mangle):
    settings = resolve("random", 1)
    assert preset_files.from_text(mangle(preset_files.as_text(settings))) == settings


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: preset_files.from_text(" \n"), "is empty"),
        (lambda: preset_files.from_text("Dear all,"), "not valid TOML"),
        (lambda: preset_files.from_text("format = 99"), "newer planetgen"),
        (lambda: preset_files.from_text(None), "must be text"),
        (lambda: varied(load("moon"), -1), "whole number"),
        (lambda: varied(load("moon"), 1, "size"), "shape, colors, everything"),
        (lambda: varied(load("moon"), 1, amount=float("nan")), "from 0 to 1"),
        (lambda: scopes.keys_named(["oceans"]), "did you mean 'ocean'"),
        (lambda: scopes.in_scope("shape", "noise", "mesh"), "never randomised"),
    ],
)
def test_bad_input_is_named(call, words):
    with pytest.raises(SettingError, match=words):
        call()
