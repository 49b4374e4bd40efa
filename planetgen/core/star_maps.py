"""A star as the PNG maps that its material reads."""

from .settings.schema import Settings
from .sphere.atlas import atlas_png
from .sphere.samples import sampled_faces
from .steps import Steps, portion
from .world.sunspots import Sunspots

SPOT_MAP = "spot_map"
STAR_MAPS = (SPOT_MAP,)


def star_pngs(settings: Settings) -> Steps[dict[str, bytes]]:
    spots = Sunspots(settings.seed, settings.star)
    field = yield from portion(sampled_faces(spots, settings.maps.resolution), 0, 0.8)
    return {SPOT_MAP: (yield from portion(atlas_png([field], 16), 0.8, 1))}
