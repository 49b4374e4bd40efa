"""Chooses how the user's image is read: as heights, or as a sketch of coasts."""

from dataclasses import replace

from ..errors import PlanetError
from ..imported.picture import HeldImage
from ..imported.sketch import Sketch, traced
from ..settings.schema import Settings
from ..steps import Steps
from .elevation import Elevation, elevation_of


def base_of(settings: Settings, cells: int) -> Steps[Elevation | Sketch | None]:
    """What `terrain.image` gives a world to stand on."""
    terrain = settings.terrain
    if not terrain.image:
        return None
    if not isinstance(terrain.image, HeldImage):
        raise PlanetError("terrain.image has not been loaded; use planetgen.generate or planetgen.add")
    picture = terrain.image.picture()
    yield 0.2
    kind = picture.kind if terrain.read_as == "auto" else terrain.read_as
    if kind == "sketch":
        return (yield from traced(picture, terrain.invert, settings.seed, terrain.detail, cells))
    # The amounts come after the simulation, and must not repeat it.
    reading = replace(terrain, detail=0, reshape=0)
    return (yield from elevation_of(picture, kind, reading, settings.ocean.coverage, cells))
