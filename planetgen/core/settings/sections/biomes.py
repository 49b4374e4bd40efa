from dataclasses import dataclass

from ..declaration import Gradient, Section, live


@dataclass(frozen=True)
class Biomes(Section):
    """The colours that the climate chooses among."""

    panel = "Biome Colors"
    only_for = "plates"
    forest_colors: Gradient = live(
        [(0.0, "#2c3625"), (0.25, "#1f2f1c"), (0.6, "#2d4320"), (1.0, "#1c3516")],
        "Colours of wet land, from cold on the left to hot on the right",
        label="Forest",
    )
    grass_colors: Gradient = live(
        [(0.0, "#625c49"), (0.3, "#575735"), (0.6, "#62643a"), (1.0, "#6b6238")],
        "Colours of tundra, steppe and savanna, from cold to hot",
        label="Grassland",
    )
    desert_colors: Gradient = live(
        [
            (0.0, "#54473c"),
            (0.22, "#866548"),
            (0.42, "#a5835f"),
            (0.62, "#b9966c"),
            (0.8, "#c4aa84"),
            (1.0, "#c2935f"),
        ],
        "Colours of bare ground, from stony uplands to sand seas",
        label="Desert",
    )
