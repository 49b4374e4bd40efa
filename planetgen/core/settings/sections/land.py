from dataclasses import dataclass

from ..declaration import Color, Gradient, Section, live


@dataclass(frozen=True)
class Land(Section):
    """The colour of the ground, by height and steepness."""

    panel = "Land Color"
    spread = 1
    only_for = "solid"
    colors: Gradient = live(
        [
            (0.0, "#8f8a60"),
            (0.004, "#566b36"),
            (0.08, "#364e27"),
            (0.25, "#293d22"),
            (0.42, "#57573a"),
            (0.58, "#756a5c"),
            (0.68, "#8b857d"),
            (0.73, "#e9edf2"),
        ],
        "Colours from the bottom height on the left to the top height on the right",
        label="By Height",
        only_for="noise",
        paint="ground",
    )
    dry_colors: Gradient = live(
        [
            (0.0, "#b0a07a"),
            (0.04, "#a39466"),
            (0.14, "#bd9f75"),
            (0.28, "#a17c58"),
            (0.48, "#7f6048"),
            (0.72, "#8a7c6e"),
            (0.86, "#e9edf2"),
        ],
        "Colours of the dry regions, over the same heights",
        label="Dry, by Height",
        only_for="noise",
        paint="ground",
    )
    steep_colors: Gradient = live(
        [(0.0, "#4b5033"), (0.5, "#635a4c"), (1.0, "#4a443f")],
        "Colours of slopes, from gentle on the left to sheer on the right",
        label="By Steepness",
        styled_for="plates",
        paint="ground",
    )
    bottom: float = live(
        0.0,
        "Height above the sea at the left end of the gradients",
        low=-50_000,
        high=50_000,
        unit="m",
        only_for="noise",
        spread=0,
    )
    top: float = live(
        4700.0,
        "Height above the sea at the right end of the gradients",
        low=-50_000,
        high=50_000,
        unit="m",
        only_for="noise",
        spread=0,
    )
    dryness: float = live(0.32, "How much of the land takes the dry colours", low=0, high=1, only_for="noise")
    mottling: float = live(0.5, "How much the colours wander from their height and brightness", low=0, high=1)
    region_tints: Gradient = live(
        [(0.0, "#74808c"), (0.5, "#808080"), (1.0, "#8f7e6c")],
        "Tints of the warped regions, one after another. Middle grey changes nothing",
        paint="ground",
    )
    tinting: float = live(0.0, "How strongly the regions take their tints", low=0, high=1)
    cliff_angle: float = live(
        46.0, "Slope at which the steep colours have taken over", low=1, high=90, unit="°", spread=0.5
    )
    lowland_color: Color = live(
        "#55585a",
        "Colour of flooded lowlands, and of the salt flats in dry basins",
        label="Flats",
        paint="ground",
    )
    dustiness: float = live(
        0.0, "Scatters light back toward the sun as dust does, so that a full disc looks flat", low=0, high=1
    )
