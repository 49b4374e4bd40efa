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

_LAND = "colors dry_colors bottom top dryness mottling region_tints tinting cliff_angle lowland_color"
_CLOUD_TOPS = "colors contrast storm_color clearing_color pole_color pole_haze"
PAINTED_OVER = {
    "own_maps.color": (
        *("biomes.desert_colors", "biomes.red_soil", "ice.", "craters.ray_brightness"),
        *(f"land.{name}" for name in _LAND.split()),
        *(f"giant.{name}" for name in _CLOUD_TOPS.split()),
    ),
    "own_maps.clouds": ("clouds.puffiness", "clouds.veils", "clouds.loop"),
    "own_maps.night": ("night.color",),
}
"""The same for the user's own maps, by their keys."""
