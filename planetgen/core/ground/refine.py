"""A request's ground, from the world to arrays for Blender."""

from typing import NamedTuple

import numpy as np

from ..arrays import Floats
from ..settings.declaration import Triple
from ..steps import Steps, portion
from ..world.terrain import World
from .request import Request
from .scatter import Props, scatter
from .selection import select
from .sheets import Sheet, sheets_of
from .tiles import Tiles

_last: list[Tiles] = []


class Refined(NamedTuple):
    request: Request
    site_m: Floats
    """From the planet's centre."""
    relief: float
    land: Sheet
    sea: Sheet
    props: Props


def site_height_m(world: World, site: Triple) -> float:
    """That of the ground, or of the sea over it."""
    height = float(world.height([site])[0])
    return max(height, 0) if world.settings.ocean.coverage else height


def refine(world: World, request: Request) -> Steps[Refined]:
    tiles = tiles_of(world, 1 if request.is_landed else world.settings.body.exaggeration)
    world = tiles.world
    height_m = site_height_m(world, request.site) if request.is_landed else 0
    site = np.array(request.site) * tiles.radii_m(height_m)
    leaves = yield from portion(select(tiles, request, site), 0, 0.8)
    sheets = yield from portion(sheets_of(tiles, leaves, site), 0.8, 0.9)
    props = yield from portion(scatter(tiles, request, site, leaves, sheets.layers), 0.9, 1)
    return Refined(request, site, tiles.relief, sheets.land, sheets.sea, props)


def tiles_of(world: World, relief: float) -> Tiles:
    """The last that were used, if they are this world's."""
    if not (_last and _last[0].relief == relief and _last[0].world.settings.shape == world.settings.shape):
        _last[:] = [Tiles(world, relief)]
    return _last[0]


def forget() -> None:
    _last.clear()
