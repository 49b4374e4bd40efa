"""Which base `terrain.image` gives a world."""

from dataclasses import replace

from ..errors import PlanetError
from ..settings.schema import Settings
from ..steps import Steps
from .elevation import Elevation, elevation_of
from .picture import HeldImage
from .sketch import Sketch, traced

_CONTINENTS = ("height", "scale", "octaves", "lacunarity", "persistence", "offset", "lowlands")
_OWN_RELIEF = (
    *("plates.", "mountains.", "ocean.depth_multiplier", "ocean.floor_"),
    *(f"continents.{name}" for name in _CONTINENTS),
)
OVERRULED = {
    "metres": _OWN_RELIEF,
    "shades": _OWN_RELIEF,
    "sketch": ("plates.continents", "terrain.lowest", "terrain.highest", "terrain.reshape"),
}
"""By the kind of image, the beginnings of the keys that then do nothing."""


def base_of(settings: Settings, cells: int) -> Steps[Elevation | Sketch | None]:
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
