"""No seed drops a feature that is switched on."""

import pytest
from hypothesis import given, settings

from planetgen.core.build import Needs, compute
from planetgen.core.settings.preset_files import resolve
from planetgen.core.steps import finish
from tests.core.strategies import seeds

FEATURES = {
    "craters.count": "asteroid",
    "craters.basins": "moon",
    "cracks.count": "europa",
    "calderas.count": "io",
    "calderas.plumes": "io",
    "landforms.volcanoes": "mars",
    "landforms.canyons": "mars",
    "plates.hotspots": "earth",
    "clouds.storms": "venus",
    "clouds.hurricanes": "venus",
    "giant.ovals": "jupiter",
    "giant.north_cyclones": "jupiter",
    "giant.south_cyclones": "jupiter",
    "star.spot_groups": "sun",
    "rings.gaps": "saturn",
}


def maps_with(count, key, seed):
    chosen = resolve(FEATURES[key], seed, {key: count, "maps.resolution": 64})
    clouds = key.startswith("clouds.")
    needs = Needs(topology=False, positions=False, maps=not clouds, clouds=clouds)
    build = finish(compute(chosen, needs, draft=chosen.terrain.source == "plates"))
    return (build.clouds or build.maps).pngs, build.rings


@pytest.mark.slow
@pytest.mark.parametrize("key", FEATURES)
@settings(max_examples=10)
@given(seed=seeds)
def test_asking_for_one_of_a_feature_changes_the_maps(key, seed):
    assert maps_with(1, key, seed) != maps_with(0, key, seed)
