"""The settings that an image takes the place of."""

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
