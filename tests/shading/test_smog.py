import numpy as np
import pytest

from tests.shading.pictures import aim_sun, look_from
from tests.support import render_pixels, small_planet

SIZE = 96


@pytest.fixture
def titan(scene):
    body = small_planet("titan", changes={"body.size": 1})
    look_from((1, 0, 0), 2.4)
    aim_sun((1, 0, 0))
    return body


def meridian():
    """From south to north."""
    return render_pixels(size=SIZE, samples=2)[:, SIZE // 2, :3]


def test_the_hood_darkens_the_winter_pole(titan):
    ratios = []
    for hood in 1, 0, -1:
        titan.update({"atmosphere.hood": hood})
        south, north = meridian()[[14, -15], 0]
        ratios.append(north / south)
    assert ratios[0] < 0.7 and ratios[1] == pytest.approx(1, abs=0.05) and ratios[2] > 1.4


def test_the_high_layer_is_blue_and_stands_clear_of_the_limb(titan):
    layered = meridian()
    titan.update({"atmosphere.high_layer": 0})
    added = (layered - meridian())[SIZE // 2 :]
    brightest = added[:, 2].argmax()
    assert (brightest + 0.5) / SIZE * 2.4 == pytest.approx(1.12, abs=0.025)
    assert added[brightest, 2] > 1.5 * added[brightest, 0] > 0 and np.abs(added[:38]).max() < 1e-3
