from dataclasses import dataclass

from ..declaration import Color, Gradient, Section, live


@dataclass(frozen=True)
class Biomes(Section):
    """The colours that the climate chooses among."""

    panel = "Biome Colors"
    spread = 1
    only_for = "plates"
    forest_colors: Gradient = live(
        [(0.0, "#2f3526"), (0.25, "#232f1d"), (0.6, "#323f25"), (1.0, "#23331c")],
        "Colours of wet land, from cold on the left to hot on the right",
        label="Forest",
        paint="plants",
    )
    grass_colors: Gradient = live(
        [(0.0, "#665d4a"), (0.3, "#5c5839"), (0.6, "#66623f"), (1.0, "#6b5c3c")],
        "Colours of tundra, steppe and savanna, from cold to hot",
        label="Grassland",
        paint="grass",
    )
    desert_colors: Gradient = live(
        [
            (0.0, "#54493f"),
            (0.22, "#826a55"),
            (0.42, "#a1876b"),
            (0.62, "#b69877"),
            (0.8, "#c4ab8b"),
            (1.0, "#bd9266"),
        ],
        "Colours of bare ground, from stony uplands to sand seas",
        label="Desert",
        paint="ground",
    )
    red_soil: Color = live(
        "#96623d", "Colour that stony ground weathers to under heat and a little rain", paint="ground"
    )
