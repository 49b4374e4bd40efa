import bpy
import numpy as np
import pytest

from tests.faults.bodies import each_kind
from tests.shading.pictures import reduced, relative_error
from tests.support import SLOW_EEVEE, render_pixels


def magenta_in(picture):
    """The share of it that has the colour of a shader that failed, or of a missing image."""
    red, green, blue = np.moveaxis(picture[..., :3], -1, 0)
    return np.mean(np.minimum(red, blue) > 10 * green + 0.1)


@pytest.mark.both_versions
@each_kind(quick=["landed"])
def test_cycles_draws_every_layer(body, capfd):
    picture = render_pixels(size=32, samples=1)
    assert np.isfinite(picture).all() and picture[..., :3].mean() > 0.01 and not magenta_in(picture)
    assert "SVM stack" not in "".join(capfd.readouterr())


@SLOW_EEVEE
@each_kind(but=["living", "giant", "star", "landed"])
def test_eevee_agrees_with_cycles(body):
    """The first three have closer tests of their own. A landing takes minutes to compile in software."""
    bpy.context.scene.eevee.use_shadows = False
    for light in bpy.data.lights:
        light.use_shadow = False
    cycles, eevee = (render_pixels(engine, 96, 4) for engine in ("cycles", "eevee"))
    assert not magenta_in(eevee)
    assert relative_error(reduced(eevee, 8), reduced(cycles, 8)) < 0.08
