"""The maps of a body that has no ground."""

import math

from .giant_maps import GIANT_MAPS, band_rows, giant_pngs
from .maps import HEIGHT_MAP, TerrainMaps
from .sphere.atlas import atlas_png
from .star_maps import STAR_MAPS, star_pngs
from .steps import Steps, finish
from .world.globe import Globe

FLUID_MAPS = {"giant": GIANT_MAPS, "star": STAR_MAPS}

_FIGURE_CELLS = 32


def fluid_maps(globe: Globe) -> Steps[TerrainMaps]:
    """The height map only shapes the preview."""
    settings, heights = globe.settings, globe.height_faces(_FIGURE_CELLS)
    lowest = math.floor(heights.min()) - 1
    pngs = yield from (giant_pngs if settings.terrain.source == "giant" else star_pngs)(settings)
    pngs[HEIGHT_MAP] = finish(atlas_png([heights], 16, lowest, 0))
    # A star's heights are all alike, so the resolution on record can be that of its spots.
    resolution = settings.maps.resolution if settings.terrain.source == "star" else _FIGURE_CELLS
    return TerrainMaps(resolution, lowest, 0, pngs, band_rows(settings))
