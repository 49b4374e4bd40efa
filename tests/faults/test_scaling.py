from tests.faults.bodies import each_kind, isolate
from tests.kinds import SITE
from tests.shading.pictures import reduced, relative_error
from tests.support import render_pixels


def picture_of(body, kind):
    isolate(body)
    # The grain of heaped clouds is drawn anew whenever a position's last bit changes.
    return reduced(render_pixels(size=32, samples=160 if kind == "landed" else 8), 2)


@each_kind(quick=["solid"])
def test_scaling_keeps_every_layer_in_proportion(body, kind):
    before = picture_of(body, kind)
    for scale, location, size in (25, (40, -7, 3), 2), (1, (0, 0, 0), 0.05):
        body.take_off()
        body.object.scale, body.object.location = (scale,) * 3, location
        body.update({"body.size": size})
        body.land(*SITE) if kind == "landed" else body.stage()
        assert relative_error(picture_of(body, kind), before) < 0.02, (scale, size)
