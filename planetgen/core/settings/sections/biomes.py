from dataclasses import dataclass

from ..declaration import Gradient, Section, live


@dataclass(frozen=True)
class Biomes(Section):
    """The colours that the climate chooses among."""

    panel = "Biome Colors"
    only_for = "plates"
    forest_colors: Gradient = live(
        [(0.0, "#2f3526"), (0.25, "#232f1d"), (0.6, "#344425"), (1.0, "#25381c")],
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
            (0.0, "#4f463e"),
            (0.22, "#7c634b"),
            (0.42, "#9c8060"),
            (0.62, "#b39169"),
            (0.8, "#bfa680"),
            (1.0, "#ba8c58"),
        ],
        "Colours of bare ground, from stony uplands to sand seas",
        label="Desert",
    )
