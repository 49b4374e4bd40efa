"""The modules that do the work. The interface takes them from `deferred`, which loads this file."""

from .. import api, cli, edit_api, motion_api, sky_api, system_api
from ..core import build
from ..core.imported import overruled as imported
from ..core.sketch import picture as sketches
from ..core.sphere import places
from ..scene import (
    clock,
    cloud_images,
    detail,
    detail_parts,
    finish,
    height_image,
    images,
    kepler_drivers,
    landing,
    live,
    motion,
    parts,
    randomising,
    rebuild,
    sky,
    sky_drivers,
    staleness,
    stamps,
    star_lamp,
    store,
    styles,
    sun,
    switching,
    system,
    upgrades,
    upkeep,
    user_images,
)
